//! Lobby talk and commands in words that the vocabulary lacks, told by their likeness to the posts in `tests/requests`.
//!
//! The gist never makes a move, and never replaces a move or an order.

pub mod kind;
pub mod model;

use enumset::enum_set;

use kind::{INQUIRIES, Kind};
use model::TRAINED;

use super::clauses::Clause;
use super::meaning::Meaning::*;
use super::meaning::Meanings;
use super::mood::Mood;
use super::terms::Term;
use super::text::{Gap, has_link, is_speech};
use super::{Doubt, Intent, Parsed, Question, Reading, Situation, Stage};

/// A longer post is about something else.
const MOST_WORDS: usize = 25;
/// The same amid talk, for one with no word of the table.
const MOST_FOREIGN_WORDS: usize = 10;
/// The chances at which a request is obeyed, and at which it is put back as a question.
const TO_OBEY: f32 = 0.85;
const TO_ASK: f32 = 0.5;
/// The same in the thread during a game, where nearly every post is talk.
const TO_OBEY_IN_GAME: f32 = 0.9;
const TO_ASK_IN_GAME: f32 = 0.7;
/// The same for a post with no word of the table, if the model knows nearly all of its words.
const TO_OBEY_UNMARKED: f32 = 0.99;
/// For a request that cannot be taken back.
const TO_OBEY_FOR_GOOD: f32 = 0.97;
/// Below this chance, a request that the vocabulary found among other words is not obeyed.
const TO_DOUBT: f32 = 0.05;

/// In the thread during a game, these mark a post as being about the table.
const OF_THE_TABLE: Meanings =
    enum_set!(Jargon | Host | Bot | Name | Game | Turn | Card | Deadline | Resign | Away | Extension | Extend);

/// `reading` is what the rest of the reader made of the post.
pub(super) fn review(reading: Reading, post: &Parsed, situation: &Situation<'_>) -> Reading {
    let open = kind::open(situation);
    let is_fit =
        !open.is_empty() && (1..=most_words(post, situation)).contains(&post.words.len()) && !is_speech(&post.text);
    let Some(found) = is_fit.then(|| doubtful(&reading, post, situation)).flatten() else { return reading };
    let chances = model::judge(&model::features(post, situation), open | Kind::Talk);
    let chance = |kind: Kind| chances[kind as usize];
    let reading = match reading {
        Reading::Clear(_) if !open.contains(found) => reading,
        Reading::Clear(_) if chance(found) >= TO_DOUBT => return reading,
        Reading::Clear(_) if INQUIRIES.contains(found) => Reading::Talk,
        Reading::Clear(options) => Reading::Unclear(Question { doubt: Doubt::Confirm, options }),
        other => other,
    };
    let Some(best) = open.iter().max_by(|&one, &other| chance(one).total_cmp(&chance(other))) else { return reading };
    if is_disowned(best, post) {
        return reading;
    }
    let (to_obey, to_ask) = thresholds(best, post, situation);
    match best.command(&post.clauses).map(Intent::Command) {
        Some(request) if chance(best) >= to_obey => Reading::Clear(vec![request]),
        Some(request) if chance(best) >= to_ask && !matches!(reading, Reading::Clear(_)) => {
            Reading::Unclear(Question { doubt: Doubt::Confirm, options: vec![request] })
        }
        _ => reading,
    }
}

/// The kind of a reading that the gist may change.
fn doubtful(reading: &Reading, post: &Parsed, situation: &Situation<'_>) -> Option<Kind> {
    let kind_of = |intent: &Intent| if let Intent::Command(command) = intent { Kind::of(command) } else { None };
    let is_wordy = match situation.stage {
        Stage::Playing(_) => terms(post).any(Term::is_unknown),
        _ => terms(post).any(Term::is_unknown) || terms(post).count() > 3,
    };
    // «Играю» asks for a seat, and opens no game.
    let is_bare = post.words.len() == 1
        && terms(post).all(|term| term.is(Join) && term.gap != Gap::Question && !term.is(NewGame | Start | Keen));
    match reading {
        _ if is_bare => None,
        Reading::Clear(steps) if steps.len() == 1 && is_wordy && situation.question.is_none() => kind_of(&steps[0]),
        Reading::Unclear(Question { doubt: Doubt::Confirm, options }) => options.first().and_then(kind_of),
        Reading::Unclear(Question { doubt: Doubt::WhichOrder, .. }) | Reading::Talk => Some(Kind::Talk),
        _ => None,
    }
}

/// The model counts words, and cannot tell that a request is conditional, denied or taken back.
fn is_disowned(kind: Kind, post: &Parsed) -> bool {
    let any = |holds: fn(&Clause) -> bool| post.clauses.iter().any(holds);
    let is_conditional = any(|clause| clause.mood == Mood::Conditional && clause.has(If));
    let is_taken_back = post.clauses.last().is_some_and(|last| last.has(Retract));
    match kind {
        _ if INQUIRIES.contains(kind) => false,
        // «Если есть место, играю» is politeness.
        Kind::Join | Kind::Substitute => is_taken_back,
        Kind::Leave | Kind::CancelOrders | Kind::Back => is_conditional,
        Kind::Absent if any(|clause| clause.terms.windows(2).any(|pair| pair[0].is(Not) && pair[1].is(Away))) => true,
        _ => is_conditional || is_taken_back,
    }
}

fn terms(post: &Parsed) -> impl Iterator<Item = &Term> {
    post.clauses.iter().flat_map(|clause| &clause.terms)
}

fn is_amid_talk(situation: &Situation<'_>) -> bool {
    matches!(situation.stage, Stage::Playing(_)) && !situation.private
}

fn is_of_the_table(post: &Parsed) -> bool {
    terms(post).any(|term| term.is(OF_THE_TABLE) && !term.guessed && !term.is(Everyday))
}

fn new_words(post: &Parsed) -> usize {
    post.words.iter().filter(|word| !TRAINED.knows(&word.text)).count()
}

/// The model is as sure of a post that it can half read as of any other.
fn is_strange(post: &Parsed) -> bool {
    let new_words = new_words(post);
    new_words > 2 && 3 * new_words > post.words.len() || has_link(&post.words)
}

fn needs_no_mark(kind: Kind, post: &Parsed) -> bool {
    let has = |meanings: Meanings| terms(post).any(|term| term.is(meanings));
    // «Что тут можно сделать?» may be about anything.
    let is_impersonal = kind == Kind::Options && has(May.into()) && !has(Me | My | Tell | Please);
    kind != Kind::Resign && !is_impersonal && new_words(post) <= 1 && !has_link(&post.words)
}

fn most_words(post: &Parsed, situation: &Situation<'_>) -> usize {
    let is_foreign = is_amid_talk(situation) && !situation.away && !situation.vacancy && !is_of_the_table(post);
    if is_foreign { MOST_FOREIGN_WORDS } else { MOST_WORDS }
}

/// The chances at which to obey and to ask.
fn thresholds(kind: Kind, post: &Parsed, situation: &Situation<'_>) -> (f32, f32) {
    let is_amid_talk = is_amid_talk(situation);
    match kind {
        Kind::Start | Kind::CancelOrders => (TO_OBEY_FOR_GOOD, TO_ASK),
        Kind::Back | Kind::Substitute => (TO_OBEY, TO_ASK),
        _ if is_amid_talk && !is_of_the_table(post) => {
            (if needs_no_mark(kind, post) { TO_OBEY_UNMARKED } else { f32::INFINITY }, TO_OBEY_IN_GAME)
        }
        _ if is_amid_talk && is_strange(post) => (f32::INFINITY, TO_ASK_IN_GAME),
        Kind::Resign if is_amid_talk && !terms(post).any(|term| term.is(Me | My | FirstPerson | Resign | Leave)) => {
            (f32::INFINITY, TO_OBEY_IN_GAME)
        }
        // An answer is no longer than the question would be.
        _ if INQUIRIES.contains(kind) && !is_amid_talk => (TO_ASK, TO_ASK),
        _ if INQUIRIES.contains(kind) && terms(post).any(|term| term.is(Jargon | Host) && !term.guessed) => {
            (TO_ASK_IN_GAME, TO_ASK_IN_GAME)
        }
        _ if is_amid_talk => (TO_OBEY_IN_GAME, TO_ASK_IN_GAME),
        _ => (TO_OBEY, TO_ASK),
    }
}

#[cfg(feature = "lab")]
impl super::Reader {
    /// What the model sees of a post. None for one that it is never shown.
    pub fn gist_features(&self, post: &str, situation: &Situation<'_>) -> Option<Vec<u32>> {
        let parsed = self.parse(post, situation);
        (1..=MOST_WORDS).contains(&parsed.words.len()).then(|| model::features(&parsed, situation))
    }
}
