//! Which players a word can name: declined, shortened, fond, in the other alphabet or misspelt.

mod custom;
mod letters;
mod part;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

pub use custom::CUSTOM;
use part::{Part, Written};

use super::text::{self, Gap, Word};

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

/// A name as a row of parts. `SleepWalker` is two such rows: one of one part, and one of two.
struct Alias {
    parts: Vec<Part>,
}

/// The community's nicknames, and the aliases of recent players, which take longer to make than a post to read.
pub struct Directory {
    nicknames: BTreeMap<String, Vec<String>>,
    recent: Mutex<FxHashMap<String, Arc<[Alias]>>>,
}

const MOST_REMEMBERED: usize = 256;

/// The aliases of each player at one table.
pub struct Roster {
    players: Vec<Arc<[Alias]>>,
}

pub struct Match {
    pub players: Vec<usize>,
    /// How many words name them.
    pub length: usize,
    pub fit: Fit,
    /// Every part of the name is written.
    pub whole: bool,
}

impl Directory {
    pub fn new(nicknames: BTreeMap<String, Vec<String>>) -> Directory {
        Directory { nicknames, recent: Mutex::default() }
    }

    pub fn roster(&self, names: &[String]) -> Roster {
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        if recent.len() > MOST_REMEMBERED {
            recent.clear();
        }
        let aliases = |name: &String| match recent.get(name) {
            Some(known) => Arc::clone(known),
            None => Arc::clone(recent.entry(name.clone()).or_insert(self.aliases(name))),
        };
        Roster { players: names.iter().map(aliases).collect() }
    }

    fn aliases(&self, name: &String) -> Arc<[Alias]> {
        let nicknames = self.nicknames.iter().filter(|(member, _)| member.to_lowercase() == name.to_lowercase());
        let written = std::iter::once(name).chain(nicknames.flat_map(|(_, nicknames)| nicknames));
        written
            .flat_map(|name| rows(name))
            .map(|row| Alias { parts: row.into_iter().map(Part::new).collect() })
            .collect()
    }
}

/// The ways to cut a name into words: as it is written, at its capitals, and not at all.
fn rows(name: &str) -> Vec<Vec<String>> {
    let cut = |name: &str| text::words(name).into_iter().map(|word| word.text).collect::<Vec<_>>();
    let (plain, bare) = (cut(name), without_frills(name));
    let joined: String = plain.iter().filter(|part| part.starts_with(char::is_alphabetic)).cloned().collect();
    // «Бот» alone is not the whole of «Бот 1».
    // Nor is «Машка» a form of «Маша К.».
    let has_initial = plain.last().is_some_and(|last| last.chars().count() == 1 && !last.is_ascii());
    let joined = if plain.contains(&joined) || has_initial { Vec::new() } else { vec![joined] };
    let mut rows = vec![plain, cut(&split_humps(bare)), joined, cut(&without_leet(name))];
    rows.sort();
    rows.retain(|row| row.iter().any(|part| !part.is_empty()));
    rows.dedup();
    rows
}

impl Roster {
    /// The players whom the first of `words` name best.
    pub fn find(&self, words: &[Word]) -> Option<Match> {
        let first = words.first()?;
        let written = Written::new(first);
        let mut best: Option<(_, Match)> = None;
        let aliases =
            self.players.iter().enumerate().flat_map(|(player, own)| own.iter().map(move |one| (player, one)));
        for (player, alias) in aliases {
            let Some(found) = alias.find(player, &written, words) else { continue };
            // Without an @, one player's undeclined name may as well be another's declined one.
            let fit = if first.mention { found.fit } else { found.fit.min(Fit::Declined) };
            let rank = (found.length, fit, found.whole);
            match &mut best {
                Some((top, _)) if *top > rank => {}
                Some((top, tied)) if *top == rank => {
                    tied.players.push(player);
                    tied.players.dedup();
                }
                _ => best = Some((rank, found)),
            }
        }
        best.map(|(_, found)| found)
    }
}

/// "xXDarkXx" without its ornament.
fn without_frills(name: &str) -> &str {
    let inner = name.trim_start_matches(['x', 'X']).trim_end_matches(['x', 'X']);
    let is_framed = name.starts_with("xX") && name.ends_with("Xx") && inner.len() > 2;
    if is_framed { inner } else { name }
}

/// "r00t" as it is said.
fn without_leet(name: &str) -> String {
    let letters = name.trim_end_matches(|letter: char| !letter.is_alphabetic());
    let is_leet = letters.starts_with(|letter: char| letter.is_ascii_alphabetic()) && !letters.contains([' ', '_']);
    let digits = [('0', "o"), ('1', "i"), ('3', "e"), ('4', "a"), ('5', "s"), ('7', "t")];
    let said = digits.into_iter().fold(letters.to_owned(), |name, (digit, letter)| name.replace(digit, letter));
    if is_leet && said != letters { said } else { name.to_owned() }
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
    fn find(&self, player: usize, first: &Written<'_>, words: &[Word]) -> Option<Match> {
        let (start, mut fit) = self.parts.iter().enumerate().find_map(|(at, part)| Some((at, part.fit(first)?)))?;
        let mut used = vec![start];
        for pair in words.windows(2).take(self.parts.len() - 1) {
            // Only a name that is written with punctuation goes on after it, and then to the letter.
            let least = if pair[0].gap == Gap::Space { Fit::Loose } else { Fit::Exact };
            let (next, touches) = (Written::new(&pair[1]), pair[1].span.start < pair[0].span.end + 2);
            let mut free = self.parts.iter().enumerate().filter(|(at, _)| !used.contains(at));
            let found = free.find_map(|(at, part)| Some((at, part.fit(&next).filter(|&fit| fit >= least)?)));
            let is_initial = pair[0].text.chars().count() < 4;
            let Some((at, next_fit)) = found.filter(|_| pair[0].gap == Gap::Space || touches || is_initial) else {
                break;
            };
            used.push(at);
            fit = fit.min(next_fit);
        }
        if start > 0 && self.parts[start].is_number() && used.len() > 1 {
            // «2 бота» counts them, and is not «Бот 2».
            return None;
        }
        if start > 0 && self.parts[start].is_letter() && !words[0].is_initial {
            // «К Даше» is not «Даша К».
            return None;
        }
        let whole = used.len() == self.parts.len();
        // A short word may still be all the letters that a name has, or be marked by its capital.
        let is_only_word = |at: usize| at == 0 && self.parts[1..].iter().all(Part::is_number);
        let is_marked = words[0].proper && fit >= Fit::Declined;
        let is_telling = |&at: &usize| {
            self.parts[at].is_telling() || (!self.parts[at].is_number() && (is_only_word(at) || is_marked))
        };
        if !(whole || is_telling(&start) || (start == 0 && used.iter().any(is_telling))) {
            return None;
        }
        Some(Match { players: vec![player], length: used.len(), fit, whole })
    }
}
