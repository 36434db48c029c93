//! What a clause gains or loses by the post around it.

use super::clauses::{Clause, sentences};
use super::frames::SURE;
use super::meaning::Meaning::*;
use super::meaning::{ACTIONS, Meanings, NEUTRAL, PLAYERS, ROLES, VERBS};
use super::mood::Mood;
use super::terms::Term;
use super::text::Gap;

/// What there is to know of a post as a whole.
#[derive(Clone, Copy)]
pub struct Setting {
    /// Every word could be part of a move.
    pub is_clean: bool,
    /// It neither asks, supposes nor puts off, as talk about the game nearly always does.
    pub is_earnest: bool,
    /// How many words no move accounts for.
    pub strays: usize,
    jargon: usize,
    /// The last clause that puts the move off.
    pub undecided: Option<usize>,
    last_sentence: usize,
}

/// A clause in its sentence.
pub struct Place<'a> {
    pub sentence: &'a [Clause],
    pub index: usize,
    /// Its index in the post.
    pub at: usize,
}

/// How many unknown words a short post has for each word of the game, at most.
const SHORT: usize = 4;

fn is_clean(clauses: &[Clause]) -> bool {
    clauses.iter().all(|clause| clause.is_clean() && clause.mood.can_move())
}

impl Setting {
    pub fn of(clauses: &[Clause]) -> Setting {
        let terms = || clauses.iter().flat_map(|clause| &clause.terms);
        let muses = |clause: &Clause| {
            let is_idle = matches!(clause.mood, Mood::Question | Mood::Conditional | Mood::Reported | Mood::Future);
            is_idle || clause.has(Undecided | Elsewhere)
        };
        // «Думаю.» by itself, unlike «налог, думаю», puts the move off.
        let is_thinking = |only: &Clause| only.has(Think) && only.terms.len() <= 2 && only.is_only(Meanings::new());
        let ends_thinking = matches!(sentences(clauses).last(), Some([only]) if is_thinking(only));
        Setting {
            is_clean: is_clean(clauses),
            is_earnest: !clauses.iter().any(muses),
            strays: terms().filter(|term| term.is_stray() || term.is(Stranger)).count(),
            jargon: terms().filter(|term| term.is(Jargon) && !term.guessed).count(),
            undecided: clauses.iter().rposition(|clause| ends_thinking || clause.has(Undecided)),
            last_sentence: clauses.last().map_or(0, |clause| clause.sentence),
        }
    }

    /// The points to add to each of the clause's cues.
    pub fn points(&self, place: &Place<'_>) -> i32 {
        let clause = place.clause();
        let hesitation = match self.undecided {
            Some(last) if last < place.at => 1,
            Some(_)
                if clause.gap() == Gap::Colon
                    || (clause.has(Lose | Give) && clause.terms.iter().any(|term| term.gap == Gap::Colon)) =>
            {
                2 * SURE
            }
            Some(_) if clause.has_own_verb() && clause.is_clean() => 2,
            Some(_) if clause.has_own_verb() => SURE,
            Some(_) => SURE + 2,
            None => 0,
        };
        let question = if clause.mood == Mood::BeforeQuestion { 2 } else { 0 };
        let prominence = if self.is_clean { 3 } else { place.prominence() };
        prominence + self.topic_points(place) - place.remark_points() - hesitation - question
    }

    /// Whether the clause can make a move without another cue to support it.
    pub fn can_bear(&self, place: &Place<'_>) -> bool {
        let clause = place.clause();
        let acts =
            |term: &Term| !term.is(Noun) && term.is(VERBS | Play | FirstPerson | Imperative | Please | Object | Let);
        let is_mention = !clause.is_clean() && !clause.has(ROLES | PLAYERS | Bank) && !clause.terms.iter().any(acts);
        // One word of the game proves little in the middle of a long sentence.
        let is_adrift = self.jargon == 1
            && self.strays > 6
            && !is_clean(place.sentence)
            && !clause.has_own_verb()
            && !clause.has(Take | Play | Behold | FirstPerson);
        (!is_mention || self.strays <= 2) && !is_adrift && (self.jargon > 0 || self.can_bear_without_jargon(place))
    }

    fn can_bear_without_jargon(&self, place: &Place<'_>) -> bool {
        let clause = place.clause();
        let telling = clause.terms.iter().filter(|term| !term.is(NEUTRAL) && !term.is_stray());
        let words: usize = telling.map(|term| term.words).sum();
        if !self.is_clean && clause.terms.iter().any(|term| term.guessed && term.words == 1) && self.strays > 1 {
            return false;
        }
        let is_consent = self.is_clean && clause.has(Agree) && clause.has(Permit | Accept);
        if clause.has(Everyday) && !is_consent && (words < 2 || !clause.has(Frequent) || clause.has(Permit)) {
            return false;
        }
        let is_verb =
            |term: &Term| term.is(VERBS | Plus) && !term.is(Permit | Demand | Liar | Accept | Give | Noun | Infinitive);
        let is_apt = clause.has(Frequent) || clause.terms.iter().any(is_verb);
        let is_curt =
            clause.has(Frequent) && clause.has(Permit | Accept) && clause.terms.len() <= 3 && self.strays <= 1;
        let room = if words > 1 {
            8
        } else if is_clean(place.sentence) {
            6
        } else {
            4
        };
        let is_short = self.strays <= room && self.last_sentence <= 2;
        self.is_clean || is_curt || clause.is_clean() && (words > 1 || is_apt) && is_short
    }

    /// What a clause gains from a post that is about the game, or loses in one that is about something else.
    fn topic_points(&self, place: &Place<'_>) -> i32 {
        if self.is_clean {
            return 0;
        }
        let clause = place.clause();
        let own = Setting::of(std::slice::from_ref(clause));
        let support = i32::from(self.jargon > own.jargon);
        let is_apt = own.jargon > 0 || (own.strays == 0 && !clause.has(Everyday));
        let is_short = self.strays <= SHORT * (1 + self.jargon) && (self.jargon > 1 || own.strays <= 1);
        if self.is_earnest && is_short && (self.jargon > 0 || is_apt) {
            return 1 + i32::from(self.jargon > 0 && is_apt) + support;
        }
        let dilution = self.strays / (1 + 3 * self.jargon * self.jargon);
        let steps = if self.jargon == 0 { [3, 6, 10, 16] } else { [2, 4, 8, 16] };
        let remoteness = steps.into_iter().filter(|&step| dilution >= step).count() as i32;
        // A move is often a sentence of its own, before or after the news of the day.
        let is_outermost = clause.sentence <= 1 || clause.sentence + 2 >= self.last_sentence;
        let stands_out = own.jargon > 0 && is_outermost && is_clean(place.sentence);
        support - if stands_out { remoteness / 3 } else { remoteness }
    }
}

impl Place<'_> {
    fn clause(&self) -> &Clause {
        &self.sentence[self.index]
    }

    fn prominence(&self) -> i32 {
        let (sentence, clause) = (self.sentence, self.clause());
        if is_clean(sentence) {
            let is_bare_card = sentence.len() == 1 && clause.terms.len() == 1 && clause.has(ROLES) && !clause.has(Name);
            return 2 + i32::from(is_bare_card);
        }
        let says_something = |clause: &Clause| !clause.is_only(Name | No | Rather);
        let edges = [sentence.iter().position(says_something), sentence.iter().rposition(says_something)];
        let is_conclusion = clause.terms[0].is(So | But) || clause.has(Answer);
        i32::from(edges.contains(&Some(self.index)) || is_conclusion || sentence.len() <= 3)
    }

    /// What a word of the game loses for being talked about.
    fn remark_points(&self) -> i32 {
        let (clause, after) = (self.clause(), &self.sentence[self.index + 1..]);
        let is_bare = !clause.has(VERBS | Play | PLAYERS);
        // «Налог, к слову, это…» and «недуги — это налог» define a word.
        let is_definition = |next: &Clause| next.terms[0].is(Is) && !next.is_clean() && !next.has(Me | My);
        let is_defined = is_bare && after.iter().find(|next| !next.is_only(Meanings::new())).is_some_and(is_definition);
        let is_subject = |before: &Clause| before.gap() == Gap::Colon && !before.is_clean() && !before.has(Jargon);
        let defines = clause.terms[0].is(Is) && self.sentence[..self.index].last().is_some_and(is_subject);
        let is_gloss = |next: &Clause| !next.is_clean() && !next.has(Me | And | Jargon);
        let is_headword = is_bare && clause.gap() == Gap::Colon && after.first().is_some_and(is_gloss);
        // «Ещё стопка тетрадей, проверю их».
        let is_off_topic =
            !clause.has(Jargon) && clause.has(Him) && self.sentence.iter().any(|other| other.has(Elsewhere));
        // "Tax is worth more".
        let is_subject = |three: &[Term]| {
            three[0].is(ACTIONS) && three[1].is(Is) && three[1].english && !three[2].is(Answer | My | At)
        };
        let is_discussed = clause.terms.windows(3).any(is_subject);
        // «Проверяю записи, которые…».
        let is_described = !clause.is_clean()
            && after.first().is_some_and(|next| next.terms[0].is(Aside) && !next.has(Cause | Jargon | Me));
        2 * i32::from(is_headword || is_off_topic || is_described)
            + SURE * i32::from(is_defined || defines || is_discussed)
    }
}
