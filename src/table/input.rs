//! What can happen to a table.

use jiff::Timestamp;

use crate::post::{Member, Post, PostId, Quote};
use crate::reading::Power;
use crate::rules::{Move, Seat};

/// How far back quotes and repeats are looked for.
pub const RECENT_POSTS: usize = 100;

pub enum Input<'a> {
    Said(Said<'a>),
    /// A moderator's power from the command line or a transcript.
    Power {
        power: Power,
        members: &'a dyn Fn() -> Vec<Member>,
    },
    /// A move that needs no reading, from a transcript or a simulation.
    Move {
        seat: Seat,
        play: Move,
    },
    /// A resignation that needs no confirming, from a transcript.
    Resignation(Seat),
    /// The latest ruling can be seen in the thread.
    Visible,
    /// Everything posted until now has been read.
    Tick,
    /// The forum or the daemon was down from then until now, or the clock jumped from there.
    Outage {
        since: Timestamp,
    },
    HandHeld {
        account: &'a str,
        held: bool,
    },
}

pub struct Said<'a> {
    pub post: &'a Post,
    pub private: bool,
    pub moderator: bool,
    /// It appeared above posts that were already judged.
    pub behind: bool,
    /// The author's latest posts in the topic, newest first, as far back as they have the same words.
    pub repeats: Vec<(PostId, Timestamp)>,
    /// The earlier posts that its quotes come from.
    pub quoted: Vec<Quoted>,
    /// Everyone who has posted, for a moderator who names a substitute.
    pub members: &'a dyn Fn() -> Vec<Member>,
}

pub struct Quoted {
    pub post: PostId,
    pub time: Timestamp,
    pub account: String,
    pub by_host: bool,
}

impl<'a> Said<'a> {
    pub fn new(post: &'a Post) -> Self {
        let (private, moderator, behind) = (false, false, false);
        Said { post, private, moderator, behind, repeats: Vec::new(), quoted: Vec::new(), members: &Vec::new }
    }

    /// Relates the post to the `earlier` ones of its topic, which come newest first.
    pub fn following(mut self, earlier: &[Post], host_account: &str) -> Self {
        let post = self.post;
        let own = earlier.iter().filter(|other| other.author.account == post.author.account);
        self.repeats = own.take_while(|other| other.words == post.words).map(|other| (other.id, other.time)).collect();
        let sources = post.quotes.iter().take(10).filter_map(|quote| source_of(quote, earlier));
        let quoted = |source: &Post| {
            let account = source.author.account.clone();
            Quoted { post: source.id, time: source.time, by_host: account == host_account, account }
        };
        self.quoted = sources.map(quoted).collect();
        self
    }
}

fn source_of<'a>(quote: &Quote, earlier: &'a [Post]) -> Option<&'a Post> {
    if let Some(post) = earlier.iter().find(|post| Some(post.id) == quote.post) {
        return Some(post);
    }
    let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).collect::<String>();
    let wanted = Some(letters(&quote.words)).filter(|wanted| !wanted.is_empty())?;
    let matches: Vec<&Post> = earlier.iter().filter(|post| letters(&post.words).contains(&wanted)).collect();
    let by_author = matches.iter().find(|post| Some(&post.author.name) == quote.author.as_ref());
    // A ruling may repeat a player's words, so a post that is nothing but the quote comes first.
    by_author.or_else(|| matches.iter().find(|post| letters(&post.words) == wanted)).or(matches.first()).copied()
}
