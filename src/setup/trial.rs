//! The steps of `check --post`: what only writing can show.

use std::io;
use std::time::Duration;

use super::check::Check;
use crate::forum::{Act, Error, Forum, Reply, Result};
use crate::markup::{Block, Document, Span};
use crate::post::{Marker, Member, PostId, TopicId};

/// A longer wait is reported, not sat out.
const LONGEST_WAIT: Duration = Duration::from_mins(2);

impl Check<'_> {
    pub fn write_in(&mut self, topic: TopicId) -> io::Result<()> {
        self.read_topic(topic)?;
        let first = self.test_post(topic, "test-post");
        match self.patiently(|forum| forum.reply(topic, &first)) {
            Ok(Reply::Posted(post)) => {
                self.tell(Act::Reply(topic), Ok("posted"))?;
                self.edit_and_post_again(topic, post)?;
            }
            Ok(Reply::Held) => {
                let finding = self.report.say("held").text("url", self.forum.topic_url(topic));
                self.report.fail("reply", finding.text("name", &self.host.name))?;
            }
            Err(error) => self.tell(Act::Reply(topic), Err(error))?,
        }
        self.try_messages(Self::write_to_moderator)?;
        self.ask_for_standing()
    }

    fn edit_and_post_again(&mut self, topic: TopicId, post: PostId) -> io::Result<()> {
        // The second post comes first, before a short interval has passed.
        let second = self.forum.reply(topic, &self.test_post(topic, "test-second"));
        let edited = self.forum.edit(topic, post, &self.test_post(topic, "test-edited"));
        self.tell(Act::Edit(topic, post), edited.map(|()| "edited"))?;
        match second {
            Ok(_) => self.report.pass("flood", self.report.say("no-flood")),
            Err(Error::Flood(wait)) => {
                let period = self.report.voice.period(wait);
                self.report.note("flood", self.report.say("flood").text("period", period))
            }
            Err(error) => {
                let fix = self.report.say("fix-reply").text("name", &self.host.name);
                self.report.fail_at("flood", &self.forum.topic_url(topic), &error, fix)
            }
        }
    }

    fn write_to_moderator(&mut self) -> io::Result<()> {
        if let Err(error) = self.forum.may(Act::Message) {
            return self.tell(Act::Message, Err(error));
        }
        let is_moderator = |member: &&Member| {
            let is_named = |name: &String| *name == member.name || *name == format!("id:{}", member.account);
            !member.is_guest() && **member != self.host && self.config.moderators.iter().any(is_named)
        };
        let mut authors = self.topics.iter().flat_map(|(_, posts)| posts).map(|post| &post.author);
        let Some(to) = authors.find(is_moderator).cloned() else {
            return self.report.note("messages", self.report.say("no-recipient"));
        };
        let marker = Marker(self.clock.now().as_second().unsigned_abs());
        let subject = format!("{} {marker}", self.report.voice.say("letter-subject").string());
        let letter = Document(vec![Block::Lines(self.report.say("test-letter").lines())]).marked(marker);
        let sent = self.patiently(|forum| forum.send_private(&to, &subject, &letter, marker));
        self.tell(Act::Message, sent.map(|()| "sent"))
    }

    /// It has a link, as every ruling does, and the time, since some forums refuse a repeated text.
    fn test_post(&self, topic: TopicId, id: &str) -> Document {
        let time = self.clock.now().strftime("%F %T UTC").to_string();
        let link = Span::Link { text: self.report.voice.say("link-topic").string(), url: self.forum.topic_url(topic) };
        Document(vec![Block::Lines(vec![self.report.say(id).text("time", time).line(), vec![link]])])
    }

    fn patiently<T>(&mut self, mut write: impl FnMut(&mut dyn Forum) -> Result<T>) -> Result<T> {
        let mut waited = Duration::ZERO;
        loop {
            match write(self.forum.as_mut()) {
                Err(Error::Flood(wait)) if !wait.is_zero() && waited + wait <= LONGEST_WAIT => {
                    self.clock.sleep(wait);
                    waited += wait;
                }
                other => return other,
            }
        }
    }
}
