//! What a player can do, and why the rules may refuse it.

use serde::{Deserialize, Serialize};

use super::{ActionKind, Role};

/// A place at the table, counted from zero in the order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Seat(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Action {
    pub kind: ActionKind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<Seat>,
}

impl Action {
    pub fn new(kind: ActionKind) -> Self {
        Action { kind, target: None }
    }

    pub fn at(kind: ActionKind, target: Seat) -> Self {
        Action { kind, target: Some(target) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    Act(Action),
    Challenge,
    Pass,
    Block(Role),
    Show,
    Concede,
    Lose(Role),
    /// The whole hand after an exchange, sorted.
    Keep(Vec<Role>),
}

impl Move {
    /// The move as transcripts and logs name it, such as `steal Вера`.
    pub fn label<'a>(&self, name_of: impl Fn(Seat) -> &'a str) -> String {
        match self {
            Move::Act(Action { kind, target: Some(target) }) => format!("{} {}", kind.name(), name_of(*target)),
            Move::Act(action) => action.kind.name().to_owned(),
            Move::Challenge => "challenge".to_owned(),
            Move::Pass => "pass".to_owned(),
            Move::Block(role) => format!("block {}", role.name()),
            Move::Show => "show".to_owned(),
            Move::Concede => "concede".to_owned(),
            Move::Lose(role) => format!("lose {}", role.name()),
            Move::Keep(roles) => roles.iter().fold("keep".to_owned(), |label, role| label + " " + role.name()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    GameOver,
    /// The player has no cards left.
    Out,
    /// The game waits for somebody else.
    NotAsked,
    AlreadyPassed,
    /// The player is asked, but for another kind of move.
    WrongKind,
    MustCoup,
    TooPoor {
        needs: u32,
    },
    NoTarget,
    SelfTarget,
    TargetOut,
    NothingClaimed,
    /// The claim has survived a challenge already.
    AlreadyProven,
    Unblockable,
    OnlyTargetBlocks,
    WrongBlocker {
        action: ActionKind,
    },
    NotHeld {
        role: Role,
    },
    WrongCount {
        needs: usize,
    },
    NotOffered {
        role: Role,
    },
}
