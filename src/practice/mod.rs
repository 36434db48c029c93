//! The embedded practice forum.

mod board;

#[cfg(any(test, feature = "lab"))]
pub use board::Traffic;
pub use board::{Board, Letter, MemberId, Posting, Refusal};
