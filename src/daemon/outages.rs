//! Time that is given back to the players, and deadlines that pass.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use jiff::Timestamp;

use super::Daemon;
use super::fetch::News;
use crate::forum;
use crate::post::TopicId;
use crate::rules::Wait;
use crate::store::{NO_TOPIC, Result};
use crate::table::Input;

/// A round may begin this much later than planned before it counts as an outage.
const SLACK: Duration = Duration::from_mins(1);

/// Since when each table was cut off.
pub(super) type Outages = BTreeMap<TopicId, Timestamp>;

impl Daemon {
    /// The outages that this poll has ended: of the forum, a topic, the inbox or the daemon.
    pub(super) fn find_outages(&mut self, news: &News) -> Result<Outages> {
        let has_overslept = news.began > self.next_round + self.config.poll + SLACK;
        let was_down = self.dial.follow_jump() || self.was_down || has_overslept;
        let last_poll = self.last_poll.unwrap_or(self.dial.now());
        if was_down {
            self.store.clear_alert("forum")?;
        }
        for (id, fault) in &news.unread {
            self.note_unread(*id, fault.as_ref(), last_poll)?;
        }
        let unread: BTreeSet<TopicId> = news.unread.iter().map(|(topic, _)| *topic).collect();
        let inbox_outage = self.inbox_down_since.take_if(|_| news.inbox.is_some());
        let affected: Vec<TopicId> = if was_down || inbox_outage.is_some() {
            self.topics.keys().copied().filter(|id| !unread.contains(id) && *id != NO_TOPIC).collect()
        } else {
            news.windows.iter().map(|read| read.topic).collect()
        };
        let mut outages = Outages::new();
        for id in affected {
            let own = self.topic(id).state.down_since.take();
            if own.is_some() {
                self.store.clear_alert(&format!("read {id}"))?;
                self.save(id)?;
            }
            let since = own.or(was_down.then_some(last_poll));
            // The inbox's outage may overlap the others, and the sum errs on the player's side.
            let since = since.into_iter().chain(inbox_outage.filter(|_| self.awaits_exchange(id))).min();
            outages.extend(since.map(|since| (id, since)));
        }
        Ok(outages)
    }

    fn note_unread(&mut self, id: TopicId, fault: Option<&forum::Error>, last_poll: Timestamp) -> Result<()> {
        let (is_missing, is_listed) = (fault == Some(&forum::Error::Missing), self.config.topics.contains(&id));
        let topic = self.topic(id);
        let (matters, is_lasting) = (topic.table.is_active() || is_listed, topic.reading.is_lasting() || is_missing);
        topic.state.down_since = (matters || !is_missing).then(|| topic.state.down_since.unwrap_or(last_poll));
        if topic.state.down_since.is_none() {
            self.store.clear_alert(&format!("read {id}"))?;
        }
        self.save(id)?;
        match fault {
            Some(error) if is_lasting && matters => self.alert_fault(&format!("read {id}"), Some(id), error)?,
            Some(error) => tracing::warn!("topic {id}: {}", self.voice.fault(error)),
            None => {}
        }
        Ok(())
    }

    pub(super) fn give_back(&mut self, outages: Outages) -> Result<()> {
        let now = self.dial.now();
        outages.into_iter().try_for_each(|(topic, since)| self.step(topic, Input::Outage { since }, now).map(drop))
    }

    /// Call it when everything posted in the topic before `now` has been judged.
    pub(super) fn tick(&mut self, topic: TopicId, now: Timestamp) -> Result<()> {
        let may_have_mail = self.inbox_down_since.is_some() && self.awaits_exchange(topic);
        if self.topics[&topic].table.next_alarm().is_some_and(|alarm| alarm <= now) && !may_have_mail {
            self.note_open(topic, now)?;
            self.step(topic, Input::Tick, now)?;
        }
        Ok(())
    }

    /// Nobody knows since when a closed topic kept the players from posting, so the whole wait is
    /// given back once it is open.
    pub(super) fn note_open(&mut self, topic: TopicId, now: Timestamp) -> Result<()> {
        self.store.clear_alert(&format!("write {topic}"))?;
        if std::mem::take(&mut self.topic(topic).state.closed) {
            self.step(topic, Input::Outage { since: Timestamp::UNIX_EPOCH }, now)?;
        }
        Ok(())
    }

    fn awaits_exchange(&self, topic: TopicId) -> bool {
        self.topics[&topic].table.live().is_some_and(|play| play.view().wait == Wait::Exchange)
    }
}
