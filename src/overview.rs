//! The public state of every game and lobby, for `status` and the spectators' page.

use std::collections::BTreeMap;

use jiff::Timestamp;

use crate::post::TopicId;
use crate::store::{GameRow, Result, Store};
use crate::table::{Calendar, Phase, Summary, Table};

#[derive(Default)]
pub struct Overview {
    /// By number.
    pub games: BTreeMap<u64, Listed>,
    pub lobbies: BTreeMap<TopicId, Summary>,
    /// The latest event that has been taken in.
    seen: i64,
}

pub struct Listed {
    pub row: GameRow,
    pub summary: Summary,
}

impl Overview {
    /// Rebuilds only the tables that have new events. Returns the games that may have changed, or
    /// None if nothing at all has happened.
    pub fn refresh(&mut self, store: &Store) -> Result<Option<Vec<u64>>> {
        let topics = store.topics_changed_since(self.seen)?;
        let Some(&latest) = topics.values().max() else { return Ok(None) };
        // A topic's earlier games are settled for good.
        let last_known: BTreeMap<TopicId, u64> =
            self.games.values().map(|game| (game.row.topic, game.row.number)).collect();
        let mut changed = Vec::new();
        for row in store.games()? {
            if topics.contains_key(&row.topic) && last_known.get(&row.topic).is_none_or(|&last| row.number >= last) {
                changed.push(row.number);
                self.games.insert(row.number, Listed { summary: as_it_stands(&store.table_of(&row)?), row });
            }
        }
        for &topic in topics.keys() {
            self.lobbies.remove(&topic);
            if store.current_game(topic)?.is_none() {
                let summary = as_it_stands(&store.table(topic)?);
                self.lobbies.extend((summary.phase == Phase::Lobby).then_some((topic, summary)));
            }
        }
        self.seen = latest;
        Ok(Some(changed))
    }
}

impl Listed {
    pub fn is_live(&self) -> bool {
        self.summary.phase == Phase::Playing
    }
}

/// Until its ruling is visible, a wait has no deadline.
pub fn as_it_stands(table: &Table) -> Summary {
    Summary { due: table.due(), ..table.summary(&Calendar::default(), Timestamp::UNIX_EPOCH) }
}
