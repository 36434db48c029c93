//! First sight of a topic: nothing that was said before is answered, except an open lobby.

use std::time::Duration;

use super::Daemon;
use super::publish::contained;
use crate::post::{Marker, Post, TopicId};
use crate::reading::{Command, Intent, Reading};
use crate::store::{Judged, Result};
use crate::table::{Input, Notice, Said, Table};

/// A lobby that was opened longer ago than this is not picked up.
pub(super) const BACKLOG: Duration = Duration::from_hours(7 * 24);

impl Daemon {
    /// Stores the backlog, and returns the posts that came after the host began to watch.
    pub(super) fn take_backlog(&mut self, topic: TopicId, mut posts: Vec<Post>) -> Result<Vec<Post>> {
        let own = self.host_account();
        let live_since = self.topics[&topic].state.live_since;
        let live = posts.split_off(
            posts.iter().position(|post| live_since.is_some_and(|since| post.time >= since)).unwrap_or(posts.len()),
        );
        // Rulings from an earlier database must not be taken for those of this one.
        let markers =
            posts.iter().filter(|post| post.author.account == own).flat_map(|post| Marker::all_in(&post.words));
        self.topic(topic).state.rulings = markers.max().map_or(0, |marker| marker.0);
        let lobby = self.open_lobby_in(topic, &posts)?;
        for (index, post) in posts.iter().enumerate() {
            let judged = match lobby.contains(&index) {
                _ if post.author.account == own => Judged::Own,
                true => self.judge_post(topic, post, false)?,
                false => Judged::Skipped,
            };
            self.store.add_post(topic, post, judged)?;
        }
        Ok(live)
    }

    /// The positions of the posts that make up a recent lobby which nobody has started.
    fn open_lobby_in(&self, topic: TopicId, posts: &[Post]) -> Result<Vec<usize>> {
        let oldest = self.dial.now().checked_sub(BACKLOG).unwrap_or_default();
        let (mut table, mut lobby, own) = (Table::new(topic), Vec::new(), self.host_account());
        for (index, post) in posts.iter().enumerate() {
            let moderator = self.is_moderator(&post.author)?;
            if post.time < oldest || post.author.account == own || self.is_ignored(&post.author) {
                continue;
            }
            let said = Said { moderator, ..Said::new(post) };
            let Some(Reading::Clear(intents)) = contained(|| table.read(&self.host, &said)) else { continue };
            let effects = table.step(&self.host, Input::Said(said), post.time);
            if effects
                .notices
                .iter()
                .any(|notice| matches!(notice, Notice::Opened { .. } | Notice::Joined { .. } | Notice::Left { .. }))
            {
                lobby.push(index);
            }
            // Whoever says it, a start with players at the table means that a person is hosting.
            let is_started = intents.contains(&Intent::Command(Command::Start)) && lobby.len() > 1;
            if is_started || !table.is_active() {
                (table, lobby) = (Table::new(topic), Vec::new());
            }
        }
        Ok(lobby)
    }
}
