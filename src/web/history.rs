//! A game turn by turn, linked to its posts.

use maud::{Markup, html};

use super::Site;
use super::game::Game;
use super::layout::spans;
use crate::rules::{Move, Role, Seat};
use crate::table::{Chapter, Deed};
use crate::voice::Scene;

impl Site {
    /// A finished game reads from the start, and one that goes on from its latest turn.
    pub(super) fn history(&self, game: &Game, scene: &Scene<'_>) -> Markup {
        let (mut turns, is_live) = (game.turns(), scene.table.live_view().is_some());
        if is_live {
            turns.reverse();
        }
        html! {
            h2 { (self.text("web-history")) }
            @if game.last_hands.is_some() { p.note { (self.text("web-history-hands")) } }
            ol.turns reversed[is_live] {
                @for turn in turns {
                    @let first = &turn[0];
                    li.panel id={ "turn-" (first.turn) } {
                        div.head {
                            h3 { (self.voice.say("web-turn").number("number", first.turn).string()) }
                            span.note { (self.voice.time(first.at)) }
                        }
                        @if let Some(hands) = &first.hands { (self.hands(scene, hands)) }
                        @for chapter in turn { (self.chapter(scene, chapter)) }
                    }
                }
            }
        }
    }

    fn hands(&self, scene: &Scene<'_>, hands: &[Vec<Role>]) -> Markup {
        html! {
            ul.hands {
                @for (seat, hand) in hands.iter().enumerate().filter(|(_, hand)| !hand.is_empty()) {
                    li.{ "seat-" (seat) } {
                        bdi.name { (scene.name(Seat(seat))) }
                        @for &role in hand { " " span.chip.(role.name()) { (self.voice.role(role)) } }
                    }
                }
            }
        }
    }

    fn chapter(&self, scene: &Scene<'_>, chapter: &Chapter) -> Markup {
        let name = self.voice.player(&chapter.player);
        let (deed, play) = match &chapter.deed {
            Deed::Move(play) => (scene.deed(&name, play, chapter.claim, chapter.cause), Some(play)),
            Deed::Resignation => (scene.resignation(&name, chapter.cause), None),
        };
        let hand = chapter.hands.as_ref().map(|hands| &hands[chapter.seat.0]);
        let is_bluff = chapter.deed.claims().zip(hand).is_some_and(|(role, hand)| !hand.contains(&role));
        let outcomes = chapter.outcomes.iter().enumerate();
        let outcomes = outcomes.filter_map(|(index, outcome)| scene.outcome(outcome, play.filter(|_| index == 0)));
        html! {
            p.deed.{ "seat-" (chapter.seat.0) } {
                span.note[play == Some(&Move::Pass)] { (spans(&deed)) }
                @if is_bluff { " " span.badge.bluff { (self.text("web-bluff")) } }
                @if let Some(url) = (scene.link)(chapter.post) { " " a.post href=(url) { (self.text("link-post")) } }
                @for line in outcomes { " " (spans(&line)) }
            }
        }
    }
}
