//! What all pages share.

use jiff::Timestamp;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::style::STYLE;
use super::{Page, Site};
use crate::markup::Span;
use crate::table::{Phase, Summary};

/// By this the program knows its own files.
pub const GENERATOR: &str = r#"<meta name="generator" content="perevorot">"#;

impl Site {
    pub(super) fn text(&self, id: &str) -> String {
        self.voice.say(id).string()
    }

    /// Links between pages are relative, so the folder works wherever it is put.
    pub(super) fn frame(&self, current: Option<Page>, title: &str, content: Markup) -> Markup {
        html! {
            (DOCTYPE)
            html lang=(self.text("web-language")) {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    (PreEscaped(GENERATOR))
                    link rel="icon" href="data:,";
                    title { (title) " — " (self.text("web-name")) }
                    style { (PreEscaped(STYLE)) }
                }
                body {
                    a.skip href="#main" { (self.text("web-skip")) }
                    header {
                        span.brand { (self.text("web-name")) }
                        nav {
                            @for (page, id) in [(Page::Index, "web-games"), (Page::Standings, "web-standings")] {
                                a href=(page.file()) aria-current=[(current == Some(page)).then_some("page")] { (self.text(id)) }
                            }
                        }
                    }
                    main #main { h1 { (title) } (content) }
                    footer { (self.text("web-footer")) }
                }
            }
        }
    }

    /// It is shown at any address, so its link home cannot be relative.
    pub(super) fn notice(&self, id: &str) -> Markup {
        self.frame(None, &self.text(id), html! { p { a href="/" { (self.text("web-home")) } } })
    }

    pub(super) fn badges(&self, summary: &Summary) -> Markup {
        let badges = [
            (summary.phase == Phase::Cancelled, "web-cancelled"),
            (summary.paused && matches!(summary.phase, Phase::Playing | Phase::Lobby), "web-paused"),
            (summary.had_stand_in, "web-stand-ins"),
        ];
        html! { @for (applies, id) in badges { @if applies { " " span.badge { (self.text(id)) } } } }
    }

    /// Where the game stands; the badges say the rest.
    pub(super) fn state(&self, summary: &Summary) -> String {
        let scene = self.voice.at(summary);
        match (summary.phase, summary.live_view()) {
            (_, Some(view)) => {
                let names: Vec<String> = view.awaited().into_iter().map(|seat| scene.name(seat)).collect();
                let wait = view.wait_kind().map_or("", |wait| wait.name());
                self.voice.say("web-waiting").choice("wait", wait).text("names", names.join(", ")).string()
            }
            (Phase::Won(seat), _) => self.voice.say("web-won").text("name", scene.name(seat)).string(),
            (Phase::Lobby, _) => self.text("web-lobby"),
            _ => self.text("web-no-winner"),
        }
    }

    pub(super) fn deadline(&self, summary: &Summary) -> Markup {
        html! {
            @if let Some(due) = summary.due.filter(|_| !summary.paused) {
                time.due datetime=(machine_time(due)) { (self.voice.say("web-due").text("time", self.voice.time(due)).string()) }
            }
        }
    }

    pub(super) fn date(&self, at: Timestamp) -> Markup {
        let date = self.voice.zone.to_datetime(at);
        let part = |format| date.strftime(format).to_string();
        let phrase =
            self.voice.say("web-date").text("day", part("%d")).text("month", part("%m")).text("year", part("%Y"));
        html! { time datetime=(machine_time(at)) { (phrase.string()) } }
    }
}

fn machine_time(at: Timestamp) -> String {
    format!("{at:.0}")
}

pub fn spans(line: &[Span]) -> Markup {
    html! {
        @for span in line {
            @match span {
                Span::Text(text) => (text),
                Span::Bold(text) | Span::Mention { name: text, .. } => b { (text) },
                Span::Link { text, url } => a.post href=(url) { (text) },
            }
        }
    }
}
