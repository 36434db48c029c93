//! The binary against its own practice forum: `demo`, `run`, `status` and both web pages.

mod browser;
mod help;
mod process;
#[cfg(unix)]
mod run;
mod watch;
mod webdriver;
