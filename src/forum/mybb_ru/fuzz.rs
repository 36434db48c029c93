//! The entry point for fuzzing.

use super::api;
use super::theme::Theme;
use crate::forum::http::{Form, Page};
use crate::forum::{Engine, Settings};

/// Runs every extraction of mybb.ru on the bytes, as a page, an answer and a post. None may panic.
pub fn extract(bytes: &[u8]) {
    let page = Page::from_bytes(bytes);
    let theme = Theme::new(&Settings::new(Engine::MybbRu, page.url.clone(), "", "")).expect("the stock theme is valid");
    let _ = (theme.visitor(&page), theme.complaint(&page), Form::find(&page, &theme.find["message_form"]));
    let _ = (api::answer::<Vec<api::Topic>>(&page), api::answer::<Vec<api::Dialog>>(&page));
    let post = serde_json::json!({"id": 1, "user_id": 2, "username": "", "posted": 0, "message": page.text});
    let entries = api::answer::<Vec<api::Entry>>(&page).ok().and_then(Result::ok).unwrap_or_default();
    entries.into_iter().chain(serde_json::from_value(post)).for_each(|entry| drop(theme.post(&entry)));
}
