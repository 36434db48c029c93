//! Coins and cards over time: one strip for each player, so that no line hides another and
//! nothing depends on colour.

use std::iter::once;

use maud::{Markup, html};

use super::Site;
use super::game::Game;
use crate::rules::{PlayerView, View};

/// Heights in pixels. Widths are shares of the page, so the labels keep their size on a phone.
const NAME: usize = 32;
const TALLEST_BAR: usize = 42;
const CARD: usize = 6;
const FLOOR: usize = NAME + TALLEST_BAR;
const STRIP: usize = FLOOR + 2 * CARD + 10;
/// A turn's width in a strip's own units, and how much of it a bar fills.
const STEP: usize = 10;
const BAR: usize = 8;
const FEWEST_COLUMNS: usize = 12;
/// Beyond this, the numbers above the bars would run into each other on a phone.
const MOST_NUMBERED: usize = 40;
const MOST_TICKS: usize = 10;

struct Scale {
    columns: usize,
    /// A coin's height.
    coin: usize,
}

impl Scale {
    fn middle(&self, turn: usize) -> String {
        format!("{:.1}%", 100.0 * (turn * STEP + BAR / 2) as f64 / (self.columns * STEP) as f64)
    }

    fn strip(&self, states: &[&PlayerView]) -> Markup {
        let (mut money, mut lives, mut sums) = (String::new(), String::new(), Vec::new());
        for (turn, state) in states.iter().enumerate().take_while(|(_, state)| state.cards > 0) {
            let bar = |top: usize, height: usize| format!("M{} {top}h{BAR}v{height}h-{BAR}z", turn * STEP);
            let height = self.coin * state.coins as usize;
            money += &bar(FLOOR - height, height);
            lives.extend((0..state.cards).map(|card| bar(FLOOR + 2 + card * CARD, CARD - 2)));
            if self.columns <= MOST_NUMBERED && (turn == 0 || states[turn - 1].coins != state.coins) {
                sums.push(html! { text.sum x=(self.middle(turn)) y=(FLOOR - height - 3) { (state.coins) } });
            }
        }
        html! {
            svg width="100%" height=(STRIP) viewBox={ "0 0 " (self.columns * STEP) " " (STRIP) } preserveAspectRatio="none" {
                path.money d=(money) {}
                path.lives d=(lives) {}
            }
            @for sum in sums { (sum) }
        }
    }
}

impl Site {
    pub(super) fn chart(&self, game: &Game) -> Markup {
        let turns = game.turns();
        let after_turns = turns.iter().filter_map(|turn| turn.last()).map(|chapter| &chapter.after);
        let views: Vec<&View> = once(&game.opening).chain(after_turns).collect();
        let richest = views.iter().flat_map(|view| &view.players).map(|player| player.coins).fold(1, u32::max);
        let scale = Scale { columns: views.len().max(FEWEST_COLUMNS), coin: TALLEST_BAR / richest as usize };
        let (axis, scene) = (STRIP * game.opening.players.len(), self.voice.at(&game.summary));
        html! {
            h2 { (self.text("web-chart")) }
            figure.panel {
                svg.chart width="100%" height=(axis + 10) role="img" aria-labelledby="legend" {
                    @for seat in game.opening.seats() {
                        g.{ "seat-" (seat.0) } transform={ "translate(0 " (seat.0 * STRIP) ")" } {
                            text.who y="14" { (scene.name(seat)) }
                            (scale.strip(&views.iter().map(|view| view.player(seat)).collect::<Vec<_>>()))
                        }
                    }
                    @for turn in (0..views.len()).step_by(views.len().div_ceil(MOST_TICKS)) {
                        text.tick x=(scale.middle(turn)) y=(axis + 6) { (turn) }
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
