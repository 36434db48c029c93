//! What follows from a move. Outcomes are public: none names a hidden card.

use super::{Action, ActionKind, Claim, Role, Seat};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Coins from the bank.
    Gained {
        seat: Seat,
        coins: u32,
    },
    Paid {
        seat: Seat,
        coins: u32,
    },
    Stole {
        seat: Seat,
        from: Seat,
        coins: u32,
    },
    /// An action or a block that was open to answers has gone through.
    Stands {
        claim: Option<Claim>,
    },
    Blocked {
        action: ActionKind,
    },
    /// The action ends with no effect, because its player or its target has left.
    Lapsed {
        action: Action,
    },
    Lost {
        seat: Seat,
        role: Role,
    },
    /// The shown card went into the deck, and its owner drew another.
    Replaced {
        seat: Seat,
        role: Role,
    },
    Exchanged {
        seat: Seat,
    },
    Out {
        seat: Seat,
    },
    TurnBegan {
        seat: Seat,
    },
    Won {
        seat: Seat,
    },
}
