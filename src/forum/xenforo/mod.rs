//! XenForo 2.1 and later, by its REST API with a user key.

mod api;
#[cfg(any(test, feature = "lab"))]
pub mod fuzz;
mod markup;
mod private;
#[cfg(test)]
pub mod tests;

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use serde::de::DeserializeOwned;

use self::api::{Entries, Me, OneEntry, OneThread, Thread, Threads, User};
use self::markup::BBCODE;
use super::conversations::{Conversations, Progress};
use super::http::{Method, Page, Session};
use super::pages::{TopicPage, read_pages};
use super::paging::{SectionPage, list_section};
use super::{Abilities, Act, Delivery, Error, Forum, Inbox, Listing, Permission, Reply, Result, Settings};
use super::{Since, Standing, Transport, Window, remark};
use crate::clock::Clock;
use crate::markup::Document;
use crate::post::{Marker, Member, PostId, SectionId, TopicId};

pub struct XenForo {
    session: Session,
    has_key: bool,
    host: Option<User>,
    progress: Progress,
}

impl XenForo {
    pub fn new(settings: &Settings, transport: Box<dyn Transport>, clock: Arc<dyn Clock>) -> Result<Self> {
        let session = Session::new(settings, transport, clock)?.with_header("xf-api-key", settings.secret.clone());
        Ok(XenForo { session, has_key: !settings.is_guest(), host: None, progress: Progress::new() })
    }

    fn host(&mut self) -> Result<User> {
        let host = match self.host.take() {
            Some(host) => host,
            None => self.get::<Me>("me/")?.me,
        };
        Ok(self.host.insert(host).clone())
    }

    fn get<T: DeserializeOwned>(&mut self, route: &str) -> Result<T> {
        read(&self.session.get(&format!("api/{route}"))?)
    }

    fn post(&mut self, route: &str, fields: &[(&str, &str)]) -> Result<Page> {
        let page = self.session.send(Method::POST, &format!("api/{route}"), fields)?;
        if page.status == 200 { Ok(page) } else { Err(api::refusal(&page)) }
    }

    fn thread(&mut self, topic: TopicId) -> Result<Thread> {
        Ok(self.get::<OneThread>(&format!("threads/{topic}/"))?.thread)
    }

    /// A page of a thread or a conversation, or its last page if there is no such.
    fn entries(&mut self, route: &str, mut number: u64) -> Result<TopicPage> {
        let mut page = self.session.get(&format!("api/{route}page={number}"))?;
        if api::is_past_the_end(&page) {
            number = self.get::<Entries>(&format!("{route}page=1"))?.pagination.last_page.max(1);
            page = self.session.get(&format!("api/{route}page={number}"))?;
        }
        if api::is_past_the_end(&page) {
            return Err(Error::Unreachable("the thread lost a page while it was being read".into()));
        }
        let Entries { posts, pagination } = read(&page)?;
        Ok(TopicPage {
            number: number.min(pagination.last_page),
            last: pagination.last_page,
            has_queued: posts.iter().any(|entry| entry.message_state.as_deref() == Some("moderated")),
            posts: posts.iter().filter(|entry| entry.is_public()).map(|entry| entry.read()).collect(),
        })
    }

    /// A refusal is the same for a closed thread and for a right that the account lacks.
    fn explain(&mut self, topic: TopicId, error: Error) -> Error {
        match error {
            Error::Refused(_) => match self.thread(topic) {
                Ok(thread) if !thread.discussion_open => Error::Closed,
                Err(Error::Missing) => Error::Missing,
                _ => error,
            },
            other => other,
        }
    }
}

fn read<T: DeserializeOwned>(page: &Page) -> Result<T> {
    match page.status {
        200 => page.json(),
        status => Err(match api::refusal(page) {
            Error::Refused(_) if status == 403 => Error::Missing,
            other => other,
        }),
    }
}

impl Forum for XenForo {
    fn abilities(&self) -> Abilities {
        Abilities { inbox: true, shortest_post: 1, longest_post: 5000, edit_interval: Duration::ZERO, edits: true }
    }

    fn log_in(&mut self) -> Result<Member> {
        if !self.has_key {
            return Err(Error::Settings(remark("needs-secret")));
        }
        self.host = None;
        let host = self.host()?;
        // A guest key reads well enough, and so does a super user key, but neither is the host.
        if host.user_id == 0 {
            Err(Error::Login(remark("no-user-key")))
        } else {
            Ok(Member::new(host.user_id, host.username))
        }
    }

    fn time(&self) -> Option<Timestamp> {
        self.session.time()
    }

    fn read_topic(&mut self, topic: TopicId, since: Since<'_>) -> Result<Window> {
        read_pages(since, |number| self.entries(&format!("threads/{topic}/posts?order=post_date&"), number))
    }

    fn read_section(&mut self, section: SectionId, known: &dyn Fn(&Listing) -> bool) -> Result<Vec<Listing>> {
        list_section(known, |number| {
            let route = format!("forums/{section}/threads?order=last_post_date&direction=desc&page={number}");
            let Threads { threads, sticky, pagination } = self.get(&route)?;
            let listed = |thread: &Thread| {
                let stamp = format!("{} {}", thread.last_post_id, thread.reply_count);
                (Listing { topic: thread.thread_id, stamp }, thread.sticky)
            };
            let topics = sticky.iter().chain(&threads).map(listed).collect();
            Ok(SectionPage { topics, is_last: number >= pagination.last_page })
        })
    }

    fn reply(&mut self, topic: TopicId, message: &Document) -> Result<Reply> {
        let sent = self.post("posts/", &[("thread_id", &topic.to_string()), ("message", &BBCODE.render(message))]);
        let post = sent.map_err(|error| self.explain(topic, error))?.json::<OneEntry>()?.post;
        Ok(if post.is_public() { Reply::Posted(post.post_id) } else { Reply::Held })
    }

    fn edit(&mut self, topic: TopicId, post: PostId, message: &Document) -> Result<()> {
        let sent = self.post(&format!("posts/{post}/"), &[("message", &BBCODE.render(message))]);
        sent.map(drop).map_err(|error| self.explain(topic, error))
    }

    fn send_private(&mut self, to: &Member, subject: &str, message: &Document, marker: Marker) -> Result<()> {
        self.deliver(to, &super::marked_subject(subject, marker, 100), &BBCODE.render(message))
    }

    fn find_private(&mut self, to: &Member, marker: Marker) -> Result<Delivery> {
        self.find_sent(to, marker)
    }

    fn read_inbox(&mut self, cursor: Option<&str>) -> Result<Inbox> {
        self.inbox(cursor)
    }

    fn markup(&self, message: &Document) -> String {
        BBCODE.render(message)
    }

    fn post_url(&self, _: TopicId, post: PostId) -> String {
        // This form works with friendly addresses and without them.
        self.session.url(&format!("index.php?posts/{post}/")).into()
    }

    fn topic_url(&self, topic: TopicId) -> String {
        self.session.url(&format!("index.php?threads/{topic}/")).into()
    }

    fn may(&mut self, act: Act) -> Result<Permission> {
        match act {
            Act::Reply(topic) => {
                Permission::from_flag(self.thread(topic)?.can_reply).map_err(|error| self.explain(topic, error))
            }
            Act::Edit(_, post) => {
                let flag = self.get::<OneEntry>(&format!("posts/{post}/"))?.post.can_edit;
                Permission::from_flag(flag)
            }
            // The API says whether one may write to a given member, and never in general.
            Act::Message => Ok(Permission::Untold),
        }
    }

    fn standing(&mut self) -> Result<Standing> {
        let is_unconfirmed = self.host()?.user_state.is_some_and(|state| state != "valid");
        Ok(if is_unconfirmed { Standing::Newcomer } else { Standing::Untold })
    }
}
