//! The computer that a simulated daemon runs on: its clock can be wrong, and it can die.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use jiff::Timestamp;

use crate::clock::{Clock, SimulatedClock};

/// What a killed daemon unwinds with.
pub struct Killed;

pub struct Machine {
    /// The forum's clock, which keeps the simulation's time.
    forum: Arc<SimulatedClock>,
    /// Only its jumps count: they are how far this machine's wall clock is off.
    pub error: SimulatedClock,
    /// How many more steps the daemon lives; 0 is for ever.
    fuse: AtomicU32,
}

impl Machine {
    pub fn new(forum: Arc<SimulatedClock>) -> Self {
        Machine { forum, error: SimulatedClock::default(), fuse: AtomicU32::new(0) }
    }

    /// A step is a look at the clock or either end of a request, so there are some inside every
    /// transaction and between any two things that last.
    pub fn kill_after(&self, steps: u32) {
        self.fuse.store(steps, Ordering::Relaxed);
    }

    pub fn step(&self) {
        let left = self.fuse.load(Ordering::Relaxed);
        self.fuse.store(left.saturating_sub(1), Ordering::Relaxed);
        if left == 1 {
            std::panic::resume_unwind(Box::new(Killed));
        }
    }
}

impl Clock for Machine {
    fn now(&self) -> Timestamp {
        self.error.now() + self.uptime()
    }

    fn uptime(&self) -> Duration {
        self.step();
        self.forum.uptime()
    }

    fn sleep(&self, duration: Duration) {
        self.forum.sleep(duration);
    }
}
