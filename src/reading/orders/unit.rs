//! A few clauses, tried as each kind of order.

use super::FORESEEN;
use crate::reading::clauses::Clause;
use crate::reading::evidence::Post;
use crate::reading::meaning::Meaning::{self, *};
use crate::reading::meaning::{ACTIONS, Meanings, NEGATION, NEUTRAL, ROLES};
use crate::reading::mood::Mood;
use crate::reading::moves::{self, Context};
use crate::reading::terms::Term;
use crate::reading::{Doubt, Intent, Order, Question, Reading, Situation, Until};
use crate::rules::{ActionKind, Move, Role, View, Wait};

/// What one unit of clauses comes to.
pub enum Found {
    Given(Vec<Order>),
    OneOf(Doubt, Vec<Order>),
}

pub struct Unit<'a> {
    clauses: &'a [Clause],
    meanings: Meanings,
    view: &'a View,
    situation: &'a Situation<'a>,
    previous: Option<Order>,
    is_for_host: bool,
}

impl<'a> Unit<'a> {
    pub fn new(
        clauses: &'a [Clause],
        view: &'a View,
        situation: &'a Situation<'a>,
        previous: Option<Order>,
        is_for_host: bool,
    ) -> Self {
        let meanings = clauses.iter().map(|clause| clause.meanings).collect();
        Unit { clauses, meanings, view, situation, previous, is_for_host }
    }

    fn terms(&self) -> impl Iterator<Item = &'a Term> + use<'a> {
        self.clauses.iter().flat_map(|clause| &clause.terms)
    }

    fn has(&self, meanings: impl Into<Meanings>) -> bool {
        !self.meanings.is_disjoint(meanings.into())
    }

    /// Whether it has only these, the words that any order may have, and a few that change nothing.
    fn is_only(&self, meanings: Meanings) -> bool {
        let common = NEUTRAL | Always | Orders | Behalf | Anyone | Any | Others | Him | Card | Play | That | Link;
        let extras: Vec<&Term> = self.terms().filter(|term| !term.is(common | meanings)).collect();
        let spare = match () {
            () if self.terms().any(|term| term.guessed) => 0,
            () if self.is_for_host => 3,
            () => usize::from(self.has(If) || (self.has(UntilTurn) && !self.terms().any(|term| term.english))),
        };
        let is_story = |term: &Term| !self.is_for_host && term.is(LooksPast);
        extras.len() <= spare && extras.into_iter().all(|term| term.is_idle() && !is_story(term))
    }

    /// Whether the action is named, or its card is as the thing to be blocked: «Капитана блокирую Послом».
    fn names(&self, kind: ActionKind) -> bool {
        let is_answered =
            |term: &Term| term.role().is_some() && term.role() == kind.rule().claims && !term.is(Instrumental);
        let is_named = self.has(ACTIONS | Help | Kill | Rob);
        let has_two_cards = self.terms().filter_map(Term::role).count() == 2;
        self.has(Meaning::of_action(kind))
            || (!is_named && has_two_cards && self.is_for_host && self.terms().any(is_answered))
    }

    fn is_asked(&self) -> bool {
        self.situation.author.is_some_and(|seat| self.view.awaited().contains(&seat))
    }

    fn only_role(&self) -> Option<Role> {
        let mut roles = self.terms().filter_map(Term::role);
        roles.next().filter(|_| roles.next().is_none())
    }

    pub fn orders(&self) -> Option<Found> {
        // A greeting or a move before the order is not part of it.
        let leads = FORESEEN | UntilTurn | Always | OnTurn | NextTurn | First | Any | Anyone | ACTIONS | Help | Aside;
        let is_led = |next: &Clause| next.has(If | Claims) || next.is_only(UntilTurn | Always);
        if !self.clauses[0].has(leads) && self.clauses.get(1).is_some_and(|next| !is_led(next)) {
            return None;
        }
        // In the thread, «кто блокирует помощь…» and «пасовать до своего хода — …» are remarks.
        let is_remark = |term: &Term| {
            term.is(Block | Defend | Pass | Check | Challenge | Believe | Accept)
                && !term.is(Noun | FORESEEN)
                && (!term.english || term.is(Pass))
                && ((term.is(ThirdPerson | Narrated) && !self.has(ROLES)) || (term.is(Infinitive) && !self.has(Intend)))
        };
        let is_told = |clause: &Clause| {
            (matches!(clause.mood, Mood::Past | Mood::Subordinate) || clause.has(LooksPast))
                && !clause.has(FORESEEN | OnTurn)
        };
        if !self.is_for_host && (self.terms().any(is_remark) || is_told(&self.clauses[0])) {
            return None;
        }
        let single = self.when_accused().or_else(|| self.challenge()).or_else(|| self.lose_first());
        let given = |order| Found::Given(vec![order]);
        single.map(given).or_else(|| self.on_turn()).or_else(|| self.defence()).or_else(|| self.pass().map(given))
    }

    fn pass(&self) -> Option<Order> {
        let until = if self.has(UntilTurn) { Until::OwnTurn } else { Until::Cancelled };
        let answers = Pass | Skip | Accept | Believe | Challenge | Check | Block | Answer;
        let words = answers | NEGATION | UntilTurn | Claim | Turn | Have;
        if !self.has(UntilTurn | Always)
            || !self.is_only(if self.clauses[0].has(Then | And | But) { words | Later } else { words })
        {
            return None;
        }
        let (is_negated, is_about_challenges) = (self.has(NEGATION), self.has(Challenge | Check));
        let passes = self.has(Pass | Skip) && !is_negated && !is_about_challenges;
        if passes || (is_negated && self.has(Block) && is_about_challenges) {
            return Some(Order::Pass(until));
        }
        let trusts = if is_about_challenges { is_negated || self.has(Pass) } else { self.has(Believe) && !is_negated };
        trusts.then_some(Order::NoChallenge(until))
    }

    /// «убийство блокирую Графиней», «если меня грабят, не блокирую», «а кражу — Послом».
    fn defence(&self) -> Option<Found> {
        let attacks = ACTIONS | Help | Kill | Rob | Take | Send | Goes | Attack | Coin | UntilTurn;
        let answers = Block | Defend | Thwart | Have | Allow | Pass | Accept | Let | Challenge | Check | NEGATION;
        let blockable = [ActionKind::Aid, ActionKind::Assassinate, ActionKind::Steal].into_iter();
        let actions: Vec<ActionKind> = blockable.filter(|&kind| self.names(kind)).collect();
        let condition = if self.has(FORESEEN) { FORESEEN | Aside | Later } else { FORESEEN };
        let is_accounted = self.is_only(attacks | answers | ROLES | condition);
        if actions.is_empty() || !is_accounted || self.has(Income | Tax | Coup | Exchange) {
            return None;
        }
        let is_verb = |term: &Term| term.is(Kill | Rob | Take) && !term.is(ACTIONS);
        let is_general = self.has(FORESEEN | Always | Any | UntilTurn | Orders)
            || self.terms().any(|term| term.is(ACTIONS) && term.is(Plural));
        let is_open = matches!(self.view.wait, Wait::Reaction { .. })
            && self.view.action.is_some_and(|open| actions.contains(&open.kind));
        let can_answer = self.situation.author.is_some_and(|seat| !self.view.blocks_open_to(seat).is_empty());
        let is_own_move = self.terms().any(is_verb) && !self.has(FORESEEN);
        if is_own_move || (is_open && !is_general && (can_answer || !self.situation.private)) {
            return None;
        }
        let declines = if self.has(NEGATION) {
            self.clauses.iter().any(|clause| clause.has(NEGATION) && clause.has(Block | Defend))
        } else {
            // In the thread, «пусть придут и убьют» is bravado.
            let is_lasting =
                is_general && (self.is_for_host || self.has(If | Always | Any | UntilTurn | Orders | ACTIONS));
            self.has(Allow | Pass) || (self.has(Accept | Let) && is_lasting && !self.has(ROLES))
        };
        if declines {
            return Some(Found::Given(actions.into_iter().map(|action| Order::Allow { action }).collect()));
        }
        let goes_on = matches!(self.previous, Some(Order::Block { .. }));
        let blocks = self.has(Block | Defend) || (self.has(ROLES) && (goes_on || self.has(FORESEEN | Answer)));
        let [action] = actions[..] else { return None };
        (blocks && !self.has(NEGATION | Challenge | Check)).then(|| self.block(action))?
    }

    fn block(&self, action: ActionKind) -> Option<Found> {
        let mut cards: Vec<Role> = self.terms().filter_map(Term::role).collect();
        if let Some(answered) = cards.iter().position(|&card| Some(card) == action.rule().claims && cards.len() > 1) {
            cards.remove(answered);
        }
        let (blockers, order) = (action.rule().blocked_by, |&role: &Role| Order::Block { action, role });
        match (&cards[..], blockers) {
            ([card], _) | ([], [card]) => blockers.contains(card).then(|| Found::Given(vec![order(card)])),
            ([], _) if self.is_for_host => {
                Some(Found::OneOf(Doubt::WhichBlocker, blockers.iter().map(order).collect()))
            }
            _ => None,
        }
    }

    fn challenge(&self) -> Option<Order> {
        let claiming = Claims | Claim | Block | Take | Suffer | Tax | Exchange | Steal | Assassinate;
        let verdict = self.clauses.iter().find(|clause| clause.has(Challenge | Check | Believe))?;
        let challenges = verdict.has(Believe) == verdict.has(Not)
            && self.terms().filter(|term| term.is(Not)).count() <= usize::from(verdict.has(Not));
        let is_general = self.has(Always | Any)
            || (self.is_for_host && self.has(Claim) && self.has(Name) && !self.is_asked())
            || (self.has(If | Aside) && self.has(claiming | Play))
            || self.terms().any(|term| term.is(Claims) && (self.is_for_host || !term.english));
        let words = claiming | If | Later | Name | ROLES | Challenge | Check | Believe | Not | Another | Aside | Have;
        if !challenges || !is_general || !self.is_only(words) {
            return None;
        }
        let names: Vec<&Term> = self.terms().filter(|term| term.is(Name) && !term.is(ROLES)).collect();
        let seat = match names[..] {
            // «Его» is somebody in particular, who was named elsewhere.
            [] if self.has(Him) && !self.has(Anyone | Aside) => return None,
            [] => None,
            [name] if name.seats.len() == 1 => Some(name.seats[0]),
            _ => return None,
        };
        let action = ActionKind::ALL.into_iter().find(|&kind| self.has(Meaning::of_action(kind)));
        let by_action = action.and_then(|kind| kind.rule().claims).filter(|_| !self.has(Block));
        let role = if self.has(ROLES) { Some(self.only_role()?) } else { by_action };
        let is_complete = role.is_some() || (seat.is_some() && !self.has(Block));
        is_complete.then_some(Order::Challenge { seat, role })
    }

    fn when_accused(&self) -> Option<Order> {
        let is_premise = self.terms().any(|term| term.is(Accused) && (self.is_for_host || !term.english))
            || (self.has(If | Always | At)
                && self.has(Accused | Challenge | Check)
                && (self.has(If | Always) || !self.is_asked() || self.view.wait == Wait::Action));
        let (shows, concedes) = (Show | Demand, Concede | Accept | Lose);
        let words = FORESEEN | Challenge | Check | shows | concedes | Bluff | ROLES | Not | Aside;
        if !is_premise || !self.is_only(words) || self.has(shows) == self.has(concedes) {
            return None;
        }
        let answer = self.clauses.iter().find(|clause| clause.has(shows | concedes))?;
        match (self.terms().filter(|term| term.is(Not)).count(), answer.has(shows)) {
            (0, true) => Some(Order::Show),
            (0, false) if !self.has(ROLES) => Some(Order::Concede),
            (1, true) if answer.has(Not) => Some(Order::Concede),
            _ => None,
        }
    }

    fn lose_first(&self) -> Option<Order> {
        let losing = Lose | Give | Leaves;
        let is_premise = self.has(First)
            || (self.has(If) && self.has(Card | Suffer | Coup))
            || (self.is_for_host && self.has(Suffer) && self.has(Card));
        let is_answer = self.is_asked()
            && matches!(self.view.wait, Wait::Discard { .. } | Wait::Proof { .. } | Wait::Exchange)
            && !self.has(If);
        let words = losing | First | ROLES | If | Suffer | Coup | Rather | Let | Aside | Goes;
        (is_premise
            && !is_answer
            && (self.has(losing) || self.terms().any(|term| term.is(First) && term.is(Suffer | If)))
            && self.is_only(words))
        .then(|| self.only_role().map(Order::LoseFirst))?
    }

    fn on_turn(&self) -> Option<Found> {
        // In the thread, «следующим ходом» is a boast or a threat.
        let is_premise = self.has(OnTurn)
            || (self.has(NextTurn) && self.is_for_host)
            || (self.has(Later | Then)
                && matches!(self.previous, Some(Order::Pass(Until::OwnTurn) | Order::NoChallenge(Until::OwnTurn))));
        let is_now = self.is_asked() && self.view.wait == Wait::Action;
        if !is_premise || is_now || self.has(If | Others | Anyone | Hedge) {
            return None;
        }
        let mut plain = self.clauses.to_vec();
        for clause in &mut plain {
            clause.mood = Mood::Plain;
            let is_about_when = |term: &&mut Term| term.is(OnTurn | NextTurn | Later | Always | Orders | Behalf);
            clause.terms.iter_mut().filter(is_about_when).for_each(|term| term.meanings = Answer.into());
            clause.refresh();
        }
        let post = Post::new(&plain);
        let order = |step: &Intent| {
            if let Intent::Move(Move::Act(action)) = step { Some(Order::OnTurn(*action)) } else { None }
        };
        let is_accounted =
            post.setting.is_clean || (self.is_for_host && self.terms().filter(|term| term.is_stray()).count() <= 3);
        match moves::read_action(Context::new(&post, self.view, self.situation)).filter(|_| is_accounted)? {
            Reading::Clear(steps) => Some(Found::Given(steps.iter().filter_map(order).collect())),
            Reading::Unclear(Question { doubt, options }) if self.is_for_host && !options.is_empty() => {
                Some(Found::OneOf(doubt, options.iter().filter_map(order).collect()))
            }
            _ => None,
        }
    }
}
