//! `perevorot run`: the daemon.

use std::net::SocketAddr;
use std::sync::{Mutex, Once, PoisonError};
use std::time::{Duration, Instant};

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use super::stop::Stop;
use super::systemd::{State, notify};
use super::{ConfigArg, store_fault};
use crate::clock::SystemClock;
use crate::config::{self, Config};
use crate::daemon::{Daemon, Fatal};
use crate::forum;
use crate::serve::Server;
use crate::store::Store;
use crate::voice::Voice;
use crate::web::{Folder, Health, Site};

/// Static pages are written between polls, and may take this long however short the pause is.
const WRITING_TIME: Duration = Duration::from_secs(1);

/// Host games on the forum until stopped with Ctrl-C or SIGTERM
#[derive(clap::Args)]
#[command(after_help = "Examples:
  perevorot run
  perevorot run --config /etc/perevorot/perevorot.toml

Exit status 78 means that a restart will not help: the message says what to mend.")]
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
    let mut daemon = Daemon::new(config.clone(), forum, store, clock.clone()).map_err(worded)?;
    let flag = stop.clone();
    daemon.stop_when(move || flag.is_set());
    let health = Health::new(clock, config.poll);
    let _server = config.web.listen.map(|address| serve(address, &config, &voice, health.clone())).transpose()?;
    let mut folder = config.web.folder.as_ref().map(|path| Folder::open(Site::new(&config)?, path)).transpose()?;
    let ready = Once::new();
    while !stop.is_set() {
        let round = daemon.round().map_err(worded)?;
        health.note_poll(round.is_good);
        // Not before the first poll, so that `systemctl start` itself fails on a wrong password.
        ready.call_once(|| notify(State::Ready));
        let rest = Instant::now();
        if let Some(folder) = &mut folder {
            folder.update(daemon.store(), || rest.elapsed() > round.pause.max(WRITING_TIME) || stop.is_set());
        }
        stop.sleep(round.pause.saturating_sub(rest.elapsed()));
    }
    notify(State::Stopping);
    tracing::info!("stopped");
    Ok(())
}

/// The page has a connection of its own, so that no visitor can hold up a game.
fn serve(address: SocketAddr, config: &Config, voice: &Voice, health: Health) -> anyhow::Result<Server> {
    let store = Store::open(&config.database).map_err(|error| store_fault(config, voice, &error))?;
    let page = Mutex::new((Site::new(config)?, store));
    let server = Server::start(address, move |request| {
        if request.url.path() == Health::PATH {
            return health.response();
        }
        let (site, store) = &mut *page.lock().unwrap_or_else(PoisonError::into_inner);
        site.respond(store, request)
    });
    let server = server.map_err(|error| {
        let phrase = voice.say("web-listen-failed").text("address", address.to_string());
        anyhow::anyhow!("{}: {}", config.path.display(), phrase.text("cause", error.to_string()).string())
    })?;
    tracing::info!("{}", voice.say("web-listening").text("url", server.url()).string());
    Ok(server)
}

/// Only this program's own lines: a library's could hold a request's body.
fn start_logging(level: Level) {
    let lines = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false);
    let _ = tracing_subscriber::registry().with(lines).with(Targets::new().with_target("perevorot", level)).try_init();
}
