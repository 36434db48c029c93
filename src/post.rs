//! What members write, as every engine reports it and as the store keeps it.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

pub type TopicId = u64;
pub type SectionId = u64;
/// Grows along a topic, but a forum may give a deleted post's id to the next one.
pub type PostId = u64;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    /// The numeric id wherever the engine shows one, otherwise the name. Empty for a guest.
    pub account: String,
    pub name: String,
}

impl Member {
    pub fn new(account: impl ToString, name: impl Into<String>) -> Self {
        Member { account: account.to_string(), name: name.into() }
    }

    pub fn is_guest(&self) -> bool {
        self.account.is_empty()
    }
}

/// A post or a private message. It is known by id, account and time together, so all three must
/// read the same on every visit and by every route.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Post {
    pub id: PostId,
    pub author: Member,
    pub time: Timestamp,
    /// The author's own words: no quotes, code, spoilers, struck-out text, signature or edit
    /// footer. Lines are apart by `\n`, and bold is `**text**`, closed on each line.
    pub words: String,
    /// The outermost quotes, in order.
    pub quotes: Vec<Quote>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Quote {
    /// Whatever the quoting author left there: a hint, never an identity.
    pub author: Option<String>,
    pub post: Option<PostId>,
    pub words: String,
}

/// The last line of everything that the host sends. It survives any forum's rendering, so after a
/// crash or a lost reply the host can find the message before it sends it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Marker(pub u64);

impl Marker {
    const PREFIX: &str = "perevorot · ";

    /// Markers count only as whole lines, and members' text never gets a line of its own.
    pub fn all_in(words: &str) -> impl Iterator<Item = Marker> {
        words.lines().filter_map(|line| line.trim().strip_prefix(Self::PREFIX)?.parse().ok().map(Marker))
    }
}

impl std::fmt::Display for Marker {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}{}", Self::PREFIX, self.0)
    }
}
