//! A game as plain text: a bug report, a test case and an export. docs/transcripts.md has the format.

mod export;
mod header;
mod moment;
mod parse;
mod replay;
#[cfg(test)]
mod tests;
mod verify;

use std::time::Duration;

pub use export::export;
pub use moment::Moment;
#[cfg(any(test, feature = "lab"))]
pub use moment::{AUTHOR, SEATS};
pub use parse::parse;
pub use replay::{Replay, Shown};
pub use verify::verify;

use crate::language::Language;
use crate::post::Quote;
use crate::table::{Deal, Seed, Terms};

/// It has no `Debug`, since it holds hands.
pub struct Transcript {
    pub language: Language,
    pub terms: Terms,
    pub deal: Deal,
    pub moderators: Vec<String>,
    pub seed: Option<Seed>,
    pub commitment: Option<String>,
    /// The line of `draws`, to blame for a card that cannot be drawn.
    draws_line: usize,
    /// Each with its line number.
    pub lines: Vec<(usize, Line)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    Post {
        name: String,
        private: bool,
        words: String,
        quotes: Vec<Quote>,
    },
    Deadline,
    Wait(Duration),
    /// A move by its label, which bypasses the reader.
    Move {
        name: String,
        label: String,
    },
    Resign {
        name: String,
    },
    Remove {
        name: String,
    },
    Replace {
        name: String,
        with: String,
    },
    StandIn {
        name: String,
    },
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Malformed {
    pub line: usize,
    pub cause: String,
}
