//! Every game that has been dealt.

use jiff::Timestamp;
use rusqlite::{Row, params};

use super::{Result, Store, json, signed, time, to_json, unsigned};
use crate::post::TopicId;
use crate::standings::{Finish, Standing, standings};
use crate::table::Table;

#[derive(Clone, Debug)]
pub struct GameRow {
    pub number: u64,
    pub topic: TopicId,
    pub dealt_at: Timestamp,
    first_event: i64,
    end_event: Option<i64>,
}

fn game(row: &Row<'_>) -> Result<GameRow> {
    let (number, topic, dealt_at) = (unsigned(row, "id")?, unsigned(row, "topic")?, time(row, "dealt_at")?);
    Ok(GameRow { number, topic, dealt_at, first_event: row.get("first_event")?, end_event: row.get("end_event")? })
}

impl Store {
    /// Oldest first.
    pub fn games(&self) -> Result<Vec<GameRow>> {
        self.all("SELECT * FROM games ORDER BY id", [], game)
    }

    pub fn game(&self, number: u64) -> Result<Option<GameRow>> {
        self.first("SELECT * FROM games WHERE id = ?", [signed(number)], game)
    }

    /// The topic's game, unless a new lobby has opened since.
    pub fn current_game(&self, topic: TopicId) -> Result<Option<GameRow>> {
        self.first("SELECT * FROM games WHERE topic = ? AND end_event IS NULL", [signed(topic)], game)
    }

    /// The table as this game has left it so far.
    pub fn table_of(&self, game: &GameRow) -> Result<Table> {
        self.rebuild(game.topic, game.first_event, game.end_event.unwrap_or(i64::MAX))
    }

    pub fn finish_game(&self, topic: TopicId, finish: &Finish, at: Timestamp) -> Result<()> {
        let sql = "UPDATE games SET finish = ?, finished_at = ? WHERE topic = ? AND end_event IS NULL";
        self.run(sql, params![to_json(finish), at.to_string(), signed(topic)]).map(drop)
    }

    pub fn standings(&self) -> Result<Vec<Standing>> {
        let sql = "SELECT finish FROM games WHERE finish IS NOT NULL ORDER BY unixepoch(finished_at), id";
        Ok(standings(&self.all(sql, [], |row| json(row, "finish"))?))
    }
}
