//! SQLite: posts as first seen, events, and the outbox. The schema is in `migrations/`.

mod games;
mod notes;
mod open;
mod outbox;
mod posts;
#[cfg(test)]
mod tests;
mod topics;

use std::path::PathBuf;

use jiff::Timestamp;
use rusqlite::{Connection, Params, Row};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use games::GameRow;
pub use notes::Request;
pub use outbox::{Message, Outgoing, State};
pub use posts::{Judged, SeenPost};
pub use topics::{Scoreboard, TopicState};

use crate::post::TopicId;

/// Stands for the topic of private messages that belong to no table.
pub const NO_TOPIC: TopicId = 0;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no database at {}", .0.display())]
    Absent(PathBuf),
    #[error("another perevorot is running on {}", .0.display())]
    Locked(PathBuf),
    #[error("{} was written by a newer perevorot", .0.display())]
    Newer(PathBuf),
    #[error("{} must be upgraded by `perevorot run` first", .0.display())]
    Older(PathBuf),
    #[error("{} is damaged or is not perevorot's database: {}", .0.display(), .1)]
    Damaged(PathBuf, String),
    #[error("{}: {}", .0.display(), .1)]
    File(PathBuf, std::io::Error),
    /// It names the row and not its contents, which may be secret.
    #[error("the database has an unreadable {0}")]
    Unreadable(String),
    #[error("the database failed: {0}")]
    Sqlite(rusqlite::Error),
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Error::Sqlite(error)
    }
}

pub struct Store {
    connection: Connection,
    /// Held by the daemon for as long as it runs.
    _lock: Option<std::fs::File>,
}

impl Store {
    /// Everything until `commit` happens together or not at all.
    pub fn begin(&self) -> Result<()> {
        Ok(self.connection.execute_batch("BEGIN IMMEDIATE")?)
    }

    pub fn commit(&self) -> Result<()> {
        Ok(self.connection.execute_batch("COMMIT")?)
    }

    pub fn roll_back(&self) {
        // SQLite has rolled back by itself if this fails.
        let _ = self.connection.execute_batch("ROLLBACK");
    }

    /// Lets tests fill the disk: the database may grow by no more than this many pages.
    #[cfg(any(test, feature = "lab"))]
    pub fn limit_growth(&self, pages: Option<u32>) -> Result<()> {
        let size: u32 = self.connection.pragma_query_value(None, "page_count", |row| row.get(0))?;
        Ok(self.connection.pragma_update(None, "max_page_count", pages.map_or(u32::MAX - 1, |pages| size + pages))?)
    }

    /// Simulations kill the daemon but never the machine, so they need not wait for the disk.
    #[cfg(any(test, feature = "lab"))]
    pub fn skip_syncs(&self) -> Result<()> {
        Ok(self.connection.pragma_update(None, "synchronous", "OFF")?)
    }

    fn run(&self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.connection.prepare_cached(sql)?.execute(params)?)
    }

    fn all<T>(&self, sql: &str, params: impl Params, read: impl FnMut(&Row<'_>) -> Result<T>) -> Result<Vec<T>> {
        self.connection.prepare_cached(sql)?.query_and_then(params, read)?.collect()
    }

    fn first<T>(&self, sql: &str, params: impl Params, read: impl FnMut(&Row<'_>) -> Result<T>) -> Result<Option<T>> {
        self.connection.prepare_cached(sql)?.query_and_then(params, read)?.next().transpose()
    }
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("stored types have only string keys")
}

fn json<T: DeserializeOwned>(row: &Row<'_>, column: &str) -> Result<T> {
    let text = row.get_ref(column)?.as_str().unwrap_or("null");
    serde_json::from_str(text).map_err(|_| Error::Unreadable(column.to_owned()))
}

fn time(row: &Row<'_>, column: &str) -> Result<Timestamp> {
    row.get_ref(column)?.as_str().unwrap_or_default().parse().map_err(|_| Error::Unreadable(column.to_owned()))
}

/// SQLite's integers are signed, and a forum may send any number.
fn signed(number: u64) -> i64 {
    number.cast_signed()
}

fn unsigned(row: &Row<'_>, column: &str) -> Result<u64> {
    Ok(row.get::<_, i64>(column)?.cast_unsigned())
}
