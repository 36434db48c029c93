//! Whether a clause is said in earnest, here and now, or only looks like a move.

use super::clauses::Clause;
use super::meaning::Meaning::*;
use super::meaning::{Meanings, PLAYERS, VERBS};
use super::terms::Term;
use super::text::Gap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Plain,
    /// Said plainly, but its sentence goes on to ask something.
    BeforeQuestion,
    Hedged,
    Subordinate,
    Question,
    Conditional,
    Past,
    Future,
    Reported,
}

impl Mood {
    pub fn can_move(self) -> bool {
        matches!(self, Mood::Plain | Mood::BeforeQuestion)
    }
}

/// Words in quotation marks are somebody else's, unless their sentence says nothing more.
pub fn silence_quotations(terms: &mut [Term]) {
    for sentence in terms.split_inclusive_mut(|term| term.gap >= Gap::Stop && !term.quoted) {
        if sentence.iter().any(|term| !term.quoted && (term.is_stray() || term.is(Name | Not | Or))) {
            for term in sentence.iter_mut().filter(|term| term.quoted && !term.is(PLAYERS)) {
                term.meanings = Meanings::new();
            }
        }
    }
}

pub fn judge(clauses: &mut [Clause]) {
    for sentence in clauses.chunk_by_mut(|one, next| one.sentence == next.sentence) {
        // A condition, a time or a speaker governs its stretch of the sentence, up to a «но» or a «поэтому».
        let goes_on = |_: &Clause, next: &Clause| !next.terms[0].is(But | So);
        for stretch in sentence.chunk_by_mut(goes_on) {
            judge_stretch(stretch);
        }
        mark_question(sentence);
    }
}

fn judge_stretch(stretch: &mut [Clause]) {
    // «…, и если…» does not reach back.
    let is_afterthought = |at: usize| at > 0 && stretch[at - 1].is_only(And);
    let condition = stretch.iter().position(|clause| clause.has(If));
    let conditional_from = condition.map(|at| if is_afterthought(at) { at } else { 0 });
    let mut governing = None;
    for (at, clause) in stretch.iter_mut().enumerate() {
        if conditional_from.is_some_and(|from| at >= from) {
            clause.mood = Mood::Conditional;
            continue;
        }
        let own = own_mood(clause);
        if clause.terms[0].is(And) && clause.has(Me) {
            governing = None;
        }
        clause.mood = governing.filter(|_| own == Mood::Plain).unwrap_or(own);
        let sets_scene = !clause.has(VERBS | LooksPast | Past) || clause.gap() <= Gap::Colon;
        if clause.has(Said) || (clause.has(Earlier | Later | NextTurn) && sets_scene) {
            governing = Some(own);
        } else if !clause.is_only(PLAYERS) && governing != Some(Mood::Reported) {
            governing = None;
        }
    }
}

fn own_mood(clause: &Clause) -> Mood {
    let first = &clause.terms[0];
    if clause.has(Said) {
        Mood::Reported
    } else if clause.has(Would) {
        Mood::Conditional
    } else if clause.has(Earlier | Past)
        || clause.terms.iter().any(|term| term.is(LooksPast) && !(term.english && clause.has(Goes)))
    {
        Mood::Past
    } else if clause.has(Later | NextTurn) {
        Mood::Future
    } else if first.is(Aside) || (first.is(That) && !first.is(Filler)) {
        Mood::Subordinate
    } else if clause.has(Asks) {
        Mood::Question
    } else if clause.has(Hedge) {
        Mood::Hedged
    } else {
        Mood::Plain
    }
}

fn mark_question(sentence: &mut [Clause]) {
    if sentence.last().is_none_or(|clause| clause.gap() != Gap::Question) {
        return;
    }
    let has = |meanings: Meanings| sentence.iter().any(|clause| clause.has(meanings));
    let is_request = has(May.into()) && has(Please.into()) && !has(Or.into()) && sentence.iter().all(Clause::is_clean);
    if is_request {
        return;
    }
    // The question is the last clause that says anything; «…, да?» turns what it follows into one.
    let last = sentence.iter().rposition(|clause| !clause.is_only(PLAYERS | No)).unwrap_or(0);
    let opener = sentence.iter().position(|clause| clause.has(Asks | May));
    let from = if has(Or.into()) { 0 } else { opener.unwrap_or(last).min(last) };
    for (at, clause) in sentence.iter_mut().enumerate().filter(|(_, clause)| clause.mood == Mood::Plain) {
        clause.mood = if at >= from { Mood::Question } else { Mood::BeforeQuestion };
    }
}
