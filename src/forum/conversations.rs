//! The inbox of engines that keep private messages in conversations.

use std::collections::HashMap;

use super::{Inbox, Result};
use crate::post::Post;

/// More pages than any list that is worth reading has, so that a broken forum cannot loop us.
const MOST_PAGES: u64 = 200;

/// Grows with each message on the forum: its id, or its time.
pub type Stamp = u64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Conversation {
    pub id: u64,
    pub latest: Stamp,
}

/// Conversations that were read before a call failed. Without them, a forum that allows fewer
/// requests a minute than there are changed conversations would never be read to the end.
pub type Progress = HashMap<(Conversation, Stamp), Vec<Post>>;

pub trait Conversations {
    /// One page, from 0, latest first, and whether older ones follow.
    fn conversations(&mut self, page: u64) -> Result<(Vec<Conversation>, bool)>;

    /// What others wrote in a conversation after a stamp.
    fn received(&mut self, conversation: Conversation, after: Stamp) -> Result<Vec<Post>>;

    fn progress(&mut self) -> &mut Progress;

    /// Without a cursor only the first page is read: older conversations are backlog.
    fn inbox(&mut self, cursor: Option<&str>) -> Result<Inbox> {
        let seen: Option<Stamp> = cursor.and_then(|cursor| cursor.parse().ok());
        let after = seen.unwrap_or(0);
        let mut changed = Vec::new();
        let mut latest = after;
        for page in 0..MOST_PAGES {
            let (listed, has_more) = self.conversations(page)?;
            let reaches_seen = listed.last().is_none_or(|oldest| oldest.latest <= after);
            // A message that arrives between two pages must stay ahead of the cursor.
            if page == 0 {
                latest = listed.iter().map(|it| it.latest).fold(latest, Stamp::max);
            }
            changed.extend(listed.into_iter().filter(|it| it.latest > after));
            if reaches_seen || !has_more || seen.is_none() {
                break;
            }
        }
        for &conversation in &changed {
            if !self.progress().contains_key(&(conversation, after)) {
                let received = self.received(conversation, after)?;
                self.progress().insert((conversation, after), received);
            }
        }
        let mut read = std::mem::take(self.progress());
        let mut messages: Vec<_> = changed.iter().filter_map(|&it| read.remove(&(it, after))).flatten().collect();
        messages.sort_by_key(|message| message.id);
        messages.dedup_by_key(|message| message.id);
        Ok(Inbox { messages, cursor: latest.to_string() })
    }
}
