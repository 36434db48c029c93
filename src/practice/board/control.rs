//! What tests and simulations do to the board as its members and its staff.

use std::time::Duration;

use jiff::tz::Offset;

use super::state::{Section, next_id};
use super::{Board, Letter, MemberId, Refusal};
use crate::post::{PostId, SectionId, TopicId};

/// What the board has served so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traffic {
    pub requests: u64,
    /// Of response bodies.
    pub bytes: u64,
}

impl Board {
    pub fn traffic(&self) -> Traffic {
        let state = self.state();
        Traffic { requests: state.requests, bytes: state.bytes }
    }

    /// What the board serves during `work`.
    pub fn traffic_of(&self, work: impl FnOnce()) -> Traffic {
        let before = self.traffic();
        work();
        let after = self.traffic();
        Traffic { requests: after.requests - before.requests, bytes: after.bytes - before.bytes }
    }

    pub fn member_named(&self, name: &str) -> Option<MemberId> {
        self.state().names.get(name).copied()
    }

    pub fn last_author(&self, topic: TopicId) -> Option<MemberId> {
        Some(self.state().topics.get(&topic)?.posts.last()?.author)
    }

    pub fn set_flood_interval(&self, interval: Duration) {
        self.state().flood_seconds = interval.as_secs();
    }

    pub fn expire_sessions(&self) {
        self.state().session_epoch += 1;
    }

    pub fn expire_tokens(&self) {
        self.state().token_epoch += 1;
    }

    pub fn add_section(&self, title: &str) -> SectionId {
        let mut state = self.state();
        let id = next_id(&state.sections);
        state.sections.insert(id, Section { title: title.to_owned(), activity: Default::default() });
        id
    }

    pub fn rename(&self, member: MemberId, name: &str) {
        let state = &mut *self.state();
        if let Some(account) = state.members.get_mut(&member) {
            state.names.remove(&std::mem::replace(&mut account.name, name.to_owned()));
            state.names.insert(name.to_owned(), member);
        }
    }

    /// Sets the zone in which pages show times to the member.
    pub fn set_offset(&self, member: MemberId, offset: Offset) {
        self.state().members.entry(member).and_modify(|account| account.offset = offset);
    }

    /// Makes the member's replies take an id but stay unseen until `approve_held`.
    pub fn set_needs_approval(&self, member: MemberId, needs: bool) {
        self.state().members.entry(member).and_modify(|account| account.needs_approval = needs);
    }

    /// Switches the member's inbox off or on.
    pub fn set_takes_mail(&self, member: MemberId, takes: bool) {
        self.state().members.entry(member).and_modify(|account| account.takes_mail = takes);
    }

    pub fn holds_posts_in(&self, topic: TopicId) -> bool {
        let state = self.state();
        state.held.iter().any(|post| state.homes[&post.id] == topic)
    }

    /// Shows every held post, in the place that its id gives it.
    pub fn approve_held(&self) {
        let mut state = self.state();
        for post in std::mem::take(&mut state.held) {
            let topic = state.homes[&post.id];
            state.change(topic, |topic| topic.posts.insert(topic.posts.partition_point(|it| it.id < post.id), post));
        }
    }

    pub fn edit(&self, post: PostId, text: &str) -> Result<(), Refusal> {
        self.state().edit(post, text)
    }

    pub fn delete(&self, post: PostId) -> Result<(), Refusal> {
        let mut state = self.state();
        let (topic, index) = state.locate(post).ok_or(Refusal::Missing)?;
        state.homes.remove(&post);
        state.change(topic, |topic| _ = topic.posts.remove(index)).ok_or(Refusal::Missing)
    }

    pub fn delete_topic(&self, topic: TopicId) {
        let mut state = self.state();
        for post in state.change(topic, |topic| std::mem::take(&mut topic.posts)).unwrap_or_default() {
            state.homes.remove(&post.id);
        }
    }

    pub fn set_closed(&self, topic: TopicId, is_closed: bool) {
        self.state().change(topic, |topic| topic.is_closed = is_closed);
    }

    pub fn move_topic(&self, topic: TopicId, section: SectionId) {
        self.state().change(topic, |topic| topic.section = section);
    }

    /// Visits as the member and returns their whole inbox, oldest first. Unlike `take_mail` it
    /// deletes nothing, so the box can fill.
    pub fn inbox(&self, member: MemberId) -> Vec<Letter> {
        let mut state = self.state();
        state.deliver(member);
        state.members[&member].boxes.inbox.iter().map(|&id| state.letter(id)).collect()
    }
}
