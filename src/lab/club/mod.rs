//! The real daemon and the real PunBB adapter on the practice forum, in simulated time.

mod audit;
mod machine;
#[cfg(test)]
pub mod room;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use fastrand::Rng;
use tempfile::TempDir;

use super::players::{Utterance, next_utterance};
use crate::clock::{Clock, SimulatedClock};
use crate::config::Config;
use crate::daemon::{Daemon, Fatal, Round};
use crate::forum::{self, Request, Response};
use crate::language::Language;
use crate::post::{PostId, TopicId};
use crate::practice::{Board, Letter, MemberId, Posting};
use crate::store::Store;
use crate::table::{Seed, Table};
use crate::voice::Voice;
use machine::{Killed, Machine};

pub const NAMES: [&str; 6] = ["Аня", "Борис", "Вера", "Глеб", "Даша", "Егор"];

/// Stands between the daemon and the board.
type Wire = Box<dyn FnMut(&Request, &Board) -> forum::Result<Response> + Send>;

pub struct Club {
    pub board: Board,
    /// The forum's.
    pub clock: Arc<SimulatedClock>,
    pub machine: Arc<Machine>,
    /// Read whenever the daemon starts.
    pub config: Config,
    /// What a new database gets.
    pub secret: Seed,
    pub host: MemberId,
    pub voice: Voice,
    /// Every private message that members have read.
    pub mail: BTreeMap<MemberId, Vec<Letter>>,
    daemon: Option<Daemon>,
    wire: Arc<Mutex<Wire>>,
    /// Holds the database.
    _folder: TempDir,
}

impl Club {
    /// A forum with only the host on it. The daemon starts with the first round.
    pub fn new(seed: u64) -> Self {
        let clock = Arc::new(SimulatedClock::default());
        let board = Board::new(clock.clone(), Language::Ru);
        let host = board.add_member("Ведущий", "тайный-пароль");
        let folder = TempDir::new().expect("a temporary folder");
        let url = "http://127.0.0.1/".parse().expect("a valid address");
        let config = Config::new(board.settings(&url, host), folder.path().join("perevorot.db"));
        Club {
            machine: Arc::new(Machine::new(clock.clone())),
            secret: Seed::default().derive(seed.to_string()),
            voice: config.voice().expect("the built-in wording"),
            wire: Arc::new(Mutex::new(Box::new(|request, board| Ok(board.respond(request))))),
            mail: BTreeMap::new(),
            daemon: None,
            board,
            clock,
            config,
            host,
            _folder: folder,
        }
    }

    pub fn set_wire(&self, wire: impl FnMut(&Request, &Board) -> forum::Result<Response> + Send + 'static) {
        *lock(&self.wire) = Box::new(wire);
    }

    /// Starts the daemon, unless it runs.
    pub fn start(&mut self) -> Result<&mut Daemon, Fatal> {
        let daemon = match self.daemon.take() {
            Some(daemon) => daemon,
            None => {
                let (wire, board, machine) = (self.wire.clone(), self.board.clone(), self.machine.clone());
                let transport = move |request: &Request| {
                    machine.step();
                    let response = lock(&wire)(request, &board);
                    machine.step();
                    response
                };
                let forum = forum::connect(&self.config.forum, Box::new(transport), self.machine.clone());
                let store = Store::open_to_run(&self.config.database)?;
                store.skip_syncs()?;
                if store.last_poll()?.is_none() {
                    store.set_note("secret", &self.secret)?;
                }
                Daemon::new(self.config.clone(), forum.expect("valid settings"), store, self.machine.clone())?
            }
        };
        Ok(self.daemon.insert(daemon))
    }

    /// The daemon has no way of saying goodbye, so this is also `kill -9` between rounds.
    pub fn stop(&mut self) {
        self.daemon = None;
    }

    /// Starts the daemon and has it work. None if it was killed.
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut Daemon) -> Result<T, Fatal>) -> Result<Option<T>, Fatal> {
        match catch_unwind(AssertUnwindSafe(|| work(self.start()?))) {
            Ok(result) => result.map(Some),
            Err(cause) if cause.is::<Killed>() => {
                self.stop();
                Ok(None)
            }
            Err(cause) => resume_unwind(cause),
        }
    }

    /// One round and the pause after it.
    pub fn round(&mut self) -> Round {
        let round = self.start().and_then(Daemon::round).expect("the daemon goes on");
        self.clock.sleep(round.pause);
        round
    }

    pub fn daemon(&self) -> &Daemon {
        self.daemon.as_ref().expect("the daemon runs")
    }

    pub fn store(&self) -> &Store {
        self.daemon().store()
    }

    pub fn table(&self, topic: TopicId) -> &Table {
        self.daemon().table(topic).expect("the daemon knows the topic")
    }

    /// The member comes to the forum, and reads and clears their private messages.
    pub fn visit(&mut self, member: MemberId) {
        let letters = self.board.take_mail(member);
        self.mail.entry(member).or_default().extend(letters);
    }

    pub fn post(&mut self, topic: TopicId, member: MemberId, words: &str) -> PostId {
        self.visit(member);
        self.board.post(topic, member, words).expect("the forum takes the post")
    }

    pub fn write_to_host(&mut self, member: MemberId, words: &str) {
        self.visit(member);
        self.board.send_private(member, self.host, "Переворот", words).expect("the forum takes the message");
    }

    pub fn next_utterance(&self, topic: TopicId, rng: &mut Rng) -> Option<Utterance> {
        next_utterance(self.table(topic), &self.voice, rng)
    }

    /// Returns the post, unless it went in private.
    pub fn utter(&mut self, topic: TopicId, utterance: &Utterance) -> Option<PostId> {
        let member = member_id(&utterance.member.account);
        if utterance.private {
            self.write_to_host(member, &utterance.words);
        }
        (!utterance.private).then(|| self.post(topic, member, &utterance.words))
    }

    /// The host's posts in the topic.
    pub fn rulings(&self, topic: TopicId) -> Vec<Posting> {
        self.board.posts(topic, 0).into_iter().filter(|post| post.author == self.host).collect()
    }
}

pub fn member_id(account: &str) -> MemberId {
    account.parse().expect("the practice forum's accounts are numbers")
}

/// A kill unwinds through locks, and spoils nothing in them.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
