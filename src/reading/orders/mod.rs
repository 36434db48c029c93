//! Standing orders. One is acted on later, so its clauses may hold nothing of the game that it does not account for.

mod imperative;
mod unit;

use std::borrow::Cow;

use enumset::enum_set;

use super::clauses::{Clause, sentences};
use super::meaning::Meaning::*;
use super::meaning::{ACTIONS, Meanings, ROLES};
use super::mood;
use super::text::Gap;
use super::{Doubt, Intent, Order, Question, Situation};
use crate::rules::{View, Wait};
use unit::{Found, Unit};

/// An order spans a condition, its consequence and an aside at most.
const MOST_CLAUSES: usize = 5;
const LASTING: Meanings = enum_set!(UntilTurn | Always | Any | Orders);
/// What somebody may yet do, which is a condition even without its «если».
const FORESEEN: Meanings = enum_set!(If | Claims | Accused | Suffer);

pub struct Orders<'a> {
    pub given: Vec<Order>,
    /// About an order that lacks its card or its target, or that could not be made out.
    pub question: Option<Question>,
    /// The clauses that no order took.
    pub rest: Cow<'a, [Clause]>,
}

impl<'a> Orders<'a> {
    pub fn none(clauses: &'a [Clause]) -> Self {
        Orders { given: Vec::new(), question: None, rest: Cow::Borrowed(clauses) }
    }
}

pub fn read<'a>(text: &str, clauses: &'a [Clause], view: &View, situation: &Situation<'_>) -> Orders<'a> {
    let (mut orders, mut rest) = (Orders::none(clauses), Vec::new());
    let is_exchanging = view.wait == Wait::Exchange && situation.author == Some(view.actor);
    for sentence in sentences(clauses) {
        let may_order = |clause: &Clause| {
            clause.has(LASTING | FORESEEN | Answer | Check | OnTurn | NextTurn | First | Block | Defend | Allow)
                || (situation.private && clause.has(ROLES | ACTIONS))
        };
        let is_earnest = |clause: &Clause| {
            clause.gap() != Gap::Question
                && clause.terms.iter().all(|term| !term.is(Would | Retract | Said | Undecided) || term.is(FORESEEN))
        };
        if !sentence.iter().any(may_order) || !sentence.iter().all(is_earnest) {
            rest.extend(sentence);
            continue;
        }
        let is_for_host =
            (situation.private && !is_exchanging) || sentence.iter().any(|clause| clause.has(Host | Orders | Behalf));
        let own = imperative::as_own(text, sentence, is_for_host);
        let (found, left) = read_sentence(&own, view, situation, is_for_host);
        // Silence would leave the player sure that an order stands.
        if found.is_empty() && situation.private && !is_exchanging && looks_like_order(&own) {
            orders.question = Some(Question { doubt: Doubt::WhichOrder, options: Vec::new() });
            continue;
        }
        for one in found {
            match one {
                Found::Given(given) => orders.given.extend(given),
                Found::OneOf(doubt, options) => {
                    orders.question =
                        Some(Question { doubt, options: options.into_iter().map(Intent::Order).collect() });
                }
            }
        }
        rest.extend(left.into_iter().map(|at| &sentence[at]));
    }
    orders.given.dedup();
    if rest.len() < clauses.len() {
        let mut rest: Vec<Clause> = rest.into_iter().cloned().collect();
        // An order's condition no longer hangs over the move beside it.
        mood::judge(&mut rest);
        orders.rest = Cow::Owned(rest);
    }
    orders
}

fn looks_like_order(sentence: &[Clause]) -> bool {
    let has = |meanings: Meanings| sentence.iter().any(|clause| clause.has(meanings));
    let is_of_game = has(ROLES | ACTIONS | Block | Challenge | Check | Pass | Accused);
    is_of_game && has(FORESEEN | UntilTurn | Always | OnTurn | NextTurn) && !has(Cancel | Elsewhere)
}

/// The orders, and the places of the clauses that are left.
fn read_sentence(
    sentence: &[Clause],
    view: &View,
    situation: &Situation<'_>,
    is_for_host: bool,
) -> (Vec<Found>, Vec<usize>) {
    let (mut found, mut left, mut start) = (Vec::new(), Vec::new(), 0);
    while start < sentence.len() {
        let previous =
            found.last().and_then(|last| if let Found::Given(given) = last { given.last().copied() } else { None });
        let order_to =
            |end| Some((end, Unit::new(&sentence[start..end], view, situation, previous, is_for_host).orders()?));
        // A time or a card by itself completes what stands before it.
        let completes = |next: &Clause| {
            [UntilTurn.into(), ROLES].into_iter().any(|part: Meanings| next.has(part) && next.is_only(part | Card))
                && !next.has(But | And)
        };
        let ends = start + 1..=sentence.len().min(start + MOST_CLAUSES);
        match ends.filter(|&end| !sentence.get(end).is_some_and(completes)).find_map(order_to) {
            Some((end, one)) => {
                found.push(one);
                start = end;
            }
            None => {
                left.push((start, !found.is_empty()));
                start += 1;
            }
        }
    }
    // A condition or an exception that no order took would be silently lost.
    let qualifies = |clause: &Clause| {
        clause.has(If | Claims | Instead)
            || (clause.has(Suffer) && !clause.has(Is))
            || (clause.has(Aside) && !clause.has(Cause))
            || (clause.has(But) && !clause.is_clean())
    };
    if found.is_empty() || left.iter().any(|&(at, _)| qualifies(&sentence[at])) {
        return (Vec::new(), (0..sentence.len()).collect());
    }
    let is_awaited = situation.author.is_some_and(|seat| view.awaited().contains(&seat));
    // An answer that follows an order only restates it: «до своего хода пас, не ждите меня».
    let restates = |&(at, follows): &(usize, bool)| {
        (follows || situation.private || !is_awaited)
            && sentence[at].has(Pass | Skip | Challenge | Check | Believe | Block | Accept | Permit | Concede)
    };
    (found, left.into_iter().filter(|clause| !restates(clause)).map(|(at, _)| at).collect())
}
