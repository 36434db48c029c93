//! The target or the cards that turn a verdict into a move. They are always ones that the post names.

use super::Exhibit;
use super::features::Focus;
use super::network::Network;
use super::verdict::Verdict;
use crate::reading::meaning::Meaning::{Another, Any, Or, Plural, Two, Unchanged};
use crate::reading::terms::Term;
use crate::reading::{Doubt, Question};
use crate::rules::{Action, Move, Role, Wait, without};

/// The chance at which one player or card is taken to be the one meant.
const TO_PICK: f32 = 0.75;
/// The odds at which a card in an exchange is taken to be kept, or returned.
const TO_SORT: f32 = 3.0;

/// The players or cards that a post names, each with the odds that the move is about it.
struct Named(Vec<(Focus, f32)>);

impl Named {
    /// The one that is meant, where only one can be.
    fn only(&self) -> Option<Focus> {
        // The 1 stands for none of them.
        let total = 1.0 + self.0.iter().map(|(_, odds)| odds).sum::<f32>();
        self.0.iter().find(|(_, odds)| odds / total >= TO_PICK).map(|&(focus, _)| focus)
    }

    fn cards(&self, has_odds: impl Fn(f32) -> bool) -> Vec<Role> {
        let card = |(focus, _): &(Focus, f32)| if let Focus::Card(card) = focus { Some(*card) } else { None };
        self.0.iter().filter(|&&(_, odds)| has_odds(odds)).filter_map(card).collect()
    }
}

impl Exhibit<'_> {
    /// The players or cards in the post that a move of this kind could be about.
    pub fn candidates(&self, verdict: Verdict) -> Vec<Focus> {
        let is_open = |card: &Role| match (verdict, &self.view.wait) {
            (Verdict::Block, _) => self.view.blocks_open_to(self.author).contains(card),
            (Verdict::Concede, Wait::Proof { claim, .. }) => claim.role != *card,
            _ => matches!(verdict, Verdict::Lose | Verdict::Keep),
        };
        let is_aimed = verdict.action().is_some_and(|kind| kind.rule().targeted);
        let is_named = |&seat: &_| is_aimed && self.terms().any(|term| term.seats.contains(&seat));
        let cards = Role::ALL.into_iter().filter(|&card| self.terms().any(|term| term.role() == Some(card)));
        self.view
            .opponents(self.author)
            .filter(is_named)
            .map(Focus::Player)
            .chain(cards.filter(is_open).map(Focus::Card))
            .collect()
    }

    fn named(&self, network: &Network, verdict: Verdict) -> Named {
        let odds = |focus| {
            let scores = network.scores(self.bags(Some(focus)));
            (focus, (scores[Verdict::Meant as usize] - scores[Verdict::NotMeant as usize]).min(30.0).exp())
        };
        Named(self.candidates(verdict).into_iter().map(odds).collect())
    }

    /// The steps of the move, or the question about what it lacks.
    pub fn complete(&self, network: &Network, verdict: Verdict) -> Result<Vec<Move>, Question> {
        let (view, named) = (self.view, self.named(network, verdict));
        let ask = |doubt, moves: Vec<Move>| Question::among(doubt, moves, view, Some(self.author));
        let blockers = view.blocks_open_to(self.author);
        let play = match (verdict, verdict.action(), named.only()) {
            (_, Some(kind), _) if !kind.rule().targeted => Move::Act(Action::new(kind)),
            (_, Some(kind), Some(Focus::Player(seat))) if self.terms().any(|term| term.seats == [seat]) => {
                Move::Act(Action::at(kind, seat))
            }
            (_, Some(kind), _) => {
                let aimed: Vec<Move> =
                    view.opponents(self.author).map(|seat| Move::Act(Action::at(kind, seat))).collect();
                return Err(ask(if aimed.len() == 1 { Doubt::Confirm } else { Doubt::WhichTarget }, aimed));
            }
            (Verdict::Challenge, ..) => Move::Challenge,
            (Verdict::Pass, ..) => Move::Pass,
            (Verdict::Show, ..) => Move::Show,
            (Verdict::Concede, _, Some(Focus::Card(card))) => return Ok(vec![Move::Concede, Move::Lose(card)]),
            (Verdict::Concede, ..) => Move::Concede,
            (Verdict::Block, _, Some(Focus::Card(card))) => Move::Block(card),
            (Verdict::Block, ..) if blockers.len() == 1 => Move::Block(blockers[0]),
            (Verdict::Block, ..) => {
                return Err(ask(Doubt::WhichBlocker, blockers.iter().copied().map(Move::Block).collect()));
            }
            (Verdict::Lose, _, Some(Focus::Card(card))) => Move::Lose(card),
            (Verdict::Keep, ..) if let Some(hand) = self.kept(&named) => Move::Keep(hand),
            // A list of options would tell the thread what the author holds.
            _ => return Err(ask(Doubt::WhichCard, Vec::new())),
        };
        Ok(vec![play])
    }

    fn kept(&self, named: &Named) -> Option<Vec<Role>> {
        let has = |meanings| self.terms().any(|term: &Term| term.is(meanings));
        let (mut kept, returned) = (named.cards(|odds| odds >= TO_SORT), named.cards(|odds| odds <= 1.0 / TO_SORT));
        let is_doubtful = kept.len() + returned.len() < named.0.len();
        let may_be_pair = has(Two | Another) || self.terms().any(|term| term.role().is_some() && term.is(Plural));
        let size = self.view.player(self.author).cards;
        if kept.len() < size && !may_be_pair && !kept.is_empty() {
            let returned: Vec<Role> = returned.into_iter().filter(|card| self.hand.contains(card)).collect();
            let staying = without(self.hand, &returned).ok().filter(|_| !returned.is_empty())?;
            kept.extend(staying.into_iter().filter(|card| !kept.contains(card)).collect::<Vec<_>>());
        } else if self.terms().all(|term| term.role().is_none()) && has(Unchanged.into()) {
            kept = self.hand.to_vec();
        }
        kept.sort();
        (kept.len() == size && !is_doubtful && !has(Or | Any)).then_some(kept)
    }
}
