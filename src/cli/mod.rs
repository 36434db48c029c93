//! The command line: one file for each subcommand.

mod backup;
mod check;
mod completions;
mod demo;
mod explain;
mod export;
mod init;
mod messages;
mod moderate;
mod relay;
mod replay;
mod run;
mod status;
mod stop;
mod systemd;
mod unread;
mod verify;

use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use crate::config::{self, Config};
use crate::store::{self, Store};
use crate::voice::Voice;

/// For a fault that no restart can mend, as in `sysexits.h`. The systemd unit relies on it.
const NEEDS_A_PERSON: u8 = 78;

const EXAMPLES: &str = "Examples:
  perevorot demo                  watch a whole game, with no forum of your own
  perevorot init https://forum.example.org/viewtopic.php?id=12
  perevorot check                 try the config against the forum
  perevorot run                   host games until stopped";

/// Hosts the bluffing card game Coup in forum threads
#[derive(Parser)]
#[command(name = "perevorot", version, after_help = EXAMPLES)]
enum Cli {
    Demo(demo::Args),
    Init(init::Args),
    Check(check::Args),
    Run(run::Args),
    Status(status::Args),
    Moderate(moderate::Args),
    Relay(relay::Args),
    Backup(backup::Args),
    Export(export::Args),
    Verify(verify::Args),
    Replay(replay::Args),
    Explain(explain::Args),
    Unread(unread::Args),
    Messages(messages::Args),
    Completions(completions::Args),
}

/// Runs the program with the arguments of this process.
pub fn main() -> ExitCode {
    let result = match Cli::parse() {
        Cli::Demo(args) => demo::run(&args),
        Cli::Init(args) => init::run(&args),
        Cli::Check(args) => check::run(&args),
        Cli::Run(args) => run::run(&args),
        Cli::Status(args) => status::run(&args),
        Cli::Moderate(args) => moderate::run(&args),
        Cli::Relay(args) => relay::run(&args),
        Cli::Backup(args) => backup::run(&args),
        Cli::Export(args) => export::run(&args),
        Cli::Verify(args) => verify::run(&args),
        Cli::Replay(args) => replay::run(&args),
        Cli::Explain(args) => explain::run(&args),
        Cli::Unread(args) => unread::run(&args),
        Cli::Messages(args) => messages::run(&args),
        Cli::Completions(args) => completions::run(&args),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    // A pager or `head` has seen enough.
    if error.downcast_ref::<std::io::Error>().is_some_and(|io| io.kind() == ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    eprintln!("perevorot: {error:#}");
    if error.is::<config::Error>() { ExitCode::from(NEEDS_A_PERSON) } else { ExitCode::FAILURE }
}

#[derive(clap::Args)]
struct ConfigArg {
    /// The config file; paths in it are relative to it
    #[arg(long, value_name = "FILE", default_value = "perevorot.toml", global = true)]
    config: PathBuf,
}

/// What the commands that look into the database start from.
struct Office {
    config: Config,
    voice: Voice,
    store: Store,
}

impl ConfigArg {
    fn load(&self) -> anyhow::Result<(Config, Voice)> {
        let config = Config::load(&self.config)?;
        let voice = config.voice()?;
        Ok((config, voice))
    }

    fn office(&self) -> anyhow::Result<Office> {
        let (config, voice) = self.load()?;
        let store = Store::open(&config.database).map_err(|error| store_fault(&config, &voice, &error))?;
        Ok(Office { config, voice, store })
    }
}

fn store_fault(config: &Config, voice: &Voice, error: &store::Error) -> anyhow::Error {
    let (id, cause) = match error {
        store::Error::Absent(_) => ("store-absent", String::new()),
        store::Error::Locked(_) => ("store-locked", String::new()),
        store::Error::Newer(_) => ("store-newer", String::new()),
        store::Error::Older(_) => ("store-older", String::new()),
        store::Error::Damaged(_, cause) => ("store-damaged", cause.clone()),
        store::Error::Unreadable(_) => ("store-damaged", error.to_string()),
        store::Error::File(_, cause) => ("store-failed", cause.to_string()),
        store::Error::Sqlite(cause) => ("store-failed", cause.to_string()),
    };
    let text = voice.say(id).text("file", config.database.display().to_string()).text("cause", cause).string();
    if matches!(id, "store-newer" | "store-damaged") { config::Error(text).into() } else { anyhow::anyhow!(text) }
}
