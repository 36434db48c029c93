//! The shapes that a clause has when it makes a move, from `frames.txt`, and how well a clause fits one.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::clauses::Clause;
use super::meaning::Meaning::{self, *};
use super::meaning::{self, ACTIONS, Meanings, NEGATION, NEUTRAL, ROLES, VERBS};
use super::terms::Term;
use super::vocabulary;

/// What a clause says towards a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cue {
    Income,
    Aid,
    Tax,
    Exchange,
    Coup,
    Assassinate,
    Steal,
    /// A blow that is a coup or an assassination, as its price or card decides.
    Strike,
    /// An action that is not named, or does not exist.
    SomeAction,
    /// An amount taken, which names an action when nothing else does.
    OneCoin,
    TwoCoins,
    ThreeCoins,
    /// The author says that they hold a card.
    Holds,
    /// A card acts in a piece of role-play.
    Appears,
    /// A card is the object of a verb that the vocabulary does not have.
    Handled,
    Challenge,
    Pass,
    NoChallenge,
    NoBlock,
    Block,
    Show,
    Concede,
    Lose,
    /// A card that is pointed at but not named: «левую».
    SomeCard,
    Spare,
    Unchanged,
}

impl Cue {
    /// It names a card without saying what is done with it.
    pub fn is_card(self) -> bool {
        matches!(self, Cue::Holds | Cue::Appears | Cue::Handled)
    }
}

/// How much a frame says by itself. The values are points, and [`SURE`] of them make a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    /// Only supports another clause.
    Hint = 1,
    /// Everyday words, which count in a post that is about the game.
    Faint = 2,
    /// Role-play that takes another cue to be a move.
    Glimpse = 3,
    Plain = 4,
    /// Words of the game.
    Firm = 5,
    /// Role-play, in which unknown words are expected.
    Scene = 6,
    /// A verb with its own object, which other words around it hardly change.
    Whole = 8,
}

pub const SURE: i32 = 5;

pub struct Frame {
    pub cue: Cue,
    pub grade: Grade,
    pub line: &'static str,
    needs: Vec<Need>,
    unless: Meanings,
    /// The other words that the cue accounts for.
    beside: Meanings,
    /// It fits negated clauses, and only those.
    negated: bool,
}

/// A term with one of the meanings `any` and, if it is not empty, one of `also`.
struct Need {
    any: Meanings,
    also: Meanings,
}

static FRAMES: LazyLock<Vec<Frame>> = LazyLock::new(|| {
    let mut groups: HashMap<&str, Meanings> = HashMap::new();
    let (mut frames, mut beside) = (Vec::new(), NEUTRAL);
    for (section, line) in vocabulary::lines(&["frames.txt"]) {
        let set = |names: &str| -> Option<Meanings> {
            let one = |name: &str| groups.get(name).copied().or_else(|| meaning::named(name).map(Meanings::only));
            names.split('|').map(str::trim).filter(|name| !name.is_empty()).map(one).collect()
        };
        let fault = || format!("frames.txt is compiled in, and every test loads it: [{section}] {line}");
        match line.split_once('=') {
            Some(("beside ", members)) => {
                beside = NEUTRAL | NEGATION | OwnName | set(members).ok_or_else(fault).expect("a known meaning")
            }
            Some((name, members)) => {
                let members = set(members).ok_or_else(fault).expect("a known meaning");
                groups.insert(name.trim(), members);
            }
            None => {
                frames.push(Frame::parse(section, line, beside, set).ok_or_else(fault).expect("a well-formed frame"))
            }
        }
    }
    frames
});

/// For each meaning, the frames whose first need it meets, and those whose last. A bit stands for a frame.
static BY_NEED: LazyLock<Vec<Vec<[u64; 2]>>> = LazyLock::new(|| {
    let bits = |frames: &[Frame], meaning| {
        [<[Need]>::first, <[Need]>::last].map(|which| {
            let is_met = |frame: &Frame| which(&frame.needs).is_some_and(|need| need.any.contains(meaning));
            frames.iter().rfold(0, |bits, frame| bits << 1 | u64::from(is_met(frame)))
        })
    };
    FRAMES.chunks(64).map(|frames| Meanings::all().iter().map(|meaning| bits(frames, meaning)).collect()).collect()
});

/// The few frames that the clause may fit, in the order of the file.
pub fn candidates(clause: &Clause) -> impl Iterator<Item = &'static Frame> {
    let meanings: SmallVec<[Meaning; 32]> = clause.meanings.iter().collect();
    FRAMES.chunks(64).zip(&*BY_NEED).flat_map(move |(frames, by_need)| {
        let met = meanings.iter().map(|&meaning| by_need[meaning as usize]);
        let [first, last] = met.fold([0, 0], |all, one| [all[0] | one[0], all[1] | one[1]]);
        let left = std::iter::successors(Some(first & last), |bits| Some(bits & bits.wrapping_sub(1)));
        left.map_while(|bits| frames.get(bits.trailing_zeros() as usize))
    })
}

impl Frame {
    fn parse(
        section: &str,
        line: &'static str,
        beside: Meanings,
        set: impl Fn(&str) -> Option<Meanings>,
    ) -> Option<Frame> {
        let (grade, shape) = line.split_once(':')?;
        let (needs, unless) = shape.split_once(" unless ").unwrap_or((shape, ""));
        let need = |need: &str| {
            let (any, also) = need.split_once('&').unwrap_or((need, ""));
            Some(Need { any: set(any)?, also: set(also)? })
        };
        let needs: Vec<Need> = needs.split('+').map(need).collect::<Option<_>>()?;
        let beside = needs.iter().fold(beside, |all, need| all | need.any);
        let negated = needs.iter().any(|need| need.any.is_subset(NEGATION));
        Some(Frame {
            cue: meaning::named(section)?,
            grade: meaning::named(grade)?,
            line,
            needs,
            unless: set(unless)?,
            beside,
            negated,
        })
    }

    /// The frame's points, less what the clause's other words take away.
    pub fn fit(&self, clause: &Clause) -> Option<i32> {
        let lacks = |need: &Need| !clause.has(need.any);
        if self.needs.iter().any(lacks) || clause.has(self.unless | Idiom) || clause.is_negated() != self.negated {
            return None;
        }
        let place = |need: &Need| {
            let fitting = clause
                .terms
                .iter()
                .enumerate()
                .filter(|(_, term)| term.is(need.any) && (need.also.is_empty() || term.is(need.also)));
            fitting.min_by_key(|(_, term)| term.is(Infinitive)).map(|(at, _)| at)
        };
        let places: SmallVec<[usize; 4]> = self.needs.iter().map(place).collect::<Option<_>>()?;
        // One word cannot be both the card and its victim.
        if matches!(places[..], [one, other] if one == other && clause.terms[one].is(Name)) {
            return None;
        }
        let (first, last) = (*places.iter().min()?, *places.iter().max()?);
        let is_scene = matches!(self.grade, Grade::Scene | Grade::Glimpse);
        // «Оспариваю» is hardly said of anything but a claim, whatever the claim is called.
        let is_own_jargon =
            clause.has(Jargon) && clause.has_own_verb() || self.negated && clause.has(Infinitive | Object);
        // «Пропускаю из уважения», unlike «пропускаю тренировку».
        let is_adverbial = clause.terms.get(last + 1).is_some_and(|next| next.is(From | For));
        // Without a word of the game, a verb with its object is as likely to be about anything else.
        let grade = if self.grade > Grade::Firm && !clause.has(Jargon | Name) && !clause.is_clean() {
            Grade::Firm
        } else {
            self.grade
        };
        let (mut points, mut scenery) = (grade as i32, 0);
        for (at, term) in clause.terms.iter().enumerate() {
            if places.contains(&at) {
                let most = if is_scene { 1 } else { SURE };
                points -= doubt_about(term, &clause.terms[..at], clause)?.min(most);
            } else if term.is(ThirdPerson) && term.is(Take | Play) && !clause.has(ROLES | Let) {
                // «Брат берёт налог».
                return None;
            } else if !term.is(self.beside) || (term.value > MOST_COINS && !term.is(Name)) {
                let is_remark = clause.terms[last..at.max(last)].iter().any(|term| term.is(Is));
                // «Замена масла», "tax return".
                let is_compound = at > 0
                    && places.contains(&(at - 1))
                    && clause.terms[at - 1].is(ACTIONS)
                    && term.is_unknown()
                    && !term.is(Stranger)
                    && !term.is(FirstPerson | Describes);
                let is_edge = at == 0 || at + 1 == clause.terms.len();
                scenery += 1;
                points -= match () {
                    () if term.is(Elsewhere) || is_remark => 4,
                    () if is_scene => i32::from(scenery % 3 == 0),
                    () if is_compound || (term.is(ThirdPerson) && term.is_unknown() && places.len() == 1) => 4,
                    () if grade == Grade::Whole => 1 + i32::from((first..last).contains(&at) && scenery > 1),
                    () if term.is(Describes)
                        && places.len() == 1
                        && clause.terms[first].is(Noun)
                        && !clause.has(My | Me) =>
                    {
                        3
                    }
                    () if term.is(Describes) || (is_own_jargon && (self.grade == Grade::Firm || is_adverbial)) => 1,
                    // One odd word at the edge of a clause is mostly a way of calling somebody, or a noise.
                    () if scenery == 1
                        && is_edge
                        && term.meanings.is_subset(Oblique | FirstPerson | Stranger)
                        && (clause.has(Jargon)
                            || clause.has(Frequent) && clause.has(Caught | Concede | Bluff | Object | Permit)) =>
                    {
                        1
                    }
                    () if (term.is_stray() || term.is(Stranger)) && !clause.has(Jargon) => 3,
                    () => 2,
                };
            }
        }
        Some(points)
    }
}

/// A greater number counts something else.
const MOST_COINS: u32 = 12;

/// In bytes. A longer word is seldom one slip from another by chance.
const LONG_WORD: usize = 12;

/// What a word of the frame costs for its form. None if somebody else is its subject.
fn doubt_about(term: &Term, before: &[Term], clause: &Clause) -> Option<i32> {
    let is_vouched = clause.terms.iter().filter(|term| term.is(Jargon)).count() > 1;
    let spelling = if !term.guessed || clause.is_clean() || is_vouched {
        0
    } else if term.span.len() > LONG_WORD {
        1
    } else {
        3
    };
    // Without the author's name, «Эльф пасует» cannot be told from «полиция проверяет».
    if term.is(Narrated) && !term.is(Staged) {
        return None;
    }
    let speaks_of_author = VERBS - (Demand | Liar | Permit | HandOver | Caught | Lack);
    // "You go ahead" is said to the other player, yet it is the author who yields.
    if term.is(Accept) && term.words > 1 && before.last().is_some_and(|subject| subject.is(You)) {
        return Some(spelling);
    }
    if term.is(ACTIONS) && before.last().is_some_and(|owner| owner.is(Your)) && !clause.has(Accept | Permit | Let) {
        return None;
    }
    if !term.is(speaks_of_author | Play | Thwart | Skip) {
        return Some(spelling);
    }
    // Before a verb in the third person, «меня» is its object.
    let subjects = OwnName | Others | Name | You | ROLES;
    let subject = before.iter().rev().find(|one| one.is(subjects) || (one.is(Me) && !term.is(ThirdPerson)));
    let is_own = term.is(Me) || subject.map_or(term.is(Staged), |subject| subject.is(Me | OwnName));
    if term.is(ThirdPerson) && !is_own && !clause.has(Let) {
        // A card may act for its owner, but a sentence about a card may also just tell a rule.
        let is_card = subject.map_or(clause.has(ROLES) && clause.has(My | Nominative), |subject| subject.is(ROLES));
        return is_card.then_some(spelling + if clause.has(My | Name | You | Proper) { 0 } else { 2 });
    }
    let is_addressed = subject.is_some_and(|subject| subject.is(Name))
        && clause.terms.last().is_some_and(|last| last.is(You | Kill | Rob | Overthrow));
    if term.english && !is_own && !is_addressed && !clause.has(Let) && subject.is_some_and(|subject| !subject.is(ROLES))
    {
        return None;
    }
    let is_bare_infinitive = term.is(Infinitive) && !clause.has(Intend | Goes | Send | Please | Let | Lack);
    if is_bare_infinitive { (clause.is_clean() && !clause.has(You | Filler)).then_some(3) } else { Some(spelling) }
}
