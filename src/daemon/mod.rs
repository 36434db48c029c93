//! The loop: poll, decide, commit, deliver, back off.
//!
//! A round reads first and then judges all that it read in one transaction. Nothing is sent until
//! that has committed, and a failed commit reloads every table from the store.

mod alerts;
mod backlog;
mod backoff;
mod changes;
mod dial;
mod fetch;
mod inbox;
mod judge;
mod letters;
mod publish;
mod requests;
mod rulings;
mod scoreboard;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;

use crate::clock::Clock;
use crate::config::{self, Config};
use crate::forum::{self, Forum, Listing};
use crate::post::{Member, SectionId, TopicId};
use crate::store::{self, NO_TOPIC, State, Store, TopicState};
use crate::table::{Host, Seed, Table};
use crate::voice::Voice;
use backoff::Backoff;
use dial::Dial;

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
    /// When the inbox was last read, while it cannot be.
    inbox_down_since: Option<Timestamp>,
    /// The last good poll, by the forum's clock.
    last_poll: Option<Timestamp>,
    /// No poll has succeeded since the start or since one failed.
    was_down: bool,
    /// Memory may be ahead of the store, after a transaction that failed.
    is_stale: bool,
    failures: Backoff,
    /// By uptime: the forum's flood intervals for posts and for private messages.
    next_post: Duration,
    next_letter: Duration,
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
    mailing: BTreeMap<String, Backoff>,
    /// By uptime: when a write was made whose fate is unknown.
    doubted_at: Option<Duration>,
    /// The thread was read long enough after that, and the write was not there.
    may_resend: bool,
    /// Players who have been on the forum since their cards were sent.
    visitors: Vec<(String, Timestamp)>,
    scoreboard_is_stale: bool,
    next_edit: Duration,
}

#[derive(Default)]
struct Section {
    reading: Backoff,
    /// The previous poll's list, if nothing in it had changed.
    idle_list: Vec<Listing>,
}

/// How a round went.
pub struct Round {
    /// How long to wait before the next.
    pub pause: Duration,
    /// Whether the forum was read and all that was read is stored.
    pub is_good: bool,
}

impl Daemon {
    pub fn new(config: Config, forum: Box<dyn Forum>, store: Store, clock: Arc<dyn Clock>) -> Result<Self, Fatal> {
        let secret = match store.note("secret")? {
            Some(secret) => secret,
            None => Seed::random().map_err(|error| config::Error(format!("no random numbers: {error}")))?,
        };
        store.set_note("secret", &secret)?;
        let abilities = forum.abilities();
        let voice = Voice {
            inbox: abilities.inbox && !config.relay,
            shortest_post: abilities.shortest_post,
            ..config.voice()?
        };
        let mut daemon = Daemon {
            host: config.host(secret)?,
            dial: Dial::new(clock.clone()),
            sections: config.sections.iter().map(|&section| (section, Section::default())).collect(),
            config,
            forum,
            store,
            clock,
            voice,
            account: None,
            topics: BTreeMap::new(),
            inbox: Backoff::default(),
            inbox_down_since: None,
            last_poll: None,
            was_down: true,
            is_stale: false,
            failures: Backoff::default(),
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

    fn load(&mut self) -> store::Result<()> {
        self.topics.clear();
        for (id, state) in self.store.topics()? {
            let (table, saved) = (self.store.table(id)?, Some(state.clone()));
            self.topics.insert(id, Topic { table, state, saved, ..Topic::default() });
        }
        for id in self.config.topics.iter().copied().chain([NO_TOPIC]).collect::<Vec<_>>() {
            self.topic(id);
        }
        for id in self.store.topics_with_mail()? {
            if self.store.undelivered(id)?.iter().any(|outgoing| outgoing.state == State::Sending) {
                self.topic(id).doubted_at = Some(self.clock.uptime());
            }
        }
        self.last_poll = self.store.last_poll()?;
        (self.was_down, self.is_stale) = (true, false);
        Ok(())
    }

    fn topic(&mut self, id: TopicId) -> &mut Topic {
        self.topics.entry(id).or_insert_with(|| Topic { table: Table::new(id), ..Topic::default() })
    }

    /// Polls once, and delivers whatever can be delivered.
    pub fn round(&mut self) -> Result<Round, Fatal> {
        let halt = match self.poll() {
            Ok(()) => {
                self.failures.reset();
                let flood = [self.next_post, self.next_letter]
                    .into_iter()
                    .filter_map(|end| end.checked_sub(self.clock.uptime()));
                return Ok(Round {
                    pause: flood.filter(|left| !left.is_zero()).fold(self.config.poll, Duration::min),
                    is_good: true,
                });
            }
            Err(halt) => halt,
        };
        self.was_down = true;
        let mut pause = self.failures.fail(self.clock.uptime(), self.config.poll);
        match halt {
            Halt::Store(error) => {
                self.store.roll_back();
                self.is_stale = true;
                tracing::error!("{}", self.voice.say("log-store-failed").text("cause", error.to_string()).string());
            }
            Halt::Forum(error) => {
                if let forum::Error::RateLimited(wait) = error {
                    pause = pause.max(wait.min(Duration::from_hours(24)));
                }
                self.report_outage(&error, pause)?;
            }
        }
        Ok(Round { pause, is_good: false })
    }

    fn poll(&mut self) -> Result<(), Halt> {
        if self.is_stale {
            self.load()?;
        }
        if self.account.is_none() {
            let account = self.call(|forum| forum.log_in()).map_err(Halt::Forum)?;
            tracing::info!("logged in to {} as {:?}", self.config.forum.url, account.name);
            self.voice.inbox = self.forum.abilities().inbox && !self.config.relay;
            self.account = Some(account);
        }
        let news = self.fetch()?;
        self.atomically(|daemon| daemon.judge(news))?;
        self.deliver()
    }

    fn deliver(&mut self) -> Result<(), Halt> {
        for topic in self.store.topics_with_mail()? {
            if (self.should_stop)() {
                return Ok(());
            }
            self.send_letters(topic)?;
            self.send_rulings(topic)?;
        }
        self.update_scoreboards()
    }

    /// Every request goes through here, so that the dial follows the forum's clock.
    fn call<T>(&mut self, request: impl FnOnce(&mut dyn Forum) -> forum::Result<T>) -> forum::Result<T> {
        let before = self.forum.time();
        let result = request(self.forum.as_mut());
        if let Some(time) = self.forum.time().filter(|&time| Some(time) != before) {
            self.dial.set(time);
        }
        result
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
    use forum::Error::{Login, RateLimited, Settings};
    if matches!(error, Login(_) | RateLimited(_) | Settings(_)) { Err(Halt::Forum(error)) } else { Ok(error) }
}
