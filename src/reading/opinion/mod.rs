//! A second opinion on an awaited player's post, from small networks that have learnt from `tests/phrases`.
//!
//! The frames know grammar but not the endless ways of saying a thing; the networks are the other way round. They see
//! what the frames read, and have the last word within the limits that are set here.

mod caution;
pub mod choices;
mod features;
#[cfg(feature = "lab")]
pub mod lessons;
pub mod network;
mod odds;
pub mod panel;
mod ranking;
pub mod verdict;

use choices::Choice;
use odds::{AGREEMENT, SUREST};
use panel::Panel;
use verdict::Verdict;

use super::clauses::Clause;
use super::meaning::Meaning::{self, Agree, Everyday, Him, Jargon, Name, Others, Retract, Said, Stranger, Title};
use super::meaning::{ACTIONS, NEGATION, NEUTRAL, PLAYERS, ROLES, TELLING};
use super::mood::Mood;
use super::terms::Term;
use super::text::{Word, is_speech};
use super::{Doubt, Intent, Parsed, Reading, Situation, Stage};
use crate::rules::{ActionKind, Role, Seat, View, Wait};

/// The limit keeps the networks' cost bounded.
const MOST_WORDS: usize = 2000;
/// The chances at which the frames' move stands: in plain words, and in any others.
const TO_STAND_PLAIN: f32 = 0.5;
const TO_STAND: f32 = 0.7;
/// The chances at which the networks make a move of their own: in place of one in plain words, and otherwise.
const TO_OVERRULE: f32 = 0.9;
const TO_MOVE: f32 = 0.75;
/// The chances of talk above which the host keeps silent: if the frames see talk too, and if they do not.
const TO_KEEP_SILENT: f32 = 0.3;
const TO_FALL_SILENT: f32 = 0.5;
/// The logarithm of the corrected odds against talk at which a post is worth a question. A move needs even odds.
const TO_ASK: f32 = -4.0;

/// A post of the kind that the networks have learnt from.
pub struct Exhibit<'a> {
    text: &'a str,
    clauses: &'a [Clause],
    words: &'a [Word],
    view: &'a View,
    author: Seat,
    hand: &'a [Role],
    /// How many of its terms belong to the game alone.
    anchors: usize,
    strays: usize,
}

pub struct Opinion {
    pub verdict: Verdict,
    pub chance: f32,
    /// What the post is read as, if not as the frames had it.
    pub instead: Option<Reading>,
}

fn is_anchor(term: &Term) -> bool {
    !term.guessed && !term.is(Everyday) && (term.is(ROLES | ACTIONS) || term.is(Jargon) && !term.is(PLAYERS))
}

/// «Княжна Марья».
fn is_of_a_person(clause: &Clause) -> bool {
    clause.has(Title) && clause.has(Stranger)
}

impl<'a> Exhibit<'a> {
    pub(super) fn new(Parsed { text, words, clauses }: &'a Parsed, situation: &Situation<'a>) -> Option<Self> {
        let (Stage::Playing(view), Some(author)) = (situation.stage, situation.author) else { return None };
        let is_in_place = situation.private == (view.wait == Wait::Exchange) && situation.question.is_none();
        if !is_in_place || clauses.is_empty() || words.len() > MOST_WORDS || !view.awaited().contains(&author) {
            return None;
        }
        let count =
            |is: fn(&Term) -> bool| clauses.iter().flat_map(|clause| &clause.terms).filter(|term| is(term)).count();
        let (anchors, strays) = (count(is_anchor), count(Term::is_stray));
        Some(Exhibit { text, clauses, words, view, author, hand: situation.hand, anchors, strays })
    }

    fn terms(&self) -> impl Iterator<Item = &'a Term> + use<'a> {
        self.clauses.iter().flat_map(|clause| &clause.terms)
    }

    fn words_of(&self, term: &Term) -> impl Iterator<Item = &'a Word> {
        let first = self.words.partition_point(|word| word.span.start < term.span.start);
        self.words[first..].iter().take_while(|word| word.span.start < term.span.end)
    }

    /// `framed` is the reading that the frames give.
    pub fn review(&self, panel: &Panel, framed: &Reading) -> Option<Opinion> {
        let is_curt = self.clauses.len() == 1 && self.is_plain();
        let is_settled = match framed {
            Reading::Talk => self.is_surely_talk() || is_curt && self.is_bare_denial(),
            Reading::Clear(_) => is_curt && self.terms().count() <= 2,
            Reading::Unclear(_) => false,
        };
        if is_settled {
            return None;
        }
        let (own, correction) = (self.choice_of(framed)?, self.correction(panel));
        if *framed == Reading::Talk && correction + SUREST < TO_ASK {
            return None;
        }
        let ranking = self.rank(panel, &own);
        let best = ranking.best()?;
        let (chance, talk) = (ranking.chance(best), ranking.chance(&Choice::lacking(Verdict::Talk)));
        let is_agreed = best.is_like(&own) && !best.moves.is_empty();
        let corrected = |chance| odds::of(chance) + correction + if is_agreed { AGREEMENT } else { 0.0 };
        let (is_meant, is_remote) =
            (corrected(chance) + self.caution(best.verdict, is_agreed) > 0.0, corrected(1.0 - talk) < TO_ASK);
        let ask = || Some(Reading::Unclear(self.question(&ranking, &own)));
        let play = || Some(Reading::Clear(best.moves.iter().cloned().map(Intent::Move).collect()));
        let can_move = |least| chance >= least && is_meant && self.may_move(framed, best);
        let instead = match framed {
            // The networks have seen only ten situations, but plain words hold in any.
            Reading::Clear(_) if self.is_plain() => match () {
                () if own.is_question() || ranking.chance(&own) >= TO_STAND_PLAIN => None,
                () if can_move(TO_OVERRULE) => play(),
                () => ask(),
            },
            _ if is_agreed && chance >= TO_STAND && is_meant => None,
            _ if can_move(TO_MOVE) => play(),
            Reading::Talk if talk > TO_KEEP_SILENT || is_remote => None,
            _ if talk > TO_FALL_SILENT || is_remote => Some(Reading::Talk),
            // A move that is not legal gets the host's explanation.
            _ if own.is_question() => None,
            _ => ask(),
        };
        Some(Opinion { verdict: best.verdict, chance, instead })
    }

    /// Every word could be part of a move, and the post has a word of the game or only one word.
    fn is_plain(&self) -> bool {
        match is_speech(self.text) {
            _ if self.strays > 0 || self.clauses.iter().any(is_of_a_person) => false,
            // People in stories say «не верю» too.
            true => self.terms().any(|term| is_anchor(term) && term.is(ROLES | ACTIONS)),
            false => self.anchors > 0 || self.words.len() == 1,
        }
    }

    /// «Налог не беру». To deny belief is to do something, though.
    fn is_bare_denial(&self) -> bool {
        self.words.len() <= 4 && self.clauses.iter().all(|clause| clause.is_negated() && !clause.has(Meaning::Believe))
    }

    /// For a post in which the frames found nothing.
    fn is_surely_talk(&self) -> bool {
        let has_hint = self.terms().any(|term| !term.is_stray() && !term.is(NEUTRAL - Agree));
        let is_prose = self.strays > 6 + 14 * self.anchors || !has_hint;
        let is_taken_back =
            self.clauses.last().is_some_and(|last| last.has(Retract) && !last.has((TELLING | Jargon | Name) - Retract));
        // With nobody else named, the speaker may be one of the author's cards.
        let has_speaker = self.terms().any(|term| term.is(Name | Stranger | Others | Him) && !term.is(ROLES));
        let mut of_game = self.clauses.iter().filter(|clause| clause.has(ROLES | ACTIONS)).peekable();
        let is_told = |clause: &Clause| clause.mood == Mood::Reported && clause.has(Said);
        let is_reported = has_speaker && of_game.peek().is_some() && of_game.all(is_told);
        let is_call = self.terms().all(|term| term.is(Name) && !term.is(ROLES));
        is_prose || is_taken_back || is_reported || is_call
    }

    /// However sure they are, the networks cannot skip a question that is the host's duty, nor overlook a denial.
    fn may_move(&self, framed: &Reading, choice: &Choice) -> bool {
        let doubt = if let Reading::Unclear(question) = framed { Some(question.doubt) } else { None };
        let is_other_player = |term: &Term| !term.seats.is_empty() && !term.seats.contains(&self.view.declarer());
        match choice.verdict {
            _ if doubt == Some(Doubt::Confirm) && self.is_mere_assent() => false,
            Verdict::Pass => doubt != Some(Doubt::BelieveOrBlock) && !self.defends_another(),
            Verdict::Challenge => doubt != Some(Doubt::Confirm) || !self.terms().any(is_other_player),
            verdict => !choice.moves.is_empty() && !verdict.action().is_some_and(|kind| self.only_denies(kind)),
        }
    }

    /// A bystander names a card that would block. The networks have no such choice, and would take it for a pass.
    fn defends_another(&self) -> bool {
        let claimant = self.view.latest_claim().map(|claim| claim.seat);
        self.view.action.is_some_and(|action| {
            let mut cards = self.terms().filter_map(Term::role);
            action.target.is_some_and(|target| target != self.author && Some(target) != claimant)
                && cards.any(|card| {
                    action.kind.rule().blocked_by.contains(&card) && Some(card) != action.kind.rule().claims
                })
        })
    }

    /// «Да, я согласна» may answer anything in the thread.
    fn is_mere_assent(&self) -> bool {
        self.strays == 0 && !self.terms().any(|term| term.is(TELLING | Jargon | Meaning::Permit))
    }

    fn only_denies(&self, kind: ActionKind) -> bool {
        let mut naming = self.clauses.iter().filter(|clause| clause.has(Meaning::of_action(kind))).peekable();
        // Where the commas are missing, a denial may belong to other words.
        let denies = |clause: &Clause| {
            let mut before = clause.terms.iter().take_while(|term| !term.is(Meaning::of_action(kind)));
            clause.is_negated() && (clause.is_clean() || !clause.has_own_verb() && before.any(|term| term.is(NEGATION)))
        };
        naming.peek().is_some() && naming.all(denies)
    }
}
