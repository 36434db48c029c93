//! What the network can say of a post.

use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};

use crate::reading::{Doubt, Intent, Reading};
use crate::rules::{ActionKind, Move, Seat, View, Wait};

pub type Verdicts = EnumSet<Verdict>;

/// The order is that of the columns in `weights.bin`.
#[derive(Debug, EnumSetType, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[rustfmt::skip]
pub enum Verdict {
    Talk,
    /// An attempt that is unclear or not legal.
    Ask,
    Income, Aid, Tax, Exchange, Coup, Assassinate, Steal,
    Challenge, Pass, Block, Show, Concede, Lose, Keep,
    /// The move is about the player or card in focus.
    Meant,
    NotMeant,
}

pub const VERDICTS: usize = Verdict::NotMeant as usize + 1;

use Verdict::*;

impl Verdict {
    fn of_action(kind: ActionKind) -> Verdict {
        match kind {
            ActionKind::Income => Income,
            ActionKind::Aid => Aid,
            ActionKind::Tax => Tax,
            ActionKind::Exchange => Exchange,
            ActionKind::Coup => Coup,
            ActionKind::Assassinate => Assassinate,
            ActionKind::Steal => Steal,
        }
    }

    pub fn action(self) -> Option<ActionKind> {
        ActionKind::ALL.into_iter().find(|&kind| Verdict::of_action(kind) == self)
    }

    fn of_move(play: &Move) -> Verdict {
        match play {
            Move::Act(action) => Verdict::of_action(action.kind),
            Move::Challenge => Challenge,
            Move::Pass => Pass,
            Move::Block(_) => Block,
            Move::Show => Show,
            Move::Concede => Concede,
            Move::Lose(_) => Lose,
            Move::Keep(_) => Keep,
        }
    }

    pub fn open_to(view: &View, author: Seat) -> Verdicts {
        let moves = match view.wait {
            Wait::Action => ActionKind::ALL.into_iter().map(Verdict::of_action).collect(),
            Wait::Reaction { .. } if view.blocks_open_to(author).is_empty() => Challenge | Pass,
            Wait::Reaction { .. } => Challenge | Pass | Block,
            Wait::Proof { .. } => Show | Concede,
            Wait::Discard { .. } => Lose.into(),
            Wait::Exchange => Keep.into(),
            Wait::Over { .. } => Verdicts::new(),
        };
        moves | Talk | Ask
    }

    /// The verdicts that bear a reading out. None for an order, a command or a power, of which the network knows nothing.
    pub fn agreeing_with(reading: &Reading, view: &View, author: Seat) -> Option<Verdicts> {
        let (Reading::Clear(intents) | Reading::Unclear(crate::reading::Question { options: intents, .. })) = reading
        else {
            return Some(Talk.into());
        };
        let moves: Vec<&Move> = intents
            .iter()
            .map(|intent| if let Intent::Move(play) = intent { Some(play) } else { None })
            .collect::<Option<_>>()?;
        let verdicts = match (reading, moves.first()) {
            (Reading::Unclear(question), _) if question.doubt == Doubt::WhichOrder => return None,
            (Reading::Unclear(question), Some(play))
                if matches!(question.doubt, Doubt::WhichTarget | Doubt::WhichBlocker) =>
            {
                Ask | Verdict::of_move(play)
            }
            (Reading::Clear(_), Some(play)) if view.check(author, play).is_err() => Ask | Verdict::of_move(play),
            (Reading::Clear(_), Some(play)) => Verdict::of_move(play).into(),
            _ => Ask.into(),
        };
        Some(verdicts & Verdict::open_to(view, author))
    }
}
