//! The time by the forum's clock. Posts are stamped by it, so deadlines must be too, whatever this
//! machine's clock says or does.

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;

use crate::clock::Clock;

/// A `Date` header has whole seconds and takes a while to arrive.
const JITTER: Duration = Duration::from_secs(2);

pub struct Dial {
    clock: Arc<dyn Clock>,
    /// The forum's time, and the uptime at which it was told.
    told: Option<(Timestamp, Duration)>,
}

impl Dial {
    pub fn new(clock: Arc<dyn Clock>) -> Self {
        Dial { clock, told: None }
    }

    pub fn now(&self) -> Timestamp {
        match self.told {
            Some((time, at)) => time.checked_add(self.clock.uptime().saturating_sub(at)).unwrap_or(time),
            None => self.clock.now(),
        }
    }

    pub fn set(&mut self, time: Timestamp) {
        let now = self.now();
        if self.told.is_none() || time > now || now.duration_since(time).unsigned_abs() > JITTER {
            self.told = Some((time, self.clock.uptime()));
        }
    }
}
