//! The cues of a whole post, each weighed by what stands around it.

use super::clauses::{Clause, sentences};
use super::frames::{Cue, FRAMES, Grade, SURE};
use super::meaning::Meaning::*;
use super::meaning::{FORMS, Meanings, NEUTRAL, PLAYERS, ROLES, VERBS};
use super::mood::Mood;
use super::terms::Term;
use super::text::Gap;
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
    /// Every word could be part of a move.
    pub is_clean: bool,
    /// It neither asks, supposes nor puts off.
    pub is_earnest: bool,
    /// It ends by putting the move off.
    pub is_put_off: bool,
    /// How many words no move accounts for.
    pub strays: usize,
    pub meanings: Meanings,
}

/// A post with more cues than this is an essay, and a limit keeps the time linear.
const MOST_CUES: usize = 64;

impl<'a> Post<'a> {
    pub fn new(clauses: &'a [Clause]) -> Self {
        let is_clean = is_clean(clauses);
        let meanings = clauses.iter().map(|clause| clause.meanings).collect();
        // «Думаю.» by itself, unlike «налог, думаю», puts the move off.
        let muses = |sentence: &[Clause]| matches!(sentence, [only] if only.has(Think) && only.terms.len() <= 2 && only.is_only(Meanings::new()));
        let is_musing = sentences(clauses).last().is_some_and(muses);
        let undecided = clauses.iter().rposition(|clause| is_musing || clause.has(Undecided));
        let (whole, mut evidence, mut at) = (Mix::of(clauses), Vec::new(), 0);
        for sentence in sentences(clauses) {
            let says_something = |clause: &Clause| !clause.is_only(Name | No | Rather);
            let edges = [sentence.iter().position(says_something), sentence.iter().rposition(says_something)];
            let is_clean_sentence = self::is_clean(sentence);
            for (index, clause) in sentence.iter().enumerate() {
                // «…, потому что у меня Графиня» states a fact.
                let is_reason =
                    clause.mood == Mood::Subordinate && clause.has(Cause) && clause.has(Have | Me) && clause.is_clean();
                if (clause.mood.can_move() || is_reason) && !clause.meanings.is_subset(NEUTRAL | FORMS) {
                    let is_conclusion = clause.terms[0].is(So | But) || clause.has(Answer);
                    let is_bare_card = sentence.len() == 1 && clause.terms.len() == 1 && clause.has(ROLES);
                    let is_prominent = edges.contains(&Some(index)) || is_conclusion || sentence.len() <= 3;
                    let setting = match () {
                        () if is_clean => 3,
                        () if is_clean_sentence => 2 + i32::from(is_bare_card && !clause.has(Name)),
                        () => i32::from(is_prominent),
                    };
                    let is_outermost =
                        clause.sentence <= 1 || clause.sentence + 2 >= clauses[clauses.len() - 1].sentence;
                    let topic = whole.topic_points(clause, is_clean_sentence && is_outermost);
                    // «Налог — это…» defines a word.
                    let is_headword = clause.gap() == Gap::Colon
                        && !clause.has(VERBS | Play | PLAYERS)
                        && sentence.get(index + 1).is_some_and(|next| !next.is_clean() && !next.has(Me | And | Jargon));
                    let remark = sentence[index + 1..].iter().find(|next| !next.is_only(Meanings::new()));
                    let is_defined = !clause.has(VERBS | Play | PLAYERS)
                        && remark.is_some_and(|next| next.terms[0].is(Is) && !next.is_clean() && !next.has(Me | My));
                    // «Недуги — это налог».
                    let defines = clause.terms[0].is(Is)
                        && index.checked_sub(1).is_some_and(|before| {
                            sentence[before].gap() == Gap::Colon
                                && !sentence[before].is_clean()
                                && !sentence[before].has(Jargon)
                        });
                    let is_off_topic =
                        !clause.has(Jargon) && clause.has(Him) && sentence.iter().any(|other| other.has(Elsewhere));
                    let topic =
                        topic - 2 * i32::from(is_headword || is_off_topic) - 5 * i32::from(is_defined || defines);
                    let hesitation = match undecided {
                        Some(last) if last >= at && clause.has_own_verb() && clause.is_clean() && !clause.has(Pass) => {
                            2
                        }
                        Some(last) if last >= at => 5,
                        Some(_) => 1,
                        None => 0,
                    };
                    let question = if clause.mood == Mood::BeforeQuestion { 2 } else { 0 };
                    let is_mention = !clause.is_clean()
                        && !clause.has(ROLES | PLAYERS | Coin)
                        && clause.terms.iter().all(|term| {
                            term.is(Noun)
                                || !term.is(VERBS | Play | FirstPerson | Imperative | Please | Skip | Object | Let)
                        })
                        && whole.strays > 2;
                    let most = if !is_mention && (whole.jargon > 0 || whole.can_bear(clause, is_clean_sentence)) {
                        i32::MAX
                    } else {
                        SURE - 1
                    };
                    add_cues(&mut evidence, clause, at, setting + topic - hesitation - question, most);
                }
                at += 1;
            }
        }
        if evidence.len() > MOST_CUES {
            evidence.clear();
        }
        Post {
            clauses,
            evidence,
            is_clean,
            is_earnest: whole.is_earnest,
            is_put_off: undecided.is_some_and(|last| last + 1 == clauses.len()),
            strays: whole.strays,
            meanings,
        }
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

/// How much of a text is about the game.
struct Mix {
    jargon: usize,
    strays: usize,
    is_clean: bool,
    is_earnest: bool,
}

/// How many unknown words a post about the game has for each word of the game, at most.
const SHORT: usize = 4;

impl Mix {
    fn of(clauses: &[Clause]) -> Mix {
        let terms = || clauses.iter().flat_map(|clause| &clause.terms);
        Mix {
            is_clean: is_clean(clauses),
            is_earnest: clauses.iter().all(|clause| {
                let is_musing =
                    matches!(clause.mood, Mood::Question | Mood::Conditional | Mood::Reported | Mood::Future);
                !is_musing && !clause.has(Undecided | Elsewhere)
            }),
            jargon: terms().filter(|term| term.is(Jargon) && !term.guessed).count(),
            strays: terms().filter(|term| term.is_stray() || term.is(Stranger)).count(),
        }
    }

    /// Whether the clause can make a move by itself in a post with no word of the game.
    fn can_bear(&self, clause: &Clause, stands_apart: bool) -> bool {
        let telling = clause.terms.iter().filter(|term| !term.is(NEUTRAL) && !term.is_stray());
        let words: usize = telling.map(|term| term.words).sum();
        let is_verb =
            |term: &Term| term.is(VERBS | Plus) && !term.is(Permit | Demand | Liar | Accept | Give | Noun | Infinitive);
        let is_apt = clause.has(Frequent) || clause.terms.iter().any(is_verb);
        let is_curt =
            clause.has(Frequent) && clause.has(Permit | Accept) && clause.terms.len() <= 3 && self.strays <= 1;
        let is_specific =
            is_curt || clause.is_clean() && (words > 1 || is_apt && self.strays <= if stands_apart { 6 } else { 4 });
        let is_consent = self.is_clean && clause.has(Agree) && clause.has(Permit | Accept);
        let is_everyday = clause.has(Everyday) && !(words > 1 && clause.has(Frequent) && !clause.has(Permit));
        is_consent || !is_everyday && (self.is_clean || is_specific)
    }

    /// What a clause gains from a post that is about the game, or loses in one that is about something else.
    fn topic_points(&self, clause: &Clause, stands_out: bool) -> i32 {
        let own = Mix::of(std::slice::from_ref(clause));
        let dilution = self.strays / (1 + 3 * self.jargon * self.jargon);
        let steps = if self.jargon == 0 { [3, 6, 10, 16] } else { [2, 4, 8, 16] };
        let remoteness = steps.into_iter().filter(|&step| dilution >= step).count() as i32;
        let is_apt = own.jargon > 0 || (own.strays == 0 && !clause.has(Everyday));
        // Talk about the game nearly always asks, supposes, recalls or puts off.
        if self.is_earnest
            && !self.is_clean
            && (self.jargon > 0 || is_apt)
            && (self.jargon > 1 || own.strays <= 1)
            && self.strays <= SHORT * (1 + self.jargon)
        {
            return 1 + i32::from(self.jargon > 0 && is_apt) + i32::from(self.jargon > own.jargon);
        }
        let support = i32::from(self.jargon > own.jargon && !self.is_clean);
        support - if stands_out && own.jargon > 0 { remoteness / 3 } else { remoteness }
    }
}

fn is_call(clause: &Clause) -> bool {
    clause.has(Name) && clause.is_only(Name) && !clause.has(At | From)
}

fn is_clean(clauses: &[Clause]) -> bool {
    clauses.iter().all(|clause| clause.is_clean() && clause.mood.can_move())
}

/// Adds the best frame for each cue that the clause gives, with `most` points at most.
fn add_cues(evidence: &mut Vec<Evidence>, clause: &Clause, at: usize, setting: i32, most: i32) {
    let start = evidence.len();
    for frame in FRAMES.iter() {
        let Some(points) = frame.fit(clause).filter(|&points| points > 0) else { continue };
        let found =
            Evidence { cue: frame.cue, grade: frame.grade, points: most.min(points + setting), at, frame: frame.line };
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
            !post.is_clean && !post.has(Jargon) && [&*one, other].iter().any(|cue| post.clause(cue).has(Everyday))
        };
        let supports = |other: &Evidence| {
            !is_small_talk(other) && {
                post.clause(other).meanings != post.clause(one).meanings && other.points >= 2 && agree(one, other)
            }
        };
        if one.grade > Grade::Hint && before.iter().any(supports) {
            one.points += 2;
        }
    }
}
