//! Coins and cards over time: one strip for each player, so that no line hides another and
//! nothing depends on colour.

use std::iter::once;

use maud::{Markup, html};

use super::Site;
use super::game::Game;
use crate::rules::{PlayerView, Seat, View};

/// Heights in pixels. Widths are shares of the page, so the labels keep their size on a phone.
const LABEL: usize = 22;
const COIN: usize = 4;
const CARD: usize = 6;
const GAP: usize = 12;
/// A turn's width in the strip's own units, and how much of it a bar fills.
const STEP: usize = 10;
const BAR: usize = 8;
const MOST_TICKS: usize = 10;

impl Site {
    pub(super) fn chart(&self, game: &Game) -> Markup {
        let turns = game.turns();
        let after_turns = turns.iter().filter_map(|turn| turn.last()).map(|chapter| &chapter.after);
        let views: Vec<&View> = once(&game.opening).chain(after_turns).collect();
        let richest = |seat: Seat| views.iter().map(|view| view.player(seat).coins as usize).max().unwrap_or(0);
        let floor = LABEL + COIN * game.opening.seats().map(richest).max().unwrap_or(0);
        let strip = floor + 2 * CARD + GAP;
        let axis = strip * game.opening.players.len();
        let scene = self.voice.at(&game.summary);
        html! {
            h2 { (self.text("web-chart")) }
            figure.panel {
                svg.chart width="100%" height=(axis + LABEL / 2) role="img" aria-labelledby="legend" {
                    @for seat in game.opening.seats() {
                        @let states: Vec<&PlayerView> = views.iter().map(|view| view.player(seat)).collect();
                        g.{ "seat-" (seat.0) } transform={ "translate(0 " (seat.0 * strip) ")" } {
                            text.who y="14" { (scene.name(seat)) }
                            svg width="100%" height=(strip) viewBox={ "0 0 " (views.len() * STEP) " " (strip) } preserveAspectRatio="none" {
                                path.money d=(bars(&states, |state| vec![(floor - COIN * state.coins as usize, COIN * state.coins as usize)])) {}
                                path.lives d=(bars(&states, |state| (0..state.cards).map(|card| (floor + 2 + card * CARD, CARD - 2)).collect())) {}
                            }
                        }
                    }
                    @for turn in (0..views.len()).step_by(views.len().div_ceil(MOST_TICKS)) {
                        @let middle = 100.0 * (turn * STEP + BAR / 2) as f64 / (views.len() * STEP) as f64;
                        text.tick x=(format!("{middle:.1}%")) y=(axis + 6) { (turn) }
                    }
                }
                figcaption #legend.note { (self.text("web-chart-legend")) }
            }
            (self.chart_as_table(game, &views))
        }
    }

    fn chart_as_table(&self, game: &Game, views: &[&View]) -> Markup {
        let scene = self.voice.at(&game.summary);
        html! {
            details {
                summary { (self.text("web-chart-table")) }
                div.panel.scroll {
                    table {
                        thead { tr {
                            th scope="col" { (self.text("web-chart-turn")) }
                            @for seat in game.opening.seats() { th scope="col" { bdi { (scene.name(seat)) } } }
                        } }
                        tbody {
                            @for (turn, view) in views.iter().enumerate() {
                                tr { th scope="row" { (turn) } @for player in &view.players { td { (player.coins) " / " (player.cards) } } }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// A path of rectangles, turn by turn. `boxes` gives the top and the height of each.
fn bars(states: &[&PlayerView], boxes: impl Fn(&PlayerView) -> Vec<(usize, usize)>) -> String {
    let column = |(turn, state): (usize, &&PlayerView)| {
        boxes(state).into_iter().map(move |(top, height)| format!("M{} {top}h{BAR}v{height}h-{BAR}z", turn * STEP))
    };
    states.iter().enumerate().filter(|(_, state)| state.cards > 0).flat_map(column).collect()
}
