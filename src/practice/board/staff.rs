//! What tests do to the board as its members and its staff.

use jiff::tz::Offset;

use super::state::{Section, next_id};
use super::{Board, Letter, MemberId, Refusal};
use crate::post::{PostId, SectionId, TopicId};

impl Board {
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

    /// Switches the member's inbox off or on.
    pub fn set_takes_mail(&self, member: MemberId, takes: bool) {
        self.state().members.entry(member).and_modify(|account| account.takes_mail = takes);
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
