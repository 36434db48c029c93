//! Seeded damage to real pages, for showing that an extraction never panics.

use std::sync::{Arc, Mutex};

use super::{Scene, Stage, messages, reading, writing};

const SPLINTERS: [&str; 14] =
    ["<", ">", "\"", "&", "\0", "</div>", "<div>", "]]>", "-", ":", "ё", "99999999999999999999", "<table>", "</feed>"];

/// What the forum serves during a few cases, one page for each kind of request.
pub fn pages_of(stage: &mut dyn Stage) -> Vec<Vec<u8>> {
    let pages = Arc::new(Mutex::new(std::collections::BTreeMap::new()));
    let (mut scene, recorded) = (Scene::new(stage), pages.clone());
    scene.tap().fault = Some(Box::new(move |request, forum| {
        let response = forum.send(request)?;
        let kind = format!("{} {}", request.method, &request.url[url::Position::BeforePath..]);
        recorded.lock().unwrap().insert(kind.replace(|c: char| c.is_ascii_digit(), ""), response.body.clone());
        Ok(response)
    }));
    messages::a_message_comes_back_until_its_cursor_is_passed(&mut scene);
    writing::the_host_edits_its_post(&mut scene);
    reading::only_own_words_are_read(&mut scene);
    scene.forum.read_section(scene.stage.section(), &|_| true).unwrap();
    let pages = pages.lock().unwrap();
    pages.values().filter(|page| !page.is_empty()).cloned().collect()
}

/// Feeds `extract` that many damaged copies of each page.
pub fn mutate(pages: &[Vec<u8>], rounds: u64, extract: fn(&[u8])) {
    assert!(!pages.is_empty());
    for (page, seed) in pages.iter().flat_map(|page| (0..rounds).map(move |seed| (page, seed))) {
        let (mut random, mut bytes) = (fastrand::Rng::with_seed(seed), page.clone());
        for _ in 0..random.usize(1..30) {
            let at = random.usize(..=bytes.len());
            let span = at..bytes.len().min(at + random.usize(..40));
            let patch = match random.u8(..4) {
                0 => Vec::new(),
                1 => bytes[span.clone()].repeat(3),
                2 => vec![random.u8(..)],
                _ => SPLINTERS[random.usize(..SPLINTERS.len())].into(),
            };
            bytes.splice(span, patch);
        }
        assert!(std::panic::catch_unwind(|| extract(&bytes)).is_ok(), "seed {seed}");
    }
}
