//! Words and phrases with their meanings, found however they are spelt.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use super::meaning::{self, FORMS, Meaning, Meanings};
use super::spelling::{is_cyrillic, is_slip, is_vowel, sound, transliterated};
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
    phrases: HashMap<String, Sense>,
    endings: HashMap<String, Meanings>,
    by_sound: HashMap<String, String>,
    /// Words by their first and last letters, which a slip is taken to leave alone.
    by_outline: HashMap<(char, char), Vec<Vec<char>>>,
}

/// Shorter words are too close to each other to be corrected.
const SHORTEST_CORRECTED: usize = 5;
const LONGEST_WORD: usize = 48;
const LONGEST_ENDING: usize = 5;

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
                let stem = entry.trim().trim_end_matches(['а', 'я', 'ь']);
                if stem.chars().count() >= 4 && stem.chars().all(is_cyrillic) && !stem.ends_with(is_vowel) {
                    lexicon.add(section, &format!("{stem}~"))?;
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
                *self.endings.entry(ending.to_owned()).or_default() |= meaning;
                continue;
            }
            let mut phrase = String::new();
            for word in text::words(&form) {
                if !phrase.is_empty() {
                    self.phrases.entry(phrase.clone()).or_default().continues = true;
                    phrase.push(' ');
                }
                phrase.push_str(&word.text);
                self.index(word.text);
            }
            if phrase.is_empty() {
                return Err(fault("it has no letters"));
            }
            let sense = self.phrases.entry(phrase).or_default();
            sense.meanings |= meaning;
            sense.value = sense.value.max(value);
        }
        Ok(())
    }

    fn index(&mut self, word: String) {
        if self.phrases.contains_key(&word) {
            return;
        }
        let letters: Vec<char> = word.chars().collect();
        if let [first, .., last] = letters[..]
            && letters.len() >= SHORTEST_CORRECTED
        {
            self.by_outline.entry((first, last)).or_default().push(letters);
        }
        self.by_sound.entry(sound(&word)).or_insert_with(|| word.clone());
        self.phrases.insert(word, Sense::default());
    }

    pub fn get(&self, phrase: &str) -> Option<Sense> {
        self.phrases.get(phrase).copied()
    }

    /// What the ending of a word says about it.
    pub fn forms_of(&self, word: &str) -> Meanings {
        // The stem has two letters at least.
        let cuts = word.char_indices().skip(2).map(|(at, _)| at).filter(|at| word.len() - at <= LONGEST_ENDING * 2);
        cuts.filter_map(|at| self.endings.get(&word[at..])).fold(Meanings::new(), |all, some| all | *some) & FORMS
    }

    /// The known word that a Russian word in Latin letters stands for.
    pub fn in_cyrillic(&self, word: &str) -> Option<String> {
        let word = transliterated(word);
        if self.phrases.contains_key(&word) { Some(word) } else { self.by_sound.get(&sound(&word)).cloned() }
    }

    /// The known word of which `word` is a misspelling.
    pub fn corrected(&self, word: &str) -> Option<String> {
        if self.phrases.is_empty() || word.len() > LONGEST_WORD {
            return None;
        }
        let mut letters: Vec<char> = word.chars().collect();
        let length = letters.len();
        if length + 1 < SHORTEST_CORRECTED {
            return None;
        }
        let is_doubled = || letters.windows(2).any(|pair| pair[0] == pair[1]);
        if let Some(known) = self.by_sound.get(&sound(word)).filter(|_| length >= SHORTEST_CORRECTED || is_doubled()) {
            return Some(known.clone());
        }
        let alike = self.by_outline.get(&(letters[0], letters[length - 1])).into_iter().flatten();
        let mut slips = alike.filter(|known| known.len().abs_diff(length) < 2 && is_slip(&letters, known));
        if let Some(known) = slips.next() {
            return Some(known.iter().collect());
        }
        letters.swap(length - 2, length - 1);
        Some(letters.iter().collect())
            .filter(|swapped| length >= SHORTEST_CORRECTED && self.phrases.contains_key(swapped))
    }
}
