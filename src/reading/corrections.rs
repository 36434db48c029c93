//! The word of the vocabulary behind one that is misspelt, run together or in another person.

use super::lexicon::{BUILT_IN, Sense};
use super::meaning::Meaning::*;
use super::meaning::{CORE, VERBS};
use super::spelling::{first_persons, other_layout};
use super::terms::Tagger;
use super::text::{Gap, Word};

/// The rarer slips are looked for only in a post of so many words, as the search costs more than all the rest.
const LONGEST_HASTY: usize = 8;

/// The word of the vocabulary that a written word stands for.
pub enum Correction {
    Misspelt(String),
    /// The vocabulary lists verbs in the first person.
    ThirdPerson(String),
}

/// What the vocabulary makes of a written word.
pub struct Lookup {
    pub correction: Option<Correction>,
    /// Of the word as it is corrected.
    pub sense: Sense,
}

impl Correction {
    pub fn word(&self) -> &str {
        let (Correction::Misspelt(word) | Correction::ThirdPerson(word)) = self;
        word
    }
}

impl Tagger<'_> {
    fn is_core(&self, word: &str) -> bool {
        self.sense(word).is_some_and(|sense| !sense.meanings.is_disjoint(CORE))
    }

    /// The words, with a missing space put in and a needless one taken out.
    pub fn respaced(&self, mut words: Vec<Word>) -> Vec<Word> {
        self.join_letters(&mut words);
        let hasty = if words.len() <= LONGEST_HASTY { words.len() } else { 0 };
        let mut is_next_known = false;
        for at in (0..hasty).rev() {
            let mut is_known = self.knows(&words[at].text);
            if let [one, other, ..] = &words[at..]
                && one.gap == Gap::Space
                && !(is_known && is_next_known)
                && let joined = [one.text.as_str(), &other.text].concat()
                && self.is_core(&joined)
            {
                let other = words.remove(at + 1);
                (words[at].text, words[at].span.end, words[at].gap) = (joined, other.span.end, other.gap);
                is_known = true;
            }
            is_next_known = is_known;
            let Some(seam) = (!is_known).then(|| BUILT_IN.seam(&words[at].text)).flatten() else {
                continue;
            };
            let mut second = words[at].clone();
            second.text = words[at].text.split_off(seam);
            words[at].gap = Gap::Space;
            words.insert(at + 1, second);
            is_next_known = true;
        }
        words
    }

    /// «Н А Л О Г».
    fn join_letters(&self, words: &mut Vec<Word>) {
        let is_letter = |word: &Word| word.text.chars().nth(1).is_none();
        let Some(first) = words.windows(3).position(|three| three.iter().all(is_letter)) else { return };
        let end = first + words[first..].iter().take_while(|word| is_letter(word)).count();
        let joined: String = words[first..end].iter().map(|word| word.text.as_str()).collect();
        if self.is_core(&joined) {
            (words[first].text, words[first].span.end, words[first].gap) =
                (joined, words[end - 1].span.end, words[end - 1].gap);
            words.drain(first + 1..end);
        }
    }

    /// A word that is not in the vocabulary stands for the one that it is probably meant to be.
    pub fn look_up(&self, words: &[Word]) -> Vec<Lookup> {
        let is_core = |word: &String| self.is_core(word);
        let is_hasty = words.len() <= LONGEST_HASTY;
        let in_other_letters = |word: &str| {
            let is_latin = word.is_ascii() && word.len() >= 5 && (self.transliterates || is_hasty);
            let russian = is_latin.then(|| BUILT_IN.in_cyrillic(word)).flatten();
            let retyped = || (is_hasty && word.len() >= 4).then(|| other_layout(word)).filter(is_core);
            russian.filter(|known| self.transliterates || is_core(known)).or_else(retyped)
        };
        let is_verb = |form: &String| {
            let verbs = VERBS | Play | Skip | Thwart | Object;
            self.sense(form).is_some_and(|sense| sense.continues || !sense.meanings.is_disjoint(verbs))
        };
        let conjugated = |word: &str| first_persons(word).find(is_verb).map(Correction::ThirdPerson);
        let misspelt = |word: &str| {
            let corrected = self.slang.corrected(word).or_else(|| BUILT_IN.corrected(word));
            // "Blockin".
            let clipped = || word.ends_with("in").then(|| format!("{word}g")).filter(is_core);
            corrected
                .or_else(clipped)
                .or_else(|| BUILT_IN.fond(word))
                .or_else(|| in_other_letters(word))
                .map(Correction::Misspelt)
        };
        let correct = |(at, word): (usize, &Word)| {
            let opens_phrase =
                || words.get(at + 1).is_some_and(|next| self.knows(&format!("{} {}", word.text, next.text)));
            let ends_phrase = || {
                let is_phrase = |from: usize| {
                    self.knows(&words[from..=at].iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" "))
                };
                (at.saturating_sub(3)..at).any(is_phrase)
            };
            let written = self.sense(&word.text);
            let correction = match written {
                None => conjugated(&word.text).or_else(|| misspelt(&word.text)),
                // «Отдаёт» is known only as the start of «отдаёт жизнь».
                Some(sense) if sense.continues && sense.meanings.is_empty() => {
                    conjugated(&word.text).filter(|_| !opens_phrase())
                }
                // «Пропускает» is known only as the end of «не пропускает».
                Some(sense) if sense.meanings.is_empty() => conjugated(&word.text).filter(|_| !ends_phrase()),
                Some(_) => None,
            };
            let sense = correction.as_ref().map_or(written, |correction| self.sense(correction.word()));
            Lookup { correction, sense: sense.unwrap_or_default() }
        };
        words.iter().enumerate().map(correct).collect()
    }
}
