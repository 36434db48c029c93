//! Telling new posts from known ones, and noticing edits and deletions.

use jiff::Timestamp;

use super::Daemon;
use super::publish::contained;
use crate::markup::Document;
use crate::post::{Marker, Post, PostId, TopicId};
use crate::reading::{Intent, Reading};
use crate::store::{Judged, Result, SeenPost, State};
use crate::table::Said;

/// In relay mode the host has no account, and this stands for it. No forum gives it to anyone.
const RELAYED: &str = "\nrelay";

pub(super) enum Item {
    New {
        post: Post,
        /// It appeared above posts that were seen before.
        behind: bool,
    },
    /// Text at the end of the latest post, as a post of its own.
    Added { seen: SeenPost, post: Post },
    Own {
        post: Post,
        is_new: bool,
        /// It holds a ruling that this database has not sent, so the database was restored.
        is_ahead: bool,
    },
    /// Edited or deleted.
    Changed(SeenPost),
}

impl Item {
    pub fn time(&self) -> Option<Timestamp> {
        match self {
            Item::New { post, .. } | Item::Added { post, .. } | Item::Own { post, .. } => Some(post.time),
            Item::Changed(_) => None,
        }
    }
}

impl Daemon {
    pub(super) fn host_account(&self) -> String {
        if self.config.relay {
            RELAYED.to_owned()
        } else {
            self.account.as_ref().map(|own| own.account.clone()).unwrap_or_default()
        }
    }

    /// What in `posts` is news, in thread order.
    pub(super) fn compare(&mut self, topic: TopicId, mut posts: Vec<Post>) -> Result<Vec<Item>> {
        // Deletions can bring into view posts from before the first that the host ever read.
        let oldest = self.store.oldest_post(topic)?;
        posts.retain(|post| oldest.is_none_or(|(id, time)| post.id >= id || post.time > time));
        let Some(first) = posts.first().map(|post| post.id) else { return Ok(Vec::new()) };
        self.claim_relayed(&mut posts)?;
        if self.topics[&topic].state.cursor.is_none() {
            posts = self.take_backlog(topic, posts)?;
        }
        let mut known = self.store.posts_between(topic, first, PostId::MAX)?;
        for post in &mut posts {
            post.time = known.iter().find(|seen| is_merged_into(seen, post)).map_or(post.time, |seen| seen.post.time);
        }
        let is_first_sight = self.topics[&topic].state.cursor.is_none();
        let is_there = |seen: &SeenPost| is_first_sight || posts.iter().any(|post| seen.is(post));
        let latest = known.iter().filter(|seen| !seen.deleted && is_there(seen)).map(|seen| seen.post.id).max();
        let mut items = Vec::new();
        for seen in known.iter_mut().filter(|seen| seen.deleted == is_there(seen)) {
            // A hidden post can come back, and it is not judged again.
            seen.deleted = !seen.deleted;
            self.store.update_post(seen)?;
            items.extend(seen.deleted.then(|| Item::Changed(seen.clone())));
        }
        let (own, mut sent) = (self.host_account(), None);
        for post in posts {
            let seen = known.iter_mut().find(|seen| seen.is(&post));
            if seen.as_ref().is_some_and(|seen| seen.latest_words() == post.words) {
                continue;
            }
            let before = seen.as_ref().map(|seen| seen.latest_words().to_owned());
            let seen = seen.map(|seen| SeenPost { later_words: Some(post.words.clone()), ..seen.clone() });
            seen.as_ref().map(|seen| self.store.update_post(seen)).transpose()?;
            let added = before.and_then(|before| added_text(&before, &post.words)).filter(|_| Some(post.id) == latest);
            items.push(match (seen, added) {
                (seen, _) if post.author.account == own => {
                    let sent = match sent {
                        Some(sent) => sent,
                        None => *sent.insert(self.last_sent(topic)?),
                    };
                    let is_ahead = Marker::all_in(&post.words).any(|marker| marker > sent);
                    Item::Own { is_new: seen.is_none(), is_ahead, post }
                }
                (None, _) => Item::New { behind: Some(post.id) < latest, post },
                (Some(seen), Some(words)) => {
                    let quotes = post.quotes.get(seen.post.quotes.len()..).unwrap_or_default().to_vec();
                    Item::Added { seen, post: Post { words, quotes, time: self.dial.now(), ..post } }
                }
                (Some(seen), None) => Item::Changed(seen),
            });
        }
        Ok(items)
    }

    /// The number of the last ruling that may have reached the forum.
    fn last_sent(&self, topic: TopicId) -> Result<Marker> {
        let unseen = self.unseen_rulings(topic)?;
        let unsent = unseen.iter().find(|ruling| ruling.state == State::Waiting);
        Ok(Marker(unsent.map_or(self.topics[&topic].state.rulings, |outgoing| outgoing.marker.0.saturating_sub(1))))
    }

    /// In relay mode, a ruling is the host's when a moderator or the configured account pastes it.
    fn claim_relayed(&self, posts: &mut [Post]) -> Result<()> {
        for post in posts.iter_mut().filter(|post| self.config.relay && Marker::all_in(&post.words).next().is_some()) {
            if (post.author.name == self.config.forum.username && !post.author.is_guest())
                || self.is_moderator(&post.author)?
            {
                RELAYED.clone_into(&mut post.author.account);
            }
        }
        Ok(())
    }

    /// Tells the thread, once, that a change to a post changes nothing.
    pub(super) fn point_out(&mut self, mut seen: SeenPost) -> Result<()> {
        let topic = self.topic(seen.topic);
        if seen.deleted && topic.state.scoreboard.take_if(|board| board.post == seen.post.id).is_some() {
            return Ok(());
        }
        let table = &self.topics[&seen.topic].table;
        let Some(play) = table.live().filter(|_| !seen.pointed_out) else { return Ok(()) };
        let was_played = play.history.iter().any(|record| record.post == Some(seen.post.id));
        let edited = Post { words: seen.latest_words().to_owned(), ..seen.post.clone() };
        let is_awaited = play.seat_of(&edited.author.account).is_some_and(|seat| play.view().awaited().contains(&seat));
        let has_move = || match contained(|| table.read(&self.host, &Said::new(&edited))) {
            Some(Reading::Clear(intents)) => matches!(intents[..], [Intent::Move(_), ..]),
            _ => false,
        };
        let is_latest = play.history.last().is_some_and(|record| seen.post.time >= record.at);
        let id = match seen.judged {
            Judged::Move if (was_played || is_latest) && seen.deleted => "post-deleted",
            Judged::Move if was_played || is_latest => "post-edited",
            Judged::Talk | Judged::Question | Judged::Refused if !seen.deleted && is_awaited && has_move() => {
                "post-edit-ignored"
            }
            _ => return Ok(()),
        };
        let link = (!seen.deleted).then(|| self.forum.post_url(seen.topic, seen.post.id));
        let body: Document = self.voice.changed_post(id, &seen.post, link);
        seen.pointed_out = true;
        self.store.update_post(&seen)?;
        self.announce(seen.topic, body)
    }
}

/// A forum that merges a double post into the one before may give the whole the later time.
fn is_merged_into(seen: &SeenPost, post: &Post) -> bool {
    (seen.post.id, &seen.post.author.account, seen.deleted) == (post.id, &post.author.account, false)
        && added_text(&seen.post.words, &post.words).is_some_and(|added| !added.is_empty())
}

/// What follows `before` in `now`, if nothing else has changed and no word was lengthened.
fn added_text(before: &str, now: &str) -> Option<String> {
    let rest = now.strip_prefix(before).filter(|rest| before.is_empty() || rest.starts_with(char::is_whitespace))?;
    Some(rest.trim().to_owned())
}
