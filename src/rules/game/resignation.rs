//! A player leaves, at any point of any turn.

use super::{Chance, Game, Step};
use crate::rules::{Outcome, Refusal, Seat, Wait};

impl Game {
    /// Turns the player's cards face up. What they had declared lapses, and so does an action
    /// aimed at them, at no cost to anyone.
    pub fn resign(&mut self, seat: Seat, chance: &mut dyn Chance) -> Result<Vec<Outcome>, Refusal> {
        if self.view.winner().is_some() {
            return Err(Refusal::GameOver);
        }
        if !self.view.is_alive(seat) {
            return Err(Refusal::Out);
        }
        self.reveal_all(seat);
        if !self.end_if_decided() {
            self.carry_on_without(seat, chance);
        }
        if seat != self.view.actor {
            self.view.players[seat.0].coins = 0;
        }
        Ok(std::mem::take(&mut self.outcomes))
    }

    fn carry_on_without(&mut self, seat: Seat, chance: &mut dyn Chance) {
        let is_party = seat == self.view.actor || self.view.action.is_some_and(|action| action.target == Some(seat));
        let is_blocker = self.view.block.is_some_and(|block| block.seat == seat);
        let mut owes_card = matches!(self.view.wait, Wait::Discard { seat: loser } if loser != seat);
        match self.view.wait.clone() {
            _ if is_party => {
                // A card owed for a challenge that was already settled is still owed.
                owes_card &= !self.void_action();
                if !owes_card {
                    self.go_on(chance);
                }
            }
            Wait::Reaction { .. } | Wait::Proof { .. } if is_blocker => {
                self.view.block = None;
                self.schedule([Step::Resolve], chance);
            }
            Wait::Reaction { from, .. } if from.contains(&seat) => self.pass(seat, chance),
            // The challenge lapses, and whoever it cut short may still answer.
            Wait::Proof { accuser, .. } if accuser == seat => {
                let from = self.cut_short.iter().copied().filter(|&other| self.view.is_alive(other)).collect();
                self.view.wait = Wait::Reaction { from, proven: false };
                self.pass(seat, chance);
            }
            Wait::Discard { .. } if !owes_card => self.go_on(chance),
            _ => {}
        }
    }

    /// Drops the rest of this turn's action. Returns whether it had been paid for and was taking
    /// its target's card.
    fn void_action(&mut self) -> bool {
        let was_striking = self.view.action.is_some_and(|action| {
            matches!(self.view.wait, Wait::Discard { seat } if action.target == Some(seat)) && self.has_struck()
        });
        if let Some(action) = self.view.action.take() {
            self.outcomes.push(Outcome::Lapsed { action });
            if was_striking {
                self.view.players[self.view.actor.0].coins += action.kind.rule().cost;
            }
        }
        self.offer.clear();
        self.agenda.retain(|step| matches!(step, Step::Replace(_)));
        was_striking
    }

    /// Only an action that has gone through puts the end of the turn on the agenda.
    fn has_struck(&self) -> bool {
        self.agenda.front() == Some(&Step::EndTurn)
    }

    fn reveal_all(&mut self, seat: Seat) {
        for role in self.hand(seat).to_vec() {
            self.reveal(seat, role);
        }
    }
}
