//! The entry point for fuzzing.

use super::theme::Theme;
use super::{feed, reading};
use crate::forum::html::dates::Calendar;
use crate::forum::http::{Form, Page};
use crate::forum::{Engine, Response, Settings};

/// Runs every extraction of PunBB and FluxBB on the bytes. None may panic.
pub fn extract(bytes: &[u8]) {
    for engine in [Engine::PunBb, Engine::FluxBb] {
        let settings = Settings::new(engine, "http://127.0.0.1/".parse().expect("a valid address"), "", "");
        let theme = Theme::new(&settings).expect("the stock theme is valid");
        let page = Page::new(settings.url.clone(), &Response::new(200, "text/html", bytes));
        let _ = (theme.visitor(&page), theme.notice(&page), theme.section(&page, 1), page.forwards_to());
        let _ = (feed::posts(&page, &theme), feed::topics(&page), Form::find(&page, &theme.find["message_form"]));
        let _ = theme.errors(&page).map(|errors| super::writing::flood_interval(&errors.concat()));
        for post in theme.posts(&page).map(|(posts, _)| posts).unwrap_or_default() {
            let now = jiff::Timestamp::UNIX_EPOCH;
            let _ = Calendar::new(settings.zone.clone()).read(&post.time, now);
            let _ = reading::calibrate(&settings.zone, &[(post.time, now)], now);
        }
        if engine == Engine::PunBb {
            let _ = theme.envelopes(&page, jiff::Timestamp::UNIX_EPOCH);
        }
    }
}
