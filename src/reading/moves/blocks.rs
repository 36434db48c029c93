//! The card with which a block is made.

use super::reactions::{Stance, stance};
use super::{Bar, Context, clear};
use crate::reading::clauses::Clause;
use crate::reading::evidence::Evidence;
use crate::reading::frames::Cue;
use crate::reading::meaning::Meaning::*;
use crate::reading::meaning::{NEGATION, ROLES};
use crate::reading::{Doubt, Reading};
use crate::rules::{Move, Role};

/// The cards that a clause claims, without the one that it answers: «блокирую капитана послом».
pub fn own_cards(clause: &Clause, answered: Option<Role>) -> Vec<Role> {
    let is_answered = |at: usize| {
        let (term, before) = (&clause.terms[at], &clause.terms[at.saturating_sub(2)..at]);
        let is_object = term.is(Oblique) && clause.has(Block | Thwart) && !clause.has(Play | Send);
        !before.iter().any(|term| term.is(My | Have))
            && (before.last().is_some_and(|term| term.is(You | Name)) && !term.is(Instrumental)
                || (term.role() == answered && is_object))
    };
    let own: Vec<_> = (0..clause.terms.len())
        .filter(|&at| !is_answered(at))
        .map(|at| &clause.terms[at])
        .filter(|term| term.is(ROLES))
        .collect();
    let is_marked = own.iter().any(|term| term.is(Instrumental));
    let mut cards: Vec<Role> =
        own.iter().filter(|term| !is_marked || term.is(Instrumental)).filter_map(|term| term.role()).collect();
    if cards.iter().any(|&card| Some(card) != answered) && !clause.has(And | Or) {
        cards.retain(|&card| Some(card) != answered);
    }
    cards
}

pub fn block(context: Context<'_>, all: &[Evidence], blockers: &[Role]) -> Option<Reading> {
    let Context { post, view, .. } = context;
    let answered = view.action.and_then(|action| action.kind.rule().claims);
    let cards = |strongest: &dyn Fn(&Evidence) -> bool| {
        let said = all.iter().filter(|one| stance(one.cue) == Stance::Block && strongest(one));
        let mut cards = post.last_word(
            said.flat_map(|one| own_cards(post.clause(one), answered).into_iter().map(|card| (one.at, card))),
            But.into(),
        );
        cards.retain(|&card| Some(card) != answered || blockers.contains(&card) || blockers.is_empty());
        cards
    };
    let first_block = all.iter().find(|one| one.cue == Cue::Block).map_or(usize::MAX, |one| one.at);
    let mut named = cards(&|one| one.cue == Cue::Block || post.is_changed(first_block, one.at, Default::default()));
    if named.is_empty() {
        named = cards(&|one| one.points >= 3);
        if named.iter().any(|card| blockers.contains(card)) {
            named.retain(|card| blockers.contains(card));
        }
    }
    if named.is_empty() {
        let own = post.live().filter(|(_, clause)| clause.has(My) || clause.roles().all(|card| Some(card) != answered));
        named = own
            .filter(|(_, clause)| !clause.is_negated())
            .flat_map(|(_, clause)| clause.roles())
            .filter(|card| blockers.contains(card))
            .collect();
        named.dedup();
    }
    let possible = view.action.map_or(&[][..], |action| action.kind.rule().blocked_by);
    match (&named[..], blockers) {
        (&[card], _) | (&[], &[card]) => clear([Move::Block(card)]),
        (_, []) => clear([Move::Block(named.iter().chain(possible).next().copied().unwrap_or(Role::Duke))]),
        _ if context.bar == Bar::Expected => {
            Some(context.ask(Doubt::WhichBlocker, blockers.iter().copied().map(Move::Block)))
        }
        _ => None,
    }
}

/// Whether a post that seems to yield also speaks of a card that could block, and does not disown it.
pub fn names_own_blocker(context: Context<'_>, blockers: &[Role]) -> bool {
    let answered = context.view.action.and_then(|action| action.kind.rule().claims);
    let is_own = |clause: &Clause| {
        clause.roles().any(|card| blockers.contains(&card) && (Some(card) != answered || clause.has(My)))
    };
    let is_disowned = |clause: &Clause| {
        clause.has(NEGATION | Bluff | Name | Others | You | YouHave | Plural | Lose | Give | Leaves | Permit | Minus)
    };
    !context.post.has(But | Pass) && context.post.live().any(|(_, clause)| is_own(clause) && !is_disowned(clause))
}
