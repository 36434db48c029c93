//! The time by the forum's clock. Posts are stamped by it, so deadlines must be too, whatever this
//! machine's clock says or does.

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;

use crate::clock::Clock;

/// A `Date` header has whole seconds and takes a while to arrive.
const JITTER: Duration = Duration::from_secs(2);
/// A larger difference is a jump of the forum's clock, or a sleep of this machine.
const JUMP: Duration = Duration::from_mins(1);

/// A time, and the uptime at which it was told.
#[derive(Clone, Copy)]
struct Told(Timestamp, Duration);

pub struct Dial {
    clock: Arc<dyn Clock>,
    told: Option<Told>,
    /// It is not followed until the deadlines can move with it.
    jump: Option<Told>,
}

impl Dial {
    pub fn new(clock: Arc<dyn Clock>) -> Self {
        Dial { clock, told: None, jump: None }
    }

    pub fn now(&self) -> Timestamp {
        match self.told {
            Some(Told(time, at)) => time.checked_add(self.clock.uptime().saturating_sub(at)).unwrap_or(time),
            None => self.clock.now(),
        }
    }

    /// What the dial would have shown at an earlier uptime.
    pub fn at(&self, uptime: Duration) -> Timestamp {
        let now = self.now();
        now.checked_sub(self.clock.uptime().saturating_sub(uptime)).unwrap_or(now)
    }

    pub fn set(&mut self, time: Timestamp) {
        let (now, told) = (self.now(), Told(time, self.clock.uptime()));
        let difference = now.duration_since(time).unsigned_abs();
        self.jump = (self.told.is_some() && difference > JUMP).then_some(told);
        if self.jump.is_none() && (self.told.is_none() || time > now || difference > JITTER) {
            self.told = Some(told);
        }
    }

    /// Returns whether there was a jump to follow.
    pub fn follow_jump(&mut self) -> bool {
        self.told = self.jump.or(self.told);
        self.jump.take().is_some()
    }
}
