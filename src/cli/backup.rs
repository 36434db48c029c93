//! `perevorot backup`: a copy of the database.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, ensure};

use super::ConfigArg;

/// Copy the database; it is safe while the daemon runs
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  perevorot backup\n  perevorot backup /mnt/backups/perevorot-monday.db")]
pub struct Args {
    #[command(flatten)]
    config: ConfigArg,
    /// A new file or a folder [default: a dated file beside the database]
    to: Option<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let office = args.config.office()?;
    let dated =
        office.config.database.with_extension(format!("{}.db", jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S")));
    let to = match &args.to {
        Some(folder) if folder.is_dir() => folder.join(dated.file_name().unwrap_or_default()),
        Some(file) => file.clone(),
        None => dated,
    };
    let about_copy = |id| office.voice.say(id).text("file", to.display().to_string()).string();
    ensure!(!to.exists(), about_copy("backup-exists"));
    office.store.back_up(&to).with_context(|| about_copy("backup-failed"))?;
    Ok(writeln!(std::io::stdout(), "{}", about_copy("backup-done"))?)
}
