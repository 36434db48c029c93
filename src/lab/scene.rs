//! The ten situations of the phrase files, set up on the rules alone.

use crate::reading::{Reader, Reading, Situation, Stage};
use crate::rules::Role::{Ambassador, Assassin, Captain, Contessa, Duke};
use crate::rules::{Action, ActionKind, Chance, Game, Move, Role, Rules, Seat, Start};

pub const SITUATIONS: [&str; 10] =
    ["turn", "tax", "aid", "robbed", "attacked", "blocked", "accused", "losing", "exchanging", "idle"];

/// The author of every post, who holds a Duke and a Captain.
pub const AUTHOR: Seat = Seat(0);
const RIVAL: Seat = Seat(1);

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
    /// `situation` is one of [`SITUATIONS`], and there are five `names`.
    pub fn new(situation: &str, names: &[&str]) -> Scene {
        let act = |kind| Move::Act(Action::new(kind));
        let aim = |kind| vec![(RIVAL, Move::Act(Action::at(kind, AUTHOR)))];
        let lead = match situation {
            "turn" | "idle" => vec![],
            "tax" => vec![(RIVAL, act(ActionKind::Tax))],
            "aid" => vec![(RIVAL, act(ActionKind::Aid))],
            "robbed" => aim(ActionKind::Steal),
            "attacked" => aim(ActionKind::Assassinate),
            "losing" => aim(ActionKind::Coup),
            "blocked" => vec![(AUTHOR, act(ActionKind::Aid)), (RIVAL, Move::Block(Duke))],
            "accused" => vec![(AUTHOR, act(ActionKind::Tax)), (RIVAL, Move::Challenge)],
            "exchanging" => {
                let passes = (1..5).map(|seat| (Seat(seat), Move::Pass));
                std::iter::once((AUTHOR, act(ActionKind::Exchange))).chain(passes).collect()
            }
            other => panic!("no situation is called {other}"),
        };
        let first = lead.first().map_or(if situation == "idle" { RIVAL } else { AUTHOR }, |step| step.0);
        let hands =
            [[Duke, Captain], [Assassin, Contessa], [Ambassador, Duke], [Captain, Contessa], [Assassin, Ambassador]];
        let start = |(hand, coins): ([Role; 2], u32)| Start { hand: hand.to_vec(), lost: Vec::new(), coins };
        let starts: Vec<Start> = hands.into_iter().zip([7, 7, 2, 2, 2]).map(start).collect();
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

    pub fn read(&self, reader: &Reader, post: &str) -> Reading {
        reader.read(post, &self.situation())
    }
}
