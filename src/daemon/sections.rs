//! A section's list of topics: which have changed, and which have left it.

use std::cell::Cell;
use std::collections::BTreeMap;

use super::backoff::Backoff;
use super::fetch::{News, Wanted};
use super::{Daemon, Halt, local};
use crate::forum::{self, Listing};
use crate::post::{SectionId, TopicId};

/// A section is listed no deeper than this many pages.
const DEEPEST_LISTING: usize = 200;

#[derive(Default)]
pub(super) struct Section {
    reading: Backoff,
    /// As the previous poll saw it.
    list: Vec<Listing>,
    /// Nothing in it had changed, so it is one page.
    was_idle: bool,
}

impl Section {
    /// Returns the topics that have left the section. One that newer topics pushed off the page has not.
    fn replace_list(&mut self, list: Vec<Listing>, is_idle: bool) -> Vec<TopicId> {
        let stamps: BTreeMap<TopicId, &String> = list.iter().map(|listing| (listing.topic, &listing.stamp)).collect();
        let is_unmoved = |listing: &Listing| stamps.get(&listing.topic) == Some(&&listing.stamp);
        let must_show = match (self.was_idle, is_idle) {
            (true, true) => self.list.len(),
            (false, true) => list.len().max(1),
            (_, false) => self.list.iter().rposition(is_unmoved).unwrap_or(0),
        };
        let before = self.list.iter().take(must_show).map(|listing| listing.topic);
        let gone = before.filter(|topic| !stamps.contains_key(topic)).collect();
        (self.list, self.was_idle) = (list, is_idle);
        gone
    }
}

impl Daemon {
    /// Returns the fault, if the section could not be listed.
    pub(super) fn list_section(
        &mut self,
        id: SectionId,
        news: &mut News,
        wanted: &mut Vec<Wanted>,
    ) -> Result<Option<forum::Error>, Halt> {
        let is_first_sight = self.store.note::<bool>(&format!("section {id}"))?.is_none();
        let (topics, asked) = (std::mem::take(&mut self.topics), Cell::new(0));
        let is_known = |listing: &Listing| {
            topics.get(&listing.topic).is_some_and(|topic| topic.state.stamp.as_ref() == Some(&listing.stamp))
        };
        let is_enough = |listing: &Listing| {
            asked.set(asked.get() + 1);
            is_known(listing) || asked.get() >= DEEPEST_LISTING
        };
        let result = self.call(|forum| forum.read_section(id, &is_enough));
        let changed: Vec<Listing> = result.iter().flatten().filter(|listing| !is_known(listing)).cloned().collect();
        self.topics = topics;
        let (key, section) = (format!("section {id}"), self.sections.entry(id).or_default());
        let list = match result {
            Ok(list) => list,
            Err(error) => {
                let error = local(error)?;
                section.reading.fail(self.clock.uptime(), self.config.poll);
                news.faults.extend(
                    (section.reading.is_lasting() || error == forum::Error::Missing)
                        .then(|| (key, Some(error.clone()))),
                );
                return Ok(Some(error));
            }
        };
        if section.reading.has_failed() || self.was_down {
            news.faults.push((key, None));
        }
        section.reading.reset();
        news.strays.extend(section.replace_list(list, changed.is_empty()));
        news.listed.push(id);
        wanted.extend(changed.into_iter().map(|listing| Wanted {
            topic: listing.topic,
            stamp: Some(listing.stamp),
            is_old: is_first_sight,
        }));
        Ok(None)
    }
}
