//! `perevorot messages`: the built-in wording.

use std::io::Write;

use crate::language::Language;

/// Print every built-in message, to copy those you want to reword into the file that `wording` names
#[derive(clap::Args)]
#[command(after_help = "Example:\n  perevorot messages --language ru > wording.ftl")]
pub struct Args {
    #[arg(long, value_enum, default_value = "ru")]
    language: Language,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    Ok(write!(std::io::stdout(), "{}", crate::voice::built_in(args.language))?)
}
