//! Judging what a poll has read, in the order in which it was written.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use jiff::Timestamp;

use super::Daemon;
use super::changes::Item;
use super::fetch::{News, Read};
use super::restore::Recovery;
use crate::forum;
use crate::post::{Marker, Post, TopicId};
use crate::store::{Judged, Result};
use crate::table::{Input, RECENT_POSTS, Said, Verdict};

/// A player whose post was no move may add one to it, most often within this time.
const AFTERTHOUGHT: Duration = Duration::from_mins(5);

impl Daemon {
    pub(super) fn judge(&mut self, mut news: News) -> Result<()> {
        let mut outages = self.find_outages(&news)?;
        let began = self.dial.at(news.began);
        self.note_lists(&news)?;
        // A ruling that nobody has seen must not be followed by a deadline.
        let silent = self.topics_with_unseen_rulings()?;
        let read: Vec<TopicId> = news.windows.iter().map(|read| read.topic).collect();
        let items = self.sift(std::mem::take(&mut news.windows))?;

        let mut recoveries: BTreeMap<TopicId, Recovery> = BTreeMap::new();
        for (_, topic, _) in items.iter().filter(|(.., item)| matches!(item, Item::Own { is_ahead: true, .. })) {
            // The host's own posts show that it was not down all that time.
            outages.remove(topic);
            recoveries.entry(*topic).or_default();
        }
        self.give_back(outages)?;
        let mut messages: VecDeque<Post> = news.inbox.iter_mut().flat_map(|inbox| inbox.messages.drain(..)).collect();
        for (time, topic, item) in items {
            while let Some(message) = messages.pop_front_if(|message| message.time < time) {
                self.judge_message(&message)?;
            }
            if let (Item::Own { post, is_ahead: true, .. }, Some(recovery)) = (&item, recoveries.get_mut(&topic)) {
                self.catch_up(topic, post, &mut messages, recovery)?;
            }
            self.judge_item(topic, item)?;
        }
        messages.iter().try_for_each(|message| self.judge_message(message))?;
        recoveries.into_iter().try_for_each(|(topic, recovery)| self.finish_recovery(topic, &recovery))?;
        self.take_requests(self.dial.now())?;

        for topic in read {
            if silent.contains(&topic) {
                self.requeue_lost_rulings(topic, began)?;
            } else if news.closed.contains(&topic) {
                self.topic(topic).state.closed = true;
                self.alert_fault(&format!("write {topic}"), Some(topic), &forum::Error::Closed)?;
            } else {
                self.tick(topic, began)?;
            }
            self.save(topic)?;
        }
        if let Some(inbox) = news.inbox {
            self.store.set_note("inbox", &inbox.cursor)?;
        }
        self.store.set_last_poll(began)?;
        (self.last_poll, self.was_down) = (Some(began), false);
        Ok(())
    }

    /// What is news in all the topics, oldest first. It moves their cursors.
    fn sift(&mut self, windows: Vec<Read>) -> Result<Vec<(Timestamp, TopicId, Item)>> {
        // A ruling that appears late takes its old place, so reading must go on from before it.
        let anchored = if self.config.relay { BTreeSet::new() } else { self.topics_with_unsettled_rulings()? };
        let mut items = Vec::new();
        for Read { topic, window, stamp } in windows {
            let (mut latest, mut has_grown) = (Timestamp::MIN, false);
            for item in self.compare(topic, window.posts)? {
                has_grown |= matches!(item, Item::New { .. } | Item::Own { is_new: true, .. });
                // Thread order holds even where the forum's times disagree with it.
                latest = latest.max(item.time().unwrap_or(latest));
                items.push((latest, topic, item));
            }
            let state = &mut self.topic(topic).state;
            if !anchored.contains(&topic) {
                state.cursor = Some(window.cursor);
            }
            // A post that its section's list did not show means that the topic has left it.
            state.stray = stamp.is_none() && (state.stray || (has_grown && state.stamp.is_some()));
            state.stamp = stamp.or(state.stamp.take());
        }
        items.sort_by_key(|(time, ..)| *time);
        Ok(items)
    }

    fn note_lists(&mut self, news: &News) -> Result<()> {
        for section in &news.listed {
            if self.store.note::<bool>(&format!("section {section}"))?.is_none() {
                self.store.set_note(&format!("section {section}"), &true)?;
            }
        }
        for listing in &news.noted {
            self.topic(listing.topic).state.stamp = Some(listing.stamp.clone());
            self.save(listing.topic)?;
        }
        for &topic in &news.strays {
            self.topic(topic).state.stray = true;
            self.save(topic)?;
        }
        for (key, fault) in &news.faults {
            match fault {
                Some(error) => self.alert_fault(key, None, error)?,
                None => self.store.clear_alert(key)?,
            }
        }
        Ok(())
    }

    fn judge_item(&mut self, topic: TopicId, item: Item) -> Result<()> {
        match item {
            Item::New { post, behind } => {
                let judged = self.judge_post(topic, &post, behind)?;
                self.store.add_post(topic, &post, judged)
            }
            Item::Added { mut seen, post } => {
                let judged = self.judge_post(topic, &post, false)?;
                seen.judged = if seen.judged == Judged::Move { seen.judged } else { judged };
                self.store.update_post(&seen)
            }
            Item::Own { post, is_new, is_ahead } => {
                // A post bears the time when it was sent, and may have been approved days later.
                let seen_at = if is_ahead { post.time } else { self.dial.now() };
                Marker::all_in(&post.words).try_for_each(|marker| self.confirm(topic, marker, post.id, seen_at))?;
                if is_new { self.store.add_post(topic, &post, Judged::Own) } else { Ok(()) }
            }
            Item::Changed(seen) => self.point_out(seen),
        }
    }

    pub(super) fn judge_post(&mut self, topic: TopicId, post: &Post, behind: bool) -> Result<Judged> {
        if self.is_ignored(&post.author) {
            return Ok(Judged::Skipped);
        }
        let moderator = self.is_moderator(&post.author)?;
        // A ruling that was pasted while relay mode was on is no order of the moderator's.
        if moderator && Marker::all_in(&post.words).next().is_some() {
            return Ok(Judged::Skipped);
        }
        let earlier = self.store.recent_posts(topic, RECENT_POSTS as u32)?;
        let members = if moderator { self.store.authors(topic)? } else { Vec::new() };
        let members = || members.clone();
        let said =
            Said { moderator, behind, members: &members, ..Said::new(post) }.following(&earlier, &self.host_account());
        let verdict = self.step(topic, Input::Said(said), post.time)?;
        let reading = match &verdict {
            // An exchange can be answered in the thread, and its cards are nobody's business.
            Verdict::Moves(labels) if labels.iter().any(|label| label.starts_with("keep")) => "keep".to_owned(),
            verdict => verdict.label(),
        };
        tracing::info!("topic {topic}, post {} by {:?}: read as {reading:?}", post.id, post.author.name);
        let uptime = self.clock.uptime();
        let table = self.topic(topic);
        if table.table.live().is_some_and(|play| play.seat_of(&post.author.account).is_some()) {
            table.second_look = (verdict == Verdict::Talk).then_some(uptime + AFTERTHOUGHT);
            table.visitors.insert(post.author.account.clone(), post.time);
            table.mailing.entry(post.author.account.clone()).and_modify(|backoff| backoff.excuse());
        }
        Ok(Judged::from(&verdict))
    }
}
