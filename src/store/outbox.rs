//! Rulings and private messages, from the moment they are decided until the forum has them.

use std::collections::BTreeSet;

use jiff::Timestamp;
use rusqlite::{Row, params};
use serde::{Deserialize, Serialize};

use super::{Result, Store, json, signed, time, to_json, unsigned};
use crate::markup::Document;
use crate::post::{Marker, Member, TopicId};

/// It has no `Debug`, since a private message may hold cards.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Message {
    pub body: Document,
    /// None for the thread.
    pub to: Option<Member>,
    pub with_board: bool,
    pub opens_game: bool,
    pub has_cards: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Waiting,
    /// It may have reached the forum, so it must be looked for before it is sent again.
    Sending,
    /// It waits for a person to approve or paste it.
    Held,
    /// Cards that the forum has taken, and that may not have reached the player yet.
    Sent,
    /// Such cards, when the player has been on the forum since without getting them.
    Stuck,
    Done,
    /// It cannot be delivered, and no longer matters.
    Dropped,
}

impl State {
    const NAMES: [(State, &str); 7] = [
        (State::Waiting, "waiting"),
        (State::Sending, "sending"),
        (State::Held, "held"),
        (State::Sent, "sent"),
        (State::Stuck, "stuck"),
        (State::Done, "done"),
        (State::Dropped, "dropped"),
    ];

    fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }
}

#[derive(Clone)]
pub struct Outgoing {
    pub id: i64,
    pub topic: TopicId,
    pub marker: Marker,
    pub message: Message,
    pub state: State,
    /// The marker of the post that the ruling was put in.
    pub batch: Option<Marker>,
    /// In relay mode, that whole post, on its last ruling.
    pub sealed: Option<Document>,
    /// When it was decided or, once tried, when it was last tried.
    pub at: Timestamp,
}

fn outgoing(row: &Row<'_>) -> Result<Outgoing> {
    let state: String = row.get("state")?;
    Ok(Outgoing {
        id: row.get("id")?,
        topic: unsigned(row, "topic")?,
        marker: Marker(unsigned(row, "marker")?),
        message: json(row, "message")?,
        state: State::NAMES.into_iter().find(|(_, name)| *name == state).map_or(State::Done, |(state, _)| state),
        batch: row.get::<_, Option<i64>>("batch")?.map(|batch| Marker(batch.cast_unsigned())),
        sealed: json(row, "sealed")?,
        at: time(row, "at")?,
    })
}

impl Store {
    pub fn enqueue(
        &self,
        topic: TopicId,
        marker: Marker,
        message: &Message,
        state: State,
        at: Timestamp,
    ) -> Result<()> {
        let sql = "INSERT INTO outbox (topic, marker, message, account, state, at) VALUES (?, ?, ?, ?, ?, ?)";
        let account = message.to.as_ref().map(|to| &to.account);
        self.run(sql, params![signed(topic), signed(marker.0), to_json(message), account, state.name(), at.to_string()])
            .map(drop)
    }

    pub fn update_outgoing(&self, outgoing: &Outgoing) -> Result<()> {
        let (batch, sealed) = (outgoing.batch.map(|batch| signed(batch.0)), outgoing.sealed.as_ref().map(to_json));
        let sql = "UPDATE outbox SET state = ?, batch = ?, sealed = ?, at = ? WHERE id = ?";
        self.run(sql, params![outgoing.state.name(), batch, sealed, outgoing.at.to_string(), outgoing.id]).map(drop)
    }

    pub fn topics_with_mail(&self) -> Result<Vec<TopicId>> {
        Ok(self.mail_queue()?.into_iter().map(|(topic, _)| topic).collect())
    }

    /// The topics with something undelivered, each with the id of its oldest ruling or else letter.
    pub fn mail_queue(&self) -> Result<Vec<(TopicId, i64)>> {
        let sql = "SELECT topic, coalesce(min(id) FILTER (WHERE account IS NULL), min(id)) AS oldest
                   FROM outbox INDEXED BY outbox_open WHERE state IN ('waiting', 'sending', 'held', 'stuck')
                   GROUP BY topic ORDER BY oldest";
        self.all(sql, [], |row| Ok((unsigned(row, "topic")?, row.get("oldest")?)))
    }

    /// The topics that have a ruling in one of these undelivered states.
    pub fn topics_with_rulings(&self, states: &[State]) -> Result<BTreeSet<TopicId>> {
        let sql = "SELECT DISTINCT topic FROM outbox INDEXED BY outbox_open WHERE state IN ('waiting', 'sending', 'held', 'stuck')
                   AND account IS NULL AND instr(?, state)";
        let names: String = states.iter().map(|state| state.name()).collect();
        self.all(sql, [names], |row| unsigned(row, "topic")).map(BTreeSet::from_iter)
    }

    pub fn topics_with_letters(&self) -> Result<BTreeSet<TopicId>> {
        let sql = "SELECT DISTINCT topic FROM outbox INDEXED BY outbox_open WHERE state IN ('waiting', 'sending', 'held', 'stuck')
                   AND account IS NOT NULL";
        self.all(sql, [], |row| unsigned(row, "topic")).map(BTreeSet::from_iter)
    }

    /// The id of the latest ruling or letter, or 0.
    pub fn last_outgoing(&self) -> Result<i64> {
        Ok(self.connection.query_one("SELECT coalesce(max(id), 0) FROM outbox", [], |row| row.get(0))?)
    }

    /// Oldest first.
    pub fn undelivered(&self, topic: TopicId) -> Result<Vec<Outgoing>> {
        let sql =
            "SELECT * FROM outbox WHERE topic = ? AND state IN ('waiting', 'sending', 'held', 'stuck') ORDER BY id";
        self.all(sql, [signed(topic)], outgoing)
    }

    /// The cards sent to this account that are not known to have arrived, oldest first.
    pub fn unconfirmed(&self, topic: TopicId, account: &str) -> Result<Vec<Outgoing>> {
        let sql = "SELECT * FROM outbox WHERE account = ? AND topic = ? AND state = 'sent' ORDER BY id";
        self.all(sql, params![account, signed(topic)], outgoing)
    }

    /// Everything that was ever decided for the topic, to compare with what the forum got.
    #[cfg(any(test, feature = "lab"))]
    pub fn whole_outbox(&self, topic: TopicId) -> Result<Vec<Outgoing>> {
        self.all("SELECT * FROM outbox WHERE topic = ? ORDER BY id", [signed(topic)], outgoing)
    }
}
