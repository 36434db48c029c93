//! Reading what is new, with as few requests as the forum allows.

use std::collections::BTreeSet;
use std::time::Duration;

use super::backlog::BACKLOG;
use super::{Daemon, Halt, local};
use crate::forum::{self, Act, Inbox, Listing, Since, Window};
use crate::post::{Marker, Post, SectionId, TopicId};
use crate::store::NO_TOPIC;
use crate::table::LONGEST_POST;

/// At first sight of a section, its topics are read until this many in a row have no recent post.
const QUIET_TOPICS: usize = 10;
/// After this many topics in a row fail to load, the forum as a whole is taken to be down.
const FAILURES_IN_A_ROW: usize = 3;
/// With no game under way a message can only be a stray one, so the inbox is read this seldom.
const IDLE_INBOX: Duration = Duration::from_mins(10);
/// A post's quotes past this number are not kept.
const MOST_QUOTES: usize = 10;

#[derive(Default)]
pub(super) struct News {
    /// By uptime. Everything posted before this in the topics that did not fail has been read.
    pub began: Duration,
    pub inbox: Option<Inbox>,
    pub windows: Vec<Read>,
    /// The topics that had to be read and were not, with the fault if a request was made.
    pub unread: Vec<(TopicId, Option<forum::Error>)>,
    /// Lasting faults of sections and of the inbox, and their ends, by the key of their alert.
    pub faults: Vec<(String, Option<forum::Error>)>,
    /// The sections that were listed, and the topics that were only noted there.
    pub listed: Vec<SectionId>,
    pub noted: Vec<Listing>,
    pub strays: Vec<TopicId>,
    /// Topics whose deadline has come, and in which nobody could have posted.
    pub closed: Vec<TopicId>,
}

impl News {
    pub fn has_read_anything(&self) -> bool {
        !self.windows.is_empty() || !self.listed.is_empty()
    }
}

pub(super) struct Read {
    pub topic: TopicId,
    pub window: Window,
    /// What its section's list shows now, if it was listed.
    pub stamp: Option<String>,
}

/// A topic to read, in the order of its section's list.
pub(super) struct Wanted {
    pub topic: TopicId,
    pub stamp: Option<String>,
    /// It is listed in a section that is seen for the first time.
    pub is_old: bool,
}

impl Daemon {
    pub(super) fn fetch(&mut self) -> Result<News, Halt> {
        let mut news = News { began: self.clock.uptime(), ..News::default() };
        // The inbox comes first, so that a message is never seen before the post that it follows.
        self.fetch_inbox(&mut news)?;
        let (mut wanted, mut failure) = (Vec::new(), None);
        for section in self.config.sections.clone() {
            failure = self.list_section(section, &mut news, &mut wanted)?.or(failure);
        }
        if news.listed.is_empty() && self.config.topics.is_empty() {
            return Err(Halt::Forum(failure.unwrap_or(forum::Error::Missing)));
        }
        let listed: BTreeSet<TopicId> = wanted.iter().map(|wanted| wanted.topic).collect();
        let others = self.topics_to_read(&news)?.into_iter().filter(|topic| !listed.contains(topic));
        wanted.extend(others.map(|topic| Wanted { topic, stamp: None, is_old: false }));
        self.read_topics(wanted, &mut news)?;
        Ok(news)
    }

    fn fetch_inbox(&mut self, news: &mut News) -> Result<(), Halt> {
        let is_expected = self.was_down
            || self.inbox.has_failed()
            || self.next_idle_inbox <= news.began
            || self.topics.values().any(|topic| topic.table.live().is_some());
        if !self.voice.inbox || !is_expected || !self.inbox.is_over(self.clock.uptime()) {
            return Ok(());
        }
        let cursor: Option<String> = self.store.note("inbox")?;
        match self.call(|forum| forum.read_inbox(cursor.as_deref())) {
            Ok(mut inbox) => {
                inbox.messages.iter_mut().for_each(clip);
                self.next_idle_inbox = news.began + IDLE_INBOX;
                if self.inbox.has_failed() || self.was_down {
                    news.faults.push(("inbox".to_owned(), None));
                }
                self.inbox.reset();
                news.inbox = Some(inbox);
            }
            Err(error) => {
                let error = local(error)?;
                tracing::debug!("inbox: {error}");
                self.inbox.fail(self.clock.uptime(), self.config.poll);
                self.inbox_down_since = self.inbox_down_since.or(self.last_poll).or(Some(self.dial.now()));
                news.faults.extend(self.inbox.is_lasting().then(|| ("inbox".to_owned(), Some(error))));
            }
        }
        Ok(())
    }

    /// The topics that must be read whatever their section's list says.
    fn topics_to_read(&self, news: &News) -> Result<BTreeSet<TopicId>, Halt> {
        let mut topics: BTreeSet<TopicId> = self.config.topics.iter().chain(&news.strays).copied().collect();
        let are_sections_listed = news.listed.len() == self.config.sections.len() && !news.listed.is_empty();
        let (now, silent) = (self.dial.now(), self.topics_with_unseen_rulings()?);
        for (&id, topic) in self.topics.iter().filter(|(id, _)| **id != NO_TOPIC) {
            let is_due = topic.table.next_alarm().is_some_and(|alarm| alarm <= now) && !silent.contains(&id);
            // A game goes on to its end even if its topic is moved or dropped from the config.
            let is_unwatched = topic.state.stray || topic.state.stamp.is_none() || !are_sections_listed;
            let is_owed_a_look =
                topic.state.down_since.is_some() || topic.second_look.is_some_and(|at| at <= news.began);
            if is_due || is_owed_a_look || (is_unwatched && topic.table.is_active()) {
                topics.insert(id);
            }
        }
        topics.extend(self.topics_with_unsettled_rulings()?);
        Ok(topics)
    }

    fn read_topics(&mut self, wanted: Vec<Wanted>, news: &mut News) -> Result<(), Halt> {
        let (mut quiet, mut failures, mut last_failure) = (0, 0, None);
        let recent = self.dial.now().checked_sub(BACKLOG).unwrap_or_default();
        for Wanted { topic: id, stamp, is_old } in wanted {
            let (uptime, last_poll) = (self.clock.uptime(), self.last_poll);
            let is_listed = self.config.topics.contains(&id);
            if is_old && quiet >= QUIET_TOPICS && !is_listed {
                news.noted.extend(stamp.map(|stamp| Listing { topic: id, stamp }));
                continue;
            }
            let is_given_up = failures >= FAILURES_IN_A_ROW || (self.should_stop)();
            let topic = self.topic(id);
            if topic.state.cursor.is_none() && topic.state.down_since.is_none() && !is_old && !is_listed {
                // A second's slack, since forums round their times.
                topic.state.live_since = last_poll.and_then(|time| time.checked_sub(Duration::from_secs(1)).ok());
            }
            if is_given_up || !topic.reading.is_over(uptime) {
                news.unread.push((id, None));
                continue;
            }
            let (cursor, first) =
                (topic.state.cursor.clone(), topic.state.live_since.map_or(recent, |live| live.min(recent)));
            match self.call(|forum| forum.read_topic(id, cursor.as_deref().map_or(Since::Time(first), Since::Cursor))) {
                Ok(mut window) => {
                    window.posts.iter_mut().for_each(clip);
                    quiet = if window.posts.last().is_some_and(|post| post.time < recent) { quiet + 1 } else { 0 };
                    failures = 0;
                    self.topic(id).reading.reset();
                    self.topic(id).second_look.take_if(|at| *at <= uptime);
                    if self.is_closed_at_deadline(id)? {
                        news.closed.push(id);
                    }
                    news.windows.push(Read { topic: id, window, stamp });
                }
                Err(error) => {
                    let error = local(error)?;
                    let is_general = matches!(
                        error,
                        forum::Error::Unreachable(_) | forum::Error::Unavailable(_) | forum::Error::Captcha(_)
                    );
                    // One that failed before is broken by itself, and says nothing of the others.
                    failures += usize::from(is_general && !self.topic(id).reading.has_failed());
                    let (uptime, poll) = (self.clock.uptime(), self.config.poll);
                    self.topic(id).reading.fail(uptime, poll);
                    last_failure = Some(error.clone());
                    news.unread.push((id, Some(error)));
                }
            }
        }
        match last_failure.filter(|_| !news.has_read_anything()) {
            Some(error) if error != forum::Error::Missing || self.last_poll.is_none() => {
                // The daemon's own back-off takes over.
                self.topics.values_mut().for_each(|topic| topic.reading.excuse());
                Err(Halt::Forum(error))
            }
            _ => Ok(()),
        }
    }

    fn is_closed_at_deadline(&mut self, id: TopicId) -> Result<bool, Halt> {
        let now = self.dial.now();
        if self.config.relay || self.topic(id).table.due().is_none_or(|due| due > now) {
            return Ok(false);
        }
        match self.call(|forum| forum.may(Act::Reply(id))).err().map(local).transpose()? {
            Some(forum::Error::Closed) => Ok(true),
            Some(_) => Ok(self.topic(id).state.closed),
            None => Ok(false),
        }
    }
}

/// Keeps just enough of an overlong post for the table to refuse it. The host's own, which a forum
/// may have merged into one, keep their markers.
fn clip(post: &mut Post) {
    let cut = |text: &mut String| text.char_indices().nth(LONGEST_POST + 1).map(|(end, _)| text.split_off(end));
    for marker in Marker::all_in(&cut(&mut post.words).unwrap_or_default()).take(1000) {
        post.words += &format!("\n{marker}");
    }
    post.words.shrink_to_fit();
    post.quotes.truncate(MOST_QUOTES);
    for quote in &mut post.quotes {
        cut(&mut quote.words);
        quote.words.shrink_to_fit();
    }
}
