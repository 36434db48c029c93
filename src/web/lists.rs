//! The front page, the archive and the standings.

use maud::{Markup, html};

use super::{GAMES_PER_PAGE, Page, Site};
use crate::overview::Listed;
use crate::rules::Seat;
use crate::standings::Standing;
use crate::table::{Phase, Summary};

/// The front page stays small on any forum; the archive has the rest.
const LIVE_SHOWN: usize = 60;
const FINISHED_SHOWN: usize = 20;

impl Site {
    pub(super) fn index(&self) -> Markup {
        let newest_first = || self.overview.games.values().rev();
        let live: Vec<&Listed> = newest_first().filter(|game| game.is_live()).take(LIVE_SHOWN).collect();
        let finished: Vec<&Listed> = newest_first().filter(|game| !game.is_live()).take(FINISHED_SHOWN).collect();
        let lobbies = &self.overview.lobbies;
        let content = html! {
            @if self.overview.games.is_empty() && lobbies.is_empty() {
                p.panel { (self.voice.say("web-no-games").text("words", self.voice.command("new-game")).string()) }
            }
            (self.list("web-live", &live))
            @if !lobbies.is_empty() {
                h2 { (self.text("web-lobbies")) }
                ul.games {
                    @for (&topic, summary) in lobbies.iter().rev().take(LIVE_SHOWN) {
                        @let title = self.voice.say("web-topic").text("number", topic.to_string()).string();
                        (self.item(&self.forum.topic_url(topic), &title, html! {}, summary))
                    }
                }
            }
            (self.list("web-finished", &finished))
            @if live.len() + finished.len() < self.overview.games.len() {
                h2 { (self.text("web-archive")) }
                p.archive {
                    @for page in 1..=(self.overview.games.len() as u64).div_ceil(GAMES_PER_PAGE) {
                        a href=(Page::Archive(page).file()) { (self.archive_title(page)) }
                    }
                }
            }
        };
        self.frame(Some(Page::Index), &self.text("web-games"), content)
    }

    pub(super) fn archive(&self, page: u64) -> Option<Markup> {
        let last = page.checked_mul(GAMES_PER_PAGE)?;
        let games = self.overview.games.range(last.checked_sub(GAMES_PER_PAGE)? + 1..=last);
        let games: Vec<&Listed> = games.rev().map(|(_, game)| game).collect();
        (!games.is_empty()).then(|| self.frame(None, &self.archive_title(page), self.items(&games)))
    }

    fn archive_title(&self, page: u64) -> String {
        let last = page * GAMES_PER_PAGE;
        self.voice.say("web-archive-page").number("first", last - GAMES_PER_PAGE + 1).number("last", last).string()
    }

    pub(super) fn standings(&self, standings: &[Standing]) -> Markup {
        let is_unrated =
            |game: &&Listed| !game.is_live() && (game.summary.had_stand_in || game.summary.phase == Phase::Cancelled);
        let unrated: Vec<&Listed> =
            self.overview.games.values().rev().filter(is_unrated).take(FINISHED_SHOWN).collect();
        let title = self.text("web-standings");
        let content = html! {
            @if standings.is_empty() { p.panel { (self.text("web-no-standings")) } } @else {
                div.panel.scroll role="region" aria-label=(title) tabindex="0" {
                    table.ranked {
                        thead { tr { @for column in Standing::COLUMNS { th scope="col" { span { (self.text(&format!("column-{column}"))) } } } } }
                        tbody {
                            @for [name, numbers @ ..] in standings.iter().map(Standing::cells) {
                                tr { th scope="row" { bdi { (name) } } @for number in numbers { td { (number) } } }
                            }
                        }
                    }
                }
            }
            p.note { (self.text("web-rating-note")) }
            (self.list("web-unrated", &unrated))
        };
        self.frame(Some(Page::Standings), &title, content)
    }

    fn list(&self, heading: &str, games: &[&Listed]) -> Markup {
        html! { @if !games.is_empty() { h2 { (self.text(heading)) } (self.items(games)) } }
    }

    fn items(&self, games: &[&Listed]) -> Markup {
        html! {
            ul.games {
                @for Listed { row, summary } in games {
                    (self.item(&Page::Game(row.number).file(), &self.game_title(row.number), self.date(row.dealt_at), summary))
                }
            }
        }
    }

    fn item(&self, link: &str, title: &str, date: Markup, summary: &Summary) -> Markup {
        let scene = self.voice.at(summary);
        html! {
            li.panel {
                div.head { span { a href=(link) { (title) } (self.badges(summary)) } span.note { (date) } }
                p.names {
                    @for seat in (0..summary.players.len()).map(Seat) {
                        bdi.name.out[summary.view.as_ref().is_some_and(|view| !view.is_alive(seat))].{ "seat-" (seat.0) } { (scene.name(seat)) } " "
                    }
                }
                p { (self.state(summary)) " " (self.deadline(summary)) }
            }
        }
    }
}
