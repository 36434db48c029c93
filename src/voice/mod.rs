//! Effects put into words, from the catalogues, in a form that belongs to no forum.
//!
//! Whatever goes to the thread is worded from a `Summary`, which has no hands in it.

mod asides;
mod board;
mod catalogue;
mod letters;
mod moves;
mod replies;
mod rulings;
mod words;

use jiff::tz::TimeZone;

pub use catalogue::{Catalogue, Phrase, built_in};

use crate::post::PostId;
use crate::standings::Standing;
use crate::table::Summary;

pub struct Voice {
    pub catalogue: Catalogue,
    pub zone: TimeZone,
    /// Whether players can write to the host in private.
    pub inbox: bool,
    /// Whether cards go out by e-mail rather than by private message.
    pub email: bool,
    /// The words that rulings suggest must be at least this long.
    pub shortest_post: usize,
}

/// The voice at one table.
pub struct Scene<'a> {
    pub voice: &'a Voice,
    pub table: &'a Summary,
    /// The address of a post, or of the topic.
    pub link: &'a dyn Fn(Option<PostId>) -> Option<String>,
    pub standings: &'a dyn Fn() -> Vec<Standing>,
}

impl Voice {
    pub fn new(catalogue: Catalogue, zone: TimeZone) -> Self {
        Voice { catalogue, zone, inbox: true, email: false, shortest_post: 0 }
    }

    /// A scene with no forum behind it.
    pub fn at<'a>(&'a self, table: &'a Summary) -> Scene<'a> {
        Scene { voice: self, table, link: &|_| None, standings: &Vec::new }
    }
}
