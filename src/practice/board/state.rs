//! Members, topics and posts. No request scans them, so a big board is as quick as a small one.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use jiff::Timestamp;
use jiff::tz::Offset;

use super::bbcode::Text;
use super::labels::{self, Labels};
use super::mail::{Boxes, Message};
use super::{Board, Hint, MemberId, Posting, Refusal};
use crate::clock::Clock;
use crate::language::Language;
use crate::post::{PostId, SectionId, TopicId};

pub struct State {
    pub clock: Arc<dyn Clock>,
    pub labels: &'static Labels,
    pub members: BTreeMap<MemberId, Account>,
    pub names: HashMap<String, MemberId>,
    pub sections: BTreeMap<SectionId, Section>,
    pub topics: BTreeMap<TopicId, Topic>,
    /// Every post's topic, held posts included.
    pub homes: BTreeMap<PostId, TopicId>,
    /// Posts that wait for approval.
    pub held: Vec<Entry>,
    pub messages: BTreeMap<u64, Message>,
    pub flood_seconds: u64,
    /// Raising one ends every session, or every form token.
    pub session_epoch: u64,
    pub token_epoch: u64,
    pub requests: u64,
    pub bytes: u64,
    /// The address of the spectators' page.
    pub spectators: Option<String>,
    key: RandomState,
}

pub struct Account {
    pub name: String,
    pub password: String,
    pub offset: Offset,
    pub last_post: Option<Timestamp>,
    pub needs_approval: bool,
    pub takes_mail: bool,
    pub boxes: Boxes,
    pub hints: Vec<Hint>,
}

pub struct Section {
    pub title: String,
    /// Topics by the id of their last post.
    pub activity: BTreeSet<(PostId, TopicId)>,
}

pub struct Topic {
    pub title: String,
    pub section: SectionId,
    pub is_closed: bool,
    /// In order of id.
    pub posts: Vec<Entry>,
}

/// A post, or the body of a private message.
pub struct Entry {
    pub id: u64,
    pub author: MemberId,
    pub time: Timestamp,
    pub text: Text,
    pub is_edited: bool,
}

/// As in SQLite, deleting the newest row frees its id.
pub fn next_id<T>(table: &BTreeMap<u64, T>) -> u64 {
    table.last_key_value().map_or(1, |(id, _)| id + 1)
}

impl State {
    pub fn new(clock: Arc<dyn Clock>, language: Language) -> Self {
        let labels = labels::of(language);
        let section = Section { title: labels.section.to_owned(), activity: BTreeSet::new() };
        State {
            clock,
            labels,
            members: BTreeMap::new(),
            names: HashMap::new(),
            sections: BTreeMap::from([(Board::SECTION, section)]),
            topics: BTreeMap::new(),
            homes: BTreeMap::new(),
            held: Vec::new(),
            messages: BTreeMap::new(),
            flood_seconds: 0,
            session_epoch: 0,
            token_epoch: 0,
            requests: 0,
            bytes: 0,
            spectators: None,
            key: RandomState::new(),
        }
    }

    /// In whole seconds, as PunBB keeps it.
    pub fn now(&self) -> Timestamp {
        Timestamp::from_second(self.clock.now().as_second()).unwrap_or_default()
    }

    /// A value that names a member and cannot be made without the board's key.
    pub fn signed(&self, purpose: &str, member: MemberId) -> String {
        format!("{member}-{:016x}", self.key.hash_one((purpose, member)))
    }

    pub fn signer(&self, purpose: &str, value: &str) -> Option<MemberId> {
        value.split_once('-')?.0.parse().ok().filter(|&member| self.signed(purpose, member) == value)
    }

    pub fn add_member(&mut self, name: &str, password: &str) -> MemberId {
        // Id 1 is the guest's.
        let id = next_id(&self.members).max(2);
        let account = Account {
            name: name.to_owned(),
            password: password.to_owned(),
            offset: Offset::UTC,
            last_post: None,
            needs_approval: false,
            takes_mail: true,
            boxes: Boxes::default(),
            hints: Vec::new(),
        };
        self.members.insert(id, account);
        self.names.insert(name.to_owned(), id);
        id
    }

    pub fn name(&self, member: MemberId) -> &str {
        self.members.get(&member).map_or("", |account| &account.name)
    }

    pub fn posting(&self, entry: &Entry) -> Posting {
        Posting {
            id: entry.id,
            author: entry.author,
            author_name: self.name(entry.author).to_owned(),
            time: entry.time,
            source: entry.text.source.clone(),
            text: entry.text.plain.clone(),
        }
    }

    pub fn entry(&self, id: u64, author: MemberId, source: &str) -> Result<Entry, Refusal> {
        self.members.get(&author).ok_or(Refusal::Missing)?;
        Ok(Entry { id, author, time: self.now(), text: Text::parse(source)?, is_edited: false })
    }

    pub fn open_topic(
        &mut self,
        section: SectionId,
        author: MemberId,
        title: &str,
        source: &str,
    ) -> Result<TopicId, Refusal> {
        let first = self.entry(next_id(&self.homes), author, source)?;
        self.sections.get(&section).ok_or(Refusal::Missing)?;
        let id = next_id(&self.topics);
        self.topics.insert(id, Topic { title: title.to_owned(), section, is_closed: false, posts: Vec::new() });
        self.homes.insert(first.id, id);
        self.change(id, |topic| topic.posts.push(first));
        Ok(id)
    }

    pub fn open_for_replies(&self, topic: TopicId) -> Result<&Topic, Refusal> {
        let topic = self.topics.get(&topic).ok_or(Refusal::Missing)?;
        if topic.is_closed { Err(Refusal::Forbidden) } else { Ok(topic) }
    }

    pub fn post(&mut self, topic: TopicId, author: MemberId, source: &str) -> Result<PostId, Refusal> {
        self.open_for_replies(topic)?;
        let id = next_id(&self.homes);
        let post = self.entry(id, author, source)?;
        self.homes.insert(id, topic);
        if self.members[&author].needs_approval {
            self.held.push(post);
        } else {
            self.change(topic, |topic| topic.posts.push(post));
        }
        Ok(id)
    }

    pub fn edit(&mut self, post: PostId, source: &str) -> Result<(), Refusal> {
        let (topic, index) = self.locate(post).ok_or(Refusal::Missing)?;
        let text = Text::parse(source)?;
        self.change(topic, |topic| (topic.posts[index].text, topic.posts[index].is_edited) = (text, true));
        Ok(())
    }

    /// A visible post's topic, and its position there.
    pub fn locate(&self, post: PostId) -> Option<(TopicId, usize)> {
        let topic = *self.homes.get(&post)?;
        Some((topic, self.topics.get(&topic)?.posts.binary_search_by_key(&post, |post| post.id).ok()?))
    }

    /// Changes a topic and keeps its section's order right. One that is left with no posts is gone.
    pub fn change<T>(&mut self, id: TopicId, change: impl FnOnce(&mut Topic) -> T) -> Option<T> {
        let topic = self.topics.get_mut(&id)?;
        if let Some(last) = topic.posts.last() {
            self.sections.get_mut(&topic.section)?.activity.remove(&(last.id, id));
        }
        let result = change(topic);
        match topic.posts.last() {
            Some(last) => _ = self.sections.get_mut(&topic.section)?.activity.insert((last.id, id)),
            None => _ = self.topics.remove(&id),
        }
        Some(result)
    }
}
