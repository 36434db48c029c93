//! A post's own words and who may do what now, turned into a move, a command, a question or talk.

mod answers;
mod bold;
mod clauses;
mod commands;
mod corrections;
mod evidence;
mod explain;
mod frames;
pub mod gist;
mod hashing;
mod hints;
mod intent;
mod lexicon;
mod meaning;
mod misgivings;
mod mood;
mod moves;
mod names;
pub mod opinion;
mod orders;
mod powers;
mod reference;
pub mod rows;
mod setting;
mod situation;
mod spelling;
mod terms;
#[cfg(test)]
mod tests;
mod text;
mod time;
mod vocabulary;

use std::collections::BTreeMap;

pub use explain::{ClauseNote, Explanation, WordNote};
pub use frames::SURE;
pub use intent::{Command, Doubt, Intent, Order, Power, Question, Reading, Successor, Until};
pub use situation::{Situation, Stage};

use clauses::Clause;
use evidence::Post;
use lexicon::{BUILT_IN, Lexicon};
use meaning::Meaning;
use moves::Context;
use names::{Directory, Fit, Roster};
use opinion::Exhibit;
use opinion::panel::{Panel, TRAINED};
use orders::Orders;
use terms::{Tagger, Term};
use text::Word;

use crate::language::Language;
use crate::rules::Move;

/// A community's own additions, from the config.
#[derive(Clone, Debug, Default)]
pub struct Dialect {
    /// More words for a meaning of the vocabulary, such as `tax = ["оброк"]`.
    pub slang: BTreeMap<String, Vec<String>>,
    /// More names for a member, by forum name.
    pub nicknames: BTreeMap<String, Vec<String>>,
    pub require_bold: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadDialect(String);

pub struct Reader {
    language: Language,
    slang: Lexicon,
    directory: Directory,
    require_bold: bool,
    pub panel: &'static Panel,
}

/// A post, taken apart.
struct Parsed {
    text: String,
    words: Vec<Word>,
    clauses: Vec<Clause>,
}

impl Parsed {
    /// The reading that the frames give, with no regard to bold.
    fn framed(&self, situation: &Situation<'_>) -> Reading {
        match decide(&self.text, &self.clauses, situation) {
            Reading::Talk => hints::read(&self.clauses, situation),
            reading => reading,
        }
    }
}

/// Nobody types more than this without noticing the wrong keyboard layout.
const LONGEST_MISTYPED: usize = 160;

impl Reader {
    pub fn new(language: Language, dialect: &Dialect) -> Result<Reader, BadDialect> {
        let slang = Lexicon::of_slang(&dialect.slang)?;
        for (member, nicknames) in &dialect.nicknames {
            if let Some(empty) = nicknames.iter().find(|nickname| text::words(nickname).is_empty()) {
                return Err(BadDialect(format!("the nickname `{empty}` for `{member}` has no letters")));
            }
        }
        Ok(Reader {
            language,
            slang,
            directory: Directory::new(dialect.nicknames.clone()),
            require_bold: dialect.require_bold,
            panel: &TRAINED,
        })
    }

    pub fn read(&self, words: &str, situation: &Situation<'_>) -> Reading {
        self.read_noting(words, situation, None)
    }

    /// The steps that lead to the reading.
    pub fn explain(&self, words: &str, situation: &Situation<'_>) -> Explanation {
        let mut notes = Explanation::default();
        let reading = self.read_noting(words, situation, Some(&mut notes));
        Explanation { reading: explain::verdict(&reading, situation.names), ..notes }
    }

    /// Which of `names` the written name could mean.
    pub fn match_name(&self, written: &str, names: &[String]) -> Vec<usize> {
        let same = |name: &String| name.to_lowercase() == written.trim().trim_start_matches('@').to_lowercase();
        if let Some(exact) = names.iter().position(same) {
            return vec![exact];
        }
        let words = text::words(written);
        let found = self.directory.roster(names).find(&words).filter(|found| found.length == words.len());
        found.map(|found| found.players).unwrap_or_default()
    }

    fn tagger(&self) -> Tagger<'_> {
        Tagger { slang: &self.slang, transliterates: self.language == Language::Ru, is_seated: false }
    }

    fn parse(&self, post: &str, situation: &Situation<'_>) -> Parsed {
        let roster = self.directory.roster(situation.names);
        let (text, words) = self.normalised(post, &roster);
        let is_seated =
            matches!(situation.stage, Stage::Playing(view) if situation.author.is_some_and(|seat| view.is_alive(seat)));
        let tagger = Tagger { is_seated, ..self.tagger() };
        let words = tagger.respaced(words);
        let mut terms = tagger.terms(&words, &roster, situation.author);
        mood::silence_quotations(&mut terms);
        Parsed { clauses: judged(&terms), text, words }
    }

    fn read_noting(&self, post: &str, situation: &Situation<'_>, notes: Option<&mut Explanation>) -> Reading {
        let parsed = self.parse(post, situation);
        let framed = parsed.framed(situation);
        let opinion = Exhibit::new(&parsed, situation).and_then(|post| post.review(self.panel, &framed));
        let note = opinion
            .as_ref()
            .filter(|_| notes.is_some())
            .map(|opinion| explain::opinion(opinion, &framed, situation.names));
        let reviewed = opinion.and_then(|opinion| opinion.instead).unwrap_or(framed);
        let whole = gist::review(reviewed, &parsed, situation);
        let Parsed { text, clauses, .. } = parsed;
        let bold = judged(&bold::terms(&clauses));
        if let Some(notes) = notes {
            notes.clauses = explain::notes(&text, &clauses, situation.names);
            notes.bold = explain::notes(&text, &bold, situation.names);
            notes.opinion = note;
            notes.text.clone_from(&text);
        }
        let (reading, source) = match (decide(&text, &bold, situation), whole) {
            (Reading::Talk, whole) if self.require_bold && !situation.private => {
                (bold::reminder(whole, situation), clauses)
            }
            (Reading::Talk, whole) => (whole, clauses),
            (stressed, Reading::Clear(steps)) if bold::is_completed_by(&stressed, &bold, &steps) => {
                (Reading::Clear(steps), clauses)
            }
            (stressed, _) => (stressed, bold),
        };
        misgivings::checked(reading, &source, situation)
    }

    /// The post's own words, in the alphabet that they were meant to be in.
    fn normalised(&self, post: &str, roster: &Roster) -> (String, Vec<Word>) {
        let text = text::visible(post);
        let words = text::words(&text);
        let is_russian = self.language == Language::Ru;
        if text.contains(spelling::is_cyrillic) == is_russian {
            return (text, words);
        }
        let tagger = self.tagger();
        let known = |words: &[Word]| -> usize {
            let is_known = |word: &&Word| word.text.starts_with(char::is_alphabetic) && tagger.knows(&word.text);
            // Two Latin letters that are heard as three Russian ones say no more than two.
            let letters = |word: &Word| word.text.chars().count().min(word.span.len());
            words.iter().filter(is_known).map(|word| letters(word).saturating_sub(1)).sum()
        };
        let mut readings = Vec::new();
        if text.len() <= LONGEST_MISTYPED {
            let retyped = spelling::other_layout(&text);
            readings.push((text::words(&retyped), retyped));
        }
        if is_russian {
            let mut russian = words.clone();
            let is_name = |word: &Word| {
                roster
                    .find(std::slice::from_ref(word))
                    .is_some_and(|found| found.fit == Fit::Exact || found.fit > Fit::Loose && word.proper)
            };
            let is_english = |word: &Word| {
                tagger.sense(&word.text).is_some_and(|sense| !sense.meanings.is_disjoint(meaning::ACTIONS))
            };
            for word in russian.iter_mut().filter(|word| !is_name(word) && !is_english(word)) {
                word.text = BUILT_IN.in_cyrillic(&word.text).unwrap_or(std::mem::take(&mut word.text));
            }
            readings.push((russian, text.clone()));
        }
        // Of equals the last wins, which is the text as written.
        readings.push((words, text));
        readings
            .into_iter()
            .max_by_key(|(words, _)| known(words))
            .map(|(words, text)| (text, words))
            .unwrap_or_default()
    }
}

fn judged(terms: &[Term]) -> Vec<Clause> {
    let mut clauses = clauses::split(terms);
    reference::resolve(&mut clauses);
    mood::judge(&mut clauses);
    clauses
}

/// Whether a post in a game's thread is too far from the game for a few words of it to be an order or an inquiry.
fn is_story(text: &str, clauses: &[Clause], situation: &Situation<'_>) -> bool {
    let terms = || clauses.iter().flat_map(|clause| &clause.terms);
    let is_of_game = terms().any(|term| term.is(Meaning::Jargon | Meaning::Host | Meaning::Orders) && !term.guessed);
    let unknown = terms().filter(|term| term.is_unknown()).count();
    let is_remote = if is_of_game {
        unknown > 25
    } else {
        unknown > 6 || text::is_speech(text) && terms().map(|term| term.words).sum::<usize>() > 1
    };
    let is_in_place = !situation.private || !is_of_game && (unknown > 20 || text::is_speech(text));
    is_remote && is_in_place && matches!(situation.stage, Stage::Playing(_))
}

fn decide(text: &str, clauses: &[Clause], situation: &Situation<'_>) -> Reading {
    if clauses.is_empty() {
        return Reading::Talk;
    }
    if let Some(answer) = situation.question.and_then(|question| answers::read(clauses, question)) {
        return answer;
    }
    let is_open = matches!(situation.stage, Stage::Playing(_) | Stage::Lobby);
    if let Some(powers) = (situation.moderator && is_open).then(|| powers::read(text, clauses)).flatten() {
        return powers;
    }
    let is_story = is_story(text, clauses, situation);
    let (mut steps, mut question, mut orders) = (Vec::new(), None, Orders::none(clauses));
    if let Stage::Playing(view) = situation.stage {
        if situation.author.is_some_and(|seat| view.is_alive(seat)) && !is_story {
            orders = orders::read(text, clauses, view, situation);
        }
        match moves::read(Context::new(&Post::new(&orders.rest), view, situation)) {
            Some(Reading::Clear(moves)) => steps = moves,
            Some(Reading::Unclear(asked)) => question = Some(asked),
            _ => question = orders.question,
        }
    }
    let is_awaited = matches!((situation.stage, situation.author), (Stage::Playing(view), Some(seat)) if view.awaited().contains(&seat));
    if situation.private && (!orders.given.is_empty() || !is_awaited) {
        steps.retain(|step| matches!(step, Intent::Move(Move::Keep(_))));
    }
    let mut commands = commands::read(&orders.rest, situation);
    commands.retain(|command| !(is_story && (commands::is_inquiry(command) || text::is_speech(text))));
    if situation.author.is_none() && !commands.is_empty() {
        // «Заменю» from someone without a seat is no exchange.
        steps.clear();
    } else if !steps.is_empty() {
        commands.retain(commands::goes_with_move);
    }
    // «Распоряжения:» above a list of them is a heading.
    commands.retain(|command| *command != Command::ListOrders || orders.given.is_empty());
    // Cancelling comes first, so that it spares the orders given with it.
    steps.extend(commands.into_iter().map(Intent::Command));
    steps.extend(orders.given.into_iter().map(Intent::Order));
    match question {
        _ if !steps.is_empty() => Reading::Clear(steps),
        Some(question) => Reading::Unclear(question),
        None => Reading::Talk,
    }
}
