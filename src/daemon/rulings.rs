//! Getting each ruling into its thread exactly once, and in order.
//!
//! A table's waiting rulings go out as one post, which ends with the marker of the last. They are
//! stored as `Sending` before the request, and sent again only if the marker is not in the thread.

use std::collections::BTreeSet;
use std::time::Duration;

use jiff::Timestamp;

use super::{Daemon, Halt, local};
use crate::forum::{self, Reply};
use crate::markup::Document;
use crate::post::{Marker, PostId, TopicId};
use crate::store::{Outgoing, Result, Scoreboard, State};
use crate::table::Input;

/// The room to leave for the board, in bytes of plain text.
const BOARD: usize = 1500;
/// What a link's address adds to a post, beside its text.
const LINK: usize = 100;

impl Daemon {
    pub(super) fn unseen_rulings(&self, topic: TopicId) -> Result<Vec<Outgoing>> {
        Ok(self.store.undelivered(topic)?.into_iter().filter(|outgoing| outgoing.message.to.is_none()).collect())
    }

    pub(super) fn topics_with_unseen_rulings(&self) -> Result<BTreeSet<TopicId>> {
        self.store.topics_with_rulings(&[State::Waiting, State::Sending, State::Held])
    }

    /// The topics in which a ruling may appear without another request.
    pub(super) fn topics_with_unsettled_rulings(&self) -> Result<BTreeSet<TopicId>> {
        self.store.topics_with_rulings(&[State::Sending, State::Held])
    }

    /// Call it when the thread, as it was at `read`, has been searched for markers.
    pub(super) fn requeue_lost_rulings(&mut self, topic: TopicId, read: Timestamp) -> Result<()> {
        let is_lost = |ruling: &Outgoing| ruling.state == State::Sending && self.is_lost(ruling.at, read);
        if self.unseen_rulings(topic)?.iter().any(is_lost) {
            self.restate(topic, State::Sending, State::Waiting)?;
        }
        Ok(())
    }

    pub(super) fn send_rulings(&mut self, topic: TopicId) -> std::result::Result<(), Halt> {
        loop {
            let uptime = self.clock.uptime();
            if self.next_post > uptime || !self.topic(topic).posting.is_over(uptime) {
                return Ok(());
            }
            let Some((marker, post)) = self.seal(topic)? else { return Ok(()) };
            if self.config.relay {
                tracing::warn!("{}", self.voice.say("log-relay").text("url", self.forum.topic_url(topic)).string());
                continue;
            }
            let result = self.call(|forum| forum.reply(topic, &post));
            self.atomically(|daemon| daemon.settle(topic, marker, &result))?;
            match result {
                Ok(Reply::Posted(_)) => self.topic(topic).turn = self.store.last_outgoing()? + 1,
                Ok(Reply::Held) => return Ok(()),
                Err(error) => return local(error).map(drop),
            }
        }
    }

    /// Makes the next post from the waiting rulings, unless an earlier one has yet to appear.
    fn seal(&mut self, topic: TopicId) -> Result<Option<(Marker, Document)>> {
        let mut rulings = self.unseen_rulings(topic)?;
        if !self.config.relay && rulings.iter().any(|ruling| ruling.state != State::Waiting) {
            return Ok(None);
        }
        rulings.retain(|ruling| ruling.state == State::Waiting);
        let size = |ruling: &Outgoing| ruling.message.body.plain_text().len() + LINK;
        let (mut room, waiting) = (self.forum.abilities().longest_post.saturating_sub(BOARD), rulings.len());
        let fitting = rulings.iter().map_while(|ruling| room.checked_sub(size(ruling)).map(|left| room = left)).count();
        rulings.truncate(fitting.max(1));
        let Some(marker) = rulings.last().map(|ruling| ruling.marker) else { return Ok(None) };
        let mut post = Document(rulings.iter().flat_map(|ruling| ruling.message.body.0.clone()).collect());
        // The board shows the present, so it goes under the last of several posts.
        let needs_board =
            rulings.iter().any(|ruling| ruling.message.with_board) || self.topic(topic).table.awaits_ruling();
        if needs_board && rulings.len() == waiting {
            post.0.extend(self.with_scene(topic, |scene| scene.board()).0);
        }
        let post = post.marked(marker);
        let (state, at) = (if self.config.relay { State::Held } else { State::Sending }, self.dial.now());
        self.atomically(|daemon| {
            rulings.into_iter().try_for_each(|ruling| {
                let sealed = (daemon.config.relay && ruling.marker == marker).then(|| post.clone());
                daemon.store.update_outgoing(&Outgoing { state, batch: Some(marker), sealed, at, ..ruling })
            })
        })?;
        Ok(Some((marker, post)))
    }

    pub(super) fn restate(&self, topic: TopicId, from: State, to: State) -> Result<()> {
        let mut rulings = self.unseen_rulings(topic)?.into_iter().filter(|ruling| ruling.state == from);
        rulings
            .try_for_each(|ruling| self.store.update_outgoing(&Outgoing { state: to, at: self.dial.now(), ..ruling }))
    }

    fn settle(&mut self, topic: TopicId, marker: Marker, result: &forum::Result<Reply>) -> Result<()> {
        let (uptime, poll) = (self.clock.uptime(), self.config.poll);
        let error = match result {
            Ok(Reply::Posted(post)) => return self.confirm(topic, marker, *post, self.dial.now()),
            Ok(Reply::Held) => {
                self.restate(topic, State::Sending, State::Held)?;
                let text = self
                    .voice
                    .say("alert-held")
                    .text("url", self.forum.topic_url(topic))
                    .number("topic", topic)
                    .string();
                return self.alert(&format!("write {topic}"), &text);
            }
            Err(error) => error,
        };
        self.restate(topic, State::Sending, if error.is_plain_refusal() { State::Waiting } else { State::Sending })?;
        if let forum::Error::Flood(wait) = error {
            tracing::debug!("topic {topic}: {error}");
            // A wait of hours is a cap on one topic or one day, and must not silence every table.
            if *wait <= Duration::from_mins(10) {
                self.next_post = uptime + *wait;
                return Ok(());
            }
        }
        tracing::warn!("topic {topic}: {}", self.voice.fault(error));
        let table = self.topic(topic);
        let is_given_up = !table.table.is_active() && table.table.play().is_none_or(|play| play.cancelled);
        if is_given_up && *error == forum::Error::Missing {
            self.store.clear_alert(&format!("write {topic}"))?;
            return self.restate(topic, State::Waiting, State::Dropped);
        }
        table.posting.fail(uptime, poll);
        table.state.closed |= matches!(error, forum::Error::Closed | forum::Error::Missing);
        if table.posting.is_lasting()
            || matches!(error, forum::Error::Closed | forum::Error::Refused(_) | forum::Error::Captcha(_))
        {
            self.alert_fault(&format!("write {topic}"), Some(topic), error)?;
        }
        self.save(topic)
    }

    /// The post with this marker is in the thread.
    pub(super) fn confirm(&mut self, id: TopicId, marker: Marker, post: PostId, at: Timestamp) -> Result<()> {
        let is_in_post = |ruling: &Outgoing| {
            ruling.batch == Some(marker) || (ruling.marker <= marker && ruling.state != State::Held)
        };
        let rulings: Vec<Outgoing> = self.unseen_rulings(id)?.into_iter().filter(is_in_post).collect();
        if rulings.is_empty() {
            return Ok(());
        }
        // Where the forum merges the host's posts, an edit would wipe out the other rulings.
        let is_merged = self
            .store
            .posts_between(id, post, post)?
            .iter()
            .any(|seen| !seen.deleted && seen.post.author.account == self.host_account());
        let topic = self.topic(id);
        let is_merged = is_merged || topic.state.scoreboard.take_if(|board| board.post == post).is_some();
        if rulings.iter().any(|ruling| ruling.message.opens_game) {
            let body = Document(rulings.iter().flat_map(|ruling| ruling.message.body.0.clone()).collect());
            topic.state.scoreboard =
                (!is_merged).then_some(Scoreboard { post, marker: marker.0, body, is_stale: false });
        } else if let Some(board) = &mut topic.state.scoreboard {
            board.is_stale |= rulings.iter().any(|ruling| ruling.message.with_board);
        }
        topic.posting.reset();
        for ruling in rulings {
            self.store.update_outgoing(&Outgoing { state: State::Done, at, ..ruling })?;
        }
        self.note_open(id, at)?;
        self.start_clock(id, at)?;
        self.save(id)
    }

    /// Starts the clock if the players have all that they need in order to answer.
    pub(super) fn start_clock(&mut self, topic: TopicId, at: Timestamp) -> Result<()> {
        let Some(table) = self.topics.get(&topic).map(|topic| &topic.table).filter(|table| table.awaits_ruling())
        else {
            return Ok(());
        };
        let is_playing = |account: &str| {
            table.live().is_some_and(|play| play.seat_of(account).is_some_and(|seat| play.view().is_alive(seat)))
        };
        let is_needed = |outgoing: &Outgoing| {
            outgoing.message.to.as_ref().is_none_or(|to| outgoing.message.has_cards && is_playing(&to.account))
        };
        if !self.store.undelivered(topic)?.iter().any(is_needed) {
            self.step(topic, Input::Visible, at)?;
        }
        Ok(())
    }
}
