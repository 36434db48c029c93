//! The clock of one wait.

use std::time::Duration;

use jiff::{RoundMode, Timestamp, TimestampRound, Unit};
use serde::{Deserialize, Serialize};

use super::Calendar;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timer {
    /// The time that the wait has when the clock starts or restarts.
    pub left: Duration,
    pub run: Option<Run>,
    pub reminded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    pub since: Timestamp,
    pub remind: Timestamp,
    pub due: Timestamp,
}

impl Timer {
    pub fn fresh(left: Duration) -> Self {
        Timer { left, run: None, reminded: false }
    }

    /// Starts the clock. The deadline comes no sooner than `not_before`.
    pub fn started(self, calendar: &Calendar, now: Timestamp, not_before: Option<Timestamp>) -> Self {
        let due = calendar.add(now, self.left).max(not_before.unwrap_or(now));
        // Rulings give minutes, and what they give must not be earlier than the truth.
        let whole_minute = TimestampRound::new().smallest(Unit::Minute).mode(RoundMode::Ceil);
        let due = if self.left >= Duration::from_mins(10) { due.round(whole_minute).unwrap_or(due) } else { due };
        let remind = calendar.add(now, calendar.between(now, due).saturating_sub(self.left / 4));
        Timer { run: Some(Run { since: now, remind, due }), ..self }
    }

    pub fn stopped(self, calendar: &Calendar, now: Timestamp) -> Self {
        let left = self.run.map_or(self.left, |run| calendar.between(now.max(run.since), run.due));
        Timer { left, run: None, ..self }
    }

    /// Moves the deadline and the reminder of a running clock.
    pub fn shifted(self, shift: impl Fn(Timestamp) -> Timestamp) -> Self {
        let run = self.run.map(|run| Run { since: run.since, remind: shift(run.remind), due: shift(run.due) });
        Timer { run, ..self }
    }
}
