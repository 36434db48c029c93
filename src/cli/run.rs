//! `perevorot run`: the daemon.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use super::{ConfigArg, store_fault};
use crate::clock::SystemClock;
use crate::daemon::{Daemon, Fatal};
use crate::store::Store;
use crate::{config, forum};

/// How soon a sleeping daemon notices a signal.
const NAP: Duration = Duration::from_millis(100);

/// Host games on the forum until stopped with Ctrl-C or SIGTERM
#[derive(clap::Args)]
#[command(after_help = "Example:\n  PEREVOROT_PASSWORD=secret perevorot run --config /etc/perevorot/perevorot.toml")]
pub struct Args {
    #[command(flatten)]
    config: ConfigArg,
    /// Log every detail; cards and passwords are left out all the same
    #[arg(long, short)]
    verbose: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (config, voice) = args.config.load()?;
    let settings = config.settings()?;
    start_logging(if args.verbose { Level::TRACE } else { Level::INFO });
    let stop = Stop::on_signal()?;
    let clock = SystemClock::shared();
    let forum = forum::connect(&settings, forum::network(), clock.clone())
        .map_err(|error| config::Error(format!("{}: {}", config.path.display(), voice.fault(&error))))?;
    let worded = |fatal| match fatal {
        Fatal::Config(error) => anyhow::Error::from(error),
        Fatal::Store(error) => store_fault(&config, &voice, &error),
    };
    let store = Store::open_to_run(&config.database).map_err(|error| worded(error.into()))?;
    let daemon = Daemon::new(config.clone(), forum, store, clock).map_err(worded)?;
    notify(Supervision::Ready);
    host(daemon, &stop).map_err(worded)?;
    notify(Supervision::Stopping);
    tracing::info!("stopped");
    Ok(())
}

/// Only this program's own lines: a library's could hold a request's body.
pub fn start_logging(level: Level) {
    let lines = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false);
    let _ = tracing_subscriber::registry().with(lines).with(Targets::new().with_target("perevorot", level)).try_init();
}

/// Runs rounds until `stop`.
pub fn host(mut daemon: Daemon, stop: &Stop) -> Result<(), Fatal> {
    let flag = stop.clone();
    daemon.stop_when(move || flag.is_set());
    while !stop.is_set() {
        stop.sleep(daemon.round()?.pause);
    }
    Ok(())
}

#[derive(Clone, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// A second signal ends the program at once, which is as safe as any other crash.
    pub fn on_signal() -> anyhow::Result<Stop> {
        let stop = Stop::default();
        let flag = stop.0.clone();
        ctrlc::set_handler(move || {
            if flag.swap(true, Ordering::Relaxed) {
                std::process::exit(130);
            }
        })?;
        Ok(stop)
    }

    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whoever asks is not stuck, so this also feeds the watchdog.
    pub fn is_set(&self) -> bool {
        notify(Supervision::Alive);
        self.0.load(Ordering::Relaxed)
    }

    pub fn sleep(&self, pause: Duration) {
        let start = Instant::now();
        while let Some(left) = pause.checked_sub(start.elapsed()).filter(|_| !self.is_set()) {
            std::thread::sleep(left.min(NAP));
        }
    }
}

enum Supervision {
    Ready,
    Alive,
    Stopping,
}

/// Tells systemd, if it is listening.
#[cfg(unix)]
fn notify(state: Supervision) {
    use sd_notify::NotifyState;
    static FED: std::sync::Mutex<Option<Instant>> = std::sync::Mutex::new(None);
    let state = match state {
        Supervision::Ready => NotifyState::Ready,
        Supervision::Stopping => NotifyState::Stopping,
        Supervision::Alive => match FED.lock() {
            Ok(mut fed) if fed.is_none_or(|at| at.elapsed() >= Duration::from_secs(1)) => {
                *fed = Some(Instant::now());
                NotifyState::Watchdog
            }
            _ => return,
        },
    };
    let _ = sd_notify::notify(&[state]);
}

#[cfg(not(unix))]
fn notify(_: Supervision) {}
