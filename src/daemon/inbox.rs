//! Private messages to the host: which table each one is for.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Daemon;
use super::publish::contained;
use crate::post::{Post, TopicId};
use crate::reading::{Command, Intent, Reading};
use crate::store::{Judged, NO_TOPIC, Result};
use crate::table::{Input, Said};

/// A player's messages wait in at most this number for the answer to "which game?".
const MOST_UNPLACED: usize = 10;
/// One that has waited this long for it is forgotten.
const PATIENCE: Duration = Duration::from_hours(48);

/// Messages that wait until their author says which game they are for.
#[derive(Default, Serialize, Deserialize)]
struct Unplaced {
    messages: Vec<Post>,
    /// The games that the question about the first one listed.
    topics: Vec<TopicId>,
}

impl Daemon {
    pub(super) fn judge_message(&mut self, message: &Post) -> Result<()> {
        if self.store.posts_between(NO_TOPIC, message.id, message.id)?.iter().any(|seen| seen.is(message)) {
            return Ok(());
        }
        // What was read in it stays out of the log and out of `unread`.
        self.store.add_post(NO_TOPIC, message, Judged::Skipped)?;
        if message.author.is_guest()
            || message.author.account == self.host_account()
            || self.is_ignored(&message.author)
        {
            return Ok(());
        }
        tracing::info!("a private message from {:?}", message.author.name);
        let key = format!("unplaced {}", message.author.account);
        let mut unplaced: Unplaced = self.store.note(&key)?.unwrap_or_default();
        unplaced.messages.retain(|older| message.time.duration_since(older.time).unsigned_abs() < PATIENCE);
        let games = self.games_of(&message.author.account);
        let is_open = |topic: &TopicId| !unplaced.messages.is_empty() && games.contains(topic);
        if let Some(topic) = chosen(&message.words, &unplaced.topics).filter(is_open) {
            let first = unplaced.messages.remove(0);
            self.hand_to(topic, &Post { time: message.time, ..first })?;
        } else {
            let read = |topic| contained(|| self.topics[topic].table.read(&self.host, &private(message)));
            let readings: Vec<Reading> = games.iter().filter_map(read).collect();
            let is_for_all =
                readings.iter().all(|reading| *reading == Reading::Clear(vec![Intent::Command(Command::MyCards)]));
            match games[..] {
                // What lay in the box before the host's first poll is backlog.
                [] if self.last_poll.is_none() => return Ok(()),
                // A table with no game answers requests for help, and limits how often it does.
                [] => return self.hand_to(NO_TOPIC, message),
                [topic] => return self.hand_to(topic, message),
                _ if is_for_all => return games.iter().try_for_each(|&topic| self.hand_to(topic, message)),
                _ if readings.iter().all(|reading| *reading == Reading::Talk)
                    || unplaced.messages.len() >= MOST_UNPLACED =>
                {
                    return Ok(());
                }
                // The question is always about the newest one, which its author has in mind.
                _ => unplaced.messages.insert(0, message.clone()),
            }
        }
        unplaced.topics = games;
        if let Some(first) = unplaced.messages.first() {
            let game = |topic: &TopicId| {
                (
                    self.forum.topic_url(*topic),
                    self.topics[topic].table.live().map(|play| play.names()).unwrap_or_default(),
                )
            };
            let body = self.voice.which_game(&first.words, &unplaced.topics.iter().map(game).collect::<Vec<_>>());
            self.write_to(NO_TOPIC, first.author.clone(), body, false)?;
        }
        self.store.set_note(&key, &unplaced)
    }

    /// The games in which the account still has cards or, failing that, a seat.
    fn games_of(&self, account: &str) -> Vec<TopicId> {
        let seats = self.topics.iter().filter_map(|(&id, topic)| {
            let play = topic.table.live()?;
            Some((id, play.view().is_alive(play.seat_of(account)?)))
        });
        let (alive, out): (Vec<_>, Vec<_>) = seats.partition(|&(_, is_alive)| is_alive);
        if alive.is_empty() {
            out.iter().take(1).map(|&(id, _)| id).collect()
        } else {
            alive.iter().map(|&(id, _)| id).collect()
        }
    }

    fn hand_to(&mut self, topic: TopicId, message: &Post) -> Result<()> {
        self.topic(topic).mailing.entry(message.author.account.clone()).and_modify(|backoff| backoff.excuse());
        self.step(topic, Input::Said(private(message)), message.time).map(drop)
    }
}

fn private(message: &Post) -> Said<'_> {
    Said { private: true, ..Said::new(message) }
}

/// The topic that a short answer such as «2» or «во второй» picks from the list.
fn chosen(words: &str, topics: &[TopicId]) -> Option<TopicId> {
    const ORDINALS: [[&str; 2]; 3] = [["перв", "first"], ["втор", "second"], ["трет", "third"]];
    const FILLERS: [&str; 13] =
        ["в", "во", "для", "игра", "игре", "партия", "партии", "номер", "the", "game", "one", "in", "for"];
    let words = words.to_lowercase();
    let mut rest =
        words.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty() && !FILLERS.contains(word));
    let word = rest.next().filter(|_| rest.next().is_none())?;
    let ordinal = ORDINALS.iter().position(|starts| starts.iter().any(|start| word.starts_with(start)));
    topics.get(ordinal.or_else(|| word.parse::<usize>().ok()?.checked_sub(1))?).copied()
}
