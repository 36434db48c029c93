//! `perevorot run` as a child process.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::{HOST, PASSWORD};

/// Only so that a stuck game fails rather than hangs.
const PATIENCE: Duration = Duration::from_mins(3);

pub struct Daemon {
    folder: TempDir,
    process: Child,
    /// Picks the moments of `kill -9`, if there are to be any.
    killer: Option<fastrand::Rng>,
}

fn spawn(folder: &Path) -> Child {
    let log = File::options().create(true).append(true).open(folder.join("log")).unwrap();
    crate::perevorot(folder).args(["run", "--verbose"]).env("SECRET", PASSWORD).stderr(log).spawn().unwrap()
}

impl Daemon {
    pub fn start(topic_url: &str, kills: bool) -> Daemon {
        let folder = TempDir::new().unwrap();
        let account = format!("username = \"{HOST}\"\npassword_env = \"SECRET\"");
        let config = format!("[forum]\nengine = \"flaskbb\"\nurl = \"{topic_url}\"\n{account}\npoll = \"200ms\"\n");
        fs::write(folder.path().join("perevorot.toml"), config).unwrap();
        Daemon { process: spawn(folder.path()), folder, killer: kills.then(|| fastrand::Rng::with_seed(1)) }
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn ask(&self, args: &[&str]) -> String {
        crate::run(self.folder(), args).unwrap()
    }

    /// Kills and restarts it twice, while it is likely to be reading, ruling or posting.
    pub fn disturb(&mut self) {
        for longest in [600, 1500] {
            let Some(rng) = &mut self.killer else { return };
            sleep(Duration::from_millis(rng.u64(..longest)));
            self.process.kill().unwrap();
            self.process.wait().unwrap();
            self.process = spawn(self.folder.path());
        }
    }

    /// Kills it, copies the backup over its database and starts it again.
    pub fn restore(&mut self, backup: &str) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
        fs::copy(self.folder().join(backup), self.folder().join("perevorot.db")).unwrap();
        self.process = spawn(self.folder.path());
    }

    pub fn until<T>(&self, mut look: impl FnMut() -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(found) = look() {
                return found;
            }
            assert!(start.elapsed() < PATIENCE, "the daemon is stuck:\n{}", self.log());
            sleep(Duration::from_millis(200));
        }
    }

    /// Sends SIGTERM, expects a clean exit and returns the whole log.
    pub fn stop(&mut self) -> String {
        // A process that has only just started cannot handle a signal yet.
        self.until(|| self.ask(&["status"]).contains("Ведущий запущен").then_some(()));
        Command::new("sh").args(["-c", &format!("kill {}", self.process.id())]).status().unwrap();
        assert!(self.process.wait().unwrap().success(), "{}", self.log());
        self.log()
    }

    fn log(&self) -> String {
        fs::read_to_string(self.folder().join("log")).unwrap()
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}
