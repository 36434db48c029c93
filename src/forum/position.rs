//! The cursor of engines that may give a deleted post's id to the next one.

use jiff::{SignedDuration, Timestamp};

use super::{Error, Result, Since, Window, remark};
use crate::post::{Post, PostId};

/// How far a topic has been read.
#[derive(Clone, Copy)]
pub struct Position<'a> {
    pub id: PostId,
    pub time: Timestamp,
    /// Whatever else the engine keeps, such as a page number. Empty on first sight.
    pub hint: &'a str,
}

impl<'a> Position<'a> {
    pub fn of(since: Since<'a>) -> Result<Self> {
        match since {
            Since::Time(time) => {
                let just_before = time.checked_sub(SignedDuration::from_nanos(1)).unwrap_or(time);
                Ok(Position { id: PostId::MAX, time: just_before, hint: "" })
            }
            Since::Cursor(cursor) => Self::parse(cursor).ok_or_else(|| Error::Settings(remark("other-database"))),
        }
    }

    fn parse(cursor: &'a str) -> Option<Self> {
        let mut parts = cursor.splitn(3, ' ');
        Some(Position { id: parts.next()?.parse().ok()?, time: parts.next()?.parse().ok()?, hint: parts.next()? })
    }

    /// Whether a window that starts with this post holds everything new.
    pub fn includes(&self, post: &Post) -> bool {
        post.id <= self.id && post.time <= self.time
    }

    /// The window of these posts, with the position after them as its cursor.
    pub fn window(posts: Vec<Post>, hint: &str) -> Window {
        let id = posts.iter().map(|post| post.id).max().unwrap_or_default();
        let time = posts.iter().map(|post| post.time).max().unwrap_or_default();
        Window { posts, cursor: format!("{id} {time} {hint}") }
    }
}
