//! The log of a table. It is stored as JSON: add variants and defaulted fields, change none.

use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::timer::Timer;
use super::{Seed, Terms};
use crate::post::{Member, PostId};
use crate::reading::{Order, Question};
use crate::rules::{Action, Move, Role, Seat, Start};

#[derive(Clone)]
pub struct Entry {
    pub at: Timestamp,
    pub event: Event,
}

/// It has no `Debug`, since events hold hands and seeds.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// Starts the table afresh: nothing before it is needed to rebuild the state.
    Opened {
        opener: String,
        terms: Box<Terms>,
        seed: Seed,
    },
    Joined(SignUp),
    Left {
        account: String,
    },
    LobbyClosed,
    Dealt(Box<Deal>),
    Moved {
        seat: Seat,
        play: Move,
        cause: Cause,
        post: Option<PostId>,
    },
    Resigned {
        seat: Seat,
        cause: Cause,
        post: Option<PostId>,
    },
    /// Only the first `keep` moves stand.
    Undone {
        keep: usize,
    },
    Cancelled,
    Paused(bool),
    Timer(Timer),
    Queued(Option<Queued>),
    Ordered {
        seat: Seat,
        order: Order,
        private: bool,
    },
    OrderEnded {
        seat: Seat,
        order: Order,
    },
    ExtensionUsed {
        seat: Seat,
    },
    Away {
        seat: Seat,
        until: Timestamp,
        time: Duration,
    },
    Back {
        seat: Seat,
    },
    Offered {
        seat: Seat,
        until: Timestamp,
    },
    Seated {
        seat: Seat,
        player: Player,
    },
    Renamed(Member),
    /// Whether the forum holds back a message with this seat's cards.
    HandHeld {
        seat: Seat,
        held: bool,
    },
    WaitListed(SignUp),
    Asked {
        account: String,
        question: Option<Question>,
    },
    Answered {
        account: String,
        about: String,
    },
    /// Only for the record: the events after it are what the power did.
    PowerUsed {
        by: Option<String>,
        power: String,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub member: Member,
    pub occupant: Occupant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Occupant {
    Person,
    /// The computer, in a seat that a member has left.
    StandIn,
    /// The computer, in a seat of its own.
    Bot,
}

impl Player {
    pub fn person(member: Member) -> Self {
        Player { member, occupant: Occupant::Person }
    }

    pub fn is_person(&self) -> bool {
        self.occupant == Occupant::Person
    }
}

/// A player, with the post that seated them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SignUp {
    pub player: Player,
    pub post: PostId,
    pub words: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Deal {
    /// The sign-ups in their own order, then the post that started the game.
    pub mixed: Vec<SignUp>,
    pub players: Vec<Player>,
    pub starts: Vec<Start>,
    pub first: Seat,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub draws: Vec<Role>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// The player's own post or private message.
    Player,
    /// Posted in advance, while the previous turn's window was open.
    Queue,
    Order,
    Deadline,
    /// A card drawn at random, at a deadline or on a moderator's word.
    Lot,
    StandIn,
    Moderator,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Queued {
    pub seat: Seat,
    pub action: Action,
    pub post: Option<PostId>,
}
