//! Topics, sections and private messages, through the API.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;

use super::MybbRu;
use super::api::{self, Dialog, Entry, Topic};
use crate::forum::conversations::{Conversation, Conversations, Progress, Stamp};
use crate::forum::paging::{SectionPage, list_section};
use crate::forum::position::Position;
use crate::forum::punbb::account;
use crate::forum::{Delivery, Error, Listing, Result, Since, Window, remark};
use crate::post::{Marker, Member, Post, SectionId, TopicId};

/// Rows to a call. The API's largest is not documented, and its clients ask for more than this.
const LIMIT: usize = 20;
/// Calls overlap by this many rows, so that a deletion between two of them skips nothing.
const OVERLAP: usize = 3;
const MOST_CALLS: usize = 2000;
const FIELDS: &str = "id,user_id,username,message,posted";

impl MybbRu {
    /// The API's complaints are not documented, so the `page` that shows the same thing is asked
    /// whether it is missing, which also renews a lapsed session.
    pub(super) fn call<T: DeserializeOwned>(&mut self, method: &str, page: &str) -> Result<T> {
        let path = format!("api.php?method={method}&format=json&charset=utf-8");
        if let Ok(response) = api::answer(&self.session.get(&path)?)? {
            return Ok(response);
        }
        self.require_page(page)?;
        let answer = self.session.get(&path)?;
        api::answer(&answer)?.map_err(|complaint| answer.unreadable(&format!("the API answered: {complaint}")))
    }

    pub(super) fn require_page(&mut self, path: &str) -> Result<()> {
        let page = self.visit(path)?;
        if page.status == 404 || self.theme.complaint(&page)?.is_some() { Err(Error::Missing) } else { Ok(()) }
    }

    /// Oldest first, from the newest back to a call that brings a row which passes a test.
    fn back_to(&mut self, method: &str, page: &str, test: impl Fn(&Entry) -> bool) -> Result<Vec<Entry>> {
        let mut entries = BTreeMap::new();
        for skip in (0..).step_by(LIMIT - OVERLAP).take(MOST_CALLS) {
            let rows: Vec<Entry> = self.call(&format!("{method}&sort_dir=desc&limit={LIMIT}&skip={skip}"), page)?;
            let (is_enough, known) = (rows.len() < LIMIT || rows.iter().any(&test), entries.len());
            entries.extend(rows.into_iter().map(|entry| (entry.id.0, entry)));
            if is_enough || entries.len() == known {
                break;
            }
        }
        Ok(entries.into_values().collect())
    }

    pub(super) fn window(&mut self, topic: TopicId, since: Since<'_>) -> Result<Window> {
        let from = Position::of(since)?;
        let method = format!("post.get&topic_id={topic}&fields={FIELDS}&sort_by=id");
        let page = format!("viewtopic.php?id={topic}");
        let is_old = |entry: &Entry| entry.id.0 <= from.id && entry.time().is_some_and(|time| time <= from.time);
        let mut entries = self.back_to(&method, &page, is_old)?;
        if entries.is_empty() {
            self.require_page(&page)?;
            entries = self.back_to(&method, &page, is_old)?;
        }
        match entries.iter().map(|entry| self.theme.post(entry)).collect::<Option<Vec<_>>>() {
            Some(posts) if !posts.is_empty() => Ok(Position::window(posts, "")),
            _ => Err(Error::Unreadable { url: self.session.url(&page).into(), cause: remark("closed-api") }),
        }
    }

    pub(super) fn listings(&mut self, section: SectionId, known: &dyn Fn(&Listing) -> bool) -> Result<Vec<Listing>> {
        let page = format!("viewforum.php?id={section}");
        list_section(known, |number| {
            let method = format!(
                "topic.get&forum_id={section}&fields=id,num_replies,last_post_id&sort_by=last_post&sort_dir=desc\
                 &limit={LIMIT}&skip={}",
                (number - 1) * LIMIT as u64
            );
            let topics: Vec<Topic> = self.call(&method, &page)?;
            if topics.is_empty() && number == 1 {
                self.require_page(&page)?;
            }
            let stamp = |topic: &Topic| format!("{} {}", topic.num_replies.0, topic.last_post_id);
            let listed = topics.iter().map(|topic| (Listing { topic: topic.id.0, stamp: stamp(topic) }, false));
            Ok(SectionPage { topics: listed.collect(), is_last: topics.len() < LIMIT })
        })
    }

    fn dialog(&mut self, member: u64, test: impl Fn(&Entry) -> bool) -> Result<Vec<Entry>> {
        self.back_to(&format!("message.get&user_id={member}&fields={FIELDS},subject,status"), "messages.php", test)
    }

    pub(super) fn find_sent(&mut self, to: &Member, marker: Marker) -> Result<Delivery> {
        let is_it = |entry: &Entry| entry.is_sent() && entry.subject.ends_with(&format!(" {}", marker.0));
        let is_found = self.dialog(account(to)?, is_it)?.iter().any(is_it);
        Ok(if is_found { Delivery::Delivered } else { Delivery::Absent })
    }
}

impl Conversations for MybbRu {
    fn conversations(&mut self, page: u64) -> Result<(Vec<Conversation>, bool)> {
        let method = format!("message.getRecent&sort_dir=desc&limit={LIMIT}&skip={}", page * LIMIT as u64);
        let dialogs: Vec<Dialog> = self.call(&method, "messages.php")?;
        let stamped = dialogs.iter().map(|dialog| Conversation { id: dialog.user_id.0, latest: dialog.id.0 });
        Ok((stamped.collect(), dialogs.len() >= LIMIT))
    }

    fn received(&mut self, conversation: Conversation, after: Stamp) -> Result<Vec<Post>> {
        let entries = self.dialog(conversation.id, |entry| entry.id.0 <= after)?;
        let new = entries.iter().filter(|entry| entry.id.0 > after && !entry.is_sent());
        Ok(new.filter_map(|entry| self.theme.post(entry)).filter(|post| !post.author.is_guest()).collect())
    }

    fn progress(&mut self) -> &mut Progress {
        &mut self.progress
    }
}
