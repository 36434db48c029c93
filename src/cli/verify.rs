//! `perevorot verify`: the audit of an exported game.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;

use super::replay::{plain_host, read};
use crate::transcript;

/// Recheck the seats, the deal and every draw of an exported game against its seed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  perevorot export 3 > game-3.txt\n  perevorot verify game-3.txt")]
pub struct Args {
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    for path in &args.files {
        let transcript = read(path)?;
        let (commitment, (host, voice)) =
            (transcript.commitment.clone().unwrap_or_default(), plain_host(transcript.language));
        let draws =
            transcript::verify(transcript, host).with_context(|| format!("{} does not verify", path.display()))?;
        let verdict = voice.say("verified").text("file", path.display().to_string()).number("draws", draws);
        writeln!(std::io::stdout(), "{}", verdict.text("hash", commitment).string())?;
    }
    Ok(())
}
