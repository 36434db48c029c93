//! Words and meanings as the numbers by which trained weights are looked up. Any change here needs new weights.

use std::sync::LazyLock;

use super::meaning::{Meanings, name_of};

/// FNV-1a, which unlike the standard hashers is the same on every machine and in every release.
pub const fn key(text: &str) -> u32 {
    let (mut hash, mut at) = (0x811c_9dc5_u32, 0);
    while at < text.len() {
        hash = (hash ^ text.as_bytes()[at] as u32).wrapping_mul(0x0100_0193);
        at += 1;
    }
    hash
}

pub fn pair(one: u32, other: u32) -> u32 {
    (one.rotate_left(13) ^ other).wrapping_mul(0x9e37_79b1).rotate_left(15)
}

pub fn valued(name: &str, value: usize) -> u32 {
    pair(key(name), value as u32)
}

/// A count, by how many of `steps` it reaches.
pub fn graded(count: usize, steps: &[usize]) -> usize {
    steps.partition_point(|&step| step <= count)
}

/// By name, so that a new meaning leaves the weights of the others valid.
static MEANINGS: LazyLock<Vec<u32>> = LazyLock::new(|| Meanings::all().iter().map(|one| key(&name_of(one))).collect());

pub fn keys(meanings: Meanings) -> impl Iterator<Item = u32> {
    meanings.into_iter().map(|meaning| MEANINGS[meaning as usize])
}

pub fn of_word(word: &str) -> u32 {
    pair(key("word"), key(word))
}

/// A word, its stems and its endings.
pub fn add_letters(features: &mut Vec<u32>, word: &str) {
    let stem =
        |letters| word.char_indices().nth(letters).map(|(end, _)| pair(valued("stem", letters), key(&word[..end])));
    let ending = |letters: usize| {
        word.char_indices().nth_back(letters - 1).map(|(start, _)| pair(key("ending"), key(&word[start..])))
    };
    features.extend([Some(of_word(word)), stem(4), stem(5)].into_iter().flatten());
    if word.chars().nth(3).is_some() {
        features.extend([ending(2), ending(3)].into_iter().flatten());
    }
}
