//! The entry point for fuzzing.

use super::{api, markup};
use crate::forum::http::Page;

/// Runs every extraction of XenForo on the bytes, as an answer and as a post. None may panic.
pub fn extract(bytes: &[u8]) {
    let mut page = Page::from_bytes(bytes);
    let _ = markup::read(&page.text);
    let _ = page.json::<api::Entries>().map(|entries| entries.posts.iter().map(api::Entry::read).for_each(drop));
    let _ = page.json::<api::Talks>().map(|talks| talks.conversations.iter().any(|talk| talk.is_for_two(1, "2")));
    let _ = page.json::<api::Threads>();
    page.status = 400;
    let _ = (api::refusal(&page), api::is_past_the_end(&page));
}
