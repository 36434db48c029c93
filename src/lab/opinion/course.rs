//! The posts that the networks learn from, each also as a more talkative and a hastier player would have written it.

use fastrand::Rng;

use super::training::Post;
use crate::lab::phrases::{self, Case};
use crate::lab::scene::{AWAITED, Scene};
use crate::reading::opinion::lessons::Lesson;

/// The frames were mended on the rounds before this one.
const FIRST_UNMENDED_ROUND: u32 = 35;
/// A post of more terms has chatter enough.
const LONGEST_PADDED: usize = 14;
const ENDINGS: [&str; 8] = ["", "", ".", ".", "!", "...", ")", ")))"];

fn lesson(case: &Case, situation: &str, text: &str) -> Option<Lesson> {
    let scene = Scene::new(situation, &case.players);
    let reader = &phrases::host(case.language).reader;
    Lesson::of(reader, text, &scene.situation(), case.labels(), |moves| scene.allows(moves))
}

pub fn posts(cases: &[Case]) -> Vec<Post> {
    let (mut rng, prose, mut posts) = (Rng::with_seed(1), phrases::prose(), Vec::new());
    let mut chatter = [Vec::new(), Vec::new()];
    for case in &prose {
        let is_chatter = |lesson: Lesson| lesson.is_inert && lesson.sight.terms.len() <= LONGEST_PADDED;
        if ["turn", "aid"].iter().all(|situation| lesson(case, situation, &case.text).is_some_and(is_chatter)) {
            chatter[case.language as usize].push(case.text.as_str());
        }
    }
    // Talk that nobody waited for is talk in any situation.
    for case in prose.iter().chain(cases.iter().filter(|case| case.situation == "idle" && case.labels() == "talk")) {
        let mut texts = vec![case.text.clone(); 6];
        texts.extend((0..6).map(|_| with_new_words(case, &mut rng)));
        texts.extend((0..4).map(|_| padded(&case.text, &chatter[case.language as usize], &mut rng)));
        let situations = AWAITED.iter().cycle().skip(rng.usize(..AWAITED.len()));
        let variants = situations.zip(&texts).filter_map(|(situation, text)| lesson(case, situation, text)).collect();
        posts.push(Post { variants, is_mended: false });
    }
    for case in cases {
        let Some(written) = lesson(case, case.situation, &case.text) else { continue };
        let mut texts = vec![case.text.clone(); 2];
        if written.is_anchored && written.sight.terms.len() < LONGEST_PADDED {
            texts.extend((0..2).map(|_| padded(&case.text, &chatter[case.language as usize], &mut rng)));
        }
        texts.extend(unpunctuated(&case.text).filter(|_| written.sight.clauses.len() > 1));
        let mut variants: Vec<_> = texts.iter().filter_map(|text| lesson(case, case.situation, text)).collect();
        let hasty = texts.last().and_then(|text| lesson(case, case.situation, &mistyped(text, &mut rng)));
        variants.extend(hasty.filter(|hasty| hasty.is_framed_right));
        posts.push(Post { variants, is_mended: case.round < FIRST_UNMENDED_ROUND });
    }
    for case in prose.iter().chain(cases) {
        posts.push(Post { variants: scraps(case, &mut rng), is_mended: false });
    }
    posts.retain(|post| !post.variants.is_empty());
    posts
}

/// Pieces of the post that say nothing of the game. Without them, any short remark would look like a pass.
fn scraps(case: &Case, rng: &mut Rng) -> Vec<Lesson> {
    let pieces: Vec<&str> = case.text.split_inclusive([',', '.', '!', '?', ':', ';', '\n']).collect();
    let is_talk = case.labels() == "talk";
    let scrap = |_| {
        let at = rng.usize(..pieces.len());
        let (mut words, mut situation): (Vec<&str>, _) = (pieces[at].split_whitespace().collect(), case.situation);
        if is_talk {
            let first = rng.usize(..words.len().max(1)) * usize::from(rng.bool());
            words = words.into_iter().skip(first).take(rng.usize(2..9)).collect();
            situation = AWAITED[rng.usize(..AWAITED.len())];
        } else {
            let rest = [&pieces[..at], &pieces[at + 1..]].concat().concat();
            lesson(case, situation, &rest).filter(|rest| rest.is_framed_right)?;
        }
        let text = [words.join(" ").trim_end_matches([',', '.']), ENDINGS[rng.usize(..ENDINGS.len())]].concat();
        let talk = Case { line: "talk", text: String::new(), players: case.players.clone(), ..*case };
        lesson(&talk, situation, &text).filter(|scrap| scrap.is_remark)
    };
    (0..if is_talk { 12 } else { 4 }).filter_map(scrap).collect()
}

/// With chatter before it, after it or both.
fn padded(text: &str, chatter: &[&str], rng: &mut Rng) -> String {
    let (place, mut pick) = (rng.usize(..5), || chatter[rng.usize(..chatter.len())]);
    let parts = [(place < 3).then(&mut pick), Some(text), (place > 1).then(&mut pick)];
    let join = |whole: String, part: &str| {
        let is_closed = whole.is_empty() || whole.ends_with(['.', '!', '?', ')', '…']);
        [whole.as_str(), if is_closed { " " } else { [". ", ". ", "\n", ", "][rng.usize(..4)] }, part].concat()
    };
    parts.into_iter().flatten().fold(String::new(), join)
}

/// Real prose has many more words than the lessons do. A word with odd letters put in stands for one of them.
fn with_new_words(case: &Case, rng: &mut Rng) -> String {
    let scene = Scene::new("idle", &case.players);
    let explanation = phrases::host(case.language).reader.explain(&case.text, &scene.situation());
    let words = explanation.clauses.iter().flat_map(|clause| &clause.words);
    let odd = ["цщ", "qz"][case.language as usize];
    words.filter(|word| word.meanings.is_empty() && rng.u8(..4) > 0).fold(case.text.clone(), |text, word| {
        let (first, rest) = word.written.split_at(word.written.ceil_char_boundary(1));
        text.replacen(&word.written, &[first, odd, rest].concat(), 1)
    })
}

/// None if its marks may be all that tells it from a move.
fn unpunctuated(text: &str) -> Option<String> {
    let is_mark = |letter: char| ",.!:;—…()\n".contains(letter);
    (!text.contains(['?', '«', '"', '~', '*'])).then(|| text.to_lowercase().replace(" - ", " ").replace(is_mark, " "))
}

/// With a letter of a long word dropped, doubled or swapped with the next.
fn mistyped(text: &str, rng: &mut Rng) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    let words = letters.windows(5).enumerate().filter(|(_, word)| word.iter().all(|letter| letter.is_alphabetic()));
    let Some(at) = rng.choice(words.map(|(at, _)| at + 2).collect::<Vec<_>>()) else { return text.to_owned() };
    match rng.u8(..3) {
        0 => drop(letters.remove(at)),
        1 => letters.insert(at, letters[at]),
        _ => letters.swap(at, at + 1),
    }
    letters.into_iter().collect()
}
