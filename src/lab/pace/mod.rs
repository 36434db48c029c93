//! The `pace` benchmark: how many days a game takes when everyone looks in three times a day.

mod game;
mod habits;

use jiff::tz::TimeZone;

use game::{Hosting, Length, Orders};

use crate::language::Language;
use crate::table::Host;
use crate::voice::{Catalogue, Voice};

const GAMES: u64 = 1000;

const HOSTINGS: [(&str, Hosting); 6] = [
    ("human host", Hosting::Human),
    ("daemon, no orders", Hosting::Daemon { queue: false, orders: Orders::None }),
    ("daemon, moves in advance", Hosting::Daemon { queue: true, orders: Orders::None }),
    ("daemon, orders to pass only", Hosting::Daemon { queue: true, orders: Orders::Passes }),
    ("daemon, orders for answers", Hosting::Daemon { queue: true, orders: Orders::Answers }),
    ("daemon, all suggested orders", Hosting::Daemon { queue: true, orders: Orders::All }),
];

fn medians(host: &Host, hosting: Hosting, games: u64) -> Length {
    let voice = Voice::new(Catalogue::new(host.language), TimeZone::UTC);
    let lengths: Vec<Length> = (0..games).map(|seed| game::play(host, &voice, hosting, seed)).collect();
    let median = |measure: fn(&Length) -> f64| {
        let mut values: Vec<f64> = lengths.iter().map(measure).collect();
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    };
    Length {
        days: median(|length| length.days),
        posts: median(|length| length.posts),
        letters: median(|length| length.letters),
        turns: median(|length| length.turns),
        challenges: median(|length| length.challenges),
    }
}

pub fn report() {
    let host = Host::plain(Language::Ru);
    let rows = HOSTINGS.map(|(name, hosting)| (name, medians(&host, hosting, GAMES)));
    println!("Medians of {GAMES} games each");
    println!(
        "{:30} {:>6} {:>9} {:>6} {:>13} {:>6} {:>11}",
        "", "days", "of human", "posts", "players' PMs", "turns", "challenges"
    );
    for (name, Length { days, posts, letters, turns, challenges }) in &rows {
        let share = days / rows[0].1.days;
        println!("{name:30} {days:6.1} {share:9.2} {posts:6} {letters:13} {turns:6} {challenges:11}");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_orders_a_game_takes_at_most_a_third_of_a_human_hosts_time() {
        let host = Host::plain(Language::Ru);
        let [human, ordered] = [HOSTINGS[0], HOSTINGS[5]].map(|(_, hosting)| medians(&host, hosting, 15).days);
        assert!(3.0 * ordered <= human, "{ordered} days against {human}");
    }
}
