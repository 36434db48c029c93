//! The requests that a post's gist may be, and where each can be made.

use enumset::{EnumSet, EnumSetType, enum_set};
use serde::Deserialize;

use crate::reading::clauses::Clause;
use crate::reading::meaning::Meaning::{Number, Ordinal};
use crate::reading::time::{SHORTEST_ABSENCE, duration};
use crate::reading::{Command, Situation, Stage, commands};
use crate::rules::Wait;

/// The order is that of the weights in `weights.bin`.
#[derive(Debug, EnumSetType, Deserialize)]
#[serde(rename_all = "snake_case")]
#[rustfmt::skip]
pub enum Kind {
    Talk,
    NewGame, Again, Join, Leave, Start, AddStandIns,
    Status, Help, Rules, Options, Standings, MyCards, ListOrders,
    CancelOrders, Extension, Absent, Back, Resign, Substitute,
}

use Kind::*;

pub const KINDS: usize = Substitute as usize + 1;

/// These change nothing.
pub const INQUIRIES: EnumSet<Kind> = enum_set!(Status | Help | Rules | Options | Standings | MyCards | ListOrders);

/// The requests that the author can make, without talk.
pub fn open(situation: &Situation<'_>) -> EnumSet<Kind> {
    let only = |holds: bool, kinds: EnumSet<Kind>| if holds { kinds } else { EnumSet::new() };
    match (situation.stage, situation.author) {
        (Stage::Empty, _) => NewGame | Help | Rules,
        (Stage::Finished, _) => Again | Standings | Help | Rules,
        (Stage::Lobby, Some(_)) => Leave | Start | AddStandIns | Status | Help | Rules,
        (Stage::Lobby, None) => Join | Status | Help | Rules | only(situation.moderator, Start | AddStandIns),
        // In an exchange, a private message is about the cards.
        (Stage::Playing(view), Some(seat)) if view.wait == Wait::Exchange && view.actor == seat => EnumSet::new(),
        (Stage::Playing(view), Some(seat)) if view.is_alive(seat) => {
            (Status | Help | Rules | Standings | Resign | Absent)
                | only(view.awaited().contains(&seat), Options | Extension)
                | only(situation.private, MyCards | ListOrders | CancelOrders)
                | only(situation.away, Back.into())
        }
        (Stage::Playing(_), _) => only(situation.vacancy, Substitute.into()),
    }
}

impl Kind {
    /// With the details that the post gives. None if it lacks one that is needed.
    pub fn command(self, clauses: &[Clause]) -> Option<Command> {
        let number = |clause: &Clause| clause.find(Number | Ordinal).map(|number| number.value as usize);
        Some(match self {
            Talk => return None,
            NewGame => commands::new_game(clauses),
            Again => Command::Again,
            Join => Command::Join,
            Leave => Command::Leave,
            Start => Command::Start,
            AddStandIns => commands::stand_ins(clauses),
            Status => Command::Status,
            Help => Command::Help,
            Rules => Command::Rules,
            Options => Command::Options,
            Standings => Command::Standings,
            MyCards => Command::MyCards,
            ListOrders => Command::ListOrders,
            CancelOrders => Command::CancelOrders(clauses.iter().find_map(number)),
            Extension => Command::Extension,
            Absent => Command::Absent(duration(clauses).filter(|&length| length >= SHORTEST_ABSENCE)?),
            Back => Command::Back,
            Resign => Command::Resign,
            Substitute => Command::Substitute(None),
        })
    }

    pub fn of(command: &Command) -> Option<Kind> {
        Some(match command {
            Command::NewGame { .. } => NewGame,
            Command::Again => Again,
            Command::Join => Join,
            Command::Leave => Leave,
            Command::Start => Start,
            Command::AddStandIns(_) => AddStandIns,
            Command::Status => Status,
            Command::Help => Help,
            Command::Rules => Rules,
            Command::Options => Options,
            Command::Standings => Standings,
            Command::MyCards => MyCards,
            Command::ListOrders => ListOrders,
            Command::CancelOrders(_) => CancelOrders,
            Command::Extension => Extension,
            Command::Absent(_) => Absent,
            Command::Back => Back,
            Command::Resign => Resign,
            Command::Substitute(_) => Substitute,
            Command::Choose(_) | Command::Withdraw => return None,
        })
    }
}
