//! Ctrl-C and SIGTERM, as a flag that long work looks at.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::systemd;

/// How soon a sleeper notices a signal.
const NAP: Duration = Duration::from_millis(100);
/// How long a request to a forum that does not answer may hold up the end.
const GRACE: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// A second signal ends the program at once, and so does the end of `GRACE`. Either is as safe as a crash.
    pub fn on_signal() -> anyhow::Result<Stop> {
        let stop = Stop(Arc::default());
        let flag = stop.0.clone();
        ctrlc::set_handler(move || {
            if flag.swap(true, Ordering::Relaxed) {
                std::process::exit(130);
            }
            std::thread::spawn(|| {
                std::thread::sleep(GRACE);
                std::process::exit(0);
            });
        })?;
        Ok(stop)
    }

    /// Whoever asks is not stuck, so this also feeds the watchdog.
    pub fn is_set(&self) -> bool {
        systemd::notify(systemd::State::Alive);
        self.0.load(Ordering::Relaxed)
    }

    pub fn sleep(&self, pause: Duration) {
        let start = Instant::now();
        while let Some(left) = pause.checked_sub(start.elapsed()).filter(|_| !self.is_set()) {
            std::thread::sleep(left.min(NAP));
        }
    }
}
