//! The embedded practice forum and its computer players.

mod board;
mod company;
mod phrases;
#[cfg(test)]
mod tests;

pub use board::{Board, Hint, MemberId, Posting, Refusal};
#[cfg(any(test, feature = "lab"))]
pub use board::{Letter, Traffic};
pub use company::Company;
