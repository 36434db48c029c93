//! The terms of one game. They are fixed when its lobby opens, whatever the config says later.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::rules::{Rules, WaitKind};

const DAY: Duration = Duration::from_hours(24);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    pub rules: Rules,
    pub deadlines: Deadlines,
    /// After this many missed turns in a row the seat is offered to a substitute; 0 is never.
    pub missed_turns: u32,
    /// Whether bluffs and hands are told after the game.
    pub reveal: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Deadlines {
    pub action: Duration,
    pub reaction: Duration,
    pub proof: Duration,
    pub discard: Duration,
    pub exchange: Duration,
    pub lobby: Duration,
    /// How long a seat stays on offer before a stand-in takes it.
    pub substitute: Duration,
    /// All of one player's announced absences in a game, together.
    pub absence: Duration,
}

impl Default for Terms {
    fn default() -> Self {
        Terms { rules: Rules::default(), deadlines: Deadlines::default(), missed_turns: 2, reveal: true }
    }
}

impl Default for Deadlines {
    fn default() -> Self {
        let (action, reaction, proof, discard, exchange) = (DAY, DAY, DAY, DAY, DAY);
        Deadlines { action, reaction, proof, discard, exchange, lobby: 7 * DAY, substitute: DAY, absence: 7 * DAY }
    }
}

impl Deadlines {
    /// No period is longer, so sums of them stay far from the end of the calendar.
    const LONGEST: Duration = Duration::from_hours(24 * 90);

    pub fn allows(time: Duration) -> bool {
        !time.is_zero() && time <= Self::LONGEST
    }

    /// A typed period that a deadline may have.
    pub fn period(text: &str) -> Option<Duration> {
        crate::typed::period(text).filter(|&time| Self::allows(time))
    }

    pub fn of(&self, wait: WaitKind) -> Duration {
        match wait {
            WaitKind::Action => self.action,
            WaitKind::Reaction => self.reaction,
            WaitKind::Proof => self.proof,
            WaitKind::Discard => self.discard,
            WaitKind::Exchange => self.exchange,
        }
    }

    /// Gives every wait within a game the same time.
    pub fn set_all(&mut self, time: Duration) {
        (self.action, self.reaction, self.proof, self.discard, self.exchange) = (time, time, time, time, time);
        self.substitute = time;
    }
}
