//! The ten situations of the phrase files, set up on the rules alone.

use clap::ValueEnum;

use crate::reading::{Reader, Reading, Situation, Stage};
use crate::rules::{Chance, Game, Role, Rules, Start};
use crate::transcript::{AUTHOR, Moment, SEATS};

pub const SITUATIONS: [&str; 10] =
    ["turn", "tax", "aid", "robbed", "attacked", "blocked", "accused", "losing", "exchanging", "idle"];
/// Those in which the table waits for the author.
pub const AWAITED: &[&str] = SITUATIONS.split_at(9).0;

/// `situation` is one of [`SITUATIONS`].
pub fn moment(situation: &str) -> Moment {
    Moment::from_str(situation, false).expect("a known situation")
}

pub struct Scene {
    pub game: Game,
    pub names: Vec<String>,
    is_private: bool,
}

struct TopCard;

impl Chance for TopCard {
    fn pick(&mut self, _pile: &[Role]) -> usize {
        0
    }
}

impl Scene {
    pub fn new(situation: &str, names: &[&str]) -> Scene {
        let (first, lead) = moment(situation).lead_in(names.len());
        let start = |(hand, coins): ([Role; 2], u32)| Start { hand: hand.to_vec(), lost: Vec::new(), coins };
        let starts: Vec<Start> = SEATS.into_iter().take(names.len()).map(start).collect();
        let mut game = Game::new(Rules::default(), &starts, first).expect("a legal deal");
        for (seat, play) in lead {
            game.apply(seat, &play, &mut TopCard).expect("a legal lead-in");
        }
        Scene {
            game,
            names: names.iter().map(|&name| name.to_owned()).collect(),
            is_private: situation == "exchanging",
        }
    }

    pub fn situation(&self) -> Situation<'_> {
        let table = Situation::new(Stage::Playing(self.game.view()), &self.names);
        Situation { author: Some(AUTHOR), private: self.is_private, hand: self.game.hand(AUTHOR), ..table }
    }

    /// A setting is one of [`SITUATIONS`], or `lobby`, `empty` or `finished`, with a few words more to say who writes:
    /// `idle moderator`, `lobby outsider`.
    #[cfg(any(test, feature = "lab"))]
    pub fn of_setting(setting: &str, names: &[&str]) -> Scene {
        Scene::new(setting.split(' ').next().filter(|first| SITUATIONS.contains(first)).unwrap_or("idle"), names)
    }

    #[cfg(any(test, feature = "lab"))]
    pub fn situation_in(&self, setting: &str) -> Situation<'_> {
        let (mut situation, next) = (self.situation(), Some(crate::rules::Seat(2)));
        for word in setting.split(' ') {
            match word {
                "lobby" => situation.stage = Stage::Lobby,
                "empty" => situation.stage = Stage::Empty,
                "finished" => situation.stage = Stage::Finished,
                "outsider" => (situation.author, situation.hand) = (None, &[]),
                "next" => situation.author = next,
                "quoting" => situation.quoted = next,
                "moderator" => situation.moderator = true,
                "private" => situation.private = true,
                "vacancy" => situation.vacancy = true,
                "away" => situation.away = true,
                _ => {}
            }
        }
        situation
    }

    /// Whether the author can make these moves, one after another.
    #[cfg(feature = "lab")]
    pub fn allows(&self, moves: &[crate::rules::Move]) -> bool {
        let mut game = self.game.clone();
        moves.iter().all(|play| game.apply(AUTHOR, play, &mut TopCard).is_ok())
    }

    pub fn read(&self, reader: &Reader, post: &str) -> Reading {
        reader.read(post, &self.situation())
    }
}
