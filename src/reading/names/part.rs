//! One word of a name, and how well a word of a post fits it.

use std::cell::OnceCell;

use compact_str::CompactString;

use super::Fit;
use super::custom::CUSTOM;
use super::letters::Letters;
use crate::reading::spelling::{by_ear, is_cyrillic, is_vowel, skeletons, sound, transliterated, without_ending};
use crate::reading::text::Word;
use crate::reading::vocabulary::{ENDINGS, NOUN_ENDINGS};

pub struct Part {
    text: String,
    /// Stems that take an ending, and how well a word built on each fits.
    stems: Vec<(CompactString, Fit)>,
    /// The part in Cyrillic, and in Latin if it is written so.
    spellings: Vec<Spelling>,
    skeletons: Vec<String>,
    /// What a word that fits may begin with. Most words of a post are turned away by this alone.
    initials: Letters,
}

struct Spelling {
    text: String,
    sound: String,
    length: usize,
    letters: Letters,
}

impl Spelling {
    /// How many letters may be mistyped in it.
    fn slips(&self) -> usize {
        1 + usize::from(self.length > 8)
    }
}

struct Stem<'a> {
    text: &'a str,
    length: usize,
    letters: Letters,
}

/// A word of a post, with the forms of it that are worked out only when needed.
pub struct Written<'a> {
    word: &'a Word,
    initial: char,
    cyrillic: Option<String>,
    /// In either alphabet.
    initials: Letters,
    /// The word without each ending that it may have.
    stems: OnceCell<Vec<Stem<'a>>>,
}

/// The first letter, with those that are heard alike made one.
fn initial(text: &str) -> char {
    text.chars().next().map_or(' ', |letter| if is_vowel(letter) { 'а' } else { letter })
}

impl<'a> Written<'a> {
    pub fn new(word: &'a Word) -> Self {
        let cyrillic = word.text.starts_with(|letter: char| letter.is_ascii_alphabetic());
        let cyrillic = cyrillic.then(|| transliterated(&word.text));
        let initials = [&word.text].into_iter().chain(&cyrillic).map(|text| initial(text)).collect();
        Written { word, initial: initial(&word.text), cyrillic, initials, stems: OnceCell::new() }
    }

    fn stems(&self) -> &[Stem<'a>] {
        let stem = |text: &'a str| Stem { text, length: text.chars().count(), letters: text.chars().collect() };
        self.stems.get_or_init(|| {
            let mut stems = Vec::with_capacity(4);
            for ending in ENDINGS.iter().chain(&["s"]) {
                stems.extend(without_ending(&self.word.text, ending).map(stem));
            }
            stems
        })
    }

    /// "Liv" for Olivia.
    fn may_be_cut_out(&self) -> bool {
        self.word.proper && self.word.text.len() >= 3 && self.word.text.is_ascii()
    }
}

impl Part {
    pub fn new(text: String) -> Part {
        let mut spellings = vec![text.clone()];
        if text.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
            spellings.extend([transliterated(&text), by_ear(&text), by_ear(&text.replace("ch", "kh"))]);
            // «Lexa» is Лёха.
            spellings.extend(text.contains('x').then(|| transliterated(&text.replace('x', "h"))));
            spellings.extend(text.strip_prefix('h').map(|rest| transliterated(&format!("g{rest}"))));
            spellings.dedup();
        }
        let skeletons = spellings[1..].iter().flat_map(|spelling| skeletons(spelling)).collect();
        let mut stems: Vec<(CompactString, Fit)> = Vec::new();
        for (index, spelling) in spellings.iter().enumerate() {
            let fit = if index == 0 { Fit::Declined } else { Fit::Kin };
            stems.extend(stems_of(spelling).into_iter().map(|stem| (stem.into(), fit)));
            let kin = CUSTOM.kin_of(spelling).iter().chain(CUSTOM.kin_of_fond(spelling));
            stems.extend(kin.flat_map(|name| stems_of(name)).map(|stem| (stem.into(), Fit::Kin)));
        }
        stems.sort();
        stems.dedup();
        // An English w is heard as «в» or «у».
        let initials =
            stems.iter().map(|(stem, _)| initial(stem)).chain(text.starts_with('w').then_some('а')).collect();
        let spelt = |text: String| Spelling {
            sound: sound(&text),
            length: text.chars().count(),
            letters: text.chars().collect(),
            text,
        };
        Part { text, stems, spellings: spellings.into_iter().map(spelt).collect(), skeletons, initials }
    }

    pub fn is_number(&self) -> bool {
        !self.text.starts_with(char::is_alphabetic)
    }

    pub fn is_letter(&self) -> bool {
        !self.is_number() && self.spellings[0].length == 1
    }

    /// An initial, a short number or a preposition names nobody by itself.
    pub fn is_telling(&self) -> bool {
        self.spellings[0].length >= 3 && self.text != "the"
    }

    #[inline]
    pub fn fit(&self, written: &Written<'_>) -> Option<Fit> {
        if written.may_be_cut_out() && self.text.get(1..).is_some_and(|rest| rest.contains(&written.word.text)) {
            return Some(Fit::Loose);
        }
        self.initials.meets(written.initials).then(|| self.fit_from_start(written)).flatten()
    }

    fn fit_from_start(&self, written: &Written<'_>) -> Option<Fit> {
        let (text, cyrillic) = (written.word.text.as_str(), written.cyrillic.as_deref());
        if text == self.text {
            return Some(Fit::Exact);
        }
        if self.is_number() || self.spellings[0].length < 2 {
            return (cyrillic == Some(&self.text) || self.spellings.iter().any(|own| own.text == text))
                .then_some(Fit::Kin);
        }
        let built = |text: &str| self.stems.iter().filter_map(|(stem, fit)| built_on(text, stem, *fit)).max();
        let in_cyrillic = || cyrillic.and_then(built).map(|fit| fit.min(Fit::Kin));
        built(text).or_else(in_cyrillic).or_else(|| self.is_near(written).then_some(Fit::Loose))
    }

    fn is_near(&self, written: &Written<'_>) -> bool {
        let Word { text, proper, capitalised, .. } = written.word;
        // «Вася» is not a misspelt «Валя», though «Макс» is short for «Максимус».
        let may_be_misspelt = || !CUSTOM.is_first_name(text);
        let near = |own: &Spelling, &Stem { text: stem, length: letters, letters: set }: &Stem<'_>| {
            let shared = stem.chars().zip(own.text.chars()).take_while(|(one, other)| one == other).count();
            let is_short_for = letters
                >= if stem != text {
                    4 - usize::from(own.length >= 7)
                } else if *proper {
                    2
                } else {
                    3
                }
                && shared == letters;
            // «Главбух» for «Главный бухгалтер», «Архитектор» for "Architect".
            let is_long_for = shared >= 4 && letters >= 6 && (*proper || shared + 3 >= own.length);
            let slips = own.slips();
            let is_mistyped = || {
                set.count_outside(own.letters) <= slips
                    && own.letters.count_outside(set) <= slips
                    && strsim::osa_distance(stem, &own.text) <= slips
            };
            let is_misspelt = || is_mistyped() || set.may_sound_like(own.letters) && sound(stem) == own.sound;
            let is_comparable = own.length >= 4 && letters >= 4 && letters.abs_diff(own.length) <= 2;
            let is_fond = *capitalised && shared >= 3 && shared + 2 >= letters && stem.ends_with(['y', 'e', 'i']);
            let is_heard = own.length == 3
                && letters <= 4
                && set.may_sound_like(own.letters)
                && may_be_misspelt()
                && sound(&stem.replace('э', "е")) == own.sound;
            is_short_for || is_long_for || is_fond || is_heard || (is_comparable && is_misspelt() && may_be_misspelt())
        };
        // Cutting off the endings costs more than this glance at the whole word.
        let letters: Letters = text.chars().collect();
        let has_consonants = |own: &Spelling| own.letters.firm().count_outside(letters) == 0;
        let may_be_near = |own: &&Spelling| {
            initial(&own.text) == written.initial
                && (own.text.chars().nth(1) == text.chars().nth(1)
                    || has_consonants(own)
                    || own.length >= 4 && own.letters.count_outside(letters) <= own.slips())
        };
        let mut alike = self.spellings.iter().filter(may_be_near);
        let is_by_ear =
            !self.skeletons.is_empty() && written.cyrillic.is_none() && self.spellings[1..].iter().any(has_consonants);
        let has_its_skeleton = |stem: &Stem<'_>| {
            stem.length >= 4
                && self.spellings[1..].iter().any(|own| stem.letters.may_sound_like(own.letters))
                && skeletons(stem.text).any(|skeleton| self.skeletons.contains(&skeleton))
        };
        alike.any(|own| written.stems().iter().any(|stem| near(own, stem)))
            || (is_by_ear && written.stems().iter().any(has_its_skeleton))
    }
}

fn built_on(word: &str, stem: &str, fit: Fit) -> Option<Fit> {
    // The last byte of the stem turns most words away, at less cost than all of it.
    let last = stem.len().checked_sub(1)?;
    word.as_bytes().get(last).filter(|&&byte| byte == stem.as_bytes()[last])?;
    let tail = word.strip_prefix(stem)?;
    if !stem.starts_with(is_cyrillic) {
        let is_fond =
            stem.len() > 2 && ["y", "ie", "o"].iter().any(|end| tail.trim_start_matches(|l| stem.ends_with(l)) == *end);
        return if ENDINGS.contains(&tail) || tail == "s" { Some(fit) } else { is_fond.then_some(Fit::Kin) };
    }
    if ENDINGS.contains(&tail) {
        // Two letters are too few for every ending: «Аня» is not «анам», nor a bare «ан».
        return (stem.chars().count() > 2 || NOUN_ENDINGS[1..].contains(&tail) || fit == Fit::Declined).then_some(fit);
    }
    CUSTOM.is_fond(tail).then_some(Fit::Kin)
}

/// What is left of a name when its ending goes: «Павел» gives «павел» and «павл».
fn stems_of(name: &str) -> Vec<String> {
    let endings = ["ья", "ый", "ий", "ой", "ая", "а", "я", "ь", "й", "о", "е", "ы", "и"];
    let cut = endings.iter().filter_map(|ending| name.strip_suffix(ending)).filter(|stem| stem.chars().count() > 1);
    let mut stems: Vec<String> = std::iter::once(name).chain(cut).map(str::to_owned).collect();
    if let [start @ .., before, 'е' | 'о', last @ ('л' | 'к' | 'ц' | 'в' | 'с' | 'р')] =
        &name.chars().collect::<Vec<_>>()[..]
    {
        let soft = if is_vowel(*before) {
            "й"
        } else if matches!(before, 'л') {
            "ь"
        } else {
            ""
        };
        stems.push(format!("{}{before}{soft}{last}", start.iter().collect::<String>()));
        stems.push(format!("{}{before}ь{last}", start.iter().collect::<String>()));
    }
    stems
}
