//! The `stand_in` benchmark: the computer player against three random ones.

use fastrand::Rng;
use jiff::Timestamp;

use super::players::{dealt_table, random_move};
use crate::language::Language;
use crate::rules::{Move, Preset, Seat};
use crate::table::{Host, Input, Knowledge, Play, choose};

const GAMES: u64 = 2000;

type Opponent = fn(&Play, Seat, &mut Rng) -> Option<Move>;

/// "Random" can mean either of these.
const OPPONENTS: [(&str, Opponent); 2] = [
    ("any legal move", |play, seat, rng| rng.choice(play.game.legal_moves(seat))),
    ("any kind of move, then any target", random_move),
];

fn wins(host: &Host, preset: Preset, opponent: Opponent, seed: u64) -> bool {
    let (mut rng, own) = (Rng::with_seed(seed), Seat(seed as usize % 4));
    let mut table = dealt_table(&["A", "B", "C", "D"], preset, seed, Timestamp::UNIX_EPOCH);
    while let Some(game) = table.live() {
        let seat = rng.choice(game.view().awaited()).expect("a live game waits for somebody");
        let play =
            if seat == own { choose(&Knowledge::of(game, seat), &mut rng) } else { opponent(game, seat, &mut rng) };
        let play = play.expect("whoever is asked can answer");
        table.step(host, Input::Move { seat, play }, Timestamp::UNIX_EPOCH);
    }
    table.play().is_some_and(|game| game.view().winner() == Some(own))
}

fn share_won(host: &Host, preset: Preset, opponent: Opponent) -> f64 {
    (0..GAMES).filter(|&seed| wins(host, preset, opponent, seed)).count() as f64 / GAMES as f64
}

pub fn report() {
    let host = Host::plain(Language::En);
    for preset in [Preset::Forum, Preset::Official] {
        for (name, opponent) in OPPONENTS {
            let percent = 100.0 * share_won(&host, preset, opponent);
            println!("{} rules, opponents choose {name}: won {percent:.1}% of {GAMES} games", preset.name());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn as_one_of_four_it_wins_seven_games_in_ten() {
        let share = share_won(&Host::plain(Language::En), Preset::Forum, OPPONENTS[0].1);
        assert!(share >= 0.7, "{share}");
    }
}
