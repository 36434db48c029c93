//! How likely a post is to be meant for the game at all.
//!
//! Half of the lessons are moves, and their prose has few words. A real thread is mostly prose, with words that no
//! lesson has, so the networks' odds against talk are corrected here. The weights are logarithms. They are rounded
//! from a logistic regression that told held-out moves from public corpora of prose.

use enumset::{enum_set, enum_set_difference};

use super::Exhibit;
use super::panel::Panel;
use crate::reading::meaning::Meaning::{
    Accept, Block, Bluff, Card, Challenge, Coin, Give, HandOver, Name, Permit, Stranger, Take,
};
use crate::reading::meaning::{ACTIONS, Meanings, ROLES, VERBS};
use crate::reading::text::is_dialogue;

const RARE_VERBS: Meanings = enum_set_difference!(VERBS, Take, HandOver, Permit, Accept, Give);
/// Words that prose seldom has.
pub const TELLING: Meanings = enum_set!(ROLES | ACTIONS | Coin | Card | RARE_VERBS);

/// The weight of the frames' reading the same move.
pub const AGREEMENT: f32 = 5.0;
const BASE: f32 = -5.4;
const NO_WORD_OF_THE_GAME: f32 = -3.5;
const TELLING_WORD: f32 = 2.4;
/// Words of the game of two kinds, such as a card and coins.
const TWO_KINDS: f32 = 2.5;
const PLAYER_NAMED: f32 = 3.4;
const STRANGER_NAMED: f32 = -3.0;
const DIALOGUE: f32 = -10.0;
/// Times the logarithm of their number, plus one.
const NEW_WORDS: f32 = -2.2;

impl Exhibit<'_> {
    /// What to add to the logarithm of the odds against talk.
    pub fn correction(&self, panel: &Panel) -> f32 {
        let has = |meanings: Meanings| self.terms().any(|term| term.is(meanings) && !term.guessed);
        let unknown = self.terms().filter(|term| term.is_unknown() || term.is(Stranger));
        let new_words = unknown.filter(|term| self.words_of(term).any(|word| !panel.knows(&word.text))).count();
        let kinds = [ROLES, ACTIONS, Coin.into(), Block | Challenge | Bluff].into_iter().filter(|&kind| has(kind));
        let signs = [
            (self.anchors > 1 && kinds.count() > 1, TWO_KINDS),
            (self.anchors == 0, NO_WORD_OF_THE_GAME),
            (has(TELLING), TELLING_WORD),
            (has(Name.into()), PLAYER_NAMED),
            (is_dialogue(self.text), DIALOGUE),
            (has(Stranger.into()), STRANGER_NAMED),
        ];
        let signs: f32 = signs.into_iter().filter_map(|(holds, weight)| holds.then_some(weight)).sum();
        BASE + signs + NEW_WORDS * (new_words as f32).ln_1p()
    }
}
