//! A linear model of what a post asks for: each of its features adds a weight to each kind of request.

use std::sync::LazyLock;

use enumset::EnumSet;

use super::kind::{KINDS, Kind};
use crate::reading::hashing::{add_letters, graded, key, keys, pair, valued};
use crate::reading::meaning::{FORMS, PLAYERS};
use crate::reading::opinion::network::chances;
use crate::reading::rows::{Rows, sum};
use crate::reading::text::Gap;
use crate::reading::{Parsed, Situation, Stage};

/// In the file a weight is a signed byte, in these steps.
pub const STEP: f32 = 1.0 / 32.0;

pub static TRAINED: LazyLock<Rows<KINDS>> = LazyLock::new(|| Rows::from_bytes(include_bytes!("weights.bin")));

/// The chance of each kind, where only `kinds` are possible.
pub fn judge(features: &[u32], kinds: EnumSet<Kind>) -> Vec<f32> {
    among(sum(&TRAINED.of(features), 0, STEP), kinds)
}

pub fn among(mut scores: [f32; KINDS], kinds: EnumSet<Kind>) -> Vec<f32> {
    (!kinds).iter().for_each(|kind| scores[kind as usize] = f32::MIN);
    chances(&scores)
}

/// Any change here needs new weights.
pub(in crate::reading) fn features(Parsed { words, clauses, .. }: &Parsed, situation: &Situation<'_>) -> Vec<u32> {
    let place = match situation.stage {
        Stage::Playing(_) if situation.private => "private",
        Stage::Playing(_) => "game",
        Stage::Empty | Stage::Lobby | Stage::Finished => "between games",
    };
    let is_asking = clauses.iter().any(|clause| clause.gap() == Gap::Question);
    let length = graded(words.len(), &[2, 3, 5, 8, 12, 18]);
    let mut features = Vec::with_capacity(16 * words.len());
    features.extend([valued(place, length), valued("asking", is_asking.into())]);
    let mut words = words.iter().peekable();
    for clause in clauses {
        let tone = valued(clause.mood.name(), clause.is_negated().into());
        let mut before = valued("opening", (clause.gap() == Gap::Question).into());
        for term in &clause.terms {
            features.extend(keys(term.meanings));
            features.extend(keys(term.meanings - FORMS).map(|meaning| pair(tone, meaning)));
            while let Some(word) = words.next_if(|word| word.span.start < term.span.end) {
                let text = if term.is(PLAYERS) { "@" } else { &word.text };
                let stem = key(&text[..text.char_indices().nth(5).map_or(text.len(), |(end, _)| end)]);
                add_letters(&mut features, text);
                features.extend([pair(before, stem), pair(tone, stem)]);
                before = stem;
            }
        }
    }
    features.sort_unstable();
    features.dedup();
    features
}
