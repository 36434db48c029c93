//! What a step decides: events for the log, notices for the thread, letters for one player.

use std::time::Duration;

use jiff::Timestamp;
use serde::Serialize;

use super::{Cause, Entry, Player, Recap};
use crate::post::{Member, PostId};
use crate::reading::{Order, Question};
use crate::rules::{Action, Claim, Move, Outcome, Refusal, Role, Seat};

#[derive(Default)]
pub struct Effects {
    pub entries: Vec<Entry>,
    pub notices: Vec<Notice>,
    pub letters: Vec<Letter>,
    pub verdict: Verdict,
}

/// How a post was taken.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Verdict {
    #[default]
    Talk,
    /// It drew a question.
    Unclear,
    Refused,
    Command,
    /// The labels of its moves. That of a private message may name hidden cards.
    Moves(Vec<String>),
}

impl Verdict {
    /// The reading as `replay --json` gives it.
    pub fn label(&self) -> String {
        match self {
            Verdict::Talk => "talk".to_owned(),
            Verdict::Unclear | Verdict::Refused => "ask".to_owned(),
            Verdict::Command => "command".to_owned(),
            Verdict::Moves(labels) => labels.join("; "),
        }
    }
}

/// Something for the thread. None of these holds a hidden card while it matters.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Opened {
        by: Member,
        post: Option<PostId>,
        commitment: String,
    },
    Joined {
        player: Player,
        post: Option<PostId>,
    },
    Left {
        name: String,
        post: Option<PostId>,
    },
    LobbyExpired,
    LobbyClosed,
    Dealt {
        commitment: String,
    },
    /// `claim` is the one that the move answers. An exchange's cards are left out.
    Moved {
        seat: Seat,
        play: Move,
        claim: Option<Claim>,
        cause: Cause,
        post: Option<PostId>,
    },
    Outcome(Outcome),
    Resigned {
        seat: Seat,
        cause: Cause,
        post: Option<PostId>,
    },
    Queued {
        seat: Seat,
        action: Action,
        post: Option<PostId>,
    },
    QueueLapsed {
        seat: Seat,
        action: Action,
    },
    Reminder,
    Extended {
        seat: Seat,
        time: Duration,
    },
    Away {
        seat: Seat,
        until: Timestamp,
    },
    Back {
        seat: Seat,
    },
    Offered {
        seat: Seat,
        until: Timestamp,
    },
    Substituted {
        old: String,
        new: Player,
    },
    HandHeld {
        seat: Seat,
    },
    HandDelivered {
        seat: Seat,
    },
    /// `by` is None for the command line.
    Power {
        by: Option<String>,
        post: Option<PostId>,
        used: Used,
    },
    /// `recap` is None where the community has turned it off, and for a cancelled game.
    Ended {
        recap: Option<Recap>,
        seed: String,
    },
    Reply {
        to: Option<Member>,
        post: Option<PostId>,
        reply: Reply,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Used {
    Pause,
    Resume,
    Extend(Duration),
    Replace(String),
    Remove(String),
    MoveFor(String),
    Cancel,
    Undo(Seat, Move),
}

/// An answer to one member, in the thread or in private, wherever they asked.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Refused(Why),
    Illegal { seat: Seat, refusal: Refusal },
    Question { seat: Option<Seat>, question: Question },
    ConfirmResignation,
    Withdrawn,
    Status,
    Help,
    Rules,
    Options(Option<Seat>),
    Standings,
    SentInPrivate,
    WaitListed,
    AbsenceTooLong { left: Duration },
    OrderTaken(Order),
    OrderLapsed(Order),
    OrderNamesOtherCard(Role),
    OrdersCancelled,
    Orders(Vec<Order>),
}

/// The table's own reasons for a refusal, beside those of the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Why {
    Guest,
    NoGame,
    NoLobby,
    GameRunning,
    LobbyOpen,
    LobbyFull,
    WaitlistFull,
    AlreadyIn,
    NotSeated,
    StandInPlays,
    TooFew,
    NotOpener,
    BadDeadline,
    Paused,
    NotPaused,
    Late,
    Repeated,
    InThreadOnly,
    InPrivateOnly,
    TargetMustAnswer,
    NoSuchOption,
    ExtensionUsed,
    NotAwaited,
    NoVacancy,
    WhichSeat,
    SawHand,
    UnknownMember,
    PlayerOut,
    NoSuchOrder,
    BadOrder,
    TooManyOrders,
    NothingToUndo,
    UnreadMove,
    TooLong,
    TooFast,
}

pub struct Letter {
    pub to: Member,
    pub content: Private,
}

/// Something for one player's eyes. It has no `Debug`, so that no log can print it.
pub enum Private {
    Hand(Vec<Role>),
    /// Each option is a hand, with the numbers that choose it.
    Exchange {
        offer: Vec<Role>,
        options: Vec<(Vec<usize>, Vec<Role>)>,
    },
    Reply(Reply),
}
