//! `perevorot export`: a finished game as a transcript.

use std::io::Write;

use anyhow::Context;

use super::ConfigArg;
use super::replay::plain_host;
use crate::transcript;

/// Print a finished game as a transcript that `replay` and `verify` accept
#[derive(clap::Args)]
#[command(after_help = "Example:\n  perevorot export 3 > game-3.txt")]
pub struct Args {
    #[command(flatten)]
    config: ConfigArg,
    /// The game's number, as `status` shows it
    game: u64,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let office = args.config.office()?;
    let fault = |id| office.voice.say(id).number("number", args.game).string();
    let game = office.store.game(args.game)?.with_context(|| fault("no-such-game"))?;
    // Without the community's slang and wording, so that anyone's perevorot reads it.
    let (host, voice) = plain_host(office.config.language);
    let text =
        transcript::export(&office.store.table_of(&game)?, host, voice).with_context(|| fault("export-unfinished"))?;
    Ok(write!(std::io::stdout(), "# perevorot: game {} in topic {}\n{text}", game.number, game.topic)?)
}
