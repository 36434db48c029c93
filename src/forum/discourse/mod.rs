//! Discourse, by API key. A post is known by its number in the topic.

mod api;
#[cfg(any(test, feature = "lab"))]
pub mod fuzz;
mod private;
#[cfg(test)]
pub mod tests;
mod topics;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use secrecy::SecretString;
use serde::de::DeserializeOwned;

use self::api::{Created, Current, SiteSettings, User};
use super::conversations::{Conversations, Progress};
use super::http::{Method, Page, Session};
use super::render::Markdown;
use super::{Abilities, Act, Delivery, Error, Forum, Inbox, Listing, Permission, Reply, Result, Settings};
use super::{Since, Standing, Transport, Window, remark};
use crate::clock::Clock;
use crate::markup::Document;
use crate::post::{Marker, Member, PostId, SectionId, TopicId};

const STOCK_SHORTEST_POST: usize = 20;
/// A site allows 30 edits a day.
const EDIT_INTERVAL: Duration = Duration::from_secs(2 * 3600);

const MARKDOWN: Markdown = Markdown {
    mention: |name, account| {
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || "_.-".contains(c));
        (is_plain && !account.is_empty()).then(|| format!("@{}", name.replace('_', "\\_")))
    },
};

pub struct Discourse {
    session: Session,
    settings: Settings,
    host: Option<User>,
    shortest_post: usize,
    /// Where each section's address redirects.
    section_paths: HashMap<SectionId, String>,
    /// The private topic last used for each account.
    private_topics: HashMap<String, TopicId>,
    progress: Progress,
}

impl Discourse {
    pub fn new(settings: &Settings, transport: Box<dyn Transport>, clock: Arc<dyn Clock>) -> Result<Self> {
        let mut session = Session::new(settings, transport, clock)?;
        if !settings.is_guest() {
            let name = SecretString::from(settings.username.as_str());
            session = session.with_header("api-key", settings.secret.clone()).with_header("api-username", name);
        }
        Ok(Discourse {
            session: session.passing_json_429(),
            settings: settings.clone(),
            host: None,
            shortest_post: STOCK_SHORTEST_POST,
            section_paths: HashMap::new(),
            private_topics: HashMap::new(),
            progress: Progress::new(),
        })
    }

    fn host(&mut self) -> Result<User> {
        match &self.host {
            Some(host) => Ok(host.clone()),
            None => self.identify(),
        }
    }

    fn identify(&mut self) -> Result<User> {
        self.settings.require_account()?;
        let page = self.session.get("session/current.json")?;
        let user = match page.status {
            200 => page.json::<Current>()?.current_user,
            _ => Err(match api::refusal(&page) {
                Error::Flood(wait) => Error::RateLimited(wait),
                Error::Refused(words) => self.settings.refused_login(&words),
                Error::Missing => Error::Login(remark("unknown-key")),
                other => other,
            })?,
        };
        Ok(self.host.insert(user).clone())
    }

    /// A 403 is the same for a revoked key and for something that the account may not do.
    fn refusal(&mut self, page: &Page) -> Error {
        match page.status {
            403 if !self.settings.is_guest() => self.identify().err().unwrap_or_else(|| api::refusal(page)),
            _ => api::refusal(page),
        }
    }

    fn fetch(&mut self, path: &str) -> Result<Page> {
        let page = self.session.get(path)?;
        match page.status {
            200 => Ok(page),
            _ => Err(match self.refusal(&page) {
                Error::Flood(wait) => Error::RateLimited(wait),
                Error::Refused(_) if page.status == 403 => Error::Missing,
                other => other,
            }),
        }
    }

    fn get<T: DeserializeOwned>(&mut self, path: &str) -> Result<T> {
        self.fetch(path)?.json()
    }

    fn write(&mut self, method: Method, path: &str, fields: &[(&str, &str)]) -> Result<Page> {
        self.settings.require_account()?;
        let page = self.session.send(method, path, fields)?;
        if page.status == 200 { Ok(page) } else { Err(self.refusal(&page)) }
    }

    /// The topic and the number of the new post, or `None` if it waits for approval.
    fn create(&mut self, fields: &[(&str, &str)]) -> Result<Option<(TopicId, PostId)>> {
        let page = self.write(Method::POST, "posts.json", fields)?;
        match page.json()? {
            Created::Post { topic_id, post_number } => Ok(Some((topic_id, post_number))),
            Created::Action { action } if action == "enqueued" => Ok(None),
            Created::Action { .. } => Err(page.unreadable("it names no new post")),
        }
    }

    /// A message that is too short for the site is filled up with invisible joiners.
    fn render(&self, message: &Document) -> String {
        let missing = self.shortest_post.saturating_sub(message.plain_text().replace('\n', "").chars().count());
        MARKDOWN.render(message) + &"\u{2060}".repeat(missing)
    }
}

impl Forum for Discourse {
    fn abilities(&self) -> Abilities {
        Abilities {
            inbox: !self.settings.is_guest(),
            shortest_post: self.shortest_post,
            longest_post: 16_000,
            edit_interval: EDIT_INTERVAL,
            edits: !self.settings.is_guest(),
        }
    }

    fn log_in(&mut self) -> Result<Member> {
        let host = match self.settings.is_guest() {
            true => self.settings.guest(),
            false => self.identify().map(|user| Member::new(user.id, user.username))?,
        };
        // The stock value serves a site that keeps its settings to itself.
        if let Ok(site) = self.get::<SiteSettings>("site/settings.json") {
            self.shortest_post = site.min_post_length.min(1000);
        }
        Ok(host)
    }

    fn time(&self) -> Option<Timestamp> {
        self.session.time()
    }

    fn read_topic(&mut self, topic: TopicId, since: Since<'_>) -> Result<Window> {
        self.window(topic, since)
    }

    fn read_section(&mut self, section: SectionId, known: &dyn Fn(&Listing) -> bool) -> Result<Vec<Listing>> {
        self.listings(section, known)
    }

    fn reply(&mut self, topic: TopicId, message: &Document) -> Result<Reply> {
        let raw = self.render(message);
        match self.create(&[("topic_id", &topic.to_string()), ("raw", &raw)]) {
            Ok(created) => Ok(created.map_or(Reply::Held, |(_, number)| Reply::Posted(number))),
            Err(refusal @ Error::Refused(_)) => self.after_refused_reply(topic, &raw, refusal),
            Err(other) => Err(other),
        }
    }

    fn edit(&mut self, topic: TopicId, post: PostId, message: &Document) -> Result<()> {
        self.replace(topic, post, &self.render(message))
    }

    fn send_private(&mut self, to: &Member, subject: &str, message: &Document, marker: Marker) -> Result<()> {
        // The topic outlives this message, so its title takes no marker.
        let title = subject.strip_suffix(&marker.to_string()).map(str::trim).filter(|title| title.len() > 3);
        self.deliver(to, title.unwrap_or(subject), &self.render(message))
    }

    fn find_private(&mut self, to: &Member, marker: Marker) -> Result<Delivery> {
        self.find_sent(to, marker)
    }

    fn read_inbox(&mut self, cursor: Option<&str>) -> Result<Inbox> {
        if self.settings.is_guest() { Ok(Inbox::unchanged(cursor)) } else { self.inbox(cursor) }
    }

    fn markup(&self, message: &Document) -> String {
        self.render(message)
    }

    fn post_url(&self, topic: TopicId, post: PostId) -> String {
        self.session.url(&format!("t/-/{topic}/{post}")).into()
    }

    fn topic_url(&self, topic: TopicId) -> String {
        self.session.url(&format!("t/-/{topic}")).into()
    }

    fn may(&mut self, act: Act) -> Result<Permission> {
        match act {
            Act::Reply(topic) => match self.end_of(topic)? {
                topic if !topic.details.can_create_post && (topic.closed || topic.archived) => Err(Error::Closed),
                topic => Permission::from_flag(Some(topic.details.can_create_post)),
            },
            Act::Edit(topic, post) => Permission::from_flag(self.numbered(topic, post)?.can_edit),
            Act::Message => Permission::from_flag(self.host()?.can_send_private_messages),
        }
    }

    fn standing(&mut self) -> Result<Standing> {
        let host = self.host()?;
        Ok(match host.trust_level {
            Some(0) if !host.staff => Standing::Newcomer,
            Some(_) => Standing::Established,
            None => Standing::Untold,
        })
    }
}
