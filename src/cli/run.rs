//! `perevorot run`: the daemon.

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use super::stop::Stop;
use super::systemd::{State, notify};
use super::{ConfigArg, store_fault};
use crate::clock::SystemClock;
use crate::daemon::{Daemon, Fatal};
use crate::store::Store;
use crate::{config, forum};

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
    notify(State::Ready);
    host(daemon, &stop).map_err(worded)?;
    notify(State::Stopping);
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
