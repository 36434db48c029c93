//! The typical moments at which a post is made, for `explain`, the phrase files and the benchmarks.

use super::replay::SEAT_NUMBERS;
use crate::language::Language;
use crate::rules::Role::{self, Ambassador, Assassin, Captain, Contessa, Duke};
use crate::rules::{Action, ActionKind, Move, Seat};

/// The author of the post, who holds a Duke and a Captain.
pub const AUTHOR: Seat = Seat(0);
const RIVAL: Seat = Seat(1);

/// The hand and the coins of each seat.
pub const SEATS: [([Role; 2], u32); 6] = [
    ([Duke, Captain], 7),
    ([Assassin, Contessa], 7),
    ([Ambassador, Duke], 2),
    ([Captain, Contessa], 2),
    ([Assassin, Ambassador], 2),
    ([Duke, Captain], 2),
];

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Moment {
    /// It is the author's turn, with 7 coins
    Turn,
    /// The second player has claimed the Duke for tax
    Tax,
    /// The second player has asked for foreign aid
    Aid,
    /// The second player is stealing from the author
    Robbed,
    /// The second player is assassinating the author
    Attacked,
    /// The author's foreign aid is blocked
    Blocked,
    /// The author's tax is challenged
    Accused,
    /// The author must lose a card
    Losing,
    /// The author chooses cards, in a private message
    Exchanging,
    /// It is somebody else's turn
    Idle,
    /// The second player has opened a lobby
    Lobby,
    /// The topic has no game
    Empty,
}

impl Moment {
    /// Whose turn it is, and the moves that lead up to the moment at a table of so many `players`.
    pub fn lead_in(self, players: usize) -> (Seat, Vec<(Seat, Move)>) {
        let act = |kind| Move::Act(Action::new(kind));
        let aim = |kind| vec![(RIVAL, Move::Act(Action::at(kind, AUTHOR)))];
        let moves = match self {
            Moment::Turn | Moment::Lobby | Moment::Empty => return (AUTHOR, Vec::new()),
            Moment::Idle => return (RIVAL, Vec::new()),
            Moment::Tax => vec![(RIVAL, act(ActionKind::Tax))],
            Moment::Aid => vec![(RIVAL, act(ActionKind::Aid))],
            Moment::Robbed => aim(ActionKind::Steal),
            Moment::Attacked => aim(ActionKind::Assassinate),
            Moment::Losing => aim(ActionKind::Coup),
            Moment::Blocked => vec![(AUTHOR, act(ActionKind::Aid)), (RIVAL, Move::Block(Duke))],
            Moment::Accused => vec![(AUTHOR, act(ActionKind::Tax)), (RIVAL, Move::Challenge)],
            Moment::Exchanging => {
                let passes = (1..players).map(|seat| (Seat(seat), Move::Pass));
                std::iter::once((AUTHOR, act(ActionKind::Exchange))).chain(passes).collect()
            }
        };
        (moves[0].0, moves)
    }

    /// A transcript that stops at this moment. It is malformed unless `names` make a table.
    pub fn transcript(self, language: Language, names: &[&str]) -> String {
        let names: Vec<String> = names.iter().map(|name| serde_json::json!(name).to_string()).collect();
        let name = |seat: Seat| names.get(seat.0).map_or("", String::as_str);
        let seats = || SEATS.iter().cycle().take(names.len());
        let hands: Vec<String> = seats().map(|(hand, _)| hand.map(Role::name).join(" ")).collect();
        let coins: Vec<String> = seats().map(|(_, coins)| coins.to_string()).collect();
        let (first, moves) = self.lead_in(names.len());
        let line = |(seat, play): &(Seat, Move)| {
            format!("[move {}: {}]\n", name(*seat), play.label(|seat| SEAT_NUMBERS[seat.0]))
        };
        format!(
            "language: {}\nplayers: {}\nhands: {}\ncoins: {}\nfirst: {}\n---\n{}",
            language.code(),
            names.join(", "),
            hands.join(" | "),
            coins.join(" "),
            name(first),
            moves.iter().map(line).collect::<String>()
        )
    }
}
