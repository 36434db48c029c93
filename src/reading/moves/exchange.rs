//! The hand after an exchange, from the cards that are taken, kept and given back.

use enumset::enum_set;

use super::{Context, clear};
use crate::reading::clauses::Clause;
use crate::reading::frames::Cue;
use crate::reading::meaning::Meaning::*;
use crate::reading::meaning::{Meanings, ROLES};
use crate::reading::terms::Term;
use crate::reading::{Doubt, Reading};
use crate::rules::{Move, Role, without};

const RETURNING: Meanings = enum_set!(Lose | Give | Leaves | Permit | Remove | Minus);
const CHOOSING: Meanings = enum_set!(RETURNING | Take | HandOver | Play | Keep | Swap | Instead);

const MOST_STRAYS: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Taken,
    Kept,
    Returned,
    /// A card of the old hand, in words that the vocabulary does not have.
    Unknown,
}

/// The cards that a post names, in order, with what becomes of each.
struct Choice<'a> {
    old: &'a [Role],
    cards: Vec<(Role, Fate)>,
}

pub fn read(context: Context<'_>) -> Option<Reading> {
    let Context { post, hand, view, .. } = context;
    let size = view.player(view.actor).cards;
    let mut chosen: Vec<(usize, &Clause)> = post.live().filter(|(_, clause)| is_choice(clause)).take(16).collect();
    let unchanged = context.contenders(&post.of(&[Cue::Unchanged])).last().map(|one| one.at);
    // A whole hand in one clause outranks the musings around it.
    let is_whole = |clause: &Clause| clause.roles().count() == size && !clause.has(RETURNING | Swap | Instead | Not);
    let is_only_verb = chosen.iter().filter(|(_, clause)| clause.has(Keep | Take)).count() == 1;
    let has_returned = chosen.iter().any(|(_, clause)| clause.has(RETURNING | Swap));
    let whole = chosen.iter().rposition(|(_, clause)| {
        is_whole(clause)
            && (clause.has(Keep | Take) && is_only_verb || size > 1 && has_returned && !clause.has(Is | Deck))
    });
    chosen.drain(..whole.unwrap_or(0));
    let last = chosen.last().map(|&(at, _)| at);
    let thinks_again = unchanged.is_some_and(|at| last.is_none_or(|last| post.is_changed(last, at, But | So)));
    let mut choice = Choice { old: hand, cards: Vec::new() };
    for (index, &(at, clause)) in chosen.iter().enumerate().filter(|_| !thinks_again) {
        if index > 0 && post.is_changed(chosen[index - 1].0, at, Meanings::new()) {
            choice.cards.retain(|&(_, fate)| {
                fate == Fate::Returned && !clause.has(RETURNING | Swap | Keep) && clause.roles().count() < size
            });
        }
        let mut before = post.clauses[..at].iter().rev().take(3).take_while(|other| other.sentence == clause.sentence);
        let verb_before = before.find(|other| other.has(CHOOSING));
        choice.add(clause, verb_before.is_some_and(|other| other.has(Lose | Give) && other.has(ROLES)));
    }
    let is_musing = post.clauses[last.max(unchanged).unwrap_or(0)..].iter().any(|clause| clause.has(Undecided));
    if is_musing || last.is_some_and(|last| !thinks_again && post.is_taken_back(last)) {
        return None;
    }
    if last.or(unchanged).is_none() {
        let is_vague = post.of(&[Cue::SomeCard]).iter().any(|one| one.is_sure());
        return is_vague.then(|| context.ask(Doubt::WhichCard, []));
    }
    let named = choice.with(&[Fate::Taken, Fate::Kept]);
    let keeps_all = unchanged.is_some() && choice.with(&[Fate::Returned]).is_empty() && without(hand, &named).is_ok();
    let mut cards = if keeps_all { hand.to_vec() } else { choice.hand(size) };
    cards.sort();
    let has_verb = post.live().any(|(_, clause)| clause.has(CHOOSING) && (clause.has(ROLES) || clause.is_clean()));
    // A story may be full of countesses.
    let is_outright =
        chosen.iter().any(|(_, clause)| clause.is_clean() && (clause.has(CHOOSING) || clause.roles().count() > 1));
    if post.setting.strays > MOST_STRAYS && !is_outright && !keeps_all {
        return None;
    }
    let is_list = size > 1
        && cards.len() >= size
        && chosen.iter().all(|(_, clause)| !clause.has(Is) && clause.find(Deck).is_none_or(|deck| !deck.is(Jargon)));
    // «Его место займёт Графиня» must find a card to replace.
    let replaces_nothing = chosen.iter().any(|(_, clause)| clause.has(Instead))
        && choice.with(&[Fate::Returned]).is_empty()
        && whole.is_none()
        && cards.iter().any(|card| hand.contains(card));
    let is_alternative = replaces_nothing || chosen.iter().any(|(_, clause)| clause.has(Or | Any));
    match () {
        () if !(has_verb || post.setting.is_clean || is_list && !is_alternative || keeps_all) => None,
        () if cards.len() == size && !is_alternative => clear([Move::Keep(cards)]),
        () => Some(context.ask(Doubt::WhichCard, [])),
    }
}

fn is_choice(clause: &Clause) -> bool {
    let goes_on = clause.terms[0].is(And) && !clause.has(Me);
    let only_has = clause.has(Have) && !clause.has(May | Intend | Please | Let | Suffer | CHOOSING) && !goes_on;
    let is_card = |term: &Term| {
        term.is(ROLES) && (clause.has(CHOOSING) || !term.is(Everyday) && (clause.is_clean() || !term.is(Plural)))
    };
    let strays = clause.terms.iter().filter(|term| term.is_stray()).count();
    let is_marked = clause.has(Proper | My) || clause.roles().count() > 1;
    let is_near = strays <= if is_marked { 6 } else { 2 } && !clause.has(Elsewhere);
    clause.terms.iter().any(is_card)
        && is_near
        && !only_has
        && clause.terms.iter().all(|term| !term.is(YouHave | Name) || term.is(ROLES))
        && !clause.has(Lack)
        && (clause.has(Me) || !clause.has(Others))
}

impl Choice<'_> {
    fn with(&self, fates: &[Fate]) -> Vec<Role> {
        self.cards.iter().filter(|(_, fate)| fates.contains(fate)).map(|&(card, _)| card).collect()
    }

    /// What the clause does with its first card.
    fn fate(&self, clause: &Clause, goes_on_returning: bool) -> Fate {
        let is_held = clause.roles().all(|card| self.old.contains(&card));
        match () {
            () if clause.is_negated() && clause.has(Swap | Lose | Give) => Fate::Kept,
            () if clause.is_negated() && is_held && !clause.is_clean() => Fate::Unknown,
            () if clause.is_negated() => Fate::Returned,
            () if clause.has(Keep) && !clause.has(Deck) => Fate::Kept,
            () if clause.has(RETURNING | Swap) => Fate::Returned,
            () if clause.has(Take | HandOver | Play) && clause.is_clean() => Fate::Taken,
            () if clause.has(Deck) && !clause.has(From | Take) && is_held => Fate::Returned,
            () if goes_on_returning && is_held && !clause.has(Instead | Intend | Me | Take) => Fate::Returned,
            () if is_held
                && !clause.is_clean()
                && clause.roles().count() == 1
                && !clause.has(Instead | Two | Another) =>
            {
                Fate::Unknown
            }
            () => Fate::Taken,
        }
    }

    fn add(&mut self, clause: &Clause, goes_on_returning: bool) {
        let roles: Vec<Role> = clause.roles().collect();
        // «Капитана Графиней».
        let is_replaced = clause.terms.windows(2).any(|pair| {
            pair[0].is(ROLES) && !pair[0].is(Instrumental) && pair[1].is(ROLES) && pair[1].is(Instrumental)
        });
        // In a trade of a held card for another, the order of words does not matter.
        if let &[one, other] = &roles[..]
            && (is_replaced || clause.has(Swap | Instead | Remove) || clause.has(For | Minus) && !clause.has(Keep))
            && !clause.has(And | Not)
            && self.old.contains(&one) != self.old.contains(&other)
        {
            let fate = |card| if self.old.contains(&card) { Fate::Returned } else { Fate::Taken };
            return self.cards.extend([(one, fate(one)), (other, fate(other))]);
        }
        let is_trade = roles.len() > 1
            && self.old.contains(&roles[0])
            && clause.has(At | For)
            && !clause.has(Take | Keep | Instead | And);
        let mut fate = if is_trade { Fate::Returned } else { self.fate(clause, goes_on_returning) };
        let (start, earlier) = (self.cards.len(), self.with(&[Fate::Taken]));
        let is_pair = roles.len() == 1 && clause.has(Plural) && fate == Fate::Taken && clause.is_clean();
        let (mut copies, mut instead, mut is_another) = (1 + usize::from(is_pair), false, false);
        for term in &clause.terms {
            let has_returned = self.cards[start..].iter().any(|(_, fate)| *fate == Fate::Returned);
            if let Some(role) = term.role() {
                let is_repeat = clause.has(CHOOSING) && !is_another && earlier.contains(&role) && fate == Fate::Taken;
                let card =
                    (role, if instead && !is_another && self.old.contains(&role) { Fate::Returned } else { fate });
                if is_another
                    && fate == Fate::Taken
                    && self.old.contains(&role)
                    && !self.cards.iter().any(|(card, _)| *card == role)
                {
                    self.cards.push((role, Fate::Kept));
                }
                self.cards.extend(std::iter::repeat_n(card, if is_repeat { 0 } else { copies }));
                (copies, instead, is_another) = (1, false, false);
            } else if term.is(Another) {
                is_another = true;
            } else if (term.is(Two) || term.is(Unchanged) && clause.has(Plural)) && !clause.has(And) {
                copies = 2;
            } else if term.is(Him | At) && copies == 2 {
                copies = 1;
            } else if term.is(Instead | Him | Take) {
                (instead, is_another) = (term.is(Instead), is_another && !term.is(Instead));
            } else if term.is(At | For) && fate == Fate::Returned && (has_returned || !clause.has(Deck)) {
                fate = if is_trade || clause.has(Swap) { Fate::Taken } else { fate };
            }
        }
        // «Герцог x2» counts after the card.
        if let (&[card], 2, false) = (&self.cards[start..], copies, clause.has(Card)) {
            self.cards.push(card);
        }
    }

    /// The cards that are named, completed from the old hand if the post says what leaves it.
    fn hand(&self, size: usize) -> Vec<Role> {
        let (named, mut returned) = (self.with(&[Fate::Taken, Fate::Kept]), self.with(&[Fate::Returned]));
        returned.retain(|card| self.old.contains(card));
        if named.len() >= size || returned.is_empty() {
            return named;
        }
        let staying = without(self.old, &returned).unwrap_or_default();
        let new: Vec<Role> = self.with(&[Fate::Kept]).into_iter().filter(|card| !staying.contains(card)).collect();
        [staying, new, self.with(&[Fate::Taken])].concat()
    }
}
