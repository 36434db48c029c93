//! The hand after an exchange, from the cards that are taken, kept and given back.

use super::{Context, clear};
use crate::reading::clauses::Clause;
use crate::reading::frames::Cue;
use crate::reading::meaning::Meaning::*;
use crate::reading::meaning::{Meanings, ROLES};
use crate::reading::{Doubt, Reading};
use crate::rules::{Move, Role, without};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Taken,
    Kept,
    Returned,
}

#[derive(Default)]
struct Choice {
    taken: Vec<Role>,
    kept: Vec<Role>,
    returned: Vec<Role>,
}

fn choosing() -> Meanings {
    Take | Keep | Swap | Lose | Give | Instead
}

pub fn read(context: Context<'_>) -> Option<Reading> {
    let Context { post, hand, view, .. } = context;
    let size = view.player(view.actor).cards;
    let is_choice = |clause: &Clause| {
        let strays = clause.terms.iter().filter(|term| term.is_stray()).count();
        clause.has(ROLES)
            && !clause.has(Have | You | Lack)
            && strays <= if clause.has(choosing() | Leaves) { 2 } else { 0 }
    };
    let chosen: Vec<(usize, &Clause)> = post.live().filter(|(_, clause)| is_choice(clause)).take(16).collect();
    let unchanged = context.contenders(&post.of(&[Cue::Unchanged])).last().map(|one| one.at);
    let last = chosen.last().map(|&(at, _)| at);
    let thinks_again = unchanged.is_some_and(|at| last.is_none_or(|last| post.is_changed(last, at, But | So)));
    let mut choice = Choice::default();
    for (index, &(at, clause)) in chosen.iter().enumerate().filter(|_| !thinks_again) {
        if index > 0 && post.is_changed(chosen[index - 1].0, at, Default::default()) {
            choice = Choice::default();
        }
        let verb_before = post.clauses[..at]
            .iter()
            .rev()
            .take(3)
            .take_while(|other| other.sentence == clause.sentence)
            .find(|other| other.has(choosing()));
        choice.add(clause, verb_before.is_some_and(|other| other.has(Lose | Give) && other.has(ROLES)));
    }
    let has_verb = post.live().any(|(_, clause)| clause.has(choosing()) && (clause.has(ROLES) || clause.is_clean()));
    let is_musing = post.clauses[last.or(unchanged)?..].iter().any(|clause| clause.has(Undecided));
    if is_musing || last.is_some_and(|last| !thinks_again && post.is_taken_back(last)) {
        return None;
    }
    let is_alternative = chosen.iter().any(|(_, clause)| clause.has(Or | Any));
    let keeps_all = unchanged.is_some()
        && choice.returned.is_empty()
        && without(hand, &[&choice.taken[..], &choice.kept].concat()).is_ok();
    let mut cards = if keeps_all { hand.to_vec() } else { choice.hand(hand, size) };
    cards.sort();
    let is_plain = has_verb || post.is_clean || (cards.len() == size && chosen.len() == 1 && size > 1);
    match () {
        () if !is_plain && !keeps_all => None,
        () if cards.len() == size && !is_alternative => clear([Move::Keep(cards)]),
        () => Some(context.ask(Doubt::WhichCard, [])),
    }
}

impl Choice {
    fn add(&mut self, clause: &Clause, goes_on_returning: bool) {
        let has_verb = clause.has(choosing());
        let mut fate = match () {
            () if clause.is_negated() && clause.has(Swap | Lose | Give) => Fate::Kept,
            () if clause.is_negated() => Fate::Returned,
            () if clause.has(Keep) && !clause.has(Deck) => Fate::Kept,
            () if clause.has(Take) && !clause.has(Swap) => Fate::Taken,
            () if clause.has(Swap | Lose | Give | Leaves) => Fate::Returned,
            () if clause.has(Deck) && !clause.has(From) => Fate::Returned,
            () if goes_on_returning && !clause.has(Instead | Intend | Me) => Fate::Returned,
            () => Fate::Taken,
        };
        let is_trade = clause.roles().count() > 1 && clause.has(At | For) && !clause.has(Take | Keep | Instead);
        if is_trade {
            fate = Fate::Returned;
        }
        let (mut named, mut copies, mut instead, mut is_another) = (Choice::default(), 1, false, false);
        for term in &clause.terms {
            if let Some(role) = term.role() {
                let is_repeat = has_verb && !is_another && self.taken.contains(&role) && fate == Fate::Taken;
                let pile = match if instead { Fate::Returned } else { fate } {
                    Fate::Taken => &mut named.taken,
                    Fate::Kept => &mut named.kept,
                    Fate::Returned => &mut named.returned,
                };
                pile.extend(std::iter::repeat_n(role, if is_repeat { 0 } else { copies }));
                (copies, instead, is_another) = (1, false, false);
            } else if term.is(Another) {
                is_another = true;
            } else if term.is(Two) && !clause.has(And) {
                copies = 2;
            } else if term.is(Instead) {
                instead = true;
            } else if term.is(At | For)
                && fate == Fate::Returned
                && (is_trade || clause.has(Swap))
                && (!named.returned.is_empty() || !clause.has(Deck))
            {
                fate = Fate::Taken;
            }
        }
        // «Герцог x2» counts after the card.
        if let ([role], 2) = (&named.taken[..], copies) {
            named.taken.push(*role);
        }
        self.taken.extend(named.taken);
        self.kept.extend(named.kept);
        self.returned.extend(named.returned);
    }

    /// The cards that are named, completed from the old hand if the post says what leaves it.
    fn hand(&self, old: &[Role], size: usize) -> Vec<Role> {
        let named = [&self.taken[..], &self.kept].concat();
        if named.len() >= size || self.returned.is_empty() {
            return named;
        }
        let staying = without(old, &self.returned).unwrap_or_default();
        let new: Vec<Role> = self.kept.iter().filter(|card| !staying.contains(card)).copied().collect();
        [staying, new, self.taken.clone()].concat()
    }
}
