//! Reading topics and sections.

use std::collections::BTreeMap;

use super::FlaskBb;
use super::extract::{TopicRow, id_after, is_missing};
use crate::forum::html::LONE_BULLET;
use crate::forum::http::Page;
use crate::forum::paging::SectionPage;
use crate::forum::position::Position;
use crate::forum::{Error, Listing, Result, Since, Window};
use crate::post::{Post, PostId, SectionId, TopicId};

/// How far back a post that has come out of hiding is looked for.
const LATE_PAGES: u64 = 3;
const LINKS_REMEMBERED: usize = 20_000;

pub struct TopicPage {
    posts: Vec<Post>,
    last: u64,
}

impl FlaskBb {
    /// The position's hint is the last page's number and the id that it began with.
    pub(super) fn window(&mut self, topic: TopicId, since: Since<'_>) -> Result<Window> {
        let from = Position::of(since)?;
        let hint = from.hint.split_once(' ').and_then(|(page, id)| page.parse().ok().zip(id.parse().ok()));
        let (mut known, known_first): (u64, PostId) = hint.unwrap_or((1, 0));
        let start = match self.topic_page(topic, known)? {
            Some(page) => page,
            None => {
                known = 1;
                self.topic_page(topic, known)?.ok_or(Error::Missing)?
            }
        };
        // Only a post that appeared further back can push an older one onto the known page.
        let is_pushed = start.posts.first().is_some_and(|first| first.id < known_first);
        let earliest_needed = if is_pushed { known.saturating_sub(LATE_PAGES) } else { u64::MAX };

        // Going backwards, a deletion in between repeats a post and never skips one.
        let (last, mut posts, mut hint) = (start.last, BTreeMap::new(), None);
        let mut fetched = (last == known).then_some(start);
        for number in (1..=last).rev() {
            let page = match fetched.take() {
                Some(page) => page,
                None => self
                    .topic_page(topic, number)?
                    .ok_or_else(|| Error::Unreachable(format!("topic {topic} lost a page while it was being read")))?,
            };
            hint.get_or_insert_with(|| format!("{last} {}", page.posts.first().map_or(0, |first| first.id)));
            posts.extend(page.posts.into_iter().map(|post| (post.id, post)));
            if number <= earliest_needed && posts.values().next().is_some_and(|first| from.includes(first)) {
                break;
            }
        }
        posts.values_mut().try_for_each(|post| self.restore_sign(post))?;
        Ok(Position::window(posts.into_values().collect(), &hint.unwrap_or_default()))
    }

    /// Only a post's source tells «+», which takes a seat, from «-», which gives it up.
    fn restore_sign(&mut self, post: &mut Post) -> Result<()> {
        if !post.words.lines().any(|line| line == LONE_BULLET) || self.settings.is_guest() {
            return Ok(());
        }
        let key = (post.id, post.time);
        if !self.signs.contains_key(&key) {
            let source = self.session.peek(&format!("post/{}/raw", post.id))?;
            // A refusal would be repeated at every poll, so it leaves the sign unknown.
            if source.status == 200 && !source.text.starts_with("**") {
                return Err(source.unreadable("a post's source is not shown"));
            }
            let mut lines = source.text.lines().filter_map(|line| line.strip_prefix('>')).map(str::trim);
            let sign = lines.find(|line| matches!(*line, "+" | "-")).unwrap_or(LONE_BULLET);
            if self.signs.len() >= LINKS_REMEMBERED {
                self.signs.clear();
            }
            self.signs.insert(key, sign.to_owned());
        }
        post.words = post.words.replacen(LONE_BULLET, &self.signs[&key], 1);
        Ok(())
    }

    /// `None` past the last page, or if the host cannot see the topic.
    pub(super) fn topic_page(&mut self, topic: TopicId, number: u64) -> Result<Option<TopicPage>> {
        let Some(page) = self.open("topic", topic, number)? else { return Ok(None) };
        Ok(Some(TopicPage { posts: self.theme.posts(&page)?, last: self.theme.last_page(&page)?.max(number) }))
    }

    pub(super) fn section_page(&mut self, section: SectionId, number: u64) -> Result<SectionPage> {
        let page = self.open("forum", section, number)?.ok_or(Error::Missing)?;
        let mut topics = Vec::new();
        for row in self.theme.topics(&page)? {
            if let Some(topic) = self.topic_of(&page, &row)? {
                topics.push((Listing { topic, stamp: row.stamp }, row.is_pinned));
            }
        }
        Ok(SectionPage { is_last: topics.is_empty() || number >= self.theme.last_page(&page)?, topics })
    }

    /// `None` if the topic has just been deleted.
    fn topic_of(&mut self, page: &Page, row: &TopicRow) -> Result<Option<TopicId>> {
        let key = (row.link.clone(), row.title.clone());
        if let Some(topic) = id_after("topic", &row.link).or_else(|| self.unread_links.get(&key).copied()) {
            return Ok(Some(topic));
        }
        let post = id_after("post", &row.link).ok_or_else(|| page.unreadable("a topic has no id"))?;
        let answer = self.session.peek(&format!("post/{post}"))?;
        if answer.status == 404 || is_missing(&answer) {
            return Ok(None);
        }
        let topic = answer.location.as_ref().and_then(|target| id_after("topic", target.path()));
        let topic = topic.ok_or_else(|| answer.unreadable("a post does not lead to its topic"))?;
        if self.unread_links.len() >= LINKS_REMEMBERED {
            self.unread_links.clear();
        }
        self.unread_links.insert(key, topic);
        Ok(Some(topic))
    }

    /// What the host may not see redirects to some other page.
    fn open(&mut self, kind: &str, id: u64, number: u64) -> Result<Option<Page>> {
        let page = self.visit(&format!("{kind}/{id}?page={number}"))?;
        Ok((!matches!(page.status, 403 | 404) && id_after(kind, page.url.path()) == Some(id)).then_some(page))
    }
}
