//! Private messages, which wait until their recipient visits and has room.

use std::collections::{BTreeSet, VecDeque};

use super::state::{Entry, State, next_id};
use super::{Letter, MemberId, Refusal};

pub const BOX_SIZE: usize = 100;

pub struct Message {
    pub to: MemberId,
    pub subject: String,
    pub body: Entry,
    pub status: Status,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Sent,
    Delivered,
    Read,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Folder {
    Inbox,
    Outbox,
}

#[derive(Default)]
pub struct Boxes {
    pub inbox: BTreeSet<u64>,
    pub outbox: BTreeSet<u64>,
    waiting: VecDeque<u64>,
}

impl Boxes {
    pub fn folder(&self, folder: Folder) -> &BTreeSet<u64> {
        if folder == Folder::Inbox { &self.inbox } else { &self.outbox }
    }
}

impl State {
    pub fn send(&mut self, from: MemberId, to: MemberId, subject: &str, source: &str) -> Result<(), Refusal> {
        let id = next_id(&self.messages);
        let body = self.entry(id, from, source)?;
        if self.members[&from].boxes.outbox.len() >= BOX_SIZE {
            return Err(Refusal::OutboxFull);
        }
        let is_open = from != to && self.members.get(&to).is_some_and(|account| account.takes_mail);
        self.boxes(to).filter(|_| is_open).ok_or(Refusal::Missing)?.waiting.push_back(id);
        self.boxes(from).ok_or(Refusal::Missing)?.outbox.insert(id);
        self.messages.insert(id, Message { to, subject: subject.to_owned(), body, status: Status::Sent });
        Ok(())
    }

    pub fn deliver(&mut self, member: MemberId) {
        let Some(account) = self.members.get_mut(&member) else { return };
        while account.boxes.inbox.len() < BOX_SIZE
            && let Some(id) = account.boxes.waiting.pop_front()
        {
            account.boxes.inbox.insert(id);
            self.messages.entry(id).and_modify(|message| message.status = Status::Delivered);
        }
    }

    /// Deleting a message that has not been delivered destroys it.
    pub fn discard(&mut self, member: MemberId, folder: Folder, id: u64) -> Option<()> {
        let boxes = self.boxes(member)?;
        if folder == Folder::Inbox { boxes.inbox.take(&id) } else { boxes.outbox.take(&id) }?;
        let message = self.messages.get(&id)?;
        let (from, to) = (message.body.author, message.to);
        self.boxes(to)?.waiting.retain(|&waiting| waiting != id);
        if !self.boxes(from)?.outbox.contains(&id) && !self.boxes(to)?.inbox.contains(&id) {
            self.messages.remove(&id);
        }
        Some(())
    }

    pub fn take_mail(&mut self, member: MemberId) -> Vec<Letter> {
        let mut letters = Vec::new();
        self.deliver(member);
        while let Some(id) = self.boxes(member).and_then(|boxes| boxes.inbox.first().copied()) {
            if self.messages[&id].status == Status::Delivered {
                letters.push(self.letter(id));
                self.messages.entry(id).and_modify(|message| message.status = Status::Read);
            }
            self.discard(member, Folder::Inbox, id);
            self.deliver(member);
        }
        for id in self.boxes(member).map(|boxes| boxes.outbox.clone()).unwrap_or_default() {
            if self.messages[&id].status != Status::Sent {
                self.discard(member, Folder::Outbox, id);
            }
        }
        letters
    }

    pub fn letter(&self, id: u64) -> Letter {
        let message = &self.messages[&id];
        Letter { subject: message.subject.clone(), body: self.posting(&message.body) }
    }

    fn boxes(&mut self, member: MemberId) -> Option<&mut Boxes> {
        self.members.get_mut(&member).map(|account| &mut account.boxes)
    }
}
