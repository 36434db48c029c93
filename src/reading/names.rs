//! Which players a word can name: declined, shortened, fond, in the other alphabet or misspelt.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use super::spelling::{by_ear, fold, is_cyrillic, is_vowel, skeleton, sound, transliterated};
use super::text::{self, Gap, Word};
use super::vocabulary::{self, ENDINGS};

/// What `names.txt` knows: names that stand for each other, and the suffixes of fond forms.
struct Custom {
    kin: HashMap<String, Vec<String>>,
    suffixes: Vec<&'static str>,
}

static CUSTOM: LazyLock<Custom> = LazyLock::new(|| {
    let mut custom = Custom { kin: HashMap::new(), suffixes: Vec::new() };
    for (section, line) in vocabulary::lines(&["names.txt"]) {
        if section == "suffixes" {
            custom.suffixes.extend(vocabulary::entries(line));
            continue;
        }
        let names: Vec<String> = vocabulary::entries(line).map(fold).collect();
        for name in &names {
            custom.kin.entry(name.clone()).or_default().extend(names.iter().cloned());
        }
    }
    custom
});

/// Whether `word` is somebody's first name, at this table or not.
pub fn is_first_name(word: &str) -> bool {
    let stems = ENDINGS[..14].iter().filter_map(|ending| word.strip_suffix(ending));
    stems
        .flat_map(|stem| ["", "а", "я"].map(|ending| format!("{stem}{ending}")))
        .any(|name| CUSTOM.kin.contains_key(&name))
}

/// How well a word fits a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// Shortened, misspelt or written by ear.
    Loose,
    /// Another form of the name, such as a diminutive.
    Kin,
    Declined,
    Exact,
}

/// One word of a name.
struct Part {
    text: String,
    /// Stems that take an ending, and how well a word built on each fits.
    stems: Vec<(String, Fit)>,
    /// The part in Cyrillic, and in Latin if it is written so.
    spellings: Vec<String>,
    skeletons: Vec<String>,
}

/// A name as a row of parts. `SleepWalker` is two such rows: one of one part, and one of two.
struct Alias {
    player: usize,
    parts: Vec<Part>,
}

pub struct Roster {
    aliases: Vec<Alias>,
}

pub struct Match {
    pub players: Vec<usize>,
    /// How many words name them.
    pub length: usize,
    pub fit: Fit,
    /// Every part of the name is written.
    pub whole: bool,
}

impl Roster {
    pub fn new(names: &[String], nicknames: &BTreeMap<String, Vec<String>>) -> Roster {
        let mut aliases = Vec::new();
        for (player, name) in names.iter().enumerate() {
            let nicknames = nicknames.iter().filter(|(member, _)| member.to_lowercase() == name.to_lowercase());
            for written in std::iter::once(name).chain(nicknames.flat_map(|(_, nicknames)| nicknames)) {
                let cut = |name: &str| text::words(name).into_iter().map(|word| word.text).collect::<Vec<_>>();
                let mut rows = vec![cut(written), cut(&split_humps(written))];
                rows.push(vec![rows[0].iter().filter(|part| part.starts_with(char::is_alphabetic)).cloned().collect()]);
                rows.retain(|row| row.iter().any(|part| !part.is_empty()));
                // «Бот» alone is not the whole of «Бот 1».
                if rows.len() == 3 && rows[0].contains(&rows[2][0]) {
                    rows.pop();
                }
                rows.dedup();
                aliases.extend(
                    rows.into_iter().map(|row| Alias { player, parts: row.into_iter().map(Part::new).collect() }),
                );
            }
        }
        Roster { aliases }
    }

    /// The players whom the first of `words` name best.
    pub fn find(&self, words: &[Word]) -> Option<Match> {
        let first = words.first()?;
        let written = Written::new(&first.text);
        let mut best: Option<(_, Match)> = None;
        for alias in &self.aliases {
            let Some(found) = alias.find(&written, words) else { continue };
            // Without an @, one player's undeclined name may as well be another's declined one.
            let fit = if first.mention { found.fit } else { found.fit.min(Fit::Declined) };
            let rank = (found.length, fit, found.whole);
            match &mut best {
                Some((top, _)) if *top > rank => {}
                Some((top, tied)) if *top == rank => {
                    tied.players.push(alias.player);
                    tied.players.dedup();
                }
                _ => best = Some((rank, found)),
            }
        }
        best.map(|(_, found)| found)
    }
}

fn split_humps(name: &str) -> String {
    let mut split = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && split.ends_with(char::is_lowercase) {
            split.push(' ');
        }
        split.push(letter);
    }
    split
}

impl Alias {
    fn find(&self, first: &Written<'_>, words: &[Word]) -> Option<Match> {
        let (start, mut fit) = self.parts.iter().enumerate().find_map(|(at, part)| Some((at, part.fit(first)?)))?;
        let mut used = vec![start];
        for pair in words.windows(2).take(self.parts.len() - 1) {
            // Only a name that is written with punctuation goes on after it, and then to the letter.
            let least = if pair[0].gap == Gap::Space { Fit::Loose } else { Fit::Exact };
            let (next, touches) = (Written::new(&pair[1].text), pair[1].span.start - pair[0].span.end < 2);
            let mut free = self.parts.iter().enumerate().filter(|(at, _)| !used.contains(at));
            let found = free.find_map(|(at, part)| Some((at, part.fit(&next).filter(|&fit| fit >= least)?)));
            let is_initial = pair[0].text.chars().count() < 4;
            let Some((at, next_fit)) = found.filter(|_| pair[0].gap == Gap::Space || touches || is_initial) else {
                break;
            };
            used.push(at);
            fit = fit.min(next_fit);
        }
        let whole = used.len() == self.parts.len();
        // An initial, a number or a preposition names nobody by itself, and does not begin or end part of a name.
        let is_slight = |at: &usize| !self.parts[*at].is_telling();
        if !whole && (is_slight(&start) && used.iter().all(is_slight) || is_slight(&start) && start > 0) {
            return None;
        }
        Some(Match { players: vec![self.player], length: used.len(), fit, whole })
    }
}

/// A word of a post, in its own alphabet and in Cyrillic.
struct Written<'a> {
    text: &'a str,
    cyrillic: Option<String>,
    /// The word without each ending that it may have.
    stems: Vec<&'a str>,
    skeletons: Vec<String>,
}

impl<'a> Written<'a> {
    fn new(text: &'a str) -> Self {
        let cyrillic = (!text.chars().all(is_cyrillic)).then(|| transliterated(text));
        let stems: Vec<&str> = ENDINGS.iter().chain(&["s"]).filter_map(|ending| text.strip_suffix(ending)).collect();
        let long = stems.iter().filter(|stem| cyrillic.is_none() && stem.chars().count() >= 4);
        let skeletons = long.map(|stem| skeleton(stem)).collect();
        Written { text, cyrillic, stems, skeletons }
    }
}

impl Part {
    fn new(text: String) -> Part {
        let mut spellings = vec![text.clone()];
        let mut skeletons = Vec::new();
        if text.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
            spellings.extend([transliterated(&text), by_ear(&text)]);
            skeletons = spellings[1..].iter().map(|spelling| skeleton(spelling)).collect();
        }
        let mut stems = Vec::new();
        for (index, spelling) in spellings.iter().enumerate() {
            let fit = if index == 0 { Fit::Declined } else { Fit::Kin };
            stems.extend(stems_of(spelling).into_iter().map(|stem| (stem, fit)));
            let kin = CUSTOM.kin.get(spelling).into_iter().flatten();
            stems.extend(kin.flat_map(|name| stems_of(name)).map(|stem| (stem, Fit::Kin)));
        }
        Part { text, stems, spellings, skeletons }
    }

    fn is_telling(&self) -> bool {
        self.text.chars().count() >= 3 && (self.text.starts_with(char::is_alphabetic) || self.text.len() > 3)
    }

    fn fit(&self, word: &Written<'_>) -> Option<Fit> {
        if word.text == self.text {
            return Some(Fit::Exact);
        }
        if !self.text.starts_with(char::is_alphabetic) || self.text.chars().count() < 2 {
            return (word.cyrillic.as_deref() == Some(&self.text) || self.spellings.iter().any(|own| own == word.text))
                .then_some(Fit::Kin);
        }
        let built = |text: &str| self.stems.iter().filter_map(|(stem, fit)| built_on(text, stem, *fit)).max();
        let in_cyrillic = || word.cyrillic.as_deref().and_then(built).map(|fit| fit.min(Fit::Kin));
        built(word.text).or_else(in_cyrillic).or_else(|| self.is_near(word).then_some(Fit::Loose))
    }

    fn is_near(&self, word: &Written<'_>) -> bool {
        let initial = |text: &str| text.chars().next().map(|letter| if is_vowel(letter) { 'а' } else { letter });
        let near = |own: &String| {
            let length = own.chars().count();
            word.stems.iter().any(|stem| {
                let letters = stem.chars().count();
                let is_short_for = letters >= if *stem == word.text { 3 } else { 4 } && own.starts_with(stem);
                let is_misspelt =
                    || strsim::osa_distance(stem, own) <= 1 + usize::from(length > 9) || sound(stem) == sound(own);
                is_short_for || (length >= 5 && letters >= 4 && letters.abs_diff(length) <= 2 && is_misspelt())
            })
        };
        let alike = |own: &&String| initial(own) == initial(word.text);
        let sounds_alike = self.skeletons.iter().any(|own| own.chars().count() >= 3 && word.skeletons.contains(own));
        sounds_alike || self.spellings.iter().filter(alike).any(near)
    }
}

fn built_on(word: &str, stem: &str, fit: Fit) -> Option<Fit> {
    let tail = word.strip_prefix(stem)?;
    if !stem.starts_with(is_cyrillic) {
        let is_fond =
            stem.len() > 2 && ["y", "ie", "o"].iter().any(|end| tail.trim_start_matches(|l| stem.ends_with(l)) == *end);
        return if ENDINGS.contains(&tail) || tail == "s" { Some(fit) } else { is_fond.then_some(Fit::Kin) };
    }
    if ENDINGS.contains(&tail) {
        // Two letters are too few for every ending: «Аня» is not «анам», nor a bare «ан».
        return (stem.chars().count() > 2 || ENDINGS[1..14].contains(&tail) || fit == Fit::Declined).then_some(fit);
    }
    let is_fond =
        CUSTOM.suffixes.iter().any(|suffix| tail.strip_prefix(suffix).is_some_and(|end| ENDINGS[..14].contains(&end)));
    is_fond.then_some(Fit::Kin)
}

/// What is left of a name when its ending goes: «Павел» gives «павел» and «павл».
fn stems_of(name: &str) -> Vec<String> {
    let endings = ["ый", "ий", "ой", "ая", "а", "я", "ь", "й", "о", "е", "ы", "и"];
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
