//! Reading HTML, the same way for every engine.

pub mod dates;
mod parse;
mod selectors;
#[cfg(test)]
mod tests;
mod words;

pub use parse::{overflow, parse, parse_fragment};
pub use selectors::{Selectors, css, text_of};
pub use words::{LONE_BULLET, Prose, Words};
