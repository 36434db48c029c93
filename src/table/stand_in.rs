//! The computer player. It is given one seat's cards and the public record, and nothing else.

use fastrand::Rng;

use super::{Deed, Play};
use crate::rules::{Action, ActionKind, Claim, Move, Outcome, Role, Seat, View, Wait};

/// What one seat may know.
pub struct Knowledge<'a> {
    seat: Seat,
    view: &'a View,
    hand: &'a [Role],
    legal: Vec<Move>,
    /// The roles that each seat has claimed for the cards it holds now.
    claims: Vec<Vec<Role>>,
    /// Each seat's challenged claims: conceded, and shown.
    verdicts: Vec<(u32, u32)>,
    /// The opponents' answers to claims: challenges, and passes.
    answers: (u32, u32),
    /// The actions of this seat that each seat has blocked since its cards changed.
    blocked: Vec<Vec<ActionKind>>,
}

impl<'a> Knowledge<'a> {
    pub fn of(play: &'a Play, seat: Seat) -> Self {
        let (view, count) = (play.view(), play.view().players.len());
        let (mut claims, mut blocked) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        let (mut verdicts, mut answers, mut declared) = (vec![(0, 0); count], (0, 0), None);
        for record in &play.history {
            let who = record.seat.0;
            claims[who].extend(record.deed.claims());
            match record.deed.public() {
                Deed::Move(Move::Act(action)) => declared = Some(action.kind),
                Deed::Move(Move::Block(_)) => blocked[who].extend(declared),
                Deed::Move(Move::Challenge) if record.seat != seat => answers.0 += 1,
                Deed::Move(Move::Pass) if record.seat != seat && record.claim.is_some() => answers.1 += 1,
                Deed::Move(Move::Concede) => verdicts[who].0 += 1,
                Deed::Move(Move::Show) => verdicts[who].1 += 1,
                _ => {}
            }
            for outcome in &record.outcomes {
                match *outcome {
                    Outcome::Exchanged { seat } => (claims[seat.0], blocked[seat.0]) = Default::default(),
                    Outcome::Lost { seat, role } | Outcome::Replaced { seat, role } => {
                        claims[seat.0].retain(|&claimed| claimed != role)
                    }
                    _ => {}
                }
            }
        }
        Knowledge {
            seat,
            view,
            hand: play.game.hand(seat),
            legal: play.game.legal_moves(seat),
            claims,
            verdicts,
            answers,
            blocked,
        }
    }

    fn holds(&self, role: Role) -> bool {
        self.hand.contains(&role)
    }

    fn face_up(&self, role: Role) -> usize {
        self.view.players.iter().flat_map(|player| &player.lost).filter(|&&card| card == role).count()
    }

    /// The chance that a claim is false, from the cards in sight and the claimant's record.
    fn suspicion(&self, Claim { seat, role }: Claim) -> f64 {
        let copies = Role::COPIES - self.face_up(role) - self.hand.iter().filter(|&&card| card == role).count();
        let in_sight: usize = self.view.players.iter().map(|player| player.lost.len()).sum();
        let unseen = (Role::ALL.len() * Role::COPIES - in_sight - self.hand.len()) as f64;
        let cards = self.view.player(seat).cards;
        let lacks: f64 = (0..cards).map(|drawn| 1.0 - copies as f64 / (unseen - drawn as f64)).product();
        let mut claimed = self.claims[seat.0].clone();
        claimed.sort();
        claimed.dedup();
        let surplus = claimed.len().saturating_sub(cards) as f64;
        let (conceded, shown) = self.verdicts[seat.0];
        let lies = (0.4 + f64::from(conceded) + surplus) / (2.0 + f64::from(conceded + shown) + surplus);
        lacks * lies / (lacks * lies + 1.0 - lacks)
    }

    /// The chance that a claim of `role` by this seat would be challenged.
    fn risk(&self, role: Role) -> f64 {
        let (challenges, passes) = self.answers;
        let each = (0.5 + f64::from(challenges)) / (3.0 + f64::from(challenges + passes));
        let anyone = 1.0 - (1.0 - each).powi(self.view.opponents(self.seat).count() as i32);
        if self.face_up(role) == Role::COPIES { 1.0 } else { anyone + 0.1 * self.face_up(role) as f64 }
    }

    fn dares(&self, role: Role, rng: &mut Rng) -> bool {
        let tolerance = if self.hand.len() > 1 { 0.45 } else { 0.25 };
        self.holds(role)
            || (self.risk(role) < tolerance && (self.claims[self.seat.0].contains(&role) || rng.f64() < 0.35))
    }

    fn action_worth(&self, action: Action, rng: &mut Rng) -> f64 {
        let rule = action.kind.rule();
        if rule.claims.is_some_and(|role| !self.dares(role, rng)) {
            return -1.0;
        }
        let may_block = |seat: Seat| {
            self.blocked[seat.0].contains(&action.kind)
                || rule.blocked_by.iter().any(|role| self.claims[seat.0].contains(role))
        };
        let blockable = self
            .view
            .opponents(self.seat)
            .filter(|&seat| action.target.is_none_or(|target| target == seat))
            .any(may_block);
        let target = action.target.map(|seat| self.view.player(seat));
        let threat = target.map_or(0.0, |player| f64::from(player.coins) * 0.1 + player.cards as f64 * 0.2);
        // A true claim wins a card from anyone who challenges it.
        let bait = rule.claims.filter(|&role| self.holds(role)).map_or(0.0, |role| 3.0 * self.risk(role).min(1.0));
        let worth = match action.kind {
            ActionKind::Coup => 10.0 + threat,
            ActionKind::Assassinate | ActionKind::Steal | ActionKind::Aid if blockable => 0.2,
            ActionKind::Assassinate => 4.0 + threat,
            ActionKind::Steal => 1.2 * f64::from(target.map_or(0, |player| player.coins.min(rule.gain))) + threat,
            ActionKind::Exchange if self.holds(Role::Duke) => 0.0,
            ActionKind::Exchange => 1.5,
            ActionKind::Aid => 1.3,
            ActionKind::Tax | ActionKind::Income => f64::from(rule.gain),
        };
        worth + bait + rng.f64() * 0.9
    }

    fn react(&self, rng: &mut Rng) -> Move {
        let blocks = self.view.blocks_open_to(self.seat);
        if let Some(&role) = blocks.iter().find(|&&role| self.holds(role)) {
            return Move::Block(role);
        }
        let suspicion = self.view.open_claim().map_or(0.0, |claim| self.suspicion(claim));
        let is_aimed = self.view.is_aimed_at(self.seat);
        let is_dying = is_aimed && self.hand.len() == 1 && blocks.contains(&Role::Contessa);
        if is_dying {
            let bluff_fails = self.risk(Role::Contessa);
            return if suspicion > 0.0 && suspicion >= 1.0 - bluff_fails {
                Move::Challenge
            } else {
                Move::Block(Role::Contessa)
            };
        }
        let is_party = is_aimed || self.view.actor == self.seat;
        let threshold = match (self.view.opponents(self.seat).count(), is_party) {
            (1, _) => 0.6,
            (_, true) => 0.7,
            _ => 0.9,
        };
        if suspicion > threshold {
            return Move::Challenge;
        }
        // A caught Contessa bluff would cost both cards.
        let bluff = blocks.iter().find(|&&role| is_aimed && role != Role::Contessa && self.dares(role, rng));
        bluff.map_or(Move::Pass, |&role| Move::Block(role))
    }
}

fn card_worth(role: Role) -> f64 {
    match role {
        Role::Duke => 5.0,
        Role::Captain => 4.0,
        Role::Assassin => 3.5,
        Role::Contessa => 3.0,
        Role::Ambassador => 2.0,
    }
}

/// The seat's move, or None if nothing is asked of it.
pub fn choose(knowledge: &Knowledge<'_>, rng: &mut Rng) -> Option<Move> {
    if matches!(knowledge.view.wait, Wait::Reaction { .. }) {
        return Some(knowledge.react(rng)).filter(|play| knowledge.legal.contains(play));
    }
    let mut worth = |play: &Move| match play {
        Move::Act(action) => knowledge.action_worth(*action, rng),
        Move::Lose(role) => -card_worth(*role),
        Move::Keep(roles) => match roles[..] {
            [first, second] if first == second => card_worth(first),
            _ => roles.iter().copied().map(card_worth).sum(),
        },
        Move::Show => 1.0,
        _ => 0.0,
    };
    let scored = knowledge.legal.iter().map(|play| (worth(play), play));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, play)| play.clone())
}
