//! A post's own words and who may do what now, turned into a move, a command, a question or talk.

mod intent;
mod situation;

use std::collections::BTreeMap;

pub use intent::{Command, Doubt, Intent, Order, Power, Question, Reading, Successor, Until};
pub use situation::{Situation, Stage};

use crate::language::Language;

/// A community's own additions, from the config.
#[derive(Clone, Debug, Default)]
pub struct Dialect {
    /// More words for a meaning of the vocabulary, such as `tax = ["оброк"]`.
    pub slang: BTreeMap<String, Vec<String>>,
    /// More names for a member, by forum name.
    pub nicknames: BTreeMap<String, Vec<String>>,
    pub require_bold: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadDialect(String);

pub struct Reader {}

impl Reader {
    pub fn new(_language: Language, _dialect: &Dialect) -> Result<Reader, BadDialect> {
        Ok(Reader {})
    }

    pub fn read(&self, _words: &str, _situation: &Situation<'_>) -> Reading {
        Reading::Talk
    }

    /// The steps that lead to the reading, one a line, for a moderator.
    pub fn explain(&self, _words: &str, _situation: &Situation<'_>) -> Vec<String> {
        Vec::new()
    }

    /// Which of `names` the written name could mean.
    pub fn match_name(&self, _written: &str, _names: &[String]) -> Vec<usize> {
        Vec::new()
    }
}
