//! What the fuzzers in `.fuzz/` call. None of it may panic, whatever the bytes.

use std::sync::LazyLock;

use jiff::tz::TimeZone;

use super::scene::{SITUATIONS, Scene};
use crate::forum::{discourse, flaskbb, mybb_ru, phpbb, punbb, xenforo};
use crate::language::Language;
use crate::table::Host;
use crate::transcript::{self, Replay};
use crate::voice::{Catalogue, Voice};

static HOSTS: LazyLock<[(Host, Voice); 2]> = LazyLock::new(|| {
    [Language::Ru, Language::En]
        .map(|language| (Host::plain(language), Voice::new(Catalogue::new(language), TimeZone::UTC)))
});

/// The first byte picks the situation and the language; then come a rival's name, a tab and the post.
pub fn reader(bytes: &[u8]) {
    let Some((&choice, rest)) = bytes.split_first() else { return };
    let text = String::from_utf8_lossy(rest);
    let (rival, post) = text.split_once('\t').unwrap_or(("Борис", &text));
    let names = ["Аня", rival, "Капитан Немо", "Dark_Lord", "Вера"];
    let scene = Scene::new(SITUATIONS[usize::from(choice / 2) % SITUATIONS.len()], &names);
    scene.read(&HOSTS[usize::from(choice % 2)].0.reader, post);
}

/// A file as `replay` and `verify` take it, which also brings the table and the voice into play.
pub fn transcript(bytes: &[u8]) {
    let Ok(transcript) = transcript::parse(&crate::typed::decode(bytes)) else { return };
    let (host, voice) = &HOSTS[transcript.language as usize];
    if let Ok(replay) = Replay::run(&transcript, host, Some(voice)) {
        replay.json();
    }
    let _ = transcript::verify(transcript, host);
}

/// The first byte picks the engine; the rest is a page.
pub fn pages(bytes: &[u8]) {
    let engines = [
        punbb::fuzz::extract,
        flaskbb::fuzz::extract,
        phpbb::fuzz::extract,
        discourse::fuzz::extract,
        xenforo::fuzz::extract,
        mybb_ru::fuzz::extract,
    ];
    if let Some((&choice, page)) = bytes.split_first() {
        engines[usize::from(choice) % engines.len()](page);
    }
}
