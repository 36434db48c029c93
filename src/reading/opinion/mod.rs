//! A second opinion on an awaited player's post, from a small network that has learnt from `tests/phrases`.
//!
//! The frames know grammar but not the endless ways of saying a thing; the network is the other way round. Where they
//! differ, it takes near certainty to make a move, and less to withhold one.

mod details;
mod features;
#[cfg(feature = "lab")]
pub mod lessons;
pub mod network;
pub mod verdict;

use enumset::{enum_set, enum_set_difference};
use network::{Network, chances};
use verdict::{Verdict, Verdicts};

use super::clauses::Clause;
use super::meaning::Meaning::{Accept, Agree, Card, Coin, Give, HandOver, Jargon, Name, Permit, Retract, Take};
use super::meaning::{ACTIONS, Meanings, NEUTRAL, ROLES, VERBS};
use super::mood::Mood;
use super::terms::Term;
use super::text::Word;
use super::{Doubt, Intent, Question, Reading, Situation, Stage};
use crate::rules::{Role, Seat, View, Wait};

/// The network has seen nothing longer, and the limit keeps its cost bounded.
const MOST_WORDS: usize = 200;
/// Added to the score of a move that the frames read.
const FRAMES_BONUS: f32 = 1.5;
/// The chance at which the frames' move stands.
const TO_STAND: f32 = 0.6;
/// The chance at which the network makes a move of its own.
const TO_MOVE: f32 = 0.8;
/// The chance of talk above which the host keeps silent, if the frames see talk too.
const TO_KEEP_SILENT: f32 = 0.3;

const RARE_VERBS: Meanings = enum_set_difference!(VERBS, Take, HandOver, Permit, Accept, Give);
/// Words that prose seldom has.
const TELLING: Meanings = enum_set!(Jargon | ROLES | ACTIONS | Name | Coin | Card | RARE_VERBS);

/// A post of the kind that the network has learnt from.
pub struct Exhibit<'a> {
    clauses: &'a [Clause],
    words: &'a [Word],
    view: &'a View,
    author: Seat,
    hand: &'a [Role],
}

pub struct Opinion {
    pub verdict: Verdict,
    pub chance: f32,
    /// What the post is read as, if not as the frames had it.
    pub instead: Option<Reading>,
}

impl<'a> Exhibit<'a> {
    pub fn new(clauses: &'a [Clause], words: &'a [Word], situation: &Situation<'a>) -> Option<Self> {
        let (Stage::Playing(view), Some(author)) = (situation.stage, situation.author) else { return None };
        let is_in_place = situation.private == (view.wait == Wait::Exchange) && situation.question.is_none();
        (is_in_place && !clauses.is_empty() && words.len() <= MOST_WORDS && view.awaited().contains(&author))
            .then_some(Exhibit { clauses, words, view, author, hand: situation.hand })
    }

    fn terms(&self) -> impl Iterator<Item = &'a Term> + use<'a> {
        self.clauses.iter().flat_map(|clause| &clause.terms)
    }

    /// `framed` is the reading that the frames give.
    pub fn review(&self, network: &Network, framed: &Reading) -> Option<Opinion> {
        let agreeing = Verdict::agreeing_with(framed, self.view, self.author)?;
        let game_words = self.terms().filter(|term| term.is(Jargon | ROLES | ACTIONS) && !term.guessed).count();
        let strays = self.terms().filter(|term| term.is_stray()).count();
        if self.is_settled(framed, game_words, strays) {
            return None;
        }
        let mut scores = network.scores(self.bags(None));
        if matches!(framed, Reading::Clear(_)) {
            agreeing.iter().for_each(|verdict| scores[verdict as usize] += FRAMES_BONUS);
        }
        // Most of the lessons are moves, but in a real thread a post with no word of the game seldom is.
        if game_words == 0 {
            scores[Verdict::Talk as usize] += 2.0 + 0.3 * strays as f32;
        }
        let open = Verdict::open_to(self.view, self.author);
        let chances = chances(&scores, open);
        let chance = |verdicts: Verdicts| verdicts.iter().map(|verdict| chances[verdict as usize]).sum::<f32>();
        let verdict = open.iter().max_by(|&one, &other| chances[one as usize].total_cmp(&chances[other as usize]))?;
        let instead = match framed {
            Reading::Clear(_) if chance(agreeing) >= TO_STAND => None,
            _ if verdict == Verdict::Talk => Some(Reading::Talk),
            _ if chance(verdict.into()) >= TO_MOVE && self.may_move(framed, verdict) => {
                match self.complete(network, verdict) {
                    Ok(moves) => Some(Reading::Clear(moves.into_iter().map(Intent::Move).collect())),
                    Err(_) if matches!(framed, Reading::Unclear(_)) && agreeing.contains(verdict) => None,
                    Err(question) => Some(Reading::Unclear(question)),
                }
            }
            Reading::Unclear(_) => None,
            // A move that is not legal gets the host's explanation.
            Reading::Clear(_) if agreeing.contains(Verdict::Ask) => None,
            Reading::Talk if chance(Verdict::Talk.into()) > TO_KEEP_SILENT => None,
            _ => Some(Reading::Unclear(self.question(network, framed, verdict))),
        };
        Some(Opinion { verdict, chance: chance(verdict.into()), instead: instead.filter(|reading| reading != framed) })
    }

    /// Whether the frames need no second opinion. The network has seen only ten situations, and they hold in any.
    fn is_settled(&self, framed: &Reading, game_words: usize, strays: usize) -> bool {
        let is_plain = strays == 0 && (self.clauses.len() == 1 || matches!(framed, Reading::Clear(_)));
        let has_hint = self.terms().any(|term| !term.is_stray() && !term.is(NEUTRAL - Agree));
        let is_prose = strays > 6 + 14 * game_words || !has_hint;
        let is_taken_back = self.clauses.last().is_some_and(|last| last.has(Retract) && !last.has(TELLING - Retract));
        let mut of_game = self.clauses.iter().filter(|clause| clause.has(ROLES | ACTIONS)).peekable();
        let is_reported = of_game.peek().is_some() && of_game.all(|clause| clause.mood == Mood::Reported);
        is_plain || (*framed == Reading::Talk && (is_prose || is_taken_back || is_reported))
    }

    /// However sure it is, the network needs a telling word, and cannot skip a question that is the host's duty.
    fn may_move(&self, framed: &Reading, verdict: Verdict) -> bool {
        let doubt = if let Reading::Unclear(question) = framed { Some(question.doubt) } else { None };
        let is_other_player = |term: &Term| !term.seats.is_empty() && !term.seats.contains(&self.view.declarer());
        let is_barred = match verdict {
            Verdict::Ask => true,
            Verdict::Pass => doubt == Some(Doubt::BelieveOrBlock),
            Verdict::Challenge => doubt == Some(Doubt::Confirm) && self.terms().any(is_other_player),
            _ => false,
        };
        !is_barred && self.terms().any(|term| term.is(TELLING) && !term.guessed)
    }

    /// Offers both the frames' move and the network's.
    fn question(&self, network: &Network, framed: &Reading, verdict: Verdict) -> Question {
        if matches!(self.view.wait, Wait::Discard { .. } | Wait::Exchange) {
            return Question { doubt: Doubt::WhichCard, options: Vec::new() };
        }
        let own = match verdict {
            Verdict::Ask => None,
            _ => match self.complete(network, verdict) {
                Ok(moves) => moves.into_iter().next(),
                Err(question) if *framed == Reading::Talk => return question,
                Err(_) => None,
            },
        };
        let mut moves = match framed {
            Reading::Clear(steps) if let Some(Intent::Move(first)) = steps.first() => vec![first.clone()],
            _ => Vec::new(),
        };
        moves.extend(own);
        moves.dedup();
        Question::among(Doubt::Confirm, moves, self.view, Some(self.author))
    }
}
