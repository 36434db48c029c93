//! What simulations measure on the board, and the faults that they give it.

use std::time::Duration;

use super::{Board, MemberId};
use crate::post::TopicId;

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

    /// Makes the member's replies take an id but stay unseen until `approve_held`.
    pub fn set_needs_approval(&self, member: MemberId, needs: bool) {
        self.state().members.entry(member).and_modify(|account| account.needs_approval = needs);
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
}
