//! Coup: state, legal moves and their outcomes. Chance is passed in.

mod game;
mod house;
mod moves;
mod outcome;
mod role;
#[cfg(test)]
mod tests;
mod view;

pub use game::{BadStart, Chance, Game, MAX_PLAYERS, MIN_PLAYERS, Start};
pub use house::{Preset, Rules};
pub use moves::{Action, Move, Refusal, Seat};
pub use outcome::Outcome;
pub use role::{ActionKind, Role, without};
pub use view::{Claim, PlayerView, View, Wait, WaitKind};
