//! A forum's standings, worked out from its finished games.

use std::collections::BTreeMap;

use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

use crate::markup::one_line;
use crate::table::Tally;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub name: String,
    /// Weng-Lin skill, scaled so that a newcomer has 1000.
    pub rating: i64,
    pub games: usize,
    pub wins: usize,
    pub caught: usize,
    pub got_away: usize,
}

impl Standing {
    pub const COLUMNS: [&str; 6] = ["player", "rating", "games", "wins", "caught", "got-away"];

    pub fn cells(&self) -> [String; 6] {
        let [games, wins, caught, got_away] =
            [self.games, self.wins, self.caught, self.got_away].map(|count| count.to_string());
        [one_line(&self.name), self.rating.to_string(), games, wins, caught, got_away]
    }
}

/// A won game, as the store keeps it.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Finish {
    pub tallies: Vec<Tally>,
    /// Such a game is counted but not rated, since anyone can call in bots to beat.
    pub had_stand_in: bool,
}

/// `games` come oldest first; the best player comes first.
pub fn standings(games: &[Finish]) -> Vec<Standing> {
    let mut players = BTreeMap::<&str, (Standing, WengLinRating)>::new();
    for game in games {
        let people: Vec<&Tally> = game.tallies.iter().filter(|tally| tally.player.is_person()).collect();
        let mut teams = Vec::new();
        for tally in &people {
            let (standing, skill) = players.entry(&tally.player.member.account).or_default();
            standing.name.clone_from(&tally.player.member.name);
            standing.games += 1;
            standing.wins += usize::from(tally.place == 1);
            standing.caught += tally.caught;
            standing.got_away += tally.got_away;
            teams.push(([*skill], MultiTeamOutcome::new(tally.place)));
        }
        if !game.had_stand_in {
            let teams: Vec<_> = teams.iter().map(|(team, place)| (&team[..], *place)).collect();
            for (tally, team) in people.iter().zip(weng_lin_multi_team(&teams, &WengLinConfig::new())) {
                players.entry(&tally.player.member.account).or_default().1 = team[0];
            }
        }
    }
    let rated = |(standing, skill): (Standing, WengLinRating)| Standing {
        rating: (skill.rating * 40.0).round() as i64,
        ..standing
    };
    let mut standings: Vec<Standing> = players.into_values().map(rated).collect();
    standings.sort_by_key(|standing| std::cmp::Reverse((standing.rating, standing.wins)));
    standings
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::post::Member;
    use crate::table::Player;

    fn game(order: [(u32, &str); 2], had_stand_in: bool) -> Finish {
        let tally = |(index, (account, name)): (usize, (u32, &str))| Tally {
            player: Player::person(Member::new(account, name)),
            place: index + 1,
            caught: 1,
            got_away: index,
        };
        Finish { tallies: order.into_iter().enumerate().map(tally).collect(), had_stand_in }
    }

    #[test]
    fn a_winner_rises_and_a_renamed_member_stays_one_player() {
        let rows = standings(&[game([(1, "Аня"), (2, "Борис")], false), game([(1, "Анна"), (2, "Борис")], false)]);
        let counts: Vec<_> =
            rows.iter().map(|row| (row.name.as_str(), row.games, row.wins, row.caught, row.got_away)).collect();
        assert_eq!(counts, [("Анна", 2, 2, 2, 0), ("Борис", 2, 0, 2, 2)]);
        assert!(rows[0].rating > 1000 && rows[1].rating < 1000);
    }

    #[test]
    fn a_game_with_a_stand_in_is_counted_but_not_rated() {
        let rows = standings(&[game([(1, "Аня"), (2, "Борис")], true)]);
        assert_eq!((rows[0].wins, rows[0].rating, rows[1].rating), (1, 1000, 1000));
    }
}
