//! Waiting longer after each failure in a row.

use std::time::Duration;

/// At most this many polls are skipped, and never more than `LONGEST`.
const MOST_POLLS: u32 = 32;
const LONGEST: Duration = Duration::from_mins(15);

#[derive(Clone, Copy, Default)]
pub struct Backoff {
    failures: u32,
    /// By uptime.
    until: Duration,
}

impl Backoff {
    /// Returns how long to wait.
    pub fn fail(&mut self, uptime: Duration, poll: Duration) -> Duration {
        let wait = (poll * 2_u32.saturating_pow(self.failures).min(MOST_POLLS)).min(LONGEST.max(poll));
        (self.failures, self.until) = (self.failures.saturating_add(1), uptime + wait);
        wait
    }

    pub fn reset(&mut self) {
        *self = Backoff::default();
    }

    /// Allows the next try at once, without forgetting the failures.
    pub fn excuse(&mut self) {
        self.until = Duration::ZERO;
    }

    pub fn is_over(&self, uptime: Duration) -> bool {
        self.until <= uptime
    }

    /// Whether the fault has lasted long enough to be more than a hiccup.
    pub fn is_lasting(&self) -> bool {
        self.failures >= 5
    }

    pub fn has_failed(&self) -> bool {
        self.failures > 0
    }
}
