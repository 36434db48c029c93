//! Public topics and categories.

use jiff::Timestamp;

use super::Discourse;
use super::api::{Chunk, Entry, Listed, Lists, Topic};
use crate::forum::http::Method;
use crate::forum::paging::{SectionPage, list_section};
use crate::forum::{Error, Listing, Reply, Result, Since, Window, remark};
use crate::post::{PostId, SectionId, TopicId};

/// How many posts one request brings.
const CHUNK: usize = 20;
/// How many old posts are read again. An early edit leaves no mark, so only the text can show it.
const OVERLAP: usize = 10;
/// Topics close at 10,000 posts.
const MOST_CHUNKS: usize = 5000;
/// Sets apart messages that share a post. Rendered text never has such a line.
const SEAM: &str = "\n\n---\n\n";
const STOCK_REPLIES_IN_A_ROW: usize = 3;

impl Discourse {
    /// The cursor is the number of the post after which reading starts.
    pub(super) fn window(&mut self, topic: TopicId, since: Since<'_>) -> Result<Window> {
        let (after, entries) = match since {
            Since::Cursor(cursor) => {
                let after = cursor.parse().map_err(|_| Error::Settings(remark("other-database")))?;
                (after, self.entries_after(topic, after)?)
            }
            Since::Time(time) => (0, self.entries_since(topic, time)?),
        };
        let before_first = entries.first().map_or(after, |first| first.post_number.saturating_sub(1));
        let cursor = entries.iter().nth_back(OVERLAP).map_or(before_first, |entry| entry.post_number);
        let posts = entries.iter().filter(|entry| entry.is_public()).map(|entry| entry.read(entry.post_number));
        Ok(Window { posts: posts.collect(), cursor: cursor.to_string() })
    }

    fn entries_after(&mut self, topic: TopicId, mut after: PostId) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for _ in 0..MOST_CHUNKS {
            let query = if after == 0 { String::new() } else { format!("?post_number={after}&asc=true") };
            let mut chunk = self.get::<Chunk>(&format!("t/{topic}/posts.json{query}"))?.post_stream.posts;
            let is_full = chunk.len() >= CHUNK;
            chunk.retain(|entry| entry.post_number > after);
            let last = chunk.last().map(|entry| entry.post_number);
            entries.append(&mut chunk);
            match last {
                Some(last) if is_full => after = last,
                _ => break,
            }
        }
        Ok(entries)
    }

    /// From the end of a topic back to a public post older than `time`.
    pub(super) fn entries_since(&mut self, topic: TopicId, time: Timestamp) -> Result<Vec<Entry>> {
        let mut entries = self.end_of(topic)?.post_stream.posts;
        for _ in 0..MOST_CHUNKS {
            let reaches = entries.iter().any(|entry| entry.is_public() && entry.created_at < time);
            let Some(first) = entries.first().map(|it| it.post_number).filter(|&it| it > 1 && !reaches) else { break };
            let path = format!("t/{topic}/posts.json?post_number={first}&asc=false");
            let mut earlier = self.get::<Chunk>(&path)?.post_stream.posts;
            earlier.retain(|entry| entry.post_number < first);
            if earlier.is_empty() {
                break;
            }
            earlier.sort_by_key(|entry| entry.post_number);
            entries.splice(..0, earlier);
        }
        Ok(entries)
    }

    /// A topic with its last posts.
    pub(super) fn end_of(&mut self, topic: TopicId) -> Result<Topic> {
        self.get(&format!("t/{topic}/last.json"))
    }

    pub(super) fn numbered(&mut self, topic: TopicId, number: PostId) -> Result<Entry> {
        self.get(&format!("posts/by_number/{topic}/{number}.json"))
    }

    pub(super) fn listings(&mut self, section: SectionId, known: &dyn Fn(&Listing) -> bool) -> Result<Vec<Listing>> {
        list_section(known, |number| {
            let path = self.section_paths.remove(&section).unwrap_or_else(|| format!("c/{section}.json"));
            let page = self.fetch(&format!("{path}?order=activity&page={}", number - 1))?;
            self.section_paths.insert(section, page.url.path().to_owned());
            let list = page.json::<Lists>()?.topic_list;
            let listed = |it: &Listed| (Listing { topic: it.id, stamp: it.highest_post_number.to_string() }, it.pinned);
            Ok(SectionPage {
                topics: list.topics.iter().map(listed).collect(),
                is_last: list.more_topics_url.is_none(),
            })
        })
    }

    /// Refusals come only as translated prose, so the topic has to show the cause. After three
    /// replies in a row Discourse asks for the last one to be edited, and that is what happens.
    pub(super) fn after_refused_reply(&mut self, topic: TopicId, raw: &str, refusal: Error) -> Result<Reply> {
        let (host, end) = (self.host()?, self.end_of(topic)?);
        if end.closed || end.archived {
            return Err(Error::Closed);
        }
        let latest = end.post_stream.posts.iter().rev().filter(|entry| entry.is_public());
        let own: Vec<_> = latest.take_while(|entry| entry.user_id == Some(host.id)).collect();
        if own.len() < STOCK_REPLIES_IN_A_ROW || !end.details.can_create_post {
            return Err(refusal);
        }
        let last = self.numbered(topic, own[0].post_number)?;
        let Some(old) = &last.raw else { return Err(refusal) };
        match self.put(&last, &format!("{old}{SEAM}{raw}")) {
            Ok(()) => Ok(Reply::Posted(last.post_number)),
            // The day's edits are spent, which is no reason to hold up replies elsewhere.
            Err(Error::Flood(_)) => Err(refusal),
            Err(other) => Err(other),
        }
    }

    /// Where messages share the post, only the one that ends in the same marker is replaced.
    pub(super) fn replace(&mut self, topic: TopicId, number: PostId, raw: &str) -> Result<()> {
        let entry = self.numbered(topic, number)?;
        let mut parts: Vec<_> = entry.raw.as_deref().unwrap_or_default().split(SEAM).collect();
        let is_alone = parts.len() == 1;
        let part = parts.iter_mut().find(|part| is_alone || part.lines().last() == raw.lines().last());
        *part.ok_or_else(|| Error::Refused("the post holds other messages too".into()))? = raw;
        self.put(&entry, &parts.join(SEAM))
    }

    fn put(&mut self, entry: &Entry, raw: &str) -> Result<()> {
        self.write(Method::PUT, &format!("posts/{}.json", entry.id), &[("post[raw]", raw)]).map(drop)
    }
}
