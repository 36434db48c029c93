//! The entry point for fuzzing.

use jiff::Timestamp;

use super::theme::Theme;
use crate::forum::http::{Form, Page};
use crate::forum::{Engine, Settings};

/// Runs every extraction of phpBB on the bytes. None may panic.
pub fn extract(bytes: &[u8]) {
    let (page, now) = (Page::from_bytes(bytes), Timestamp::UNIX_EPOCH);
    let theme = Theme::new(&Settings::new(Engine::PhpBb, page.url.clone(), "", "")).expect("the stock theme is valid");
    let _ = (theme.visitor(&page), theme.topic(&page, now), theme.section(&page), theme.envelopes(&page));
    let _ = (theme.sent_at(&page, now), super::mailbox::quoted_time(&page.text), page.forwards_to());
    let _ = Form::find(&page, &theme.find["message_form"]);
}
