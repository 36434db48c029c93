//! How likely a post is to be meant for the game at all.
//!
//! Half of the lessons are moves, and their prose has few words. A real thread is mostly prose, with words that no
//! lesson has, so the networks' odds are corrected here. The weights are logarithms. They are rounded from a logistic
//! regression that told held-out moves from public corpora of prose.

use super::panel::Panel;
use super::{Exhibit, is_anchor, is_of_a_person};
use crate::reading::clauses::{Clause, sentences};
use crate::reading::meaning::Meaning::{Believe, Card, Coin, Name, Not, Stranger, Title};
use crate::reading::meaning::{ACTIONS, ROLES};
use crate::reading::mood::Mood;
use crate::reading::terms::Term;
use crate::reading::text::{is_dialogue, is_speech};
use crate::rules::Wait;

/// The most that the networks' own certainty counts for.
pub const SUREST: f32 = 7.0;
/// The weight of the frames' reading the same move.
pub const AGREEMENT: f32 = 2.4;
const BASE: f32 = -1.7;
const NO_WORD_OF_THE_GAME: f32 = -3.0;
const TWO_WORDS_OF_THE_GAME: f32 = 2.8;
/// Prose is less like an action than like an answer.
const ACTION_AWAITED: f32 = 1.3;
const PLAYER_NAMED: f32 = 3.0;
const STRANGER_NAMED: f32 = -2.6;
/// A line that opens with a dash is a speech in a story, or the source of a quotation. So may be a quoted sentence.
const SPEECH: f32 = -8.5;
/// Role-players open with a dash too, but then have words that people in stories do not.
const PLAYERS_SPEECH: f32 = -3.5;
/// These two are multiplied by the logarithm of their number, plus one.
const NEW_WORDS: f32 = -1.1;
const MORE_STRAY_WORDS: f32 = -2.4;
/// So many stray words are usual beside a move.
pub const FREE_STRAYS: usize = 5;
/// Where a move is stated plainly, the story around it may be of any length.
const MOST_FOR_CHATTER: f32 = -4.0;

/// The logarithm of the odds.
pub fn of(chance: f32) -> f32 {
    (chance / (1.0 - chance).max(0.0)).ln().min(SUREST)
}

impl Exhibit<'_> {
    /// What to add to the logarithm of the networks' odds.
    pub fn correction(&self, panel: &Panel) -> f32 {
        let unknown = self.terms().filter(|term| term.is_unknown() || term.is(Stranger));
        let new_words = unknown.filter(|term| self.words_of(term).any(|word| !panel.knows(&word.text))).count();
        let is_quotation = is_speech(self.text) && !self.terms().any(|term| term.is(ROLES | ACTIONS));
        let is_spoken = is_quotation || self.text.lines().any(is_dialogue);
        let signs = [
            (self.anchors == 0, NO_WORD_OF_THE_GAME),
            (self.anchors > 1, TWO_WORDS_OF_THE_GAME),
            (self.view.wait == Wait::Action, ACTION_AWAITED),
            (self.terms().any(|term| term.is(Name)), PLAYER_NAMED),
            (self.terms().any(|term| term.is(Stranger)), STRANGER_NAMED),
            (is_spoken, if is_spoken && self.speaks_as_a_player() { PLAYERS_SPEECH } else { SPEECH }),
        ];
        let signs: f32 = signs.into_iter().filter_map(|(holds, weight)| holds.then_some(weight)).sum();
        let counts = [(new_words, NEW_WORDS), (self.strays.saturating_sub(FREE_STRAYS), MORE_STRAY_WORDS)];
        let chatter: f32 = counts.into_iter().map(|(count, weight)| weight * (count as f32).ln_1p()).sum();
        BASE + signs + if self.has_plain_statement() { chatter.max(MOST_FOR_CHATTER) } else { chatter }
    }

    fn speaks_as_a_player(&self) -> bool {
        let is_technical = |term: &Term| is_anchor(term) && !term.is(ROLES | Believe | Not | Coin | Card);
        let is_card = |term: &Term| is_anchor(term) && term.is(ROLES) && !term.is(Title);
        !self.terms().any(|term| term.is(Stranger))
            && self.terms().any(|term| is_technical(term) || self.anchors > 1 && is_card(term))
    }

    /// A sentence with nothing but a move's words, or such a clause in the first person: «беру налог, а там посмотрим».
    pub fn has_plain_statement(&self) -> bool {
        let is_plain = |clause: &Clause| clause.is_clean() && !is_of_a_person(clause);
        let is_declared = |clause: &Clause| {
            let names = clause.has(Name) || clause.terms.iter().any(|term| is_anchor(term) && term.is(ROLES | ACTIONS));
            names && clause.mood == Mood::Plain && clause.has_own_verb() && !clause.is_negated()
        };
        let is_of_the_game = |clause: &Clause| clause.terms.iter().any(is_anchor);
        sentences(self.clauses).any(|sentence| sentence.iter().all(is_plain) && sentence.iter().any(is_of_the_game))
            || self.clauses.iter().any(|clause| is_plain(clause) && is_declared(clause))
    }
}
