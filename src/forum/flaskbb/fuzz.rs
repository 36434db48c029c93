//! The entry point for fuzzing.

use super::extract::{Theme, id_after};
use crate::forum::http::{Form, Page};
use crate::forum::{Engine, Response, Settings};

/// Runs every extraction of FlaskBB on the bytes. None may panic.
pub fn extract(bytes: &[u8]) {
    let settings = Settings::new(Engine::FlaskBb, "http://127.0.0.1/".parse().expect("a valid address"), "", "");
    let theme = Theme::new(&settings).expect("the stock theme is valid");
    let page = Page::new(settings.url, &Response::new(200, "text/html", bytes));
    let _ = (theme.visitor(&page), theme.complaint(&page), theme.last_page(&page), theme.posts(&page));
    let _ = (theme.messages(&page), theme.conversations(&page), Form::find(&page, &theme.find["message_form"]));
    for topic in theme.topics(&page).unwrap_or_default() {
        let _ = id_after("topic", &topic.link);
    }
}
