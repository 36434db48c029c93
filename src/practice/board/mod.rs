//! An in-memory forum that speaks PunBB's protocol and refuses what PunBB refuses.
//!
//! The host reaches it as a `Transport` or over loopback, a person in a browser, and simulated
//! members through the methods of `Board`, which skip the flood interval.

mod actions;
mod assets;
mod bbcode;
#[cfg(any(test, feature = "lab"))]
mod control;
mod feed;
mod hints;
mod labels;
mod layout;
mod mail;
mod mail_pages;
mod pages;
mod routes;
#[cfg(test)]
mod staff;
mod state;

use std::io;
use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use jiff::Timestamp;
use url::Url;

use crate::clock::Clock;
use crate::forum::{self, Engine, Request, Response, Settings, Transport};
use crate::language::Language;
use crate::post::{PostId, SectionId, TopicId};
use crate::serve::Server;
#[cfg(any(test, feature = "lab"))]
pub use control::Traffic;
pub use hints::Hint;
use state::State;

pub type MemberId = u64;

/// Clones share one forum.
#[derive(Clone)]
pub struct Board(Arc<Mutex<State>>);

/// A post as its readers see it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Posting {
    pub id: PostId,
    pub author: MemberId,
    pub author_name: String,
    pub time: Timestamp,
    /// The BBCode.
    pub source: String,
    /// Without markup, and with "> " before each quoted line.
    pub text: String,
}

/// A private message as its recipient sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Letter {
    pub subject: String,
    /// Its id is the message's own, and grows with time unless the newest message is deleted.
    pub body: Posting,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("there is no such topic, post or member")]
    Missing,
    #[error("the topic is closed, or the post is someone else's")]
    Forbidden,
    #[error("the message is empty")]
    Empty,
    #[error("the message is too long")]
    TooLong,
    #[error("the tag [{0}] is unbalanced or out of place")]
    Markup(String),
    #[error("{0} seconds must pass between posts")]
    Flood(u64),
    #[error("the outbox is full")]
    OutboxFull,
}

impl Board {
    /// The section that a new board has.
    pub const SECTION: SectionId = 1;

    /// A board with no members, topics or flood interval.
    pub fn new(clock: Arc<dyn Clock>, language: Language) -> Self {
        Board(Arc::new(Mutex::new(State::new(clock, language))))
    }

    pub fn add_member(&self, name: &str, password: &str) -> MemberId {
        self.state().add_member(name, password)
    }

    /// A random one, since other users of this machine can reach the board too.
    pub fn password() -> String {
        std::iter::repeat_with(fastrand::lowercase).take(10).collect()
    }

    /// What an adapter needs to log in as this member, when the board is at `url`.
    pub fn settings(&self, url: &Url, member: MemberId) -> Settings {
        let state = self.state();
        let account = &state.members[&member];
        Settings::new(Engine::PunBb, url.clone(), &account.name, &account.password)
    }

    pub fn open_topic(
        &self,
        section: SectionId,
        author: MemberId,
        title: &str,
        text: &str,
    ) -> Result<TopicId, Refusal> {
        self.state().open_topic(section, author, title, text)
    }

    pub fn post(&self, topic: TopicId, author: MemberId, text: &str) -> Result<PostId, Refusal> {
        self.state().post(topic, author, text)
    }

    /// The topic's posts from a position on, counted from 0. A missing topic has none.
    pub fn posts(&self, topic: TopicId, from: usize) -> Vec<Posting> {
        let state = self.state();
        let posts = state.topics.get(&topic).and_then(|topic| topic.posts.get(from..)).unwrap_or_default();
        posts.iter().map(|post| state.posting(post)).collect()
    }

    pub fn send_private(&self, from: MemberId, to: MemberId, subject: &str, text: &str) -> Result<(), Refusal> {
        self.state().send(from, to, subject, text)
    }

    /// Visits as the member, which delivers what there is room for, and returns the messages that
    /// they had not read, oldest first. Like a tidy member, it then empties both boxes of whatever
    /// is safe to delete.
    pub fn take_mail(&self, member: MemberId) -> Vec<Letter> {
        self.state().take_mail(member)
    }

    /// Serves the board on loopback. Port 0 takes a free one.
    pub fn serve(&self, port: u16) -> io::Result<Server> {
        let board = self.clone();
        Server::start((Ipv4Addr::LOCALHOST, port).into(), move |request| board.respond(request))
    }

    /// A link, relative to the board's root, that logs a browser in and opens the topic's end.
    pub fn entry_link(&self, member: MemberId, topic: TopicId) -> String {
        format!("enter.php?key={}&topic={topic}", self.state().signed("entry", member))
    }

    pub fn respond(&self, request: &Request) -> Response {
        routes::respond(&mut self.state(), request)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Transport for Board {
    fn send(&mut self, request: &Request) -> forum::Result<Response> {
        Ok(self.respond(request))
    }
}
