//! The real program in a process of its own, so that the forum's memory is not counted.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use secrecy::ExposeSecret;
use url::Url;

use crate::config::Config;

const PATIENCE: Duration = Duration::from_mins(10);

pub struct Run {
    /// From the start of the process.
    pub time: Duration,
    pub processor: Duration,
    /// The most that was resident at any moment.
    pub megabytes: f64,
}

/// Killed when it is dropped.
pub struct Process {
    child: Child,
    start: Instant,
}

impl Process {
    /// Runs on the database of `config`, against the first section of the forum at `url`.
    pub fn start(binary: &Path, config: &Config, url: &Url) -> Process {
        let path = config.database.with_extension("toml");
        let forum = format!("engine = 'punbb'\nurl = '{url}'\nusername = '{}'", config.forum.username);
        std::fs::write(&path, format!("[forum]\n{forum}\npassword_env = 'SECRET'\nsections = [1]")).expect("a config");
        let (mut command, start) = (Command::new(binary), Instant::now());
        command.args(["run", "--config"]).arg(path).env("SECRET", config.forum.secret.expose_secret());
        Process { child: command.stderr(Stdio::null()).spawn().expect("the program starts"), start }
    }

    pub fn run_until(mut self, mut is_done: impl FnMut() -> bool) -> Run {
        while !is_done() {
            assert!(matches!(self.child.try_wait(), Ok(None)) && self.start.elapsed() < PATIENCE, "no answer came");
            std::thread::sleep(Duration::from_millis(5));
        }
        let time = self.start.elapsed();
        let processor = Duration::from_nanos(self.figure("schedstat", ""));
        Run { time, processor, megabytes: self.figure("status", "VmHWM:") as f64 * 1024.0 / 1e6 }
    }

    /// The first number after `label` in one of the process's files under `/proc`.
    fn figure(&self, file: &str, label: &str) -> u64 {
        let text = std::fs::read_to_string(format!("/proc/{}/{file}", self.child.id())).expect("Linux's /proc");
        let number = text.split_once(label).and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
        number.expect("a number")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}
