//! Private messages. A site allows 20 new private topics a day, so each player has one for good.

use std::time::Duration;

use jiff::Timestamp;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::Discourse;
use super::api::{Entry, Lists, Profile, Topic, TopicList};
use crate::forum::conversations::{Conversation, Conversations, Progress, Stamp};
use crate::forum::{Delivery, Error, Result, remark};
use crate::post::{Marker, Member, Post, TopicId};

const INBOX: &str = "private-messages";
const SENT: &str = "private-messages-sent";
/// Pages of 30 topics in which a player's is looked for.
const PAGES_SEARCHED: u64 = 10;
/// A longer wait for a new topic is the daily cap, not the pause between topics.
const LONGEST_PAUSE: Duration = Duration::from_secs(120);

impl Discourse {
    pub(super) fn deliver(&mut self, to: &Member, title: &str, raw: &str) -> Result<()> {
        let sent = match self.topic_for(to)? {
            Some(topic) => self.create(&[("topic_id", &topic.to_string()), ("raw", raw)]),
            None => self.open_topic(to, title, raw),
        };
        match sent {
            Ok(Some((topic, _))) => _ = self.private_topics.insert(to.account.clone(), topic),
            Ok(None) => {}
            Err(Error::Refused(words)) => return Err(Error::Undeliverable(words)),
            Err(other) => return Err(other),
        }
        Ok(())
    }

    /// A recipient can only be named, and a name may have passed to someone else.
    fn open_topic(&mut self, to: &Member, title: &str, raw: &str) -> Result<Option<(TopicId, u64)>> {
        let user = match self.get::<Profile>(&format!("u/{}.json", segment(&to.name))) {
            Ok(Profile { user }) if user.id.to_string() == to.account => user,
            Ok(_) | Err(Error::Missing) => return Err(Error::Refused(remark("renamed"))),
            Err(other) => return Err(other),
        };
        let fields =
            [("archetype", "private_message"), ("target_recipients", &user.username), ("title", title), ("raw", raw)];
        self.create(&fields).map_err(|error| match error {
            Error::Flood(wait) if wait > LONGEST_PAUSE => Error::Refused(remark("daily-cap")),
            other => other,
        })
    }

    /// An open topic that the two of them, and nobody else, can read right now.
    fn topic_for(&mut self, to: &Member) -> Result<Option<TopicId>> {
        let host = self.host()?.id;
        let is_fit = |topic: &Topic| {
            let mut others = topic.details.allowed_users.iter().filter(|user| user.id != host);
            let is_for_two = others.next().is_some_and(|user| user.id.to_string() == to.account)
                && others.next().is_none()
                && topic.details.allowed_groups.is_empty();
            is_for_two && topic.archetype == "private_message" && topic.details.can_create_post
        };
        if let Some(&topic) = self.private_topics.get(&to.account)
            && self.end_if_visible(topic)?.as_ref().is_some_and(is_fit)
        {
            return Ok(Some(topic));
        }
        match self.search(SENT, to, is_fit)? {
            None => self.search(INBOX, to, is_fit),
            found => Ok(found),
        }
    }

    pub(super) fn find_sent(&mut self, to: &Member, marker: Marker) -> Result<Delivery> {
        let host = self.host()?.id;
        let is_it = |entry: &Entry| {
            entry.user_id == Some(host) && Marker::all_in(&entry.read(entry.id).words).any(|it| it == marker)
        };
        let found = self.search(SENT, to, |topic| topic.post_stream.posts.iter().any(is_it))?;
        Ok(found.map_or(Delivery::Absent, |_| Delivery::Delivered))
    }

    /// The latest topic in a list that is shared with a member and passes a test.
    fn search(&mut self, list: &str, with: &Member, test: impl Fn(&Topic) -> bool) -> Result<Option<TopicId>> {
        let member = with.account.parse().ok();
        for page in 0..PAGES_SEARCHED {
            let listed = self.private_list(list, page)?;
            for topic in listed.topics.iter().filter(|it| it.participants.iter().any(|it| it.user_id == member)) {
                if self.end_if_visible(topic.id)?.as_ref().is_some_and(&test) {
                    return Ok(Some(topic.id));
                }
            }
            if listed.more_topics_url.is_none() {
                break;
            }
        }
        Ok(None)
    }

    fn end_if_visible(&mut self, topic: TopicId) -> Result<Option<Topic>> {
        match self.end_of(topic) {
            Err(Error::Missing) => Ok(None),
            other => other.map(Some),
        }
    }

    fn private_list(&mut self, list: &str, page: u64) -> Result<TopicList> {
        let name = segment(&self.host()?.username);
        Ok(self.get::<Lists>(&format!("topics/{list}/{name}.json?page={page}"))?.topic_list)
    }
}

impl Conversations for Discourse {
    fn conversations(&mut self, page: u64) -> Result<(Vec<Conversation>, bool)> {
        let list = self.private_list(INBOX, page)?;
        let stamped =
            list.topics.iter().map(|it| Conversation { id: it.id, latest: it.last_posted_at.map_or(0, stamp) });
        Ok((stamped.collect(), list.more_topics_url.is_some()))
    }

    fn received(&mut self, conversation: Conversation, after: Stamp) -> Result<Vec<Post>> {
        let host = self.host()?.id;
        let since = Timestamp::from_millisecond(after.saturating_add(1) as i64).unwrap_or(Timestamp::MAX);
        let entries = match self.entries_since(conversation.id, since) {
            Err(Error::Missing) => Vec::new(),
            other => other?,
        };
        let is_received = |entry: &&Entry| entry.is_public() && entry.user_id.is_some_and(|id| id > 0 && id != host);
        let new = entries.iter().filter(is_received).filter(|entry| stamp(entry.created_at) > after);
        Ok(new.map(|entry| entry.read(entry.id)).collect())
    }

    fn progress(&mut self) -> &mut Progress {
        &mut self.progress
    }
}

fn stamp(time: Timestamp) -> Stamp {
    time.as_millisecond().try_into().unwrap_or(0)
}

fn segment(name: &str) -> String {
    utf8_percent_encode(name, NON_ALPHANUMERIC).to_string()
}
