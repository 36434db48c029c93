//! Standing orders. One is acted on later, so its clauses may hold nothing that it does not account for.

use std::borrow::Cow;

use enumset::enum_set;

use super::clauses::{Clause, sentences};
use super::evidence::Post;
use super::meaning::Meaning::{self, *};
use super::meaning::{ACTIONS, Meanings, NEGATION, NEUTRAL, ROLES};
use super::mood::{self, Mood};
use super::moves::{self, Context};
use super::terms::Term;
use super::text::Gap;
use super::{Doubt, Intent, Order, Question, Reading, Situation, Until};
use crate::rules::{ActionKind, Move, Role, View, Wait};

/// An order spans a condition, its consequence and an aside at most.
const MOST_CLAUSES: usize = 4;
const LASTING: Meanings = enum_set!(UntilTurn | Always | Any | Orders);

pub struct Orders<'a> {
    pub given: Vec<Order>,
    /// About an order that lacks its card or its target.
    pub question: Option<Question>,
    /// The clauses that no order took.
    pub rest: Cow<'a, [Clause]>,
}

impl<'a> Orders<'a> {
    pub fn none(clauses: &'a [Clause]) -> Self {
        Orders { given: Vec::new(), question: None, rest: Cow::Borrowed(clauses) }
    }
}

/// What one unit of clauses comes to.
enum Found {
    Given(Vec<Order>),
    OneOf(Doubt, Vec<Order>),
}

pub fn read<'a>(clauses: &'a [Clause], view: &View, situation: &Situation<'_>) -> Orders<'a> {
    let (mut orders, mut rest) = (Orders::none(clauses), Vec::new());
    for sentence in sentences(clauses) {
        let (found, left) = read_sentence(sentence, view, situation);
        for one in found {
            match one {
                Found::Given(given) => orders.given.extend(given),
                Found::OneOf(doubt, options) => {
                    orders.question =
                        Some(Question { doubt, options: options.into_iter().map(Intent::Order).collect() });
                }
            }
        }
        rest.extend(left);
    }
    if rest.len() < clauses.len() {
        let mut rest: Vec<Clause> = rest.into_iter().cloned().collect();
        // An order's condition no longer hangs over the move beside it.
        mood::judge(&mut rest);
        orders.rest = Cow::Owned(rest);
    }
    orders
}

fn read_sentence<'a>(sentence: &'a [Clause], view: &View, situation: &Situation<'_>) -> (Vec<Found>, Vec<&'a Clause>) {
    let may_order = |clause: &Clause| {
        clause.has(LASTING | If | Claims | Answer | OnTurn | NextTurn | First | Block | Defend | Allow)
    };
    let is_earnest = |clause: &Clause| clause.gap() != Gap::Question && !clause.has(Would | Retract | Said);
    if !sentence.iter().any(may_order) || !sentence.iter().all(is_earnest) {
        return (Vec::new(), sentence.iter().collect());
    }
    let (mut found, mut left, mut start) = (Vec::new(), Vec::new(), 0);
    while start < sentence.len() {
        let previous =
            found.last().and_then(|last| if let Found::Given(given) = last { given.last().copied() } else { None });
        let order_to = |end| Some((end, Unit::new(&sentence[start..end], view, situation, previous).orders()?));
        match (start + 1..=sentence.len().min(start + MOST_CLAUSES)).find_map(order_to) {
            Some((end, one)) => {
                found.push(one);
                start = end;
            }
            None => {
                left.push(&sentence[start]);
                start += 1;
            }
        }
    }
    // A condition or an exception that no order took would be silently lost.
    let qualifies = |clause: &&Clause| {
        clause.has(If | Suffer | Claims | Instead)
            || (clause.has(Aside) && !clause.has(Cause))
            || (clause.has(But) && !clause.is_clean())
    };
    if found.is_empty() || left.iter().any(qualifies) { (Vec::new(), sentence.iter().collect()) } else { (found, left) }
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

    /// Whether the action is named, or its card is as the thing to be blocked: «Капитана блокирую Послом».
    fn names(&self, kind: ActionKind) -> bool {
        let is_answered =
            |term: &Term| term.role().is_some() && term.role() == kind.rule().claims && !term.is(Instrumental);
        let is_named = self.has(ACTIONS | Help | Kill | Rob);
        let has_two_cards = self.terms().filter_map(Term::role).count() == 2;
        self.has(Meaning::of_action(kind))
            || (!is_named && has_two_cards && self.situation.private && self.terms().any(is_answered))
    }

    fn is_asked(&self) -> bool {
        self.situation.author.is_some_and(|seat| self.view.awaited().contains(&seat))
    }

    fn only_role(&self) -> Option<Role> {
        let mut roles = self.terms().filter_map(Term::role);
        roles.next().filter(|_| roles.next().is_none())
    }

    fn orders(&self) -> Option<Found> {
        // A greeting or a move before the order is not part of it.
        let first = &self.clauses[0];
        let is_lead = first.has(If | UntilTurn | Always | OnTurn | NextTurn | First | ACTIONS | Help | Aside);
        if self.clauses.len() > 1 && !is_lead && !self.clauses[1].has(If) && !self.clauses[1].is_only(UntilTurn) {
            return None;
        }
        let single = self.when_accused().or_else(|| self.challenge()).or_else(|| self.lose_first());
        let given = |order| Found::Given(vec![order]);
        single.map(given).or_else(|| self.on_turn()).or_else(|| self.defence()).or_else(|| self.pass().map(given))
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
            | Accept
            | Skip
            | Play;
        let is_negated = self.has(NEGATION);
        let is_lasting = self.has(UntilTurn | Always);
        match () {
            () if !is_lasting || !self.is_only(words) => None,
            () if self.has(Pass | Skip) && !is_negated
                || is_negated && self.has(Block) && self.has(Challenge | Check) =>
            {
                Some(Order::Pass(until))
            }
            () if self.has(if is_negated { Challenge | Check } else { Believe.into() }) => {
                Some(Order::NoChallenge(until))
            }
            () => None,
        }
    }

    /// «убийство блокирую Графиней», «если меня грабят, не блокирую», «а кражу — Послом».
    fn defence(&self) -> Option<Found> {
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
            | Let
            | Answer;
        let blockable = [ActionKind::Aid, ActionKind::Assassinate, ActionKind::Steal].into_iter();
        let actions: Vec<ActionKind> = blockable.filter(|&kind| self.names(kind)).collect();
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
            return Some(Found::Given(actions.into_iter().map(|action| Order::Allow { action }).collect()));
        }
        let [action] = actions[..] else { return None };
        let blockers = action.rule().blocked_by;
        let blocks = self.has(Block | Defend) || goes_on || (self.has(If | Answer) && self.has(ROLES));
        if !blocks || self.has(NEGATION | Challenge | Check) {
            return None;
        }
        let mut cards: Vec<Role> = self.terms().filter_map(Term::role).collect();
        if let Some(answered) = cards.iter().position(|&card| Some(card) == action.rule().claims && cards.len() > 1) {
            cards.remove(answered);
        }
        let order = |&role: &Role| Order::Block { action, role };
        match (&cards[..], blockers) {
            ([card], _) | ([], [card]) => blockers.contains(card).then(|| Found::Given(vec![order(card)])),
            ([], _) => {
                self.situation.private.then(|| Found::OneOf(Doubt::WhichBlocker, blockers.iter().map(order).collect()))
            }
            _ => None,
        }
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
            | Aside
            | Have
            | Suffer
            | Card
            | Any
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
            || (self.has(If | Aside) && self.has(Claims | Claim | Play | Block | Take | Suffer | ACTIONS))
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
        let words = If
            | Accused
            | Anyone
            | Others
            | Challenge
            | Check
            | Show
            | Concede
            | Bluff
            | Card
            | ROLES
            | Claims
            | Not
            | Demand;
        let is_premise = self.has(If | Always) && self.has(Accused | Challenge | Check);
        if !is_premise || !self.is_only(words) || self.has(Show) == self.has(Concede) {
            return None;
        }
        let answer = self.clauses.iter().find(|clause| clause.has(Show | Concede))?;
        let is_denied = self.terms().filter(|term| term.is(Not)).count() == 1 && answer.has(Not) && answer.has(Show);
        match () {
            () if is_denied => Some(Order::Concede),
            () if self.has(Not) => None,
            () => Some(if self.has(Show) { Order::Show } else { Order::Concede }),
        }
    }

    fn lose_first(&self) -> Option<Order> {
        let is_premise = self.has(First) || (self.has(If) && self.has(Card | Suffer | Coup | First));
        let is_answer = self.is_asked()
            && matches!(self.view.wait, Wait::Discard { .. } | Wait::Proof { .. } | Wait::Exchange)
            && !self.has(If);
        let words = First | Any | Lose | Give | Leaves | ROLES | If | Card | Suffer | Coup;
        (is_premise && !is_answer && self.has(Lose | Give | Leaves) && self.is_only(words))
            .then(|| self.only_role().map(Order::LoseFirst))?
    }

    fn on_turn(&self) -> Option<Found> {
        // In the thread, «следующим ходом» is a boast or a threat.
        let is_premise = self.has(OnTurn)
            || (self.has(NextTurn) && (self.situation.private || self.has(Orders)))
            || (self.has(Later)
                && matches!(self.previous, Some(Order::Pass(Until::OwnTurn) | Order::NoChallenge(Until::OwnTurn))));
        let is_now = self.is_asked() && self.view.wait == Wait::Action;
        if !is_premise || is_now || self.has(If | Others | Anyone | Hedge) {
            return None;
        }
        let mut plain = self.clauses.to_vec();
        for clause in &mut plain {
            clause.mood = Mood::Plain;
            for term in clause.terms.iter_mut().filter(|term| term.is(OnTurn | NextTurn | Later | Always | Orders)) {
                term.meanings = Answer.into();
            }
            clause.refresh();
        }
        let post = Post::new(&plain);
        let order = |step: &Intent| {
            if let Intent::Move(Move::Act(action)) = step { Some(Order::OnTurn(*action)) } else { None }
        };
        match moves::read_action(Context::new(&post, self.view, self.situation)).filter(|_| post.is_clean)? {
            Reading::Clear(steps) => Some(Found::Given(steps.iter().filter_map(order).collect())),
            Reading::Unclear(Question { doubt, options }) if self.situation.private && !options.is_empty() => {
                Some(Found::OneOf(doubt, options.iter().filter_map(order).collect()))
            }
            _ => None,
        }
    }
}
