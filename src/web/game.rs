//! A game's page: its table, and below it the recap, the chart and the history.

use maud::{Markup, html};

use super::Site;
use super::layout::spans;
use crate::post::PostId;
use crate::rules::{Role, Seat, View};
use crate::store::GameRow;
use crate::table::{Chapter, Phase, Recap, Summary};
use crate::voice::Scene;

/// All that the page may know of a game.
pub struct Game {
    pub row: GameRow,
    pub summary: Summary,
    pub opening: View,
    pub chapters: Vec<Chapter>,
    pub recap: Option<Recap>,
    /// None until the game is over, and where reveals are off.
    pub last_hands: Option<Vec<Vec<Role>>>,
}

impl Game {
    pub fn turns(&self) -> Vec<&[Chapter]> {
        self.chapters.chunk_by(|a, b| a.turn == b.turn).collect()
    }
}

impl Site {
    pub(super) fn game_title(&self, number: u64) -> String {
        self.voice.say("web-game").number("number", number).string()
    }

    pub(super) fn game(&self, game: &Game) -> Option<Markup> {
        let (summary, topic) = (&game.summary, game.row.topic);
        let view = summary.view.as_ref()?;
        let link = |post: Option<PostId>| post.map(|post| self.forum.post_url(topic, post));
        let scene = Scene { link: &link, ..self.voice.at(summary) };
        let content = html! {
            p.note {
                (self.date(game.row.dealt_at)) " · " (spans(&scene.terms())) " "
                a href=(self.forum.topic_url(topic)) { (self.text("link-topic")) } (self.badges(summary))
            }
            section.felt aria-label=(self.text("web-table")) {
                div.state {
                    @if let Some(line) = summary.live_view().and_then(|view| scene.at_stake(view)) { p { (spans(&line)) } }
                    p { strong { (self.state(summary)) } " " (self.deadline(summary)) }
                }
                ul.seats { @for seat in view.seats() { (self.seat(game, view, seat)) } }
            }
            @if let Some(recap) = &game.recap {
                h2 { (self.text("web-recap")) }
                div.panel { @for line in scene.recap(recap) { p { (spans(&line)) } } }
            }
            @if !game.chapters.is_empty() { (self.chart(game)) (self.history(game, &scene)) }
        };
        Some(self.frame(None, &self.game_title(game.row.number), content))
    }

    fn seat(&self, game: &Game, view: &View, seat: Seat) -> Markup {
        let (summary, player) = (&game.summary, view.player(seat));
        let is_awaited = summary.live_view().is_some_and(|view| view.awaited().contains(&seat));
        let is_winner = summary.phase == Phase::Won(seat);
        let marks = [
            (is_winner, "web-seat-winner"),
            (player.cards == 0, "web-seat-out"),
            (summary.vacant.contains(&seat), "web-seat-vacant"),
            (is_awaited, "web-seat-awaited"),
        ];
        html! {
            li.seat.lit[is_awaited || is_winner].{ "seat-" (seat.0) } {
                div.head {
                    bdi.name { (self.voice.at(summary).name(seat)) }
                    @if let Some((_, id)) = marks.iter().find(|(applies, _)| *applies) { span.mark { (self.text(id)) } }
                }
                div.hand {
                    @match &game.last_hands {
                        Some(hands) => @for &role in &hands[seat.0] { (self.card_face(role, false)) },
                        None => @for _ in 0..player.cards { (self.card_back()) },
                    }
                    @for &role in &player.lost { (self.card_face(role, true)) }
                }
                @if player.cards > 0 { (self.purse(player.coins)) }
            }
        }
    }
}
