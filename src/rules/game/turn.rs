//! How a turn unfolds, from the action to the next player.

use super::{Chance, Game, Step, sorted};
use crate::rules::{Action, ActionKind, Claim, Outcome, Role, Seat, Wait, without};

impl Game {
    pub(super) fn declare(&mut self, action: Action, chance: &mut dyn Chance) {
        self.view.action = Some(action);
        let rule = action.kind.rule();
        if rule.claims.is_none() && rule.blocked_by.is_empty() {
            self.schedule([Step::Resolve], chance);
        } else {
            self.open_window(self.view.actor);
        }
    }

    pub(super) fn open_window(&mut self, declarer: Seat) {
        let from = self.view.living().filter(|&seat| seat != declarer).collect();
        self.view.wait = Wait::Reaction { from, proven: false };
    }

    fn target(&self) -> Option<Seat> {
        self.view.action?.target
    }

    pub(super) fn pass(&mut self, seat: Seat, chance: &mut dyn Chance) {
        self.target_answered |= self.target() == Some(seat);
        let claim = self.view.open_claim();
        let Wait::Reaction { from, .. } = &mut self.view.wait else { return };
        from.retain(|&other| other != seat);
        if from.is_empty() {
            self.outcomes.push(Outcome::Stands { claim });
            self.schedule([if self.view.block.is_some() { Step::UpholdBlock } else { Step::Resolve }], chance);
        }
    }

    pub(super) fn challenge(&mut self, accuser: Seat) {
        if let Some(claim) = self.view.open_claim() {
            self.cut_short = self.view.awaited();
            self.view.wait = Wait::Proof { claim, accuser };
        }
    }

    pub(super) fn show(&mut self, claim: Claim, accuser: Seat, chance: &mut dyn Chance) {
        self.target_answered |= self.target() == Some(accuser) && !self.view.rules.block_after_challenge;
        let then = match self.target() {
            _ if self.view.block.is_some() => Step::UpholdBlock,
            Some(_) if !self.target_answered => Step::AskTarget,
            _ => Step::Resolve,
        };
        self.schedule([Step::Lose(accuser), Step::Replace(claim), then], chance);
    }

    pub(super) fn concede(&mut self, seat: Seat, chance: &mut dyn Chance) {
        if self.view.block.take().is_some() {
            self.schedule([Step::Lose(seat), Step::Resolve], chance);
        } else {
            self.schedule([Step::Lose(seat)], chance);
        }
    }

    pub(super) fn keep(&mut self, seat: Seat, roles: &[Role], chance: &mut dyn Chance) {
        let pile = sorted(&[self.hand(seat), &self.deck].concat());
        if let Ok(rest) = without(&pile, roles) {
            (self.deck, self.hands[seat.0]) = (rest, sorted(roles));
        }
        self.offer.clear();
        self.outcomes.push(Outcome::Exchanged { seat });
        self.go_on(chance);
    }

    pub(super) fn schedule<const N: usize>(&mut self, steps: [Step; N], chance: &mut dyn Chance) {
        self.agenda.extend(steps);
        self.go_on(chance);
    }

    /// Works through the agenda until somebody must be asked.
    pub(super) fn go_on(&mut self, chance: &mut dyn Chance) {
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

    pub(super) fn reveal(&mut self, seat: Seat, role: Role) {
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

    pub(super) fn end_if_decided(&mut self) -> bool {
        let living: Vec<Seat> = self.view.living().collect();
        let [winner] = living[..] else { return false };
        self.clear_turn();
        self.view.wait = Wait::Over { winner };
        self.outcomes.push(Outcome::Won { seat: winner });
        true
    }
}
