//! A game with its hidden cards, and the moves that it allows.

mod resignation;
mod turn;

use std::collections::VecDeque;

use super::{Claim, Move, Outcome, PlayerView, Refusal, Role, Rules, Seat, View, Wait, without};

pub const MIN_PLAYERS: usize = 2;
pub const MAX_PLAYERS: usize = 6;

/// The only source of luck.
pub trait Chance {
    /// Picks an index into `pile`, which is sorted and not empty.
    fn pick(&mut self, pile: &[Role]) -> usize;
}

/// How one player sits down.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Start {
    pub hand: Vec<Role>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lost: Vec<Role>,
    pub coins: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadStart {
    #[error("a game takes {MIN_PLAYERS} to {MAX_PLAYERS} players, not {0}")]
    Players(usize),
    #[error("every player has exactly two cards, lost ones included")]
    HandSize,
    #[error("the game has only three of the {}", .0.name())]
    TooMany(Role),
    #[error("the first player is out")]
    FirstIsOut,
}

/// What remains to be done this turn once the current wait is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    Lose(Seat),
    Replace(Claim),
    AskTarget,
    Resolve,
    UpholdBlock,
    EndTurn,
}

/// It has no `Debug`, so that no log can print a hand.
#[derive(Clone, PartialEq, Eq)]
pub struct Game {
    view: View,
    hands: Vec<Vec<Role>>,
    deck: Vec<Role>,
    /// The deck's cards that the exchanging player may take.
    offer: Vec<Role>,
    agenda: VecDeque<Step>,
    /// The target has passed on this turn's action, or has used up their answer.
    target_answered: bool,
    /// Who had yet to answer when the last challenge closed their window.
    cut_short: Vec<Seat>,
    outcomes: Vec<Outcome>,
}

impl Game {
    pub fn new(rules: Rules, starts: &[Start], first: Seat) -> Result<Game, BadStart> {
        if !(MIN_PLAYERS..=MAX_PLAYERS).contains(&starts.len()) {
            return Err(BadStart::Players(starts.len()));
        }
        if starts.iter().any(|start| start.hand.len() + start.lost.len() != 2) {
            return Err(BadStart::HandSize);
        }
        let dealt: Vec<Role> = starts.iter().flat_map(|start| start.hand.iter().chain(&start.lost)).copied().collect();
        let deck = without(&Role::full_deck(), &dealt).map_err(BadStart::TooMany)?;
        let public =
            |start: &Start| PlayerView { coins: start.coins, cards: start.hand.len(), lost: sorted(&start.lost) };
        let players = starts.iter().map(public).collect();
        let view = View { rules, players, actor: first, action: None, block: None, wait: Wait::Action };
        if !view.is_alive(first) {
            return Err(BadStart::FirstIsOut);
        }
        let hands = starts.iter().map(|start| sorted(&start.hand)).collect();
        let (offer, agenda, cut_short, outcomes) = Default::default();
        let mut game = Game { view, hands, deck, offer, agenda, target_answered: false, cut_short, outcomes };
        game.end_if_decided();
        game.outcomes.clear();
        Ok(game)
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn hand(&self, seat: Seat) -> &[Role] {
        &self.hands[seat.0]
    }

    /// The cards that the exchanging player sees besides their hand; otherwise empty.
    pub fn offer(&self) -> &[Role] {
        &self.offer
    }

    #[cfg(test)]
    pub fn deck(&self) -> &[Role] {
        &self.deck
    }

    pub fn check(&self, seat: Seat, play: &Move) -> Result<(), Refusal> {
        self.view.check(seat, play)?;
        let held = |role| self.hand(seat).contains(&role).then_some(()).ok_or(Refusal::NotHeld { role });
        match (play, &self.view.wait) {
            (Move::Show, Wait::Proof { claim, .. }) => held(claim.role),
            (Move::Lose(role), _) => held(*role),
            (Move::Keep(roles), _) => without(&[self.hand(seat), &self.offer].concat(), roles)
                .map(drop)
                .map_err(|role| Refusal::NotOffered { role }),
            _ => Ok(()),
        }
    }

    pub fn legal_moves(&self, seat: Seat) -> Vec<Move> {
        let mut moves = self.view.open_moves(seat);
        moves.extend(Role::ALL.map(Move::Lose));
        for (index, first) in Role::ALL.into_iter().enumerate() {
            moves.push(Move::Keep(vec![first]));
            moves.extend(Role::ALL[index..].iter().map(|&second| Move::Keep(vec![first, second])));
        }
        moves.retain(|play| self.check(seat, play).is_ok());
        moves
    }

    pub fn apply(&mut self, seat: Seat, play: &Move, chance: &mut dyn Chance) -> Result<Vec<Outcome>, Refusal> {
        self.check(seat, play)?;
        match (play, self.view.wait.clone()) {
            (Move::Act(action), _) => self.declare(*action, chance),
            (Move::Pass, _) => self.pass(seat, chance),
            (Move::Block(role), _) => {
                self.view.block = Some(Claim { seat, role: *role });
                self.open_window(seat);
            }
            (Move::Challenge, _) => self.challenge(seat),
            (Move::Show, Wait::Proof { claim, accuser }) => self.show(claim, accuser, chance),
            (Move::Concede, _) => self.concede(seat, chance),
            (Move::Lose(role), _) => {
                self.reveal(seat, *role);
                self.go_on(chance);
            }
            (Move::Keep(roles), _) => self.keep(seat, roles, chance),
            (Move::Show, _) => return Err(Refusal::WrongKind),
        }
        Ok(std::mem::take(&mut self.outcomes))
    }
}

fn sorted(roles: &[Role]) -> Vec<Role> {
    let mut roles = roles.to_vec();
    roles.sort();
    roles
}
