//! The cues of a whole post, each weighed by what stands around it.

use std::cell::LazyCell;

use super::clauses::{Clause, sentences};
use super::frames::{Cue, Grade, SURE, candidates};
use super::meaning::Meaning::*;
use super::meaning::{FORMS, Meanings, NEUTRAL, ROLES};
use super::mood::Mood;
use super::setting::{Place, Setting};
use crate::rules::Seat;

#[derive(Clone, Copy, Debug)]
pub struct Evidence {
    pub cue: Cue,
    pub grade: Grade,
    pub points: i32,
    /// An index into the post's clauses.
    pub at: usize,
    pub frame: &'static str,
}

impl Evidence {
    pub fn is_sure(&self) -> bool {
        self.points >= SURE
    }
}

pub struct Post<'a> {
    pub clauses: &'a [Clause],
    pub evidence: Vec<Evidence>,
    pub setting: Setting,
    pub meanings: Meanings,
}

/// A post with more cues than this is an essay, and a limit keeps the time linear.
const MOST_CUES: usize = 64;

impl<'a> Post<'a> {
    pub fn new(clauses: &'a [Clause]) -> Self {
        let (setting, mut evidence, mut at) = (Setting::of(clauses), Vec::new(), 0);
        for sentence in sentences(clauses) {
            for (index, clause) in sentence.iter().enumerate() {
                // «…, потому что у меня Графиня» states a fact.
                let is_reason =
                    clause.mood == Mood::Subordinate && clause.has(Cause) && clause.has(Have | Me) && clause.is_clean();
                if (clause.mood.can_move() || is_reason) && !clause.meanings.is_subset((NEUTRAL - Agree) | FORMS) {
                    add_cues(&mut evidence, &setting, &Place { sentence, index, at });
                }
                at += 1;
            }
        }
        if evidence.len() > MOST_CUES {
            evidence.clear();
        }
        Post { clauses, evidence, setting, meanings: clauses.iter().map(|clause| clause.meanings).collect() }
    }

    /// Whether it ends by putting the move off.
    pub fn is_put_off(&self) -> bool {
        self.setting.undecided.is_some_and(|last| last + 1 == self.clauses.len())
    }

    pub fn has(&self, meanings: impl Into<Meanings>) -> bool {
        !self.meanings.is_disjoint(meanings.into())
    }

    pub fn clause(&self, evidence: &Evidence) -> &'a Clause {
        &self.clauses[evidence.at]
    }

    pub fn of(&self, cues: &[Cue]) -> Vec<Evidence> {
        self.evidence.iter().filter(|evidence| cues.contains(&evidence.cue)).copied().collect()
    }

    /// The clauses that are said in earnest, with their indices.
    pub fn live(&self) -> impl Iterator<Item = (usize, &'a Clause)> + use<'a> {
        self.clauses.iter().enumerate().filter(|(_, clause)| clause.mood.can_move())
    }

    /// The players whom the sentence of a clause addresses by name.
    pub fn addressees(&self, at: usize) -> Vec<Seat> {
        let near = &self.clauses[at.saturating_sub(4)..self.clauses.len().min(at + 3)];
        let calls = near.iter().filter(|clause| clause.sentence == self.clauses[at].sentence && is_call(clause));
        calls.flat_map(|clause| &clause.terms).flat_map(|term| term.seats.iter().copied()).collect()
    }

    /// Whether the author changes their mind after clause `from`, up to clause `to`.
    pub fn is_changed(&self, from: usize, to: usize, also_by: Meanings) -> bool {
        let changes =
            |clause: &Clause| clause.has(Retract | Rather | also_by) || (clause.has(No) && clause.is_only(No));
        from < to && self.clauses[from + 1..=to].iter().rev().take(8).any(changes)
    }

    /// The different things that are said, without those that a change of mind replaced.
    pub fn last_word<T: PartialEq>(&self, said: impl IntoIterator<Item = (usize, T)>, also_by: Meanings) -> Vec<T> {
        let (mut standing, mut before) = (Vec::new(), None);
        for (at, thing) in said {
            if before.is_some_and(|before| self.is_changed(before, at, also_by)) {
                standing.clear();
            }
            if !standing.contains(&thing) {
                standing.push(thing);
            }
            before = Some(at);
        }
        standing
    }

    /// Whether what clause `at` says is taken back with nothing in its place: «Налог. Шучу».
    pub fn is_taken_back(&self, at: usize) -> bool {
        let after = &self.clauses[at + 1..];
        let is_undecided = after.iter().any(|clause| clause.has(Undecided));
        let retracts = |clause: &Clause| {
            (clause.has(Retract) && !clause.is_negated() && !clause.has(Aside))
                || (is_undecided && clause.has(No | Rather) && clause.is_only(No | Rather | Undecided))
        };
        let Some(retraction) = after.iter().take(4).position(retracts) else { return false };
        let corrects = |clause: &Clause| {
            clause.has(Name | ROLES)
                && (clause.is_clean() || clause.has(Name) && clause.has(At | From))
                && clause.mood.can_move()
        };
        !after[retraction..].iter().take(4).any(corrects) || is_undecided
    }
}

fn is_call(clause: &Clause) -> bool {
    clause.has(Name) && clause.is_only(Name) && !clause.has(At | From)
}

/// Adds the best frame for each cue that the clause gives.
fn add_cues(evidence: &mut Vec<Evidence>, setting: &Setting, place: &Place<'_>) {
    let (start, clause) = (evidence.len(), &place.sentence[place.index]);
    let around = LazyCell::new(|| (setting.points(place), if setting.can_bear(place) { i32::MAX } else { SURE - 1 }));
    for frame in candidates(clause) {
        let Some(own) = frame.fit(clause).filter(|&points| points > 0) else { continue };
        let (added, most) = *around;
        let found = Evidence {
            cue: frame.cue,
            grade: frame.grade,
            points: most.min(own + added),
            at: place.at,
            frame: frame.line,
        };
        match evidence[start..].iter_mut().find(|other| other.cue == found.cue) {
            Some(other) if other.points < found.points => *other = found,
            Some(_) => {}
            None => evidence.push(found),
        }
    }
}

/// Cues in different words that point the same way strengthen each other.
pub fn corroborate(post: &Post<'_>, evidence: &mut [Evidence], agree: impl Fn(&Evidence, &Evidence) -> bool) {
    let before = evidence.to_vec();
    for one in evidence {
        let is_small_talk = |other: &Evidence| {
            !post.setting.is_clean
                && !post.has(Jargon)
                && [&*one, other].iter().any(|cue| post.clause(cue).has(Everyday))
        };
        let is_reworded = |other: &Evidence| post.clause(other).meanings != post.clause(one).meanings;
        let supports =
            |other: &Evidence| other.points >= 2 && is_reworded(other) && !is_small_talk(other) && agree(one, other);
        if one.grade > Grade::Hint && before.iter().any(supports) {
            one.points += 2;
        }
    }
}
