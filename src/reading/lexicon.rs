//! Words and phrases with their meanings, found however they are spelt.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::meaning::{self, ACTIONS, CORE, FORMS, Meaning, Meanings, ROLES};
use super::names::CUSTOM;
use super::spelling::{are_neighbours, is_cyrillic, is_slip, is_vowel, sound, transliterated};
use super::{BadDialect, text, vocabulary};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sense {
    pub meanings: Meanings,
    /// The value of a number.
    pub value: u32,
    /// Some longer phrase begins with these words.
    pub continues: bool,
}

#[derive(Default)]
pub struct Lexicon {
    phrases: FxHashMap<CompactString, Sense>,
    endings: FxHashMap<CompactString, Meanings>,
    by_sound: FxHashMap<String, String>,
    /// The words worth correcting, by their first two letters and by their first and last.
    by_start: FxHashMap<(char, char), Vec<Vec<char>>>,
    by_outline: FxHashMap<(char, char), Vec<Vec<char>>>,
    /// The names of cards and actions, by their first two letters.
    things: OnceLock<FxHashMap<(char, char), Vec<String>>>,
}

/// Shorter words are too close to each other to be corrected.
const SHORTEST_CORRECTED: usize = 4;
/// Longer words that sound alike are the same word, whatever it means.
const LONG_ENOUGH_TO_HEAR: usize = 8;
const LONGEST_WORD: usize = 48;

/// All languages in one, since their alphabets keep them apart.
pub static BUILT_IN: LazyLock<Lexicon> = LazyLock::new(|| {
    let mut lexicon = Lexicon::default();
    for (section, line) in vocabulary::lines(&["moves.txt", "commands.txt", "grammar.txt"]) {
        for entry in vocabulary::entries(line) {
            lexicon.add(section, entry).expect("the vocabulary is compiled in, and every test loads it");
        }
    }
    lexicon
});

impl Lexicon {
    pub fn of_slang(slang: &BTreeMap<String, Vec<String>>) -> Result<Lexicon, BadDialect> {
        let mut lexicon = Lexicon::default();
        for (section, entries) in slang {
            for entry in entries {
                lexicon.add(section, entry)?;
                lexicon.add("jargon", entry)?;
                let stem = entry.trim().trim_end_matches(['а', 'я', 'ь']);
                if stem.chars().count() >= 4 && stem.chars().all(is_cyrillic) && !stem.ends_with(is_vowel) {
                    lexicon.add(section, &format!("{stem}~"))?;
                    lexicon.add("jargon", &format!("{stem}~"))?;
                }
            }
        }
        Ok(lexicon)
    }

    fn add(&mut self, section: &str, entry: &str) -> Result<(), BadDialect> {
        let (name, value) = section.split_once(' ').unwrap_or((section, "0"));
        let (Some(meaning), Ok(value)) = (meaning::named::<Meaning>(name), value.parse::<u32>()) else {
            return Err(BadDialect(format!(
                "the slang names no known meaning: `{section}`. Use an action (income, aid, tax, coup, assassinate, \
                 steal, exchange), a card, challenge, pass, block, show, concede, lose, keep, or another section of \
                 the vocabulary"
            )));
        };
        let fault = |cause| BadDialect(format!("the slang `{entry}` for `{section}` cannot be used: {cause}"));
        for form in vocabulary::forms(entry).map_err(fault)? {
            if let Some(ending) = form.strip_prefix('*') {
                // The search goes from the last letter, and stops at what ends no ending.
                ending.char_indices().for_each(|(at, _)| _ = self.endings.entry(ending[at..].into()).or_default());
                *self.endings.entry(ending.into()).or_default() |= meaning;
                continue;
            }
            let mut phrase = String::new();
            let words = text::words(&form);
            let is_core = CORE.contains(meaning) && (words.len() == 1 || meaning == Meaning::Jargon);
            for word in words {
                if !phrase.is_empty() {
                    self.phrases.entry(phrase.as_str().into()).or_default().continues = true;
                    phrase.push(' ');
                }
                phrase.push_str(&word.text);
                self.index(word.text, is_core);
            }
            if phrase.is_empty() {
                return Err(fault("it has no letters"));
            }
            let sense = self.phrases.entry(phrase.into()).or_default();
            sense.meanings |= meaning;
            sense.value = sense.value.max(value);
        }
        Ok(())
    }

    fn index(&mut self, word: String, is_core: bool) {
        let letters: Vec<char> = word.chars().collect();
        if let [first, second, .., last] = letters[..]
            && is_core
            && letters.len() >= SHORTEST_CORRECTED
        {
            for alike in [self.by_start.entry((first, second)), self.by_outline.entry((first, last))] {
                let alike = alike.or_default();
                if !alike.contains(&letters) {
                    alike.push(letters.clone());
                }
            }
            self.by_sound.insert(sound(&word), word.clone());
        }
        if !self.phrases.contains_key(word.as_str()) {
            self.by_sound.entry(sound(&word)).or_insert_with(|| word.clone());
            self.phrases.insert(word.into(), Sense::default());
        }
    }

    pub fn get(&self, phrase: &str) -> Option<Sense> {
        self.phrases.get(phrase).copied()
    }

    /// What the ending of a word says about it.
    pub fn forms_of(&self, word: &str) -> Meanings {
        // The stem has two letters at least.
        let shortest_stem = word.char_indices().nth(2).map_or(word.len(), |(at, _)| at);
        let tail = &word[shortest_stem..];
        let endings = tail.char_indices().rev().map_while(|(at, _)| self.endings.get(&tail[at..]));
        endings.copied().collect::<Meanings>() & FORMS
    }

    /// The known word that a Russian word in Latin letters stands for.
    pub fn in_cyrillic(&self, word: &str) -> Option<String> {
        let word = transliterated(word);
        if self.phrases.contains_key(word.as_str()) { Some(word) } else { self.by_sound.get(&sound(&word)).cloned() }
    }

    /// The known word of which `word` is a misspelling.
    pub fn corrected(&self, word: &str) -> Option<String> {
        if self.phrases.is_empty() || word.len() > LONGEST_WORD {
            return None;
        }
        let letters: Vec<char> = word.chars().collect();
        let (length, &[first, second, _, .., last]) = (letters.len(), &letters[..]) else { return None };
        let is_doubled = || letters.windows(2).any(|pair| pair[0] == pair[1]);
        // «Блиин».
        let is_drawn_out = |known: &str| letters.chunk_by(|one, next| one == next).map(|run| run[0]).eq(known.chars());
        let is_core = |known: &String| self.get(known).is_some_and(|sense| !sense.meanings.is_disjoint(CORE));
        let is_sure = |known: &&String| {
            let is_same_form = known.ends_with("ть") == word.ends_with("ть");
            is_same_form && (length >= LONG_ENOUGH_TO_HEAR || is_drawn_out(known))
                || (is_core(known) && (length > SHORTEST_CORRECTED || is_doubled()))
        };
        let heard = self.by_sound.get(&sound(word)).filter(is_sure).cloned();
        // «Перевоот» sounds like «перевод», but a word of the game comes first.
        if heard.as_ref().is_some_and(is_core) {
            return heard;
        }
        let inside = |known: &&Vec<char>| {
            known.len() > SHORTEST_CORRECTED && known.len().abs_diff(length) < 2 && is_slip(&letters, known)
        };
        // The last letter carries the grammar, so only a finger's miss may change it.
        let at_end = |known: &&Vec<char>| match Some(known)
            .filter(|known| known.len() == length)
            .and_then(|known| known.strip_prefix(&letters[..length - 2]))
        {
            Some(&[before, end]) if before == letters[length - 2] => are_neighbours(end, last),
            Some(&[before, end]) => before == last && end == letters[length - 2],
            _ => false,
        };
        let in_short =
            |known: &&Vec<char>| known.len() == length && length == SHORTEST_CORRECTED && is_slip(&letters, known);
        let outlined = self.by_outline.get(&(first, last)).into_iter().flatten();
        let found = outlined.clone().find(inside).or_else(|| outlined.clone().find(in_short));
        let found = found.or_else(|| self.by_start.get(&(first, second))?.iter().find(at_end));
        let is_rare = |known: &String| self.get(known).is_some_and(|sense| !sense.meanings.contains(Meaning::Everyday));
        found.map(|known| known.iter().collect()).filter(is_rare).or(heard)
    }

    /// The card or the action that `word` is a fond form of: «ассасинчик», «налогушки».
    pub fn fond(&self, word: &str) -> Option<String> {
        let (first, second) = word.chars().zip(word.chars().skip(1)).next()?;
        let is_root = |known: &&String| {
            let root = known.strip_suffix(['а', 'я']).unwrap_or(known);
            word.strip_prefix(root).is_some_and(|tail| root.chars().count() >= 5 && CUSTOM.is_fond(tail))
        };
        self.things.get_or_init(|| self.things()).get(&(first, second))?.iter().find(is_root).cloned()
    }

    fn things(&self) -> FxHashMap<(char, char), Vec<String>> {
        let is_thing =
            |known: &String| self.get(known).is_some_and(|sense| !sense.meanings.is_disjoint(ROLES | ACTIONS));
        let things = |words: &[Vec<char>]| words.iter().map(String::from_iter).filter(is_thing).collect();
        self.by_start.iter().map(|(&start, words)| (start, things(words))).collect()
    }

    /// Where to cut two words of a move that were typed without the space: «беруналог».
    pub fn seam(&self, word: &str) -> Option<usize> {
        let is = |part: &str, meanings| self.get(part).is_some_and(|sense| !sense.meanings.is_disjoint(meanings));
        let is_pair = |(one, other): (&str, &str)| {
            let (is_long, is_denial) = (one.chars().count() >= 3, is(one, Meaning::Not.into()));
            (is_long || is_denial)
                && other.chars().count() >= 3
                && is(one, CORE | Meaning::Not)
                && is(other, CORE | Meaning::Number | Meaning::Intend)
        };
        let cuts = word.char_indices().skip(2).take_while(|_| word.len() <= LONGEST_WORD).map(|(at, _)| at);
        cuts.into_iter().find(|&at| self.phrases.contains_key(&word[..at]) && is_pair(word.split_at(at)))
    }
}
