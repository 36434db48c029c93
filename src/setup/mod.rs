//! Getting a moderator from the address of a topic to a config that works.

mod check;
mod init;
mod report;
mod template;
#[cfg(test)]
mod tests;
mod trial;

pub use check::check;
pub use init::{Answers, Dialogue, init};
