//! Discourse's JSON, and what its refusals mean.

use std::sync::LazyLock;
use std::time::Duration;

use jiff::Timestamp;
use scraper::{ElementRef, Selector};
use serde::Deserialize;

use crate::forum::html::{Prose, Words, css, parse_fragment};
use crate::forum::http::{Page, brief};
use crate::forum::{Error, remark};
use crate::post::{Member, Post, PostId};

const REGULAR_POST: u8 = 1;
const MODERATOR_POST: u8 = 2;
const USUAL_WAIT: u64 = 60;

static QUOTE: LazyLock<Selector> = LazyLock::new(|| css("aside.quote, :not(aside) > blockquote"));
static NOT_WORDS: LazyLock<Selector> =
    LazyLock::new(|| css("aside.quote > .title, .spoiler, .spoiled, .onebox, .poll, .lightbox-wrapper"));
static OTHER_TOPIC: LazyLock<Selector> = LazyLock::new(|| css(":scope > .title a[href]"));

#[derive(Deserialize)]
pub struct Current {
    pub current_user: User,
}

#[derive(Deserialize)]
pub struct Profile {
    pub user: User,
}

#[derive(Clone, Deserialize)]
pub struct User {
    pub id: i64,
    pub username: String,
    pub trust_level: Option<u8>,
    #[serde(default)]
    pub staff: bool,
    pub can_send_private_messages: Option<bool>,
}

#[derive(Deserialize)]
pub struct SiteSettings {
    pub min_post_length: usize,
}

#[derive(Deserialize)]
pub struct Chunk {
    pub post_stream: Stream,
}

#[derive(Deserialize)]
pub struct Stream {
    pub posts: Vec<Entry>,
}

#[derive(Deserialize)]
pub struct Topic {
    pub post_stream: Stream,
    pub archetype: String,
    pub closed: bool,
    pub archived: bool,
    pub details: Details,
}

/// Discourse leaves out a right that the account lacks.
#[derive(Deserialize)]
pub struct Details {
    #[serde(default)]
    pub can_create_post: bool,
    #[serde(default)]
    pub allowed_users: Vec<User>,
    #[serde(default)]
    pub allowed_groups: Vec<serde::de::IgnoredAny>,
}

#[derive(Deserialize)]
pub struct Entry {
    /// Unique on the site, while `post_number` grows along the topic.
    pub id: u64,
    pub post_number: PostId,
    pub post_type: u8,
    pub user_id: Option<i64>,
    pub username: Option<String>,
    pub created_at: Timestamp,
    pub cooked: String,
    pub raw: Option<String>,
    pub can_edit: Option<bool>,
    #[serde(default)]
    pub hidden: bool,
    #[serde(default)]
    pub user_deleted: bool,
    pub deleted_at: Option<Timestamp>,
}

impl Entry {
    /// False for whispers, notices such as "closed", and what is left of a deleted or flagged post.
    pub fn is_public(&self) -> bool {
        let is_gone = self.hidden || self.user_deleted || self.deleted_at.is_some();
        matches!(self.post_type, REGULAR_POST | MODERATOR_POST) && !is_gone
    }

    pub fn read(&self, id: PostId) -> Post {
        // The site's own bots have negative ids, and hold no seat.
        let account = self.user_id.filter(|&id| id > 0).map(|id| id.to_string()).unwrap_or_default();
        let author = Member::new(account, self.username.clone().unwrap_or_default());
        words(&self.cooked).into_post(id, author, self.created_at)
    }
}

pub fn words(cooked: &str) -> Words {
    let prose = Prose {
        quote: &QUOTE,
        not_words: &NOT_WORDS,
        source,
        smiley: |image| image.attr("alt").filter(|_| image.classes().any(|class| class == "emoji")),
    };
    prose.read(parse_fragment(cooked).root_element())
}

fn source(quote: ElementRef<'_>) -> (Option<String>, Option<PostId>) {
    let number = quote.attr("data-post").filter(|_| quote.select(&OTHER_TOPIC).next().is_none());
    (quote.attr("data-username").map(str::to_owned), number.and_then(|number| number.parse().ok()))
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Created {
    Post { topic_id: u64, post_number: PostId },
    Action { action: String },
}

#[derive(Deserialize)]
pub struct Lists {
    pub topic_list: TopicList,
}

#[derive(Deserialize)]
pub struct TopicList {
    pub topics: Vec<Listed>,
    pub more_topics_url: Option<String>,
}

#[derive(Deserialize)]
pub struct Listed {
    pub id: u64,
    pub highest_post_number: u64,
    pub last_posted_at: Option<Timestamp>,
    #[serde(default)]
    pub pinned: bool,
    #[serde(default)]
    pub participants: Vec<Participant>,
}

#[derive(Deserialize)]
pub struct Participant {
    pub user_id: Option<i64>,
}

#[derive(Deserialize)]
struct Refusal {
    #[serde(default)]
    errors: Vec<String>,
    extras: Option<Extras>,
}

#[derive(Deserialize)]
struct Extras {
    wait_seconds: Option<u64>,
}

/// The error behind any status but 200. A 429 is taken for a limit on the action.
pub fn refusal(page: &Page) -> Error {
    let Ok(refusal) = page.json::<Refusal>() else {
        return match page.status {
            404 | 410 => Error::Missing,
            _ => page.unreadable(&remark("not-the-api")),
        };
    };
    let wait = refusal.extras.and_then(|extras| extras.wait_seconds).unwrap_or(USUAL_WAIT);
    match page.status {
        429 => Error::Flood(Duration::from_secs(wait.clamp(1, 24 * 3600))),
        404 | 410 => Error::Missing,
        400..=499 => Error::Refused(brief(&refusal.errors.join(" "))),
        _ => page.unreadable(&remark("not-the-api")),
    }
}
