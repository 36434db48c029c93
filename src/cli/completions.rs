//! `perevorot completions`: a script for a shell.

use std::io::Write;

use clap::CommandFactory;

/// Print the completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  perevorot completions bash > ~/.local/share/bash-completion/completions/perevorot")]
pub struct Args {
    shell: clap_complete::Shell,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut super::Cli::command(), "perevorot", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}
