//! PunBB 1.4 and FluxBB 1.5, which share a protocol and differ in markup.

mod extract;
mod feed;
#[cfg(any(test, feature = "lab"))]
pub mod fuzz;
mod mailbox;
mod reading;
#[cfg(test)]
pub mod tests;
mod theme;
mod visit;
mod writing;

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;

use super::html::dates::Calendar;
use super::http::Session;
use super::private::Purged;
use super::{Abilities, Act, Delivery, Forum, Inbox, Listing, Permission, Reply, Result, Settings};
use super::{Since, Transport, Window};
use crate::clock::Clock;
use crate::markup::Document;
use crate::post::{Marker, Member, PostId, SectionId, TopicId};
pub(super) use extract::{id_in, post_in};
use theme::Theme;
pub(super) use writing::{account, flood_interval};

pub struct PunBb {
    settings: Settings,
    session: Session,
    theme: Theme,
    /// Whether the pun_pm extension is there. Without it hands go through the e-mail form.
    has_messages: bool,
    /// When, by uptime, the host last posted and last sent an e-mail.
    last_post: Option<Duration>,
    last_email: Option<Duration>,
    /// How the account is shown times, and when that was worked out.
    calendar: Option<(Calendar, Duration)>,
    purged: Purged,
}

impl PunBb {
    pub fn new(settings: &Settings, transport: Box<dyn Transport>, clock: Arc<dyn Clock>) -> Result<Self> {
        Ok(PunBb {
            settings: settings.clone(),
            session: Session::new(settings, transport, clock)?,
            theme: Theme::new(settings)?,
            has_messages: settings.engine == super::Engine::PunBb && !settings.is_guest(),
            last_post: None,
            last_email: None,
            calendar: None,
            purged: Purged::default(),
        })
    }
}

impl Forum for PunBb {
    fn abilities(&self) -> Abilities {
        Abilities {
            inbox: self.has_messages,
            shortest_post: 1,
            longest_post: 30_000,
            edit_interval: Duration::ZERO,
            edits: !self.settings.is_guest(),
        }
    }

    fn log_in(&mut self) -> Result<Member> {
        if self.settings.is_guest() {
            return Ok(self.settings.guest());
        }
        let host = self.enter()?;
        self.has_messages = self.settings.engine == super::Engine::PunBb && self.finds_mailbox()?;
        Ok(host)
    }

    fn time(&self) -> Option<Timestamp> {
        self.session.time()
    }

    fn read_topic(&mut self, topic: TopicId, since: Since<'_>) -> Result<Window> {
        self.window(topic, since)
    }

    fn read_section(&mut self, section: SectionId, known: &dyn Fn(&Listing) -> bool) -> Result<Vec<Listing>> {
        super::paging::list_section(known, |number| {
            let page = self.open(&format!("viewforum.php?id={section}&p={number}"))?;
            self.theme.section(&page, number)
        })
    }

    fn reply(&mut self, topic: TopicId, message: &Document) -> Result<Reply> {
        self.post(topic, message)
    }

    fn edit(&mut self, topic: TopicId, post: PostId, message: &Document) -> Result<()> {
        self.rewrite(topic, post, message)
    }

    fn send_private(&mut self, to: &Member, subject: &str, message: &Document, marker: Marker) -> Result<()> {
        let subject = super::marked_subject(subject, marker, 70);
        if self.has_messages { self.send_message(to, &subject, message) } else { self.email(to, &subject, message) }
    }

    fn find_private(&mut self, to: &Member, marker: Marker) -> Result<Delivery> {
        if self.has_messages { self.delivery(to, marker) } else { Ok(Delivery::Unknown) }
    }

    fn read_inbox(&mut self, cursor: Option<&str>) -> Result<Inbox> {
        if self.has_messages { self.inbox(cursor.unwrap_or_default()) } else { Ok(Inbox::unchanged(cursor)) }
    }

    fn post_url(&self, _: TopicId, post: PostId) -> String {
        self.session.url(&format!("viewtopic.php?pid={post}#p{post}")).into()
    }

    fn topic_url(&self, topic: TopicId) -> String {
        self.session.url(&format!("viewtopic.php?id={topic}")).into()
    }

    fn may(&mut self, act: Act) -> Result<Permission> {
        self.probe(act).map(|()| Permission::Granted)
    }
}
