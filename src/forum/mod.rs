//! Forums behind one trait. Nothing here knows about Coup.

#[cfg(test)]
pub mod conformance;
mod conversations;
pub mod detect;
pub mod discourse;
mod error;
pub mod flaskbb;
pub mod html;
pub mod http;
pub mod mybb_ru;
mod pages;
mod paging;
pub mod phpbb;
mod position;
mod private;
mod probe;
pub mod punbb;
mod remarks;
pub mod render;
mod settings;
#[cfg(test)]
pub mod stand_in;
pub mod xenforo;

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;

pub use error::{Error, Result};
pub use http::{Request, Response, Transport, network};
use private::marked_subject;
pub use probe::{Act, Permission, Standing};
pub use remarks::remarks;
use remarks::{remark, remark_on};
pub use settings::{Engine, Settings};

use crate::clock::Clock;
use crate::markup::Document;
use crate::post::{Marker, Member, Post, PostId, SectionId, TopicId};

/// The adapter for the configured engine. It makes no request yet.
pub fn connect(settings: &Settings, transport: Box<dyn Transport>, clock: Arc<dyn Clock>) -> Result<Box<dyn Forum>> {
    Ok(match settings.engine {
        Engine::PunBb | Engine::FluxBb => Box::new(punbb::PunBb::new(settings, transport, clock)?),
        Engine::FlaskBb => Box::new(flaskbb::FlaskBb::new(settings, transport, clock)?),
        Engine::MybbRu => Box::new(mybb_ru::MybbRu::new(settings, transport, clock)?),
        Engine::PhpBb => Box::new(phpbb::PhpBb::new(settings, transport, clock)?),
        Engine::Discourse => Box::new(discourse::Discourse::new(settings, transport, clock)?),
        Engine::XenForo => Box::new(xenforo::XenForo::new(settings, transport, clock)?),
    })
}

/// One account on one forum. Calls block, renew an expired session or token by themselves, and
/// never send a write twice unless the forum has plainly refused it.
pub trait Forum: Send {
    fn abilities(&self) -> Abilities;

    /// Logs in and returns the host's account, exactly as its posts will show it.
    fn log_in(&mut self) -> Result<Member>;

    /// The forum's clock as of its latest answer, from the `Date` header.
    fn time(&self) -> Option<Timestamp>;

    /// Reads the end of a topic. An idle topic costs one request, however long it is.
    fn read_topic(&mut self, topic: TopicId, since: Since<'_>) -> Result<Window>;

    /// Lists a section, latest activity first. It reads on only while the last unpinned topic of
    /// a page is not `known`, so an idle section costs one request.
    fn read_section(&mut self, section: SectionId, known: &dyn Fn(&Listing) -> bool) -> Result<Vec<Listing>>;

    fn reply(&mut self, topic: TopicId, message: &Document) -> Result<Reply>;

    fn edit(&mut self, topic: TopicId, post: PostId, message: &Document) -> Result<()>;

    /// Sends a private message. Its subject ends with `marker`, and so does `message`.
    /// Makes room in the host's own boxes when that destroys nothing unread.
    fn send_private(&mut self, to: &Member, subject: &str, message: &Document, marker: Marker) -> Result<()>;

    /// What became of an earlier private message.
    fn find_private(&mut self, to: &Member, marker: Marker) -> Result<Delivery>;

    /// Private messages to the host. With none new it costs one request at most. A message keeps
    /// coming back, even if the forum has marked it read, until a call passes a later cursor;
    /// only then may it be deleted to make room. Repeats are harmless.
    fn read_inbox(&mut self, cursor: Option<&str>) -> Result<Inbox>;

    /// The message as one would type it into this forum, for relay mode.
    fn markup(&self, message: &Document) -> String {
        render::BbCode::BASIC.render(message)
    }

    fn post_url(&self, topic: TopicId, post: PostId) -> String;

    fn topic_url(&self, topic: TopicId) -> String;

    /// Asks whether the account may do something, without doing it.
    fn may(&mut self, _: Act) -> Result<Permission> {
        Ok(Permission::Untold)
    }

    fn standing(&mut self) -> Result<Standing> {
        Ok(Standing::Untold)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    /// False where players cannot write to the host in private.
    pub inbox: bool,
    /// The forum refuses members' posts with fewer characters.
    pub shortest_post: usize,
    /// In bytes of a document's plain text, with room left for markup.
    pub longest_post: usize,
    /// Where edits are rationed, the least time between two edits of one post.
    pub edit_interval: Duration,
    /// False where the host cannot edit its own posts.
    pub edits: bool,
}

/// Where to start reading a topic.
#[derive(Clone, Copy, Debug)]
pub enum Since<'a> {
    /// First sight: at least every post made since this time, and always the newest one.
    Time(Timestamp),
    /// The `cursor` of the last window that was stored.
    Cursor(&'a str),
}

/// Consecutive posts up to the end of a topic, oldest first. It holds everything new and, where
/// the same requests bring them, posts seen before, which is how edits are noticed. A post whose
/// id is not below the first one's, and which is not here, has been deleted.
#[derive(Clone, Debug)]
pub struct Window {
    pub posts: Vec<Post>,
    pub cursor: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    pub topic: TopicId,
    /// Changes whenever the topic gets a post, and not with the passing of time.
    pub stamp: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// Visible in the thread.
    Posted(PostId),
    /// Accepted, but not visible until a person approves or pastes it.
    Held,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// The forum never took it, so it is safe to send.
    Absent,
    /// Taken, and held back until the recipient visits any page and has room for it.
    Waiting,
    Delivered,
    /// This engine keeps no record.
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Inbox {
    /// Oldest first, without the host's own.
    pub messages: Vec<Post>,
    pub cursor: String,
}

impl Inbox {
    /// What an account without an inbox reads.
    fn unchanged(cursor: Option<&str>) -> Self {
        Inbox { messages: Vec::new(), cursor: cursor.unwrap_or_default().to_owned() }
    }
}
