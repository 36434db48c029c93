//! All that the reader is told about the table.

use super::Question;
use crate::rules::{Role, Seat, View};

#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub stage: Stage<'a>,
    /// Forum names, in seat order; in a lobby, in the order of signing up.
    pub names: &'a [String],
    /// None for someone without a seat.
    pub author: Option<Seat>,
    pub moderator: bool,
    /// A private message rather than a post.
    pub private: bool,
    /// The author's hand. It may be used only to complete a card that they name themselves, as in
    /// «оставляю Герцога» or «меняю Герцога на Посла».
    pub hand: &'a [Role],
    /// The host's open question to this author.
    pub question: Option<&'a Question>,
    /// The player whose post this one quotes.
    pub quoted: Option<Seat>,
    /// A seat is on offer to substitutes.
    pub vacancy: bool,
    /// The author has announced an absence, or it is their seat that is on offer.
    pub away: bool,
    /// The author has posted their next move in advance.
    pub queued: bool,
}

#[derive(Clone, Copy)]
pub enum Stage<'a> {
    /// No game has been opened in this topic.
    Empty,
    Lobby,
    Playing(&'a View),
    /// The last game is over.
    Finished,
}

impl<'a> Situation<'a> {
    /// A public post by someone without a seat.
    pub fn new(stage: Stage<'a>, names: &'a [String]) -> Self {
        Situation {
            stage,
            names,
            author: None,
            moderator: false,
            private: false,
            hand: &[],
            question: None,
            quoted: None,
            vacancy: false,
            away: false,
            queued: false,
        }
    }
}
