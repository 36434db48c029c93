//! FlaskBB 2.2 with its plugin for conversations. Pages show no numeric user ids, so a member's
//! account is their name.

mod conversations;
mod extract;
#[cfg(any(test, feature = "lab"))]
pub mod fuzz;
mod reading;
#[cfg(test)]
pub mod tests;
mod writing;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;

use super::http::Session;
use super::private::Purged;
use super::{Abilities, Act, Delivery, Forum, Inbox, Listing, Permission, Reply, Result, Settings};
use super::{Since, Transport, Window};
use crate::clock::Clock;
use crate::markup::Document;
use crate::post::{Marker, Member, PostId, SectionId, TopicId};
use extract::Theme;

pub struct FlaskBb {
    settings: Settings,
    session: Session,
    theme: Theme,
    /// The topics of the posts that a section links to instead of the topics, by link and title.
    unread_links: HashMap<(String, String), TopicId>,
    /// What was typed in posts that show as an empty list, by id and time.
    signs: HashMap<(PostId, Timestamp), String>,
    purged: Purged,
}

impl FlaskBb {
    pub fn new(settings: &Settings, transport: Box<dyn Transport>, clock: Arc<dyn Clock>) -> Result<Self> {
        Ok(FlaskBb {
            settings: settings.clone(),
            session: Session::new(settings, transport, clock)?,
            theme: Theme::new(settings)?,
            unread_links: HashMap::new(),
            signs: HashMap::new(),
            purged: Purged::default(),
        })
    }
}

impl Forum for FlaskBb {
    fn abilities(&self) -> Abilities {
        let is_member = !self.settings.is_guest();
        Abilities {
            inbox: is_member,
            shortest_post: 1,
            longest_post: 30_000,
            edit_interval: Duration::ZERO,
            edits: is_member,
        }
    }

    fn log_in(&mut self) -> Result<Member> {
        if self.settings.is_guest() { Ok(self.settings.guest()) } else { self.enter() }
    }

    fn time(&self) -> Option<Timestamp> {
        self.session.time()
    }

    fn read_topic(&mut self, topic: TopicId, since: Since<'_>) -> Result<Window> {
        self.window(topic, since)
    }

    fn read_section(&mut self, section: SectionId, known: &dyn Fn(&Listing) -> bool) -> Result<Vec<Listing>> {
        super::paging::list_section(known, |number| self.section_page(section, number))
    }

    fn reply(&mut self, topic: TopicId, message: &Document) -> Result<Reply> {
        self.send_post(Act::Reply(topic), message).map(Reply::Posted)
    }

    fn edit(&mut self, topic: TopicId, post: PostId, message: &Document) -> Result<()> {
        self.send_post(Act::Edit(topic, post), message).map(drop)
    }

    fn send_private(&mut self, to: &Member, subject: &str, message: &Document, marker: Marker) -> Result<()> {
        self.start_conversation(to, &super::marked_subject(subject, marker, 255), message)
    }

    fn find_private(&mut self, to: &Member, marker: Marker) -> Result<Delivery> {
        self.delivery(to, marker)
    }

    fn read_inbox(&mut self, cursor: Option<&str>) -> Result<Inbox> {
        if self.settings.is_guest() { Ok(Inbox::unchanged(cursor)) } else { self.inbox(cursor.unwrap_or_default()) }
    }

    fn markup(&self, message: &Document) -> String {
        writing::MARKDOWN.render(message)
    }

    fn post_url(&self, _: TopicId, post: PostId) -> String {
        self.session.url(&format!("post/{post}")).into()
    }

    fn topic_url(&self, topic: TopicId) -> String {
        self.session.url(&format!("topic/{topic}")).into()
    }

    fn may(&mut self, act: Act) -> Result<Permission> {
        self.form_for(act).map(|_| Permission::Granted)
    }
}
