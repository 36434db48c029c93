//! Reading a topic that comes only in numbered pages.

use std::collections::BTreeMap;

use super::position::Position;
use super::{Result, Since, Window};
use crate::post::Post;

/// Past the end of any topic.
pub const LAST: u64 = 10_000_000;
/// How many pages before the last one a post that waited for approval is looked for.
const LOOK_BACK: u64 = 2;
const MOST_PAGES: u64 = 2000;

pub struct TopicPage {
    pub number: u64,
    pub last: u64,
    /// Those that everyone can see.
    pub posts: Vec<Post>,
    /// The account is also shown a post that waits for approval.
    pub has_queued: bool,
}

/// Does `Forum::read_topic`. `read` counts pages from 1, and gives the last one for any past it.
///
/// The cursor's hint is the earliest page to read, and the page and row of the newest post.
pub fn read_pages(since: Since<'_>, mut read: impl FnMut(u64) -> Result<TopicPage>) -> Result<Window> {
    let from = Position::of(since)?;
    let mut hints = from.hint.split(' ').map(|number| number.parse().unwrap_or(LAST));
    let [mut earliest, old_page, old_row] = [(); 3].map(|()| hints.next().unwrap_or(LAST));

    let mut page = read(old_page)?;
    if page.number < page.last {
        page = read(page.last)?;
    }
    let last = page.number;
    let (mut posts, mut next_earliest) = (BTreeMap::new(), last);
    // Backwards, so that a deletion in between repeats a post and never skips one.
    for _ in 0..MOST_PAGES {
        if page.has_queued {
            next_earliest = page.number.max(last.saturating_sub(LOOK_BACK));
        }
        let reaches = page.posts.first().is_some_and(|first| from.includes(first));
        for (row, post) in (0..).zip(page.posts) {
            // What pushes a known post down is one that appeared late, somewhere above it.
            if post.id == from.id && (page.number, row) > (old_page, old_row) {
                earliest = earliest.min(old_page.saturating_sub(LOOK_BACK));
            }
            posts.entry(post.id).or_insert((post, page.number, row));
        }
        if page.number <= 1 || reaches && page.number <= earliest {
            break;
        }
        page = read(page.number - 1)?;
    }
    let (newest_page, row) = posts.values().next_back().map_or((last, 0), |&(_, page, row)| (page, row));
    let hint = format!("{next_earliest} {newest_page} {row}");
    Ok(Position::window(posts.into_values().map(|(post, ..)| post).collect(), &hint))
}
