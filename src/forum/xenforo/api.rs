//! XenForo's JSON, and what its refusals mean.

use std::time::Duration;

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;

use super::markup;
use crate::forum::http::{Page, brief};
use crate::forum::{Error, remark};
use crate::post::{Member, Post};

const STOCK_FLOOD_INTERVAL: u64 = 30;

#[derive(Deserialize)]
pub struct Me {
    pub me: User,
}

#[derive(Clone, Deserialize)]
pub struct User {
    pub user_id: u64,
    pub username: String,
    pub user_state: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Pagination {
    pub last_page: u64,
}

/// A page of a thread or of a conversation.
#[derive(Deserialize)]
pub struct Entries {
    #[serde(alias = "messages")]
    pub posts: Vec<Entry>,
    pub pagination: Pagination,
}

#[derive(Deserialize)]
pub struct OneEntry {
    pub post: Entry,
}

#[derive(Deserialize)]
pub struct Entry {
    #[serde(alias = "message_id")]
    pub post_id: u64,
    pub user_id: u64,
    pub username: String,
    #[serde(alias = "message_date", with = "jiff::fmt::serde::timestamp::second::required")]
    pub post_date: Timestamp,
    pub message: String,
    pub message_state: Option<String>,
    pub can_edit: Option<bool>,
}

impl Entry {
    /// The API also shows an account the queued and deleted posts that it may see.
    pub fn is_public(&self) -> bool {
        self.message_state.as_deref().is_none_or(|state| state == "visible")
    }

    pub fn read(&self) -> Post {
        markup::read(&self.message).into_post(self.post_id, member(self.user_id, &self.username), self.post_date)
    }
}

fn member(id: u64, name: &str) -> Member {
    if id == 0 { Member::new("", name) } else { Member::new(id, name) }
}

#[derive(Deserialize)]
pub struct OneThread {
    pub thread: Thread,
}

#[derive(Deserialize)]
pub struct Threads {
    pub threads: Vec<Thread>,
    #[serde(default)]
    pub sticky: Vec<Thread>,
    pub pagination: Pagination,
}

#[derive(Deserialize)]
pub struct Thread {
    pub thread_id: u64,
    pub last_post_id: u64,
    pub reply_count: u64,
    pub sticky: bool,
    pub discussion_open: bool,
    pub can_reply: Option<bool>,
}

#[derive(Deserialize)]
pub struct Talks {
    pub conversations: Vec<Talk>,
    pub pagination: Pagination,
}

#[derive(Deserialize)]
pub struct Talk {
    pub conversation_id: u64,
    /// Who started it.
    pub user_id: u64,
    /// Names by id. PHP writes an empty one as a list.
    pub recipients: Value,
    pub recipient_count: u64,
    pub open_invite: bool,
    pub can_reply: Option<bool>,
    pub last_message_id: u64,
}

impl Talk {
    /// Whether the host started it, and nobody but the two of them is in it or can be brought in.
    pub fn is_for_two(&self, host: u64, other: &str) -> bool {
        let host_id = host.to_string();
        let members = self.recipients.as_object().into_iter().flat_map(|members| members.keys());
        let is_alone = members.filter(|&id| *id != host_id).eq([other]);
        self.user_id == host && is_alone && self.recipient_count <= 2 && !self.open_invite
    }
}

#[derive(Deserialize)]
struct Refusals {
    errors: Vec<Refusal>,
}

#[derive(Deserialize)]
struct Refusal {
    code: String,
    message: String,
    #[serde(default)]
    params: Value,
}

/// Whether a page past the end was asked for.
pub fn is_past_the_end(page: &Page) -> bool {
    page.status == 400 && first_refusal(page).is_some_and(|refusal| refusal.code == "invalid_page")
}

fn first_refusal(page: &Page) -> Option<Refusal> {
    page.json::<Refusals>().ok()?.errors.into_iter().next()
}

/// The error behind any status but 200. It goes by codes, since messages are translated.
pub fn refusal(page: &Page) -> Error {
    let Some(Refusal { code, message, params }) = first_refusal(page) else {
        return page.unreadable(&remark("not-the-api"));
    };
    let message = brief(&message);
    match page.status {
        _ if code.contains("api_key") || code.contains("scope") => Error::Login(message),
        401 => Error::Login(message),
        404 => Error::Missing,
        _ if code.contains("flood") || code.contains("must_wait") => {
            let seconds = params.get("count").and_then(Value::as_u64);
            Error::Flood(Duration::from_secs(seconds.unwrap_or(STOCK_FLOOD_INTERVAL).clamp(1, 3600)))
        }
        _ => Error::Refused(message),
    }
}
