//! Standing orders. One is acted on later, so its sentence may hold nothing that it does not account for.

use std::ops::Range;

use super::clauses::{Clause, sentences};
use super::evidence::Post;
use super::meaning::Meaning::{self, *};
use super::meaning::{ACTIONS, MOVE_WORDS, Meanings, NEGATION, NEUTRAL, ROLES};
use super::mood::Mood;
use super::moves::{self, Context};
use super::terms::Term;
use super::text::Gap;
use super::{Intent, Order, Reading, Situation, Until};
use crate::rules::{ActionKind, Move, Role, View, Wait};

/// An order spans a condition, its consequence and an aside at most.
const MOST_CLAUSES: usize = 4;

/// The orders in a post, and the clauses that are left.
pub fn read(clauses: &[Clause], view: &View, situation: &Situation<'_>) -> (Vec<Order>, Vec<Clause>) {
    let (mut orders, mut rest) = (Vec::new(), Vec::new());
    for sentence in sentences(clauses) {
        let (found, left) = read_sentence(sentence, view, situation);
        orders.extend(found);
        rest.extend(left.into_iter().flat_map(|range| &sentence[range]).cloned());
    }
    (orders, rest)
}

fn read_sentence(sentence: &[Clause], view: &View, situation: &Situation<'_>) -> (Vec<Order>, Vec<Range<usize>>) {
    let known = MOVE_WORDS
        | UntilTurn
        | Always
        | OnTurn
        | NextTurn
        | Anyone
        | Claims
        | Accused
        | Suffer
        | Allow
        | Orders
        | If
        | Others;
    let is_known = sentence.iter().all(|clause| clause.is_only(known) && clause.gap() != Gap::Question);
    let (mut orders, mut left, mut start) = (Vec::new(), Vec::new(), 0);
    while is_known && start < sentence.len() {
        let ends = start + 1..=sentence.len().min(start + MOST_CLAUSES);
        let order_to = |end| {
            let unit = Unit::new(&sentence[start..end], view, situation, orders.last().copied());
            Some((end, unit.orders()?))
        };
        match ends.clone().find_map(order_to) {
            Some((end, found)) => {
                orders.extend(found);
                start = end;
            }
            None => {
                left.push(start..start + 1);
                start += 1;
            }
        }
    }
    // A condition or an exception that no order took would be silently lost.
    let is_qualified = left.iter().any(|range| sentence[range.start].has(If | Suffer | Claims | Instead));
    if orders.is_empty() || is_qualified {
        (Vec::new(), std::iter::once(0..sentence.len()).collect())
    } else {
        (orders, left)
    }
}

/// Clauses that may make one order.
struct Unit<'a> {
    clauses: &'a [Clause],
    meanings: Meanings,
    view: &'a View,
    situation: &'a Situation<'a>,
    previous: Option<Order>,
}

impl<'a> Unit<'a> {
    fn new(clauses: &'a [Clause], view: &'a View, situation: &'a Situation<'a>, previous: Option<Order>) -> Self {
        Unit { clauses, meanings: clauses.iter().map(|clause| clause.meanings).collect(), view, situation, previous }
    }

    fn terms(&self) -> impl Iterator<Item = &'a Term> + use<'a> {
        self.clauses.iter().flat_map(|clause| &clause.terms)
    }

    fn has(&self, meanings: impl Into<Meanings>) -> bool {
        !self.meanings.is_disjoint(meanings.into())
    }

    fn is_only(&self, meanings: Meanings) -> bool {
        self.terms().all(|term| term.is(NEUTRAL | Always | Orders | meanings))
    }

    fn is_asked(&self) -> bool {
        self.situation.author.is_some_and(|seat| self.view.awaited().contains(&seat))
    }

    fn only_role(&self) -> Option<Role> {
        let mut roles = self.terms().filter_map(Term::role);
        roles.next().filter(|_| roles.next().is_none())
    }

    fn orders(&self) -> Option<Vec<Order>> {
        // A greeting or a move before the order is not part of it.
        let first = &self.clauses[0];
        let is_lead = first.has(If | UntilTurn | Always | OnTurn | NextTurn | First | ACTIONS | Help);
        if self.clauses.len() > 1 && !is_lead && !self.clauses[1].has(If) && !self.clauses[1].is_only(UntilTurn) {
            return None;
        }
        let single =
            self.when_accused().or_else(|| self.challenge()).or_else(|| self.lose_first()).or_else(|| self.on_turn());
        single.map(|order| vec![order]).or_else(|| self.defence()).or_else(|| self.pass().map(|order| vec![order]))
    }

    fn pass(&self) -> Option<Order> {
        let until = if self.has(UntilTurn) { Until::OwnTurn } else { Until::Cancelled };
        let words = UntilTurn
            | Pass
            | Believe
            | Challenge
            | Check
            | Block
            | NEGATION
            | Anyone
            | Any
            | Others
            | Claim
            | Turn
            | Accept;
        let is_negated = self.has(NEGATION);
        let is_lasting = self.has(UntilTurn | Always);
        match () {
            () if !is_lasting || !self.is_only(words) => None,
            () if self.has(Pass) && !is_negated || is_negated && self.has(Block) && self.has(Challenge | Check) => {
                Some(Order::Pass(until))
            }
            () if self.has(if is_negated { Challenge | Check } else { Believe.into() }) => {
                Some(Order::NoChallenge(until))
            }
            () => None,
        }
    }

    /// «убийство блокирую Графиней», «если меня грабят, не блокирую», «а кражу — Послом».
    fn defence(&self) -> Option<Vec<Order>> {
        let words = ACTIONS | Help | Kill | Rob | ROLES | Block | Defend | Allow | Pass | Accept | NEGATION;
        let condition = If
            | Suffer
            | Anyone
            | Any
            | Others
            | Take
            | Claims
            | Play
            | Send
            | Goes
            | Have
            | UntilTurn
            | Challenge
            | Check
            | Let;
        let blockable = [ActionKind::Aid, ActionKind::Assassinate, ActionKind::Steal].into_iter();
        let actions: Vec<ActionKind> = blockable.filter(|&kind| self.has(Meaning::of_action(kind))).collect();
        if actions.is_empty() || !self.is_only(words | condition) || self.has(Income | Tax | Coup | Exchange) {
            return None;
        }
        let is_verb = |term: &Term| term.is(Kill | Rob) && !term.is(ACTIONS);
        let is_general = self.has(If | Always | Any | UntilTurn | Orders)
            || self.terms().any(|term| term.is(ACTIONS) && term.is(Plural));
        let is_open = matches!(self.view.wait, Wait::Reaction { .. })
            && self.view.action.is_some_and(|open| actions.contains(&open.kind));
        let can_answer = self.situation.author.is_some_and(|seat| !self.view.blocks_open_to(seat).is_empty());
        let is_own_move = self.terms().any(|term| is_verb(term) || term.is(Take)) && !self.has(If);
        if is_own_move || (is_open && !is_general && (can_answer || !self.situation.private)) {
            return None;
        }
        let goes_on = matches!(self.previous, Some(Order::Block { .. })) && self.has(ROLES);
        let declines = if self.has(NEGATION) {
            self.has(Block | Defend)
        } else {
            self.has(Allow | Pass) || (self.has(Accept) && is_general)
        };
        if declines {
            return Some(actions.into_iter().map(|action| Order::Allow { action }).collect());
        }
        let [action] = actions[..] else { return None };
        let blockers = action.rule().blocked_by;
        let role =
            if self.has(ROLES) { self.only_role()? } else { *blockers.first().filter(|_| blockers.len() == 1)? };
        let blocks = self.has(Block | Defend) || goes_on || (self.has(If) && self.has(ROLES));
        (blocks && !self.has(NEGATION | Challenge | Check) && blockers.contains(&role))
            .then(|| vec![Order::Block { action, role }])
    }

    fn challenge(&self) -> Option<Order> {
        let words = If
            | Name
            | ROLES
            | Anyone
            | Any
            | Others
            | Claims
            | Claim
            | Play
            | Challenge
            | Check
            | Believe
            | Not
            | Him
            | Another
            | Block
            | Take
            | Tax
            | Exchange
            | Steal
            | Assassinate
            | That;
        let verdict = self.clauses.iter().find(|clause| clause.has(Challenge | Check | Believe))?;
        let challenges = verdict.has(Believe) == verdict.has(Not)
            && self.terms().filter(|term| term.is(Not)).count() <= usize::from(verdict.has(Not));
        let is_general = self.has(Always)
            || (self.has(If) && self.has(Claims | Claim | Play | Block | Take | ACTIONS))
            || self.has(Any);
        if !challenges || !is_general || !self.is_only(words) {
            return None;
        }
        let names: Vec<&Term> = self.terms().filter(|term| term.is(Name) && !term.is(ROLES)).collect();
        let seat = match names[..] {
            [] => None,
            [name] if name.seats.len() == 1 => Some(name.seats[0]),
            _ => return None,
        };
        let by_action = ActionKind::ALL
            .into_iter()
            .find(|&kind| self.has(Meaning::of_action(kind)))
            .and_then(|kind| kind.rule().claims);
        let role = if self.has(ROLES) { Some(self.only_role()?) } else { by_action.filter(|_| !self.has(Block)) };
        let is_complete = role.is_some() || (seat.is_some() && !self.has(Block));
        is_complete.then_some(Order::Challenge { seat, role })
    }

    fn when_accused(&self) -> Option<Order> {
        let words = If | Accused | Anyone | Others | Challenge | Show | Concede | Bluff | Card | ROLES | Claims;
        let is_premise = self.has(If) && (self.has(Accused) || self.has(Challenge));
        if !is_premise || !self.is_only(words) || self.has(Show) == self.has(Concede) {
            return None;
        }
        Some(if self.has(Show) { Order::Show } else { Order::Concede })
    }

    fn lose_first(&self) -> Option<Order> {
        let is_premise = self.has(First) || (self.has(If) && self.has(Card | Suffer | Coup));
        let is_answer = self.is_asked()
            && matches!(self.view.wait, Wait::Discard { .. } | Wait::Proof { .. } | Wait::Exchange)
            && !self.has(If);
        let words = First | Lose | Give | Leaves | ROLES | If | Card | Suffer | Coup;
        (is_premise && !is_answer && self.has(Lose | Give | Leaves) && self.is_only(words))
            .then(|| self.only_role().map(Order::LoseFirst))?
    }

    fn on_turn(&self) -> Option<Order> {
        // In the thread, «следующим ходом» is a boast or a threat.
        let is_premise = self.has(OnTurn) || (self.has(NextTurn) && (self.situation.private || self.has(Orders)));
        let is_now = self.is_asked() && self.view.wait == Wait::Action;
        if !is_premise || is_now || self.has(If | Others | Anyone) {
            return None;
        }
        let mut plain = self.clauses.to_vec();
        for clause in &mut plain {
            clause.mood = Mood::Plain;
            for term in clause.terms.iter_mut().filter(|term| term.is(OnTurn | NextTurn | Always | Orders)) {
                term.meanings = Filler.into();
            }
        }
        let post = Post::new(&plain);
        match moves::read_action(Context::new(&post, self.view, self.situation))? {
            Reading::Clear(steps) => match steps[..] {
                [Intent::Move(Move::Act(action))] => Some(Order::OnTurn(action)),
                _ => None,
            },
            _ => None,
        }
    }
}
