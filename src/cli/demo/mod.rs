//! `perevorot demo`: a game on the practice forum, to watch or to play.

mod play;
mod stage;
mod watch;

use super::stop::Stop;
use crate::language::Language;

/// Play a whole game on a built-in practice forum; it needs no config, account or network
#[derive(clap::Args)]
#[command(after_help = "Examples:
  perevorot demo                  print a game between computer players
  perevorot demo --language en    the same in English
  perevorot demo --play           take a seat yourself, in the browser")]
pub struct Args {
    /// Keep the forum open on this machine, with a seat for you in the browser
    #[arg(long)]
    play: bool,
    /// The language of the host and the players
    #[arg(long, value_enum, default_value = "ru")]
    language: Language,
    /// Print the same game as an earlier run with this number [default: a random one]
    #[arg(long, value_name = "NUMBER", conflicts_with = "play")]
    seed: Option<u64>,
    /// The practice forum's port on 127.0.0.1 [default: a free one]
    #[arg(long)]
    port: Option<u16>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (stop, port) = (Stop::on_signal()?, args.port.unwrap_or(0));
    if args.play {
        play::run(args.language, port, &stop)
    } else {
        let seed = args.seed.unwrap_or_else(|| fastrand::u64(1..100_000));
        watch::run(args.language, seed, port, &stop)
    }
}
