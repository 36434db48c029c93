//! Judging what a poll has read, in the order in which it was written.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use jiff::Timestamp;

use super::Daemon;
use super::changes::Item;
use super::fetch::{News, Read};
use crate::forum;
use crate::post::{Member, Post, TopicId};
use crate::rules::Wait;
use crate::store::{Judged, NO_TOPIC, Result};
use crate::table::{Input, Said, Verdict};

/// How far back quotes and repeats are looked for.
const RECENT_POSTS: u32 = 100;
/// Two good polls may be this much further apart than planned before it counts as an outage.
const SLACK: Duration = Duration::from_mins(1);

impl Daemon {
    pub(super) fn judge(&mut self, news: News) -> Result<()> {
        let now = self.dial.now();
        self.note_lists(&news)?;
        let unread: BTreeSet<TopicId> = news.unread.iter().map(|(topic, _)| *topic).collect();
        let mut outages = self.find_outages(&news, &unread, now)?;
        // A ruling that nobody has seen must not be followed by a deadline.
        let silent: BTreeSet<TopicId> = self.topics_with_unseen_rulings()?.into_iter().collect();

        let mut items: Vec<(Timestamp, TopicId, Item)> = Vec::new();
        for Read { topic, window, stamp } in &news.windows {
            let mut latest = Timestamp::MIN;
            for item in self.compare(*topic, &window.posts)? {
                // Thread order holds even where the forum's times disagree with it.
                latest = latest.max(item.time().unwrap_or(latest));
                items.push((latest, *topic, item));
            }
            let state = &mut self.topic(*topic).state;
            state.cursor = Some(window.cursor.clone());
            if stamp.is_some() {
                (state.stamp, state.stray) = (stamp.clone(), false);
            }
        }
        items.sort_by_key(|(time, ..)| *time);
        // After a restore the host's own posts show that it was not down, up to the last of them.
        let mut later_outages = BTreeMap::new();
        for (time, topic, _) in items.iter().filter(|(.., item)| matches!(item, Item::Own { is_ahead: true, .. })) {
            outages.remove(topic);
            later_outages.insert(*topic, *time);
        }
        self.give_back(outages, now)?;
        let mut messages: VecDeque<Post> = news.inbox.iter().flat_map(|inbox| inbox.messages.iter().cloned()).collect();
        for (time, topic, item) in items {
            while let Some(message) = messages.pop_front_if(|message| message.time < time) {
                self.judge_message(&message)?;
            }
            self.judge_item(topic, item, &mut messages)?;
        }
        messages.iter().try_for_each(|message| self.judge_message(message))?;
        self.give_back(later_outages, now)?;
        self.take_requests(now)?;

        let began = news.began.min(now);
        for Read { topic, .. } in &news.windows {
            if !silent.contains(topic) && self.may_tick(*topic, began) {
                self.step(*topic, Input::Tick, began)?;
            }
            self.save(*topic)?;
        }
        if let Some(inbox) = news.inbox {
            self.store.set_note("inbox", &inbox.cursor)?;
        }
        self.store.set_last_poll(began)?;
        (self.last_poll, self.was_down) = (Some(began), false);
        Ok(())
    }

    fn may_tick(&self, topic: TopicId, now: Timestamp) -> bool {
        let table = &self.topics[&topic].table;
        let may_have_mail = self.inbox_down_since.is_some() && self.awaits_exchange(topic);
        table.next_alarm().is_some_and(|alarm| alarm <= now) && !may_have_mail
    }

    fn awaits_exchange(&self, topic: TopicId) -> bool {
        self.topics[&topic].table.live().is_some_and(|play| play.view().wait == Wait::Exchange)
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

    fn give_back(&mut self, outages: BTreeMap<TopicId, Timestamp>, now: Timestamp) -> Result<()> {
        outages.into_iter().try_for_each(|(topic, since)| self.step(topic, Input::Outage { since }, now).map(drop))
    }

    /// Since when each table was cut off, because the forum, its topic, the inbox or the daemon was down.
    fn find_outages(
        &mut self,
        news: &News,
        unread: &BTreeSet<TopicId>,
        now: Timestamp,
    ) -> Result<BTreeMap<TopicId, Timestamp>> {
        let last_poll = self.last_poll.unwrap_or(now);
        let gap = now.duration_since(last_poll);
        let longest_gap = if gap.is_negative() { SLACK } else { self.config.poll * 3 + SLACK };
        let outage = (self.was_down || gap.unsigned_abs() > longest_gap).then_some(last_poll);
        if outage.is_some() {
            self.store.clear_alert("forum")?;
        }
        for (id, fault) in &news.unread {
            let topic = self.topic(*id);
            topic.state.down_since.get_or_insert(last_poll);
            let is_lasting = topic.reading.is_lasting() || matches!(fault, Some(forum::Error::Missing));
            let matters = topic.table.is_active() || self.config.topics.contains(id);
            self.save(*id)?;
            match fault {
                Some(error) if is_lasting && matters => self.alert_fault(&format!("read {id}"), Some(*id), error)?,
                Some(error) => tracing::warn!("topic {id}: {error}"),
                None => {}
            }
        }
        let inbox_outage = self.inbox_down_since.take_if(|_| news.inbox.is_some());
        let affected: Vec<TopicId> = match outage.or(inbox_outage) {
            Some(_) => self.topics.keys().copied().filter(|id| !unread.contains(id) && *id != NO_TOPIC).collect(),
            None => news.windows.iter().map(|read| read.topic).collect(),
        };
        let mut outages = BTreeMap::new();
        for id in affected {
            let own = self.topic(id).state.down_since.take();
            if own.is_some() {
                self.store.clear_alert(&format!("read {id}"))?;
                self.save(id)?;
            }
            if let Some(since) = own.or(inbox_outage.filter(|_| self.awaits_exchange(id))).or(outage) {
                outages.insert(id, since);
            }
        }
        Ok(outages)
    }

    fn judge_item(&mut self, topic: TopicId, item: Item, messages: &mut VecDeque<Post>) -> Result<()> {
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
                self.find_rulings(topic, &post, is_ahead, messages)?;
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
        let earlier =
            self.store.recent_posts(topic, if post.quotes.is_empty() { RECENT_POSTS / 5 } else { RECENT_POSTS })?;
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
        let table = self.topic(topic);
        if table.table.live().is_some_and(|play| play.seat_of(&post.author.account).is_some()) {
            table.visitors.push((post.author.account.clone(), post.time));
            table.mailing.entry(post.author.account.clone()).and_modify(|backoff| backoff.excuse());
        }
        Ok(Judged::from(&verdict))
    }

    pub(super) fn is_ignored(&self, member: &Member) -> bool {
        self.config.ignored.iter().any(|name| name.to_lowercase() == member.name.to_lowercase())
    }

    /// A configured name is tied to the first account seen under it, so that nobody gains a
    /// moderator's powers by a rename.
    pub(super) fn is_moderator(&self, member: &Member) -> Result<bool> {
        for name in self.config.moderators.iter().filter(|_| !member.is_guest()) {
            let account = self.moderator_account(name)?;
            if account.is_none() && *name == member.name {
                self.store.set_note(&format!("moderator {name}"), &member.account)?;
                return Ok(true);
            }
            if account.as_ref() == Some(&member.account) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn moderator_account(&self, name: &str) -> Result<Option<String>> {
        match name.strip_prefix("id:") {
            Some(account) => Ok(Some(account.trim().to_owned())),
            None => self.store.note(&format!("moderator {name}")),
        }
    }
}
