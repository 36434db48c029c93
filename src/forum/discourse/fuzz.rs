//! The entry point for fuzzing.

use super::api;
use crate::forum::http::Page;

/// Runs every extraction of Discourse on the bytes, as an answer and as a post. None may panic.
pub fn extract(bytes: &[u8]) {
    let mut page = Page::from_bytes(bytes);
    let _ = api::words(&page.text);
    let _ = page.json::<api::Chunk>().map(|chunk| chunk.post_stream.posts.iter().for_each(|it| drop(it.read(1))));
    let _ = (page.json::<api::Topic>(), page.json::<api::Lists>(), page.json::<api::Created>());
    page.status = 429;
    let _ = api::refusal(&page);
}
