//! The program as a moderator meets it: the real binary, its files and its output.

mod docs;
mod flaskbb;
mod games;
mod typed_files;

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

fn perevorot(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_perevorot"));
    command.current_dir(folder);
    command
}

/// What the program prints, or else what it complains of.
fn run(folder: &Path, args: &[impl AsRef<OsStr>]) -> Result<String, String> {
    let output = perevorot(folder).args(args).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}
