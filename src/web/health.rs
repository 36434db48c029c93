//! `/healthz`, for a monitor.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::clock::Clock;
use crate::forum::Response;

/// How much longer than planned a poll may take before it is taken to hang.
const SLACK: Duration = Duration::from_mins(5);

/// Clones share one state.
#[derive(Clone)]
pub struct Health {
    clock: Arc<dyn Clock>,
    poll: Duration,
    /// The uptime at which the latest poll ended, and whether it was good.
    latest: Arc<Mutex<Option<(Duration, bool)>>>,
}

impl Health {
    pub const PATH: &str = "/healthz";

    pub fn new(clock: Arc<dyn Clock>, poll: Duration) -> Self {
        Health { clock, poll, latest: Arc::default() }
    }

    pub fn note_poll(&self, is_good: bool) {
        *self.latest.lock().unwrap_or_else(PoisonError::into_inner) = Some((self.clock.uptime(), is_good));
    }

    pub fn response(&self) -> Response {
        let (status, text) = match *self.latest.lock().unwrap_or_else(PoisonError::into_inner) {
            None => (503, "the first poll has not ended\n"),
            Some((_, false)) => (503, "the last poll failed\n"),
            Some((at, true)) if self.clock.uptime() > at + self.poll + SLACK => (503, "the poll is overdue\n"),
            Some((_, true)) => (200, "ok\n"),
        };
        Response::new(status, "text/plain; charset=utf-8", text).with("cache-control", "no-store")
    }
}
