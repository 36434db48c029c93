//! Everything that the whole table knows. There is no hidden card in these types, so whatever is
//! decided from them alone cannot give one away.

use serde::{Deserialize, Serialize};

use super::{Action, ActionKind, Move, Refusal, Role, Rules, Seat};

/// A player who starts a turn with this many coins must coup.
const FORCED_COUP: u32 = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub rules: Rules,
    pub players: Vec<PlayerView>,
    /// Whose turn it is.
    pub actor: Seat,
    /// What the actor has declared this turn.
    pub action: Option<Action>,
    /// The block of that action, once somebody has made one.
    pub block: Option<Claim>,
    pub wait: Wait,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerView {
    pub coins: u32,
    /// How many cards are still face down.
    pub cards: usize,
    pub lost: Vec<Role>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Claim {
    pub seat: Seat,
    pub role: Role,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wait {
    Action,
    /// A window on the block if there is one, otherwise on the action. `proven` means that the
    /// action has survived a challenge, and its target is asked only whether to block.
    Reaction {
        from: Vec<Seat>,
        proven: bool,
    },
    Proof {
        claim: Claim,
        accuser: Seat,
    },
    Discard {
        seat: Seat,
    },
    Exchange,
    Over {
        winner: Seat,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaitKind {
    Action,
    Reaction,
    Proof,
    Discard,
    Exchange,
}

impl WaitKind {
    pub fn name(self) -> &'static str {
        match self {
            WaitKind::Action => "action",
            WaitKind::Reaction => "reaction",
            WaitKind::Proof => "proof",
            WaitKind::Discard => "discard",
            WaitKind::Exchange => "exchange",
        }
    }
}

impl View {
    pub fn player(&self, seat: Seat) -> &PlayerView {
        &self.players[seat.0]
    }

    pub fn is_alive(&self, seat: Seat) -> bool {
        self.players.get(seat.0).is_some_and(|player| player.cards > 0)
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.players.len()).map(Seat)
    }

    pub fn living(&self) -> impl Iterator<Item = Seat> {
        self.seats().filter(|&seat| self.is_alive(seat))
    }

    /// The other living players, in the order of play after `seat`.
    pub fn opponents(&self, seat: Seat) -> impl Iterator<Item = Seat> {
        let count = self.players.len();
        (1..count).map(move |step| Seat((seat.0 + step) % count)).filter(|&other| self.is_alive(other))
    }

    pub fn winner(&self) -> Option<Seat> {
        match self.wait {
            Wait::Over { winner } => Some(winner),
            _ => None,
        }
    }

    pub fn wait_kind(&self) -> Option<WaitKind> {
        match self.wait {
            Wait::Action => Some(WaitKind::Action),
            Wait::Reaction { .. } => Some(WaitKind::Reaction),
            Wait::Proof { .. } => Some(WaitKind::Proof),
            Wait::Discard { .. } => Some(WaitKind::Discard),
            Wait::Exchange => Some(WaitKind::Exchange),
            Wait::Over { .. } => None,
        }
    }

    /// Who must answer, in seat order.
    pub fn awaited(&self) -> Vec<Seat> {
        match &self.wait {
            Wait::Action | Wait::Exchange => vec![self.actor],
            Wait::Reaction { from, .. } => from.clone(),
            Wait::Proof { claim, .. } => vec![claim.seat],
            Wait::Discard { seat } => vec![*seat],
            Wait::Over { .. } => vec![],
        }
    }

    /// The claim that can be challenged right now.
    pub fn open_claim(&self) -> Option<Claim> {
        match self.wait {
            Wait::Reaction { proven: false, .. } => self.latest_claim(),
            _ => None,
        }
    }

    /// Whom the others are answering: the blocker if there is one, or else the actor.
    pub fn declarer(&self) -> Seat {
        self.block.map_or(self.actor, |block| block.seat)
    }

    pub fn latest_claim(&self) -> Option<Claim> {
        self.block.or_else(|| Some(Claim { seat: self.actor, role: self.action?.kind.rule().claims? }))
    }

    /// The roles with which `seat` could block right now.
    pub fn blocks_open_to(&self, seat: Seat) -> &'static [Role] {
        match (&self.wait, self.action, self.block) {
            (Wait::Reaction { from, .. }, Some(action), None)
                if from.contains(&seat) && action.target.is_none_or(|target| target == seat) =>
            {
                action.kind.rule().blocked_by
            }
            _ => &[],
        }
    }

    /// Whether the open window is on an action aimed at `seat`.
    pub fn is_aimed_at(&self, seat: Seat) -> bool {
        self.action.is_some_and(|action| action.target == Some(seat)) && !self.blocks_open_to(seat).is_empty()
    }

    /// Whether `seat` could take `action` if it were their turn.
    pub fn check_action(&self, seat: Seat, action: Action) -> Result<(), Refusal> {
        let (rule, coins) = (action.kind.rule(), self.player(seat).coins);
        if coins >= FORCED_COUP && action.kind != ActionKind::Coup {
            return Err(Refusal::MustCoup);
        }
        if coins < rule.cost {
            return Err(Refusal::TooPoor { needs: rule.cost });
        }
        match (rule.targeted, action.target) {
            (false, None) => Ok(()),
            (false, Some(_)) => Err(Refusal::WrongKind),
            (true, None) => Err(Refusal::NoTarget),
            (true, Some(target)) if target == seat => Err(Refusal::SelfTarget),
            (true, Some(target)) if !self.is_alive(target) => Err(Refusal::TargetOut),
            (true, Some(_)) => Ok(()),
        }
    }

    /// Legality as far as public facts decide it. Only the game knows whether a card is held.
    pub fn check(&self, seat: Seat, play: &Move) -> Result<(), Refusal> {
        self.check_asked(seat)?;
        match (&self.wait, play) {
            (Wait::Action, Move::Act(action)) => self.check_action(seat, *action),
            (Wait::Reaction { proven: true, .. }, Move::Challenge) => Err(Refusal::AlreadyProven),
            (Wait::Reaction { .. }, Move::Challenge) => self.open_claim().map(drop).ok_or(Refusal::NothingClaimed),
            (Wait::Reaction { .. }, Move::Block(role)) => self.check_block(seat, *role),
            (Wait::Exchange, Move::Keep(roles)) if roles.len() != self.player(seat).cards => {
                Err(Refusal::WrongCount { needs: self.player(seat).cards })
            }
            (Wait::Reaction { .. }, Move::Pass)
            | (Wait::Proof { .. }, Move::Show | Move::Concede)
            | (Wait::Discard { .. }, Move::Lose(_))
            | (Wait::Exchange, Move::Keep(_)) => Ok(()),
            _ => Err(Refusal::WrongKind),
        }
    }

    fn check_asked(&self, seat: Seat) -> Result<(), Refusal> {
        let declarer = self.declarer();
        match self.wait {
            Wait::Over { .. } => Err(Refusal::GameOver),
            _ if !self.is_alive(seat) => Err(Refusal::Out),
            _ if self.awaited().contains(&seat) => Ok(()),
            Wait::Reaction { proven: false, .. } if seat != declarer => Err(Refusal::AlreadyPassed),
            _ => Err(Refusal::NotAsked),
        }
    }

    fn check_block(&self, seat: Seat, role: Role) -> Result<(), Refusal> {
        let blockable = |action: &Action| self.block.is_none() && !action.kind.rule().blocked_by.is_empty();
        let action = self.action.filter(blockable).ok_or(Refusal::Unblockable)?;
        match self.blocks_open_to(seat) {
            [] => Err(Refusal::OnlyTargetBlocks),
            roles if roles.contains(&role) => Ok(()),
            _ => Err(Refusal::WrongBlocker { action: action.kind }),
        }
    }

    /// The actions that `seat` could take if it were their turn.
    pub fn actions(&self, seat: Seat) -> Vec<Action> {
        let targets = || std::iter::once(None).chain(self.opponents(seat).map(Some));
        let all = ActionKind::ALL.into_iter().flat_map(|kind| targets().map(move |target| Action { kind, target }));
        all.filter(|&action| self.check_action(seat, action).is_ok()).collect()
    }

    /// The moves open to `seat` that do not name a card of their own.
    pub fn open_moves(&self, seat: Seat) -> Vec<Move> {
        let actions = self.actions(seat).into_iter().map(Move::Act);
        let blocks = self.blocks_open_to(seat).iter().copied().map(Move::Block);
        let answers = [Move::Challenge, Move::Pass, Move::Show, Move::Concede];
        actions.chain(blocks).chain(answers).filter(|play| self.check(seat, play).is_ok()).collect()
    }
}
