//! Programs that keep running while a test looks at them.

use std::fs::File;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

/// Only a test that is going to fail waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

pub fn perevorot() -> Command {
    Command::new(env!("CARGO_BIN_EXE_perevorot"))
}

pub fn agent() -> ureq::Agent {
    ureq::Agent::config_builder().proxy(None).http_status_as_error(false).timeout_global(Some(PATIENCE)).build().into()
}

/// It is killed when dropped.
pub struct Process {
    child: Child,
    output: NamedTempFile,
}

impl Process {
    pub fn start(command: &mut Command) -> Self {
        let output = NamedTempFile::new().unwrap();
        let file = || File::options().append(true).open(output.path()).unwrap();
        let child = command.stdin(Stdio::null()).stdout(file()).stderr(file()).spawn();
        Process { child: child.unwrap_or_else(|error| panic!("{command:?}: {error}")), output }
    }

    pub fn output(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(self.output.path()).unwrap()).into_owned()
    }

    /// Waits for a line with `start` in it, and returns the word that follows.
    pub fn word_after(&self, start: &str) -> String {
        eventually(start, || {
            let output = self.output();
            let (rest, _) = output.split_once(start)?.1.split_once('\n')?;
            Some(rest.split_whitespace().next().unwrap_or_default().to_owned())
        })
    }

    #[cfg(unix)]
    pub fn stop(&mut self, signal: &str) -> Option<i32> {
        let kill = format!("kill -{signal} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self.exit_code()
    }

    #[cfg(unix)]
    pub fn exit_code(&mut self) -> Option<i32> {
        eventually("the end of the process", || self.child.try_wait().unwrap()).code()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
        if std::thread::panicking() {
            eprintln!("{}", self.output());
        }
    }
}
