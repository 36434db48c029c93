//! A dealt game: the cards, who sits where, and every move so far.

use std::time::Duration;

use jiff::Timestamp;

use super::event::Queued;
use super::{Cause, Deal, Dice, Player, Seed};
use crate::post::PostId;
use crate::reading::Order;
use crate::rules::{BadStart, Chance, Claim, Game, Move, Outcome, Refusal, Role, Rules, Seat, View, Wait};

#[derive(Clone)]
pub struct Play {
    pub deal: Deal,
    pub game: Game,
    pub dice: Dice,
    pub history: Vec<Record>,
    pub cancelled: bool,
    pub(super) key: Seed,
    pub(super) chairs: Vec<Chair>,
    pub(super) queued: Option<Queued>,
    /// Who has been shown which seat's hand.
    pub(super) seen: Vec<(String, Seat)>,
    /// The game as dealt.
    pub(super) opening: Game,
}

#[derive(Clone)]
pub(super) struct Chair {
    pub player: Player,
    /// Each with whether it was given in private.
    pub orders: Vec<(Order, bool)>,
    pub missed_turns: u32,
    pub extension_used: bool,
    pub away_until: Option<Timestamp>,
    pub time_away: Duration,
    pub offered_until: Option<Timestamp>,
    pub hand_held: bool,
}

impl Chair {
    pub fn new(player: Player) -> Self {
        Chair {
            player,
            orders: Vec::new(),
            missed_turns: 0,
            extension_used: false,
            away_until: None,
            time_away: Duration::ZERO,
            offered_until: None,
            hand_held: false,
        }
    }
}

#[derive(Clone)]
pub struct Record {
    pub at: Timestamp,
    pub seat: Seat,
    /// Who sat there at the time.
    pub player: Player,
    pub deed: Deed,
    pub cause: Cause,
    pub post: Option<PostId>,
    /// The number of the wait that it answered.
    pub wait: u64,
    /// The claim that it answered.
    pub claim: Option<Claim>,
    pub outcomes: Vec<Outcome>,
    /// Somebody learnt something hidden from it, so it cannot be undone.
    pub reveals: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Deed {
    Move(Move),
    Resignation,
}

impl Deed {
    /// The deed as the thread may know it: without the cards of an exchange.
    pub fn public(&self) -> Deed {
        match self {
            Deed::Move(Move::Keep(_)) => Deed::Move(Move::Keep(Vec::new())),
            deed => deed.clone(),
        }
    }

    /// The role that the deed claims.
    pub fn claims(&self) -> Option<Role> {
        match self {
            Deed::Move(Move::Act(action)) => action.kind.rule().claims,
            Deed::Move(Move::Block(role)) => Some(*role),
            _ => None,
        }
    }
}

impl Record {
    pub(super) fn redo(&self, game: &mut Game, dice: &mut Dice) -> Result<Vec<Outcome>, Refusal> {
        match &self.deed {
            Deed::Resignation => game.resign(self.seat, dice),
            Deed::Move(play) => {
                game.check(self.seat, play)?;
                if self.cause == Cause::Lot {
                    dice.pick(game.hand(self.seat));
                }
                game.apply(self.seat, play, dice)
            }
        }
    }
}

impl Play {
    pub(super) fn new(deal: Deal, rules: Rules, seed: &Seed) -> Result<Play, BadStart> {
        let game = Game::new(rules, &deal.starts, deal.first)?;
        let key = seed.mixed_with(&deal.mixed);
        let seen =
            deal.players.iter().zip(game.view().seats()).map(|(player, seat)| (player.member.account.clone(), seat));
        Ok(Play {
            seen: seen.collect(),
            opening: game.clone(),
            game,
            dice: Dice::new(key.clone(), &deal.draws),
            history: Vec::new(),
            cancelled: false,
            key,
            chairs: deal.players.iter().cloned().map(Chair::new).collect(),
            queued: None,
            deal,
        })
    }

    pub fn view(&self) -> &View {
        self.game.view()
    }

    pub fn is_over(&self) -> bool {
        self.cancelled || self.view().winner().is_some()
    }

    pub fn player(&self, seat: Seat) -> &Player {
        &self.chairs[seat.0].player
    }

    pub fn name(&self, seat: Seat) -> &str {
        &self.player(seat).member.name
    }

    pub fn names(&self) -> Vec<String> {
        self.chairs.iter().map(|chair| chair.player.member.name.clone()).collect()
    }

    /// The seat that this account plays now.
    pub fn seat_of(&self, account: &str) -> Option<Seat> {
        self.view().seats().find(|&seat| self.player(seat).is_person() && self.player(seat).member.account == account)
    }

    /// Whether the computer has made any move or held any seat.
    pub fn had_stand_in(&self) -> bool {
        self.history
            .iter()
            .map(|record| &record.player)
            .chain(self.chairs.iter().map(|chair| &chair.player))
            .any(|player| !player.is_person())
    }

    /// The living players whose cards the forum has not delivered.
    pub fn without_hand(&self) -> Vec<Seat> {
        self.view().living().filter(|seat| self.chairs[seat.0].hand_held).collect()
    }

    /// The latest end of an announced absence among those who are awaited.
    pub(super) fn awaited_back(&self) -> Option<Timestamp> {
        self.view().awaited().iter().filter_map(|seat| self.chairs[seat.0].away_until).max()
    }

    pub(super) fn perform(&mut self, mut record: Record) -> Result<(), Refusal> {
        record.claim = match self.view().wait {
            Wait::Proof { claim, .. } => Some(claim),
            _ => self.view().open_claim(),
        };
        record.outcomes = record.redo(&mut self.game, &mut self.dice)?;
        let shows_card = |outcome: &Outcome| matches!(outcome, Outcome::Lost { .. } | Outcome::Exchanged { .. });
        record.reveals = record.outcomes.iter().any(shows_card)
            || self.view().wait == Wait::Exchange
            || record.deed == Deed::Move(Move::Show)
            // Made for the player, a concession may say that the card was not there.
            || (record.deed == Deed::Move(Move::Concede) && record.cause != Cause::Player);
        self.history.push(record);
        Ok(())
    }

    pub(super) fn rewind(&mut self, keep: usize) -> Result<(), Refusal> {
        self.history.truncate(keep);
        (self.game, self.dice) = (self.opening.clone(), self.fresh_dice());
        self.queued = None;
        self.history.iter().try_for_each(|record| record.redo(&mut self.game, &mut self.dice).map(drop))
    }

    pub(super) fn fresh_dice(&self) -> Dice {
        Dice::new(self.key.clone(), &self.deal.draws)
    }

    /// The hands that the exchanging player can choose by number, from 1. How many numbers there
    /// are depends on public facts only, so some hands have several.
    pub(super) fn numbered_options(&self) -> Vec<Vec<Role>> {
        let view = self.view();
        let kept = |play| if let Move::Keep(roles) = play { Some(roles) } else { None };
        let hands: Vec<Vec<Role>> = self.game.legal_moves(view.actor).into_iter().filter_map(kept).collect();
        let numbers = match (view.rules.exchange_draws_two, view.player(view.actor).cards) {
            (true, 1) => 3,
            (true, _) => 6,
            (false, 1) => 5,
            (false, _) => 15,
        };
        // A bystander's resignation must not renumber a list that has been sent.
        let exchange = self.history.iter().filter(|record| matches!(record.deed, Deed::Move(Move::Act(_)))).count();
        self.key.shuffle(&format!("options {exchange}"), hands.into_iter().cycle().take(numbers).collect())
    }

    /// What `seat` does when time runs out, and whether chance decided it.
    pub(super) fn default_move(&self, seat: Seat) -> Option<(Move, bool)> {
        let (view, hand) = (self.view(), self.game.hand(seat));
        let play = match view.wait {
            Wait::Action => {
                let strength = |target: Seat| (view.player(target).cards, view.player(target).coins);
                // Income comes first where it is legal; otherwise these are the coups, in seat order.
                let actions = view.actions(seat);
                let income = actions.first().filter(|action| action.target.is_none());
                Move::Act(*income.or(actions.iter().rev().max_by_key(|action| action.target.map(strength)))?)
            }
            Wait::Reaction { .. } => Move::Pass,
            Wait::Proof { claim, .. } if hand.contains(&claim.role) => Move::Show,
            Wait::Proof { .. } => Move::Concede,
            Wait::Discard { .. } => return Some((Move::Lose(hand[self.dice.clone().pick(hand)]), true)),
            Wait::Exchange => Move::Keep(hand.to_vec()),
            Wait::Over { .. } => return None,
        };
        Some((play, false))
    }
}
