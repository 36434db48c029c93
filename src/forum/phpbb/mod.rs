//! phpBB 3.3, through the pages and forms that a browser uses.

#[cfg(any(test, feature = "lab"))]
pub mod fuzz;
mod mailbox;
#[cfg(test)]
pub mod tests;
mod theme;
mod visit;

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;

use self::theme::{Theme, post_in};
use self::visit::Answer;
use super::http::{Form, Page, Session};
use super::pages::{TopicPage, read_pages};
use super::paging::list_section;
use super::render::BbCode;
use super::{Abilities, Act, Delivery, Error, Forum, Inbox, Listing, Permission, Reply, Result, Settings};
use super::{Since, Standing, Transport, Window};
use crate::clock::Clock;
use crate::markup::Document;
use crate::post::{Marker, Member, PostId, SectionId, TopicId};

const NEWCOMERS_GROUP: [&str; 2] = ["Newly registered users", "Новые пользователи"];

pub struct PhpBb {
    settings: Settings,
    session: Session,
    theme: Theme,
    refused_login: Option<Error>,
    /// When, by uptime, the host last sent a post or a message.
    last_write: Option<Duration>,
    /// Addresses count posts, not pages, so the size of a page has to be learnt.
    page_size: Option<u64>,
}

impl PhpBb {
    pub fn new(settings: &Settings, transport: Box<dyn Transport>, clock: Arc<dyn Clock>) -> Result<Self> {
        Ok(PhpBb {
            settings: settings.clone(),
            session: Session::new(settings, transport, clock)?,
            theme: Theme::new(settings)?,
            refused_login: None,
            last_write: None,
            page_size: None,
        })
    }

    fn topic_page(&mut self, topic: TopicId, number: u64) -> Result<TopicPage> {
        let mut tries = 0;
        loop {
            let start = number.saturating_sub(1).saturating_mul(self.page_size.unwrap_or(0)).min(i32::MAX as u64);
            // The order is spelt out, since the account's profile could choose another.
            let page = self.open(&format!("viewtopic.php?t={topic}&st=0&sk=t&sd=a&start={start}"))?;
            let size = self.theme.paging(&page)?.size.or(self.page_size);
            tries += 1;
            if std::mem::replace(&mut self.page_size, size) == size || number <= 1 || tries > 1 {
                return self.theme.topic(&page, self.session.now());
            }
        }
    }

    /// The notice is prose in the board's language, so the topic's page has to show the cause.
    fn why_denied(&mut self, topic: TopicId, page: &Page) -> Result<Error> {
        let denial = self.denial(page)?;
        if !denial.is_plain_refusal() {
            return Ok(denial);
        }
        let topic = self.open(&format!("viewtopic.php?t={topic}"))?;
        Ok(if self.theme.shows("topic_closed", &topic)? { Error::Closed } else { denial })
    }
}

fn reply_form(topic: TopicId) -> String {
    format!("posting.php?mode=reply&t={topic}")
}

fn edit_form(post: PostId) -> String {
    format!("posting.php?mode=edit&p={post}")
}

impl Forum for PhpBb {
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
        read_pages(since, |number| self.topic_page(topic, number))
    }

    fn read_section(&mut self, section: SectionId, known: &dyn Fn(&Listing) -> bool) -> Result<Vec<Listing>> {
        let mut size = 0;
        list_section(known, |number| {
            let start = (number - 1).saturating_mul(size);
            let page = self.open(&format!("viewforum.php?f={section}&st=0&sk=t&sd=d&start={start}"))?;
            size = self.theme.paging(&page)?.size.unwrap_or(size);
            self.theme.section(&page)
        })
    }

    fn reply(&mut self, topic: TopicId, message: &Document) -> Result<Reply> {
        match self.send(&reply_form(topic), &BbCode::BASIC.render(message), &|_| Ok(()))? {
            Answer::Taken(page) => {
                self.note_write();
                // A post that waits for approval gets a notice instead of a redirect.
                let Some(target) = &page.location else { return Ok(Reply::Held) };
                post_in(target.as_str()).map(Reply::Posted).ok_or_else(|| page.unreadable("it names no new post"))
            }
            Answer::Returned(complaint) => Err(self.flood_or_refusal(complaint)),
            Answer::Denied(page) => Err(self.why_denied(topic, &page)?),
        }
    }

    fn edit(&mut self, topic: TopicId, post: PostId, message: &Document) -> Result<()> {
        match self.send(&edit_form(post), &BbCode::BASIC.render(message), &|_| Ok(()))? {
            Answer::Taken(_) => Ok(()),
            Answer::Returned(complaint) => Err(Error::Refused(complaint)),
            Answer::Denied(page) => {
                // The form's notice for a deleted post has status 200, like any other refusal.
                self.open(&format!("viewtopic.php?p={post}"))?;
                Err(self.why_denied(topic, &page)?)
            }
        }
    }

    fn send_private(&mut self, to: &Member, subject: &str, message: &Document, marker: Marker) -> Result<()> {
        self.send_message(to, &super::marked_subject(subject, marker, 100), &BbCode::BASIC.render(message))
    }

    fn find_private(&mut self, to: &Member, marker: Marker) -> Result<Delivery> {
        self.delivery(to, marker)
    }

    fn read_inbox(&mut self, cursor: Option<&str>) -> Result<Inbox> {
        if self.settings.is_guest() { Ok(Inbox::unchanged(cursor)) } else { self.inbox(cursor) }
    }

    fn post_url(&self, _: TopicId, post: PostId) -> String {
        self.session.url(&format!("viewtopic.php?p={post}#p{post}")).into()
    }

    fn topic_url(&self, topic: TopicId) -> String {
        self.session.url(&format!("viewtopic.php?t={topic}")).into()
    }

    fn may(&mut self, act: Act) -> Result<Permission> {
        let (topic, page) = match act {
            Act::Reply(topic) => (topic, self.visit(&reply_form(topic))?),
            Act::Edit(topic, post) => (topic, self.visit(&edit_form(post))?),
            Act::Message => return self.may_message().map(|()| Permission::Granted),
        };
        match Form::find(&page, &self.theme.find["message_form"])? {
            Some(_) => Ok(Permission::Granted),
            None => Err(self.why_denied(topic, &page)?),
        }
    }

    fn standing(&mut self) -> Result<Standing> {
        let page = self.visit("ucp.php?i=groups")?;
        let groups = self.theme.find.text("groups", page.html()?).unwrap_or_default();
        Ok(match page.html()?.attr("lang").and_then(|language| language.get(..2)) {
            _ if NEWCOMERS_GROUP.iter().any(|name| groups.contains(name)) => Standing::Newcomer,
            Some("en" | "ru") if !groups.is_empty() => Standing::Established,
            _ => Standing::Untold,
        })
    }
}
