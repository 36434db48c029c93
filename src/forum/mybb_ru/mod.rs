//! mybb.ru and its sister hosts: read through the JSON API, written through forms in windows-1251.

mod api;
mod forms;
#[cfg(any(test, feature = "lab"))]
pub mod fuzz;
mod reading;
#[cfg(test)]
pub mod tests;
mod theme;

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;

use self::api::Users;
use self::theme::Theme;
use super::conversations::{Conversations, Progress};
use super::http::{Form, Session};
use super::punbb::{account, post_in};
use super::render::BbCode;
use super::{Abilities, Act, Delivery, Error, Forum, Inbox, Listing, Permission, Reply, Result, Settings};
use super::{Since, Transport, Window, remark};
use crate::clock::Clock;
use crate::markup::Document;
use crate::post::{Marker, Member, PostId, SectionId, TopicId};

/// Characters outside windows-1251 travel as `&#NNNN;`, so text must not be able to spell one.
const BBCODE: BbCode =
    BbCode { tables: true, escape: |text| BbCode::widen_brackets(text).replace("&#", "&\u{2060}#"), ..BbCode::BASIC };

pub struct MybbRu {
    settings: Settings,
    session: Session,
    theme: Theme,
    progress: Progress,
}

impl MybbRu {
    pub fn new(settings: &Settings, transport: Box<dyn Transport>, clock: Arc<dyn Clock>) -> Result<Self> {
        let (session, theme) = (Session::new(settings, transport, clock)?, Theme::new(settings)?);
        Ok(MybbRu { settings: settings.clone(), session, theme, progress: Progress::new() })
    }

    fn form_for(&mut self, act: Act) -> Result<Form> {
        let (path, topic) = match act {
            Act::Reply(topic) => (format!("post.php?tid={topic}"), Some(topic)),
            Act::Edit(topic, post) => (format!("edit.php?id={post}"), Some(topic)),
            Act::Message => ("messages.php?action=new".to_owned(), None),
        };
        let words = match self.form(&path)? {
            Ok(form) => return Ok(form),
            Err(words) => words,
        };
        // As in PunBB, a closed topic is one that exists and has no reply form.
        if let Some(topic) = topic {
            self.require_page(&format!("viewtopic.php?id={topic}"))?;
            if act == Act::Reply(topic) || self.form(&format!("post.php?tid={topic}"))?.is_err() {
                return Err(Error::Closed);
            }
        }
        if let Act::Edit(_, post) = act {
            self.require_page(&format!("viewtopic.php?pid={post}"))?;
        }
        Err(Error::Refused(words))
    }
}

impl Forum for MybbRu {
    fn abilities(&self) -> Abilities {
        let is_member = !self.settings.is_guest();
        Abilities {
            inbox: is_member,
            shortest_post: 1,
            longest_post: 20_000,
            edit_interval: Duration::ZERO,
            edits: is_member,
        }
    }

    fn log_in(&mut self) -> Result<Member> {
        if self.settings.is_guest() {
            return Ok(self.settings.guest());
        }
        let account = self.enter()?;
        let Users { mut users } = self.call(&format!("users.get&user_id={account}&fields=username"), "index.php")?;
        Ok(Member::new(account, users.pop().map_or_else(|| self.settings.username.clone(), |user| user.username)))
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
        let mut form = self.form_for(Act::Reply(topic))?;
        let target = self.send(&mut form, &BBCODE.render(message))?;
        Ok(post_in(target.as_str()).map_or(Reply::Held, Reply::Posted))
    }

    fn edit(&mut self, topic: TopicId, post: PostId, message: &Document) -> Result<()> {
        let mut form = self.form_for(Act::Edit(topic, post))?;
        self.send(&mut form, &BBCODE.render(message)).map(drop)
    }

    fn send_private(&mut self, to: &Member, subject: &str, message: &Document, marker: Marker) -> Result<()> {
        let path = format!("messages.php?action=new&uid={}", account(to)?);
        let mut form = self.form(&path)?.map_err(Error::Undeliverable)?;
        // The forum fills in the name that the account has now. The old one may be someone else's.
        if form.get("req_username").is_none_or(str::is_empty) {
            return Err(Error::Undeliverable(remark("no-member")));
        }
        form.set("req_subject", &super::marked_subject(subject, marker, 50)).set("savemessage", "1");
        self.send(&mut form, &BBCODE.render(message)).map(drop)
    }

    fn find_private(&mut self, to: &Member, marker: Marker) -> Result<Delivery> {
        self.find_sent(to, marker)
    }

    fn read_inbox(&mut self, cursor: Option<&str>) -> Result<Inbox> {
        if self.settings.is_guest() { Ok(Inbox::unchanged(cursor)) } else { self.inbox(cursor) }
    }

    fn markup(&self, message: &Document) -> String {
        BBCODE.render(message)
    }

    fn post_url(&self, _: TopicId, post: PostId) -> String {
        self.session.url(&format!("viewtopic.php?pid={post}#p{post}")).into()
    }

    fn topic_url(&self, topic: TopicId) -> String {
        self.session.url(&format!("viewtopic.php?id={topic}")).into()
    }

    /// That a form is served does not show that it will be taken.
    fn may(&mut self, act: Act) -> Result<Permission> {
        self.form_for(act).map(|_| Permission::Untold)
    }
}
