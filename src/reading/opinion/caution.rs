//! Whether a post that is likely meant for the game is safe to play, or gets a question first.
//!
//! The weights add to those of `odds`. Each was chosen by the moves that it costs and the prose that it keeps out.

use super::odds::{AGREEMENT, FREE_STRAYS};
use super::verdict::Verdict;
use super::{Exhibit, is_anchor};
use crate::reading::clauses::Clause;
use crate::reading::meaning::Meaning::*;
use crate::reading::meaning::{ACTIONS, Meanings, ROLES, TELLING};
use crate::reading::mood::Mood;
use crate::reading::text::has_link;

const NO_WORD_OF_A_MOVE: f32 = -2.0;
/// A governor or a princess among other words, and nothing else of the game.
const MERE_TITLE: f32 = -7.0;
/// Prose agrees, doubts and refuses far more often than it takes coins or confesses.
const RARE_IN_PROSE: f32 = 1.3;
/// A challenge takes a card from somebody at once.
const COSTLY_IF_WRONG: f32 = -1.5;
/// «Только от вас я приму деньги» has none of the words that a pass usually has.
const TALK_OF_ONESELF: f32 = -2.0;
/// For each sign that the post tells of other things, unless a move is stated plainly.
const SIGN_OF_A_STORY: f32 = -2.0;

impl Exhibit<'_> {
    /// What to add to the corrected odds before a move is made.
    pub fn caution(&self, verdict: Verdict, is_agreed: bool) -> f32 {
        let has = |meanings: Meanings| self.terms().any(|term| term.is(meanings));
        let is_stated = self.has_plain_statement();
        let of_a_move = TELLING | Frequent | Thwart | Bluff | Behold;
        let wording = match () {
            () if self.anchors == 0 && !has(of_a_move) => NO_WORD_OF_A_MOVE,
            () if !is_stated && self.has_mere_title() => MERE_TITLE,
            () => 0.0,
        };
        let story = if is_stated { 0.0 } else { SIGN_OF_A_STORY * self.signs_of_a_story() as f32 };
        let kind = match verdict {
            Verdict::Challenge if !is_stated => COSTLY_IF_WRONG,
            Verdict::Pass if self.anchors == 0 && has(Me.into()) && !has(Frequent.into()) => TALK_OF_ONESELF,
            Verdict::Challenge | Verdict::Pass | Verdict::Block | Verdict::Lose => 0.0,
            _ => RARE_IN_PROSE,
        };
        // Everyday words fool the frames and the networks alike, so that their agreement proves nothing.
        kind + wording + story - if is_agreed && !is_stated && self.is_roundabout() { AGREEMENT } else { 0.0 }
    }

    /// It names no card and no action, and has no bare answer such as «пас» or «верю».
    fn is_roundabout(&self) -> bool {
        let answers = Pass | Believe | Challenge | Check | Block;
        let is_bare_answer = |clause: &Clause| {
            clause.mood.can_move()
                && clause.is_only(answers | Not)
                && clause.terms.iter().any(|term| term.is(answers) && term.is(Frequent | Jargon))
        };
        self.terms().count() > 2
            && !self.terms().any(|term| is_anchor(term) && term.is(ROLES | ACTIONS))
            && !self.clauses.iter().any(is_bare_answer)
    }

    fn signs_of_a_story(&self) -> usize {
        let signs = [
            self.strays > 1 && self.clauses.iter().any(|clause| clause.mood == Mood::Past),
            self.terms().any(|term| term.is(Stranger | Elsewhere)),
            self.strays >= FREE_STRAYS,
            has_link(self.words),
        ];
        signs.into_iter().filter(|&holds| holds).count()
    }

    fn has_mere_title(&self) -> bool {
        let is_played = |clause: &Clause| {
            clause.has(Title)
                && (clause.has_own_verb()
                    || clause.has(My | Have | Instrumental)
                    || clause.is_clean() && clause.has(Me))
        };
        self.anchors > 0
            && self.terms().filter(|term| is_anchor(term)).all(|term| term.is(Title))
            && !self.clauses.iter().any(is_played)
    }
}
