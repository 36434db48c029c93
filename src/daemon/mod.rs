//! The loop: poll, decide, commit, deliver, back off.

mod alerts;
mod backlog;
mod backoff;
mod changes;
mod dial;
mod fetch;
mod inbox;
mod judge;
mod letters;
mod moderators;
mod outages;
mod publish;
mod requests;
mod restore;
mod round;
mod rulings;
mod scoreboard;
mod sections;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;

use crate::clock::Clock;
use crate::config::{self, Config};
use crate::forum::{self, Forum};
use crate::post::{Member, SectionId, TopicId};
use crate::store::{self, NO_TOPIC, Store, TopicState};
use crate::table::{Host, Seed, Table};
use crate::voice::Voice;
use backoff::Backoff;
use dial::Dial;
#[cfg(any(test, feature = "lab"))]
pub use round::Round;
use sections::Section;

/// Why the daemon cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum Fatal {
    #[error(transparent)]
    Config(#[from] config::Error),
    #[error(transparent)]
    Store(#[from] store::Error),
}

/// What cuts a round short.
enum Halt {
    Forum(forum::Error),
    Store(store::Error),
}

impl From<store::Error> for Halt {
    fn from(error: store::Error) -> Self {
        Halt::Store(error)
    }
}

pub struct Daemon {
    config: Config,
    forum: Box<dyn Forum>,
    store: Store,
    clock: Arc<dyn Clock>,
    host: Host,
    voice: Voice,
    dial: Dial,
    /// None until the forum has taken the login.
    account: Option<Member>,
    topics: BTreeMap<TopicId, Topic>,
    sections: BTreeMap<SectionId, Section>,
    inbox: Backoff,
    /// By uptime: when the inbox is read even though no game is under way.
    next_idle_inbox: Duration,
    /// When the inbox was last read, while it cannot be.
    inbox_down_since: Option<Timestamp>,
    /// The last good poll, by the forum's clock.
    last_poll: Option<Timestamp>,
    /// No poll has succeeded since the start or since one failed.
    was_down: bool,
    /// Memory may be ahead of the store, after a transaction that failed.
    is_stale: bool,
    /// A poll has succeeded since the start, so the config is not to blame for a fault.
    has_polled: bool,
    failures: Backoff,
    /// By uptime: when the next round should begin.
    next_round: Duration,
    /// By uptime: the forum's flood intervals for posts and for private messages.
    next_post: Duration,
    next_letter: Duration,
    /// Letters up to this id were queued before the start. A restored database may have sent them.
    last_inherited: i64,
    /// Asked between requests, so that a long round can be stopped and can feed a watchdog.
    should_stop: Box<dyn Fn() -> bool + Send>,
}

#[derive(Default)]
struct Topic {
    table: Table,
    state: TopicState,
    /// `state` as the store has it.
    saved: Option<TopicState>,
    reading: Backoff,
    posting: Backoff,
    /// The end of the outbox when it last posted. What it has left waits behind all that.
    turn: i64,
    mailing: BTreeMap<String, Backoff>,
    /// The time of each player's latest post, until their cards have been looked for.
    visitors: BTreeMap<String, Timestamp>,
    /// By uptime: when to read it again, since a section's list does not show edits.
    second_look: Option<Duration>,
    editing: Backoff,
    next_edit: Duration,
}

impl Daemon {
    pub fn new(config: Config, forum: Box<dyn Forum>, store: Store, clock: Arc<dyn Clock>) -> Result<Self, Fatal> {
        let stored = store.note("secret")?;
        let secret = stored.clone().map_or_else(Seed::random, Ok);
        let secret = secret.map_err(|error| config::Error(format!("no random numbers: {error}")))?;
        if stored.is_none() {
            store.set_note("secret", &secret)?;
        }
        for alert in store.alerts()? {
            tracing::warn!("{}", alert.text);
        }
        let abilities = forum.abilities();
        let voice = Voice {
            inbox: abilities.inbox && !config.relay,
            email: !abilities.inbox && !config.relay,
            shortest_post: abilities.shortest_post,
            ..config.voice()?
        };
        let mut daemon = Daemon {
            host: config.host(secret)?,
            dial: Dial::new(clock.clone()),
            sections: config.sections.iter().map(|&section| (section, Section::default())).collect(),
            last_inherited: store.last_outgoing()?,
            config,
            forum,
            store,
            clock,
            voice,
            account: None,
            topics: BTreeMap::new(),
            inbox: Backoff::default(),
            next_idle_inbox: Duration::ZERO,
            inbox_down_since: None,
            last_poll: None,
            was_down: true,
            is_stale: false,
            has_polled: false,
            failures: Backoff::default(),
            next_round: Duration::ZERO,
            next_post: Duration::ZERO,
            next_letter: Duration::ZERO,
            should_stop: Box::new(|| false),
        };
        daemon.load()?;
        Ok(daemon)
    }

    pub fn stop_when(&mut self, should_stop: impl Fn() -> bool + Send + 'static) {
        self.should_stop = Box::new(should_stop);
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// The table of a topic, hidden cards and all.
    #[cfg(any(test, feature = "lab"))]
    pub fn table(&self, topic: TopicId) -> Option<&Table> {
        self.topics.get(&topic).map(|topic| &topic.table)
    }

    /// Whether the last round failed to write to the store.
    #[cfg(any(test, feature = "lab"))]
    pub fn is_stale(&self) -> bool {
        self.is_stale
    }

    fn load(&mut self) -> store::Result<()> {
        self.topics.clear();
        for (id, state) in self.store.topics()? {
            let (table, saved) = (self.store.table(id)?, Some(state.clone()));
            self.topics.insert(id, Topic { table, state, saved, ..Topic::default() });
        }
        for id in self.config.topics.iter().copied().chain([NO_TOPIC]).collect::<Vec<_>>() {
            self.topic(id);
        }
        self.last_poll = self.store.last_poll()?;
        (self.was_down, self.is_stale) = (true, false);
        Ok(())
    }

    fn topic(&mut self, id: TopicId) -> &mut Topic {
        self.topics.entry(id).or_insert_with(|| Topic { table: Table::new(id), ..Topic::default() })
    }

    /// Every request goes through here, so that the dial follows the forum's clock.
    fn call<T>(&mut self, request: impl FnOnce(&mut dyn Forum) -> forum::Result<T>) -> forum::Result<T> {
        let before = self.forum.time();
        let result = request(self.forum.as_mut());
        match self.forum.time() {
            Some(time) if Some(time) != before => self.dial.set(time),
            None if result.is_ok() => self.dial.set(self.clock.now()),
            _ => {}
        }
        result
    }

    /// Whether a write that was tried at `sent` and is not on the forum at `now` is lost for good.
    /// One whose answer never came may still be on its way through.
    fn is_lost(&self, sent: Timestamp, now: Timestamp) -> bool {
        let grace = (self.config.poll * 10).clamp(Duration::from_secs(5), Duration::from_mins(2));
        now.duration_since(sent).unsigned_abs() >= grace
    }

    fn atomically<T>(&mut self, work: impl FnOnce(&mut Self) -> store::Result<T>) -> store::Result<T> {
        self.store.begin()?;
        let result = work(self)?;
        self.store.commit()?;
        Ok(result)
    }

    fn save(&mut self, id: TopicId) -> store::Result<()> {
        if let Some(topic) = self.topics.get_mut(&id).filter(|topic| topic.saved.as_ref() != Some(&topic.state)) {
            self.store.save_topic(id, &topic.state)?;
            topic.saved = Some(topic.state.clone());
        }
        Ok(())
    }
}

/// Passes on a fault that concerns every topic, and returns one that may concern only this request.
fn local(error: forum::Error) -> Result<forum::Error, Halt> {
    match error {
        forum::Error::Login(_) | forum::Error::RateLimited(_) => Err(Halt::Forum(error)),
        error => Ok(error),
    }
}
