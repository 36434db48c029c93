//! The passing of time, replaceable so that simulations need not wait.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::{Duration, Instant};

use jiff::Timestamp;

pub trait Clock: Send + Sync {
    /// The wall clock, which may jump.
    fn now(&self) -> Timestamp;
    /// Time since some fixed moment. It never jumps, so pauses and back-offs are measured by it.
    fn uptime(&self) -> Duration;
    fn sleep(&self, duration: Duration);
}

pub struct SystemClock(Instant);

impl SystemClock {
    pub fn shared() -> Arc<dyn Clock> {
        Arc::new(SystemClock(Instant::now()))
    }
}

impl Clock for SystemClock {
    fn now(&self) -> Timestamp {
        Timestamp::now()
    }

    fn uptime(&self) -> Duration {
        self.0.elapsed()
    }

    fn sleep(&self, duration: Duration) {
        std::thread::sleep(duration);
    }
}

/// Moves only when someone sleeps or makes it jump.
#[derive(Default)]
pub struct SimulatedClock {
    uptime_ms: AtomicI64,
    jumped_ms: AtomicI64,
}

impl SimulatedClock {
    /// Monday 2026-01-05, 00:00 UTC.
    const START_MS: i64 = 1_767_571_200_000;

    #[cfg(any(test, feature = "lab"))]
    pub fn jump(&self, by: jiff::SignedDuration) {
        self.jumped_ms.fetch_add(by.as_millis() as i64, Ordering::Relaxed);
    }
}

impl Clock for SimulatedClock {
    fn now(&self) -> Timestamp {
        let passed = self.uptime_ms.load(Ordering::Relaxed) + self.jumped_ms.load(Ordering::Relaxed);
        Timestamp::from_millisecond(Self::START_MS + passed).expect("simulations last years at most")
    }

    fn uptime(&self) -> Duration {
        Duration::from_millis(self.uptime_ms.load(Ordering::Relaxed) as u64)
    }

    fn sleep(&self, duration: Duration) {
        self.uptime_ms.fetch_add(duration.as_millis() as i64, Ordering::Relaxed);
    }
}
