//! Small things to remember: named values, alerts, and requests from the command line.

use jiff::Timestamp;
use rusqlite::params;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Result, Store, json, signed, time, to_json, unsigned};
use crate::post::TopicId;
use crate::reading::Power;

const LAST_POLL: &str = "last poll";

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// `game` is None for a lobby.
    Power { game: Option<u64>, power: Power },
    /// Send again what waits for an approval that will not come.
    Resend,
    /// A moderator has passed on the private message with this id.
    Relayed(i64),
}

#[derive(Clone, Debug)]
pub struct Alert {
    pub text: String,
    pub at: Timestamp,
}

impl Store {
    pub fn note<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        self.first("SELECT value FROM meta WHERE key = ?", [key], |row| json(row, "value"))
    }

    pub fn set_note(&self, key: &str, value: &impl Serialize) -> Result<()> {
        self.run("INSERT OR REPLACE INTO meta (key, value) VALUES (?, ?)", params![key, to_json(value)]).map(drop)
    }

    /// When the forum last answered a poll, by the forum's clock.
    pub fn last_poll(&self) -> Result<Option<Timestamp>> {
        self.note(LAST_POLL)
    }

    pub fn set_last_poll(&self, at: Timestamp) -> Result<()> {
        self.set_note(LAST_POLL, &at)
    }

    pub fn add_request(&self, topic: TopicId, request: &Request) -> Result<()> {
        self.run("INSERT INTO requests (topic, request) VALUES (?, ?)", params![signed(topic), to_json(request)])
            .map(drop)
    }

    /// Oldest first.
    pub fn requests(&self) -> Result<Vec<(TopicId, Request)>> {
        self.all("SELECT * FROM requests ORDER BY id", [], |row| Ok((unsigned(row, "topic")?, json(row, "request")?)))
    }

    /// Call it in the transaction that read them.
    pub fn clear_requests(&self) -> Result<()> {
        self.run("DELETE FROM requests", []).map(drop)
    }

    /// Returns false if this alert is already raised.
    pub fn raise_alert(&self, key: &str, text: &str, at: Timestamp) -> Result<bool> {
        Ok(self.run("INSERT OR IGNORE INTO alerts (key, text, at) VALUES (?, ?, ?)", [key, text, &at.to_string()])? > 0)
    }

    pub fn clear_alert(&self, key: &str) -> Result<()> {
        self.run("DELETE FROM alerts WHERE key = ?", [key]).map(drop)
    }

    pub fn alerts(&self) -> Result<Vec<Alert>> {
        self.all("SELECT text, at FROM alerts ORDER BY at", [], |row| {
            Ok(Alert { text: row.get("text")?, at: time(row, "at")? })
        })
    }
}
