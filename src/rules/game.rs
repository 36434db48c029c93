//! A game with its hidden cards, and how a turn unfolds.

use std::collections::VecDeque;

use super::{Action, ActionKind, Claim, Move, Outcome, PlayerView, Refusal, Role, Rules, Seat, View, Wait, without};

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
        let (offer, agenda, outcomes) = Default::default();
        let mut game = Game { view, hands, deck, offer, agenda, target_answered: false, outcomes };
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
            // The challenge lapses, and whoever it cut short may answer again.
            Wait::Proof { claim, accuser } if accuser == seat => self.open_window(claim.seat),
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

    fn declare(&mut self, action: Action, chance: &mut dyn Chance) {
        self.view.action = Some(action);
        let rule = action.kind.rule();
        if rule.claims.is_none() && rule.blocked_by.is_empty() {
            self.schedule([Step::Resolve], chance);
        } else {
            self.open_window(self.view.actor);
        }
    }

    fn open_window(&mut self, declarer: Seat) {
        let from = self.view.living().filter(|&seat| seat != declarer).collect();
        self.view.wait = Wait::Reaction { from, proven: false };
    }

    fn target(&self) -> Option<Seat> {
        self.view.action?.target
    }

    fn pass(&mut self, seat: Seat, chance: &mut dyn Chance) {
        self.target_answered |= self.target() == Some(seat);
        let claim = self.view.open_claim();
        let Wait::Reaction { from, .. } = &mut self.view.wait else { return };
        from.retain(|&other| other != seat);
        if from.is_empty() {
            self.outcomes.push(Outcome::Stands { claim });
            self.schedule([if self.view.block.is_some() { Step::UpholdBlock } else { Step::Resolve }], chance);
        }
    }

    fn challenge(&mut self, accuser: Seat) {
        if let Some(claim) = self.view.open_claim() {
            self.view.wait = Wait::Proof { claim, accuser };
        }
    }

    fn show(&mut self, claim: Claim, accuser: Seat, chance: &mut dyn Chance) {
        self.target_answered |= self.target() == Some(accuser) && !self.view.rules.block_after_challenge;
        let then = match self.target() {
            _ if self.view.block.is_some() => Step::UpholdBlock,
            Some(_) if !self.target_answered => Step::AskTarget,
            _ => Step::Resolve,
        };
        self.schedule([Step::Lose(accuser), Step::Replace(claim), then], chance);
    }

    fn concede(&mut self, seat: Seat, chance: &mut dyn Chance) {
        if self.view.block.take().is_some() {
            self.schedule([Step::Lose(seat), Step::Resolve], chance);
        } else {
            self.schedule([Step::Lose(seat)], chance);
        }
    }

    fn keep(&mut self, seat: Seat, roles: &[Role], chance: &mut dyn Chance) {
        let pile = sorted(&[self.hand(seat), &self.deck].concat());
        if let Ok(rest) = without(&pile, roles) {
            (self.deck, self.hands[seat.0]) = (rest, sorted(roles));
        }
        self.offer.clear();
        self.outcomes.push(Outcome::Exchanged { seat });
        self.go_on(chance);
    }

    fn schedule<const N: usize>(&mut self, steps: [Step; N], chance: &mut dyn Chance) {
        self.agenda.extend(steps);
        self.go_on(chance);
    }

    /// Works through the agenda until somebody must be asked.
    fn go_on(&mut self, chance: &mut dyn Chance) {
        while !self.end_if_decided() {
            let wait = match self.agenda.pop_front().unwrap_or(Step::EndTurn) {
                Step::Lose(seat) => self.take_card(seat),
                Step::Replace(claim) => self.replace(claim, chance),
                Step::AskTarget => self.ask_target(),
                Step::Resolve => self.resolve(chance),
                Step::UpholdBlock => self.uphold_block(),
                Step::EndTurn => Some(self.next_turn()),
            };
            if let Some(wait) = wait {
                self.view.wait = wait;
                return;
            }
        }
    }

    fn take_card(&mut self, seat: Seat) -> Option<Wait> {
        let assassinated = self.view.action == Some(Action::at(ActionKind::Assassinate, seat));
        let loses_both = assassinated && self.agenda.contains(&Step::Resolve);
        // Ask even when both cards match: skipping the question would reveal the pair.
        if self.hand(seat).len() > 1 && !loses_both {
            return Some(Wait::Discard { seat });
        }
        if let Some(&role) = self.hand(seat).first() {
            self.reveal(seat, role);
        }
        None
    }

    fn reveal(&mut self, seat: Seat, role: Role) {
        let (hand, player) = (&mut self.hands[seat.0], &mut self.view.players[seat.0]);
        let Some(index) = hand.iter().position(|&held| held == role) else { return };
        hand.remove(index);
        player.cards = hand.len();
        player.lost.push(role);
        player.lost.sort();
        self.outcomes.push(Outcome::Lost { seat, role });
        if hand.is_empty() {
            self.outcomes.push(Outcome::Out { seat });
        }
    }

    fn reveal_all(&mut self, seat: Seat) {
        for role in self.hand(seat).to_vec() {
            self.reveal(seat, role);
        }
    }

    fn replace(&mut self, Claim { seat, role }: Claim, chance: &mut dyn Chance) -> Option<Wait> {
        let mut hand = without(self.hand(seat), &[role]).ok()?;
        self.deck.push(role);
        self.deck.sort();
        hand.push(self.deck.remove(chance.pick(&self.deck)));
        self.hands[seat.0] = sorted(&hand);
        self.outcomes.push(Outcome::Replaced { seat, role });
        None
    }

    fn ask_target(&mut self) -> Option<Wait> {
        match self.target().filter(|&target| self.view.is_alive(target)) {
            Some(target) => Some(Wait::Reaction { from: vec![target], proven: true }),
            None => {
                self.agenda.push_back(Step::Resolve);
                None
            }
        }
    }

    fn resolve(&mut self, chance: &mut dyn Chance) -> Option<Wait> {
        let (actor, action) = (self.view.actor, self.view.action?);
        let rule = action.kind.rule();
        self.pay(rule.cost);
        match (action.kind, action.target) {
            (ActionKind::Exchange, _) => {
                self.offer = self.draw_offer(chance);
                return Some(Wait::Exchange);
            }
            (ActionKind::Steal, Some(from)) => {
                let coins = rule.gain.min(self.view.player(from).coins);
                self.view.players[from.0].coins -= coins;
                self.view.players[actor.0].coins += coins;
                self.outcomes.push(Outcome::Stole { seat: actor, from, coins });
            }
            (_, Some(target)) => self.agenda.extend([Step::Lose(target), Step::EndTurn]),
            (_, None) => {
                self.view.players[actor.0].coins += rule.gain;
                self.outcomes.push(Outcome::Gained { seat: actor, coins: rule.gain });
            }
        }
        None
    }

    fn draw_offer(&self, chance: &mut dyn Chance) -> Vec<Role> {
        let mut pile = self.deck.clone();
        if !self.view.rules.exchange_draws_two {
            return pile;
        }
        let drawn = [(); 2].map(|()| pile.remove(chance.pick(&pile)));
        sorted(&drawn)
    }

    fn pay(&mut self, coins: u32) {
        if coins > 0 {
            self.view.players[self.view.actor.0].coins -= coins;
            self.outcomes.push(Outcome::Paid { seat: self.view.actor, coins });
        }
    }

    fn uphold_block(&mut self) -> Option<Wait> {
        let action = self.view.action?.kind;
        self.outcomes.push(Outcome::Blocked { action });
        if self.view.rules.blocked_assassin_pays {
            self.pay(action.rule().cost);
        }
        None
    }

    fn clear_turn(&mut self) {
        for player in self.view.players.iter_mut().filter(|player| player.cards == 0) {
            player.coins = 0;
        }
        (self.view.action, self.view.block, self.target_answered) = (None, None, false);
        self.agenda.clear();
        self.offer.clear();
    }

    fn next_turn(&mut self) -> Wait {
        self.clear_turn();
        let next = self.view.opponents(self.view.actor).next();
        self.view.actor = next.unwrap_or(self.view.actor);
        self.outcomes.push(Outcome::TurnBegan { seat: self.view.actor });
        Wait::Action
    }

    fn end_if_decided(&mut self) -> bool {
        let living: Vec<Seat> = self.view.living().collect();
        let [winner] = living[..] else { return false };
        self.clear_turn();
        self.view.wait = Wait::Over { winner };
        self.outcomes.push(Outcome::Won { seat: winner });
        true
    }
}

fn sorted(roles: &[Role]) -> Vec<Role> {
    let mut roles = roles.to_vec();
    roles.sort();
    roles
}
