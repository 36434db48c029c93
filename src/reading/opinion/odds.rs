//! How likely a post is to be meant for the game at all.
//!
//! Half of the lessons are moves, and their prose has few words. A real thread is mostly prose, with words that no
//! lesson has, so the networks' odds are corrected here. The weights are logarithms. They are rounded from a logistic
//! regression that told held-out moves from public corpora of prose.

use super::panel::Panel;
use super::verdict::Verdict;
use super::{Exhibit, is_anchor, is_of_a_person};
use crate::reading::clauses::{Clause, sentences};
use crate::reading::meaning::Meaning::{
    Behold, Believe, Block, Bluff, Card, Challenge, Check, Coin, Elsewhere, Frequent, Have, Instrumental, Jargon, Me,
    My, Name, Not, Pass, Stranger, Thwart, Title,
};
use crate::reading::meaning::{ACTIONS, Meanings, ROLES, TELLING};
use crate::reading::mood::Mood;
use crate::reading::terms::Term;
use crate::reading::text::{LINK, is_dialogue, is_speech};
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
const FREE_STRAYS: usize = 5;
/// Where a move is stated plainly, the story around it may be of any length.
const MOST_FOR_CHATTER: f32 = -4.0;

/// The rest decide between a move and a question, and never silence one.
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
        let signs = [
            (self.anchors == 0, NO_WORD_OF_THE_GAME),
            (self.anchors > 1, TWO_WORDS_OF_THE_GAME),
            (self.view.wait == Wait::Action, ACTION_AWAITED),
            (self.terms().any(|term| term.is(Name)), PLAYER_NAMED),
            (self.terms().any(|term| term.is(Stranger)), STRANGER_NAMED),
            (
                is_quotation || self.text.lines().any(is_dialogue),
                if self.speaks_as_a_player() { PLAYERS_SPEECH } else { SPEECH },
            ),
        ];
        let signs: f32 = signs.into_iter().filter_map(|(holds, weight)| holds.then_some(weight)).sum();
        let counts = [(new_words, NEW_WORDS), (self.strays.saturating_sub(FREE_STRAYS), MORE_STRAY_WORDS)];
        let chatter: f32 = counts.into_iter().map(|(count, weight)| weight * (count as f32).ln_1p()).sum();
        BASE + signs + if self.has_plain_statement() { chatter.max(MOST_FOR_CHATTER) } else { chatter }
    }

    /// What to add besides, before a move is made.
    pub fn caution(&self, verdict: Verdict, is_agreed: bool) -> f32 {
        let of_a_move = TELLING | Frequent | Thwart | Bluff | Behold;
        let wording = match () {
            () if self.anchors == 0 && !self.terms().any(|term| term.is(of_a_move)) => NO_WORD_OF_A_MOVE,
            () if self.has_mere_title() => MERE_TITLE,
            () => 0.0,
        };
        let story = if self.has_plain_statement() { 0.0 } else { SIGN_OF_A_STORY * self.signs_of_a_story() as f32 };
        let has = |meanings: Meanings| self.terms().any(|term| term.is(meanings));
        let kind = match verdict {
            Verdict::Challenge if !self.has_plain_statement() => COSTLY_IF_WRONG,
            Verdict::Pass if self.anchors == 0 && has(Me.into()) && !has(Frequent.into()) => TALK_OF_ONESELF,
            Verdict::Challenge | Verdict::Pass | Verdict::Block | Verdict::Lose => 0.0,
            _ => RARE_IN_PROSE,
        };
        // Everyday words fool the frames and the networks alike, so that their agreement proves nothing.
        kind + wording + story - if is_agreed && self.is_roundabout() { AGREEMENT } else { 0.0 }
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
            && !self.has_plain_statement()
            && !self.terms().any(|term| is_anchor(term) && term.is(ROLES | ACTIONS))
            && !self.clauses.iter().any(is_bare_answer)
    }

    fn speaks_as_a_player(&self) -> bool {
        let is_technical = |term: &Term| is_anchor(term) && !term.is(ROLES | Believe | Not | Coin | Card);
        let is_card = |term: &Term| is_anchor(term) && term.is(ROLES) && !term.is(Title);
        !self.terms().any(|term| term.is(Stranger))
            && self.terms().any(|term| is_technical(term) || self.anchors > 1 && is_card(term))
    }

    fn signs_of_a_story(&self) -> usize {
        let signs = [
            self.strays > 1 && self.clauses.iter().any(|clause| clause.mood == Mood::Past),
            self.terms().any(|term| term.is(Stranger | Elsewhere)),
            self.strays >= FREE_STRAYS,
            self.words.iter().any(|word| word.text == LINK),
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
            && !self.has_plain_statement()
    }

    /// A sentence with nothing but a move's words, or such a clause in the first person: «беру налог, а там посмотрим».
    fn has_plain_statement(&self) -> bool {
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
