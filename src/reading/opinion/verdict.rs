//! The kinds of reading that the networks tell apart.

use serde::Serialize;

use crate::rules::{ActionKind, Move};

/// The order is that of the outputs in `weights.bin`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[rustfmt::skip]
pub enum Verdict {
    Talk,
    /// An attempt that is unclear or not legal.
    Ask,
    Income, Aid, Tax, Exchange, Coup, Assassinate, Steal,
    Challenge, Pass, Block, Show, Concede, Lose, Keep,
}

pub const VERDICTS: usize = Verdict::Keep as usize + 1;

use Verdict::*;

impl Verdict {
    pub fn of_action(kind: ActionKind) -> Verdict {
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

    pub fn of_move(play: &Move) -> Verdict {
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
}
