//! Private messages.
//!
//! Opening a conversation marks it read and moves it to the top of the list, so neither the mark
//! nor the order says what the daemon has stored. Only the time in the cursor does.

use jiff::Timestamp;

use super::FlaskBb;
use super::extract::Conversation;
use super::writing::MARKDOWN;
use crate::forum::http::{Form, Page};
use crate::forum::{Act, Delivery, Inbox, Result};
use crate::markup::Document;
use crate::post::{Marker, Member, Post};

/// At this many pages the box nears its quota of 50 messages, and all but the first are cleared.
const CROWDED_PAGES: u64 = 3;
const MOST_PAGES: u64 = 1000;

#[derive(Default)]
struct Cursor {
    /// Every message up to this time has been handed over.
    stored: Timestamp,
    /// No conversation with a message after this time is below one without.
    floor: Timestamp,
}

impl Cursor {
    fn parse(text: &str) -> Option<Self> {
        let (stored, floor) = text.split_once(' ')?;
        Some(Cursor { stored: stored.parse().ok()?, floor: floor.parse().ok()? })
    }

    fn has_news(&self, conversation: &Conversation) -> bool {
        conversation.is_unread || conversation.time > self.stored
    }
}

impl FlaskBb {
    /// Always a new conversation: at the quota, an answer in an old one is silently dropped.
    pub(super) fn start_conversation(&mut self, to: &Member, subject: &str, message: &Document) -> Result<()> {
        let text = MARKDOWN.render(message);
        let fill = |form: &mut Form| {
            form.set("to_user", &to.name).set("subject", subject).set("message", &text).press("send_message");
        };
        self.send_form(Act::Message, "/conversations/sent", &fill).map(drop)
    }

    /// A message is in its recipient's box as soon as it is sent.
    pub(super) fn delivery(&mut self, to: &Member, marker: Marker) -> Result<Delivery> {
        let ending = marker.to_string();
        for number in 1..=MOST_PAGES {
            let (page, rows) = self.list("sent", number)?;
            if self.purged.has(marker)
                || rows.iter().any(|row| row.subject.ends_with(&ending) && row.recipient == to.name)
            {
                return Ok(Delivery::Delivered);
            }
            if rows.is_empty() || number >= self.theme.last_page(&page)? {
                break;
            }
        }
        Ok(Delivery::Absent)
    }

    pub(super) fn inbox(&mut self, cursor: &str) -> Result<Inbox> {
        let cursor = Cursor::parse(cursor).unwrap_or_default();
        let (mut changed, mut last) = (Vec::new(), 1);
        for number in 1..=MOST_PAGES {
            let (page, rows) = self.list("inbox", number)?;
            let Some(oldest) = rows.last() else { break };
            last = self.theme.last_page(&page)?;
            let is_done = number >= last || !oldest.is_unread && oldest.time <= cursor.floor;
            changed.extend(rows.into_iter().filter(|row| cursor.has_news(row)));
            if is_done {
                break;
            }
        }
        let mut messages = Vec::new();
        // Oldest first, so that opening them keeps their order in the list.
        for conversation in changed.iter().rev() {
            messages.extend(self.news(conversation, &cursor)?);
        }
        messages.sort_by_key(|message| (message.time, message.id));
        messages.dedup();
        if last >= CROWDED_PAGES {
            self.make_room(last, &cursor)?;
        }
        let stored = changed.iter().map(|conversation| conversation.time).fold(cursor.stored, Timestamp::max);
        Ok(Inbox { messages, cursor: format!("{stored} {}", cursor.stored) })
    }

    fn news(&mut self, conversation: &Conversation, cursor: &Cursor) -> Result<Vec<Post>> {
        let page = self.visit(&format!("conversations/{}/view", conversation.id))?;
        let host = self.theme.visitor(&page)?;
        let mut messages = self.theme.messages(&page)?;
        // A slow request may store a message after a later one has been read.
        let is_new = |message: &Post| message.time > cursor.stored || message.time == conversation.time;
        messages
            .retain(|message| is_new(message) && !message.author.is_guest() && Some(&message.author) != host.as_ref());
        Ok(messages)
    }

    /// Each side has its own copy of a conversation, so the other one loses nothing.
    fn make_room(&mut self, last: u64, cursor: &Cursor) -> Result<()> {
        for number in (2..=last).rev() {
            let (page, rows) = self.list("inbox", number)?;
            let Some(mut form) = Form::find(&page, &self.theme.find["token"])? else { continue };
            for row in rows.iter().filter(|row| !cursor.has_news(row)) {
                self.purged.add(&row.subject);
                form.action = self.session.url(&format!("conversations/{}/delete", row.id));
                self.session.submit(&form)?;
            }
        }
        Ok(())
    }

    fn list(&mut self, name: &str, number: u64) -> Result<(Page, Vec<Conversation>)> {
        let page = self.visit(&format!("conversations/{name}?page={number}"))?;
        let rows = self.theme.conversations(&page)?;
        Ok((page, rows))
    }
}
