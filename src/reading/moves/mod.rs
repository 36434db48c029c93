//! The choice of a move from a post's cues, given what the game waits for.

mod actions;
mod blocks;
mod cards;
mod exchange;
mod reactions;
mod targets;

pub use actions::read as read_action;

use super::evidence::{Evidence, Post};
use super::frames::{Grade, SURE};
use super::meaning::Meaning::{And, Any, Elsewhere, Frequent, Help, Jargon, Me, Name, Or, Undecided, You};
use super::meaning::{ACTIONS, ROLES};
use super::{Doubt, Intent, Question, Reading, Situation};
use crate::rules::{Move, Role, Seat, View, Wait};

/// A post at a table where a game is on.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub post: &'a Post<'a>,
    pub view: &'a View,
    pub author: Option<Seat>,
    pub hand: &'a [Role],
    pub quoted: Option<Seat>,
    pub bar: Bar,
}

/// How much it takes to be a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bar {
    /// The game waits for this kind of move from the author.
    Expected,
    /// The author moves next, and may post their action early.
    Early,
    Unmistakable,
}

impl<'a> Context<'a> {
    pub fn new(post: &'a Post<'a>, view: &'a View, situation: &Situation<'a>) -> Self {
        let author = situation.author.filter(|seat| seat.0 < view.players.len());
        Context { post, view, author, hand: situation.hand, quoted: situation.quoted, bar: Bar::Expected }
    }

    pub fn with(self, bar: Bar) -> Self {
        Context { bar, ..self }
    }

    fn is_enough(&self, evidence: &Evidence) -> bool {
        let clause = self.post.clause(evidence);
        // English gives advice in the very words of a move.
        let may_advise = || {
            let is_addressed =
                !self.post.addressees(evidence.at).is_empty() || clause.has(You) || !self.post.setting.is_clean;
            clause.terms.iter().any(|term| term.english && !term.is(Name)) && !clause.has(Me) && is_addressed
        };
        match self.bar {
            Bar::Expected => evidence.is_sure(),
            Bar::Early => evidence.grade >= Grade::Plain && evidence.points > SURE && !may_advise(),
            Bar::Unmistakable if evidence.grade == Grade::Whole => evidence.points >= 9 && !may_advise(),
            Bar::Unmistakable => {
                evidence.grade >= Grade::Plain && evidence.points >= 7 && self.post.setting.is_clean && !may_advise()
            }
        }
    }

    /// The cues that are enough for a move, without the faint ones if there are better.
    fn contenders(&self, evidence: &[Evidence]) -> Vec<Evidence> {
        let mut sure: Vec<Evidence> = evidence.iter().filter(|evidence| self.is_enough(evidence)).copied().collect();
        let Some(best) = sure.iter().max_by_key(|evidence| evidence.points).copied() else { return sure };
        // A rival in the same breath need not be sure to cast doubt.
        let is_rival = |one: &&Evidence| {
            one.grade >= Grade::Plain
                && one.points == SURE - 1
                && self.post.clause(one).sentence == self.post.clause(&best).sentence
        };
        sure.extend(evidence.iter().filter(is_rival).filter(|one| self.post.clause(one).is_clean()));
        sure.sort_by_key(|one| one.at);
        // The game's own word outranks an everyday one that says otherwise.
        let is_jargon = |one: &Evidence| {
            one.grade >= Grade::Firm
                && !one.cue.is_card()
                && self.post.clause(one).has(Jargon)
                && self.post.clause(one).is_clean()
        };
        if let Some(last) = sure.iter().rfind(|one| is_jargon(one)).copied() {
            sure.retain(|one| one.at >= last.at || one.cue == last.cue || self.post.clause(one).has(Jargon | Frequent));
        }
        let corrects = |one: &Evidence| self.post.is_changed(best.at, one.at, Default::default());
        sure.retain(|one| {
            let is_apart = self.post.clause(one).sentence != self.post.clause(&best).sentence;
            let is_outdone =
                one.grade <= Grade::Faint || (is_apart && one.grade == Grade::Plain && one.points + 3 <= best.points);
            let is_blurred = !self.post.clause(one).terms[0].is(And)
                && !self.post.clause(one).is_clean()
                && self.post.clause(&best).is_clean()
                && one.grade <= best.grade.min(Grade::Scene)
                && one.points + 2 <= best.points;
            (!is_outdone || one.grade >= best.grade) && !is_blurred || corrects(one)
        });
        if sure.last().is_some_and(|last| self.post.is_taken_back(last.at)) { Vec::new() } else { sure }
    }

    /// A cue that falls just short, and is worth a question.
    fn near_miss(&self, evidence: &[Evidence]) -> Option<Evidence> {
        let is_near = |one: &&Evidence| {
            let is_apt = one.grade >= Grade::Firm || self.post.setting.is_clean || self.post.clause(one).has_own_verb();
            one.points == SURE - 1 && is_apt && !self.post.has(Undecided) && !self.post.clause(one).has(Elsewhere)
        };
        evidence
            .iter()
            .rfind(is_near)
            .filter(|one| self.bar == Bar::Expected && !self.post.is_taken_back(one.at))
            .copied()
    }

    fn ask(&self, doubt: Doubt, moves: impl IntoIterator<Item = Move>) -> Reading {
        Reading::Unclear(Question::among(doubt, moves, self.view, self.author))
    }
}

fn clear(moves: impl IntoIterator<Item = Move>) -> Option<Reading> {
    Some(Reading::Clear(moves.into_iter().map(Intent::Move).collect()))
}

pub fn read(context: Context<'_>) -> Option<Reading> {
    let Context { view, author, .. } = context;
    let is_awaited = author.is_some_and(|author| view.awaited().contains(&author));
    let is_next = author.is_some() && view.opponents(view.actor).next() == author;
    let early = || actions::read(context.with(Bar::Early)).filter(|_| is_next);
    let expected = match view.wait {
        Wait::Reaction { .. } if is_awaited => reactions::read_before(context, early()),
        Wait::Reaction { .. } => early(),
        _ if !is_awaited => None,
        Wait::Action => actions::read(context),
        Wait::Proof { claim, .. } => cards::read_proof(context, claim.role),
        Wait::Discard { .. } => cards::read_discard(context),
        Wait::Exchange => exchange::read(context),
        Wait::Over { .. } => None,
    };
    // «То ли Капитаном, то ли Послом» has not chosen, whichever half was understood.
    let last_named =
        context.post.live().map(|(_, clause)| clause).filter(|clause| clause.has(ROLES | ACTIONS | Help | Name)).last();
    if matches!(expected, Some(Reading::Clear(_))) && last_named.is_some_and(|clause| clause.has(Or)) {
        return Some(context.ask(Doubt::WhichMove, []));
    }
    // Whoever is still weighing two moves needs no question about them.
    if context.post.is_put_off() && !context.post.has(Any) {
        return expected.filter(|reading| matches!(reading, Reading::Clear(_)));
    }
    expected.or_else(|| {
        let context = context.with(Bar::Unmistakable);
        let out_of_place =
            actions::read(context).or_else(|| reactions::read(context, None)).or_else(|| cards::read_unasked(context));
        out_of_place.filter(|reading| is_awaited || matches!(reading, Reading::Clear(_)))
    })
}
