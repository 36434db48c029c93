//! Members, topics and private messages, apart from any engine.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use maud::html;

use crate::clock::{Clock, SimulatedClock};
use crate::forum::Request;
use crate::forum::conformance::{HOST, PLAYERS};

pub const HOST_ID: u64 = 2;
pub const SECTION: u64 = 3;
const MEMBERS: [&str; 4] = [HOST, PLAYERS[0], PLAYERS[1], PLAYERS[2]];

pub fn id_of(name: &str) -> Option<u64> {
    (HOST_ID..).zip(MEMBERS).find(|(_, member)| *member == name).map(|(id, _)| id)
}

pub fn name_of(id: u64) -> Option<&'static str> {
    MEMBERS.get(id.checked_sub(HOST_ID)? as usize).copied()
}

/// A numeric parameter of the address.
pub fn number(request: &Request, name: &str) -> Option<u64> {
    request.query(name)?.parse().ok()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Visible,
    Queued,
    Deleted,
    /// For staff only.
    Whisper,
    /// Deleted by its author, and shown as a notice.
    Stub,
}

pub struct Note {
    pub id: u64,
    pub number: u64,
    pub author: u64,
    pub time: Timestamp,
    pub source: String,
    pub state: State,
    pub readers: BTreeSet<u64>,
}

impl Note {
    pub fn author_name(&self) -> &'static str {
        name_of(self.author).unwrap()
    }
}

pub struct Thread {
    pub id: u64,
    pub title: String,
    /// Who is in a private conversation. A public topic has none.
    pub members: Vec<u64>,
    pub is_closed: bool,
    pub notes: Vec<Note>,
}

impl Thread {
    /// The host also sees its own queued posts, and whatever the engine leaves a notice for.
    pub fn shown(&self) -> Vec<&Note> {
        let is_shown =
            |note: &&Note| note.state != State::Deleted && (note.state != State::Queued || note.author == HOST_ID);
        self.notes.iter().filter(is_shown).collect()
    }

    pub fn latest(&self) -> &Note {
        self.notes.iter().rfind(|note| note.state == State::Visible).unwrap_or(&self.notes[0])
    }

    /// The host's other party in a conversation of two.
    pub fn other(&self) -> u64 {
        *self.members.iter().find(|&&member| member != HOST_ID).unwrap()
    }
}

pub struct World {
    pub clock: Arc<SimulatedClock>,
    pub threads: BTreeMap<u64, Thread>,
    pub interval: Duration,
    /// Whether the host's account is under the restrictions for new ones.
    pub is_newcomer: bool,
    /// Members who take no private messages.
    pub unreachable: BTreeSet<u64>,
    last_write: Option<Duration>,
    last_id: u64,
}

impl World {
    pub fn new(interval: Duration) -> Self {
        World {
            clock: Arc::default(),
            threads: BTreeMap::new(),
            interval,
            is_newcomer: false,
            unreachable: BTreeSet::new(),
            last_write: None,
            last_id: 100,
        }
    }

    pub fn now(&self) -> Timestamp {
        self.clock.now()
    }

    pub fn open(&mut self, author: u64, members: &[u64], title: &str, source: &str) -> u64 {
        let id = self.threads.len() as u64 + 1;
        let thread = Thread { id, title: title.into(), members: members.into(), is_closed: false, notes: Vec::new() };
        self.threads.insert(id, thread);
        self.add(id, author, source);
        id
    }

    pub fn add(&mut self, thread: u64, author: u64, source: &str) -> &mut Note {
        self.clock.sleep(Duration::from_millis(1));
        self.last_id += 1;
        if author == HOST_ID {
            self.last_write = Some(self.clock.uptime());
        }
        let (id, time, notes) = (self.last_id, self.now(), &mut self.threads.get_mut(&thread).unwrap().notes);
        let (number, source) = (notes.len() as u64 + 1, source.to_owned());
        notes.push(Note { id, number, author, time, source, state: State::Visible, readers: BTreeSet::new() });
        notes.last_mut().unwrap()
    }

    /// The host's reply, which waits for approval if the host is new.
    pub fn reply(&mut self, thread: u64, source: &str) -> &Note {
        let state = if self.is_newcomer { State::Queued } else { State::Visible };
        let note = self.add(thread, HOST_ID, source);
        note.state = state;
        note
    }

    /// Whole seconds until the host may write again, if it must wait.
    pub fn flood(&self) -> Option<u64> {
        let left = (self.last_write? + self.interval).checked_sub(self.clock.uptime())?;
        (!left.is_zero()).then(|| left.as_millis().div_ceil(1000) as u64)
    }

    pub fn topic(&self, id: u64) -> Option<&Thread> {
        self.threads.get(&id).filter(|thread| thread.members.is_empty())
    }

    /// Public topics or the host's conversations, latest activity first.
    pub fn listed(&self, private: bool) -> Vec<&Thread> {
        let is_listed = |it: &&Thread| if private { it.members.contains(&HOST_ID) } else { it.members.is_empty() };
        let mut threads: Vec<_> = self.threads.values().filter(is_listed).collect();
        threads.sort_by_key(|thread| std::cmp::Reverse(thread.latest().id));
        threads
    }

    /// A post and whether its topic is closed.
    pub fn note(&mut self, id: u64) -> Option<(&mut Note, bool)> {
        self.threads.values_mut().find_map(|thread| {
            Some((thread.notes.iter_mut().find(|it| it.id == id && it.state != State::Deleted)?, thread.is_closed))
        })
    }

    pub fn takes_messages(&self, member: u64) -> bool {
        name_of(member).is_some() && !self.unreachable.contains(&member)
    }
}

/// Turns the tags that `tag` knows into HTML. It gets each one's name and option.
pub fn bbcode_html(source: &str, tag: impl Fn(&str, &str) -> Option<String>) -> String {
    let text = |text: &str| html!((text)).into_string().replace('\n', "<br>");
    let mut pieces = source.split('[');
    let first = text(pieces.next().unwrap());
    pieces.fold(first, |written, piece| {
        let known = piece.split_once(']').and_then(|(inside, rest)| {
            let (name, option) = inside.split_once('=').unwrap_or((inside, ""));
            let html = match name {
                "b" | "/b" => format!("<{name}>"),
                "url" => format!("<a href=\"{}\">", text(option)),
                "/url" => "</a>".into(),
                _ => tag(name, &text(option))?,
            };
            Some(html + &text(rest))
        });
        written + &known.unwrap_or_else(|| text(&format!("[{piece}")))
    })
}
