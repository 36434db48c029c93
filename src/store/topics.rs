//! Topics: where each is read up to, and the events that rebuild its table.

use std::collections::BTreeMap;

use jiff::Timestamp;
use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::{Error, Result, Store, json, signed, time, to_json, unsigned};
use crate::markup::Document;
use crate::post::{PostId, TopicId};
use crate::table::{Entry, Event, Table};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TopicState {
    /// None until the topic has been read.
    pub cursor: Option<String>,
    /// What its section's list showed when it was last read.
    pub stamp: Option<String>,
    /// It has left the sections that are watched, so it is read at every poll.
    pub stray: bool,
    /// Posts from before this are backlog. None makes everything so at first sight.
    pub live_since: Option<Timestamp>,
    /// The last time it could be read, while it cannot.
    pub down_since: Option<Timestamp>,
    /// The host found it closed, and has not posted since.
    pub closed: bool,
    /// The number of the latest ruling.
    pub rulings: u64,
    pub letters: u64,
    pub scoreboard: Option<Scoreboard>,
}

/// The host's post that opened the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scoreboard {
    pub post: PostId,
    pub marker: u64,
    /// What it said above the board.
    pub body: Document,
    /// The game has moved on since it was last edited.
    pub is_stale: bool,
}

impl Store {
    pub fn topics(&self) -> Result<Vec<(TopicId, TopicState)>> {
        self.all("SELECT id, state FROM topics ORDER BY id", [], |row| Ok((unsigned(row, "id")?, json(row, "state")?)))
    }

    pub fn save_topic(&self, topic: TopicId, state: &TopicState) -> Result<()> {
        let sql = "INSERT INTO topics (id, state) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET state = ?2";
        self.run(sql, params![signed(topic), to_json(state)]).map(drop)
    }

    /// The topic must have been saved.
    pub fn add_events(&self, topic: TopicId, entries: &[Entry]) -> Result<()> {
        let topic = signed(topic);
        for Entry { at, event } in entries {
            self.run(
                "INSERT INTO events (topic, at, event) VALUES (?, ?, ?)",
                params![topic, at.to_string(), to_json(event)],
            )?;
            let id = self.connection.last_insert_rowid();
            match event {
                Event::Opened { .. } => {
                    self.run("UPDATE games SET end_event = ? WHERE topic = ? AND end_event IS NULL", [id, topic])?;
                    self.run("UPDATE topics SET first_event = ? WHERE id = ?", [id, topic])?;
                }
                Event::Dealt(_) => {
                    let sql = "INSERT INTO games (topic, first_event, dealt_at) SELECT id, first_event, ? FROM topics WHERE id = ?";
                    self.run(sql, params![at.to_string(), topic])?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The topics with events later than the one numbered `seen`, each with the number of its latest.
    pub fn topics_changed_since(&self, seen: i64) -> Result<BTreeMap<TopicId, i64>> {
        let sql = "SELECT topic, max(id) AS latest FROM events NOT INDEXED WHERE id > ? GROUP BY topic";
        Ok(self.all(sql, [seen], |row| Ok((unsigned(row, "topic")?, row.get("latest")?)))?.into_iter().collect())
    }

    /// The topic's table as it stands.
    pub fn table(&self, topic: TopicId) -> Result<Table> {
        let first =
            self.first("SELECT first_event FROM topics WHERE id = ?", [signed(topic)], |row| Ok(row.get(0)?))?;
        self.rebuild(topic, first.unwrap_or(0), i64::MAX)
    }

    pub(super) fn rebuild(&self, topic: TopicId, first: i64, end: i64) -> Result<Table> {
        let mut table = Table::new(topic);
        let sql = "SELECT id, at, event FROM events WHERE topic = ? AND id >= ? AND id < ? ORDER BY id";
        self.all(sql, [signed(topic), first, end], |row| {
            let id: i64 = row.get("id")?;
            let unreadable = || Error::Unreadable(format!("event (number {id}, topic {topic})"));
            let entry = Entry { at: time(row, "at")?, event: json(row, "event").map_err(|_| unreadable())? };
            table.apply(&entry).map_err(|_| unreadable())
        })?;
        Ok(table)
    }
}
