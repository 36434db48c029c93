//! Terms grouped into clauses, with or without the help of punctuation.

use super::meaning::Meaning::*;
use super::meaning::{ACTIONS, Meanings, NEGATION, NEUTRAL, PLAYERS, ROLES, VERBS};
use super::mood::Mood;
use super::terms::Term;
use super::text::Gap;
use crate::rules::Role;

#[derive(Clone, Debug)]
pub struct Clause {
    /// Never empty.
    pub terms: Vec<Term>,
    /// Of all its terms together.
    pub meanings: Meanings,
    pub sentence: usize,
    pub mood: Mood,
}

impl Clause {
    pub fn has(&self, meanings: impl Into<Meanings>) -> bool {
        !self.meanings.is_disjoint(meanings.into())
    }

    pub fn find(&self, meanings: impl Into<Meanings>) -> Option<&Term> {
        let meanings = meanings.into();
        self.terms.iter().find(|term| term.is(meanings))
    }

    /// Whether it has nothing but neutral words and these.
    pub fn is_only(&self, meanings: impl Into<Meanings>) -> bool {
        let allowed = NEUTRAL | meanings.into();
        self.terms.iter().all(|term| term.is(allowed))
    }

    /// The same, but for `spare` words that change nothing.
    pub fn is_nearly(&self, meanings: impl Into<Meanings>, spare: usize) -> bool {
        let allowed = NEUTRAL | meanings.into();
        let mut extras = self.terms.iter().filter(|term| !term.is(allowed));
        extras.by_ref().take(spare).all(Term::is_idle) && extras.next().is_none()
    }

    pub fn is_clean(&self) -> bool {
        !self.terms.iter().any(Term::is_stray)
    }

    /// A bare «нет» answers or takes back; it denies nothing.
    pub fn is_negated(&self) -> bool {
        self.has(NEGATION) && !self.is_only(No | Rather)
    }

    /// Whether it has a verb of the game in the first person.
    pub fn has_own_verb(&self) -> bool {
        let is_own =
            |term: &Term| !term.is(Noun | Nominative | Infinitive | ThirdPerson) && (!term.english || self.has(Me));
        self.terms.iter().any(|term| term.is(Jargon | Frequent) && term.is(VERBS) && is_own(term))
    }

    pub fn roles(&self) -> impl Iterator<Item = Role> {
        self.terms.iter().filter_map(Term::role)
    }

    pub fn gap(&self) -> Gap {
        self.terms.last().map_or(Gap::Stop, |term| term.gap)
    }

    /// To be called when a term has changed.
    pub fn refresh(&mut self) {
        self.meanings = self.terms.iter().map(|term| term.meanings).collect();
    }

    fn append(&mut self, next: Clause) {
        self.meanings |= next.meanings;
        self.terms.extend(next.terms);
    }

    fn of(terms: Vec<Term>, sentence: usize) -> Clause {
        let meanings = terms.iter().map(|term| term.meanings).collect();
        Clause { terms, meanings, sentence, mood: Mood::Plain }
    }
}

pub fn sentences(clauses: &[Clause]) -> impl Iterator<Item = &[Clause]> {
    clauses.chunk_by(|one, next| one.sentence == next.sentence)
}

/// No move is this long, and limits keep the work on each clause and sentence bounded.
const LONGEST_CLAUSE: usize = 40;
const LONGEST_SENTENCE: usize = 100;

pub fn split(terms: &[Term]) -> Vec<Clause> {
    let mut clauses: Vec<Clause> = Vec::new();
    let sentences =
        terms.split_inclusive(|term| term.gap >= Gap::Stop).flat_map(|terms| terms.chunks(LONGEST_SENTENCE));
    for (sentence, terms) in sentences.enumerate() {
        let mut start = 0;
        for at in 1..=terms.len() {
            let Some(kept) = cut(&terms[start..at], &terms[at..]) else { continue };
            let clause = Clause::of(terms[start..start + kept].to_vec(), sentence);
            start += kept;
            // «Капитан, как положено, идёт ко дну»: the subject is two clauses back.
            if let [.., subject, aside] = &clauses[..]
                && subject.sentence == sentence
                && aside.is_only(Meanings::new())
                && is_predicate_of(subject, &clause)
                && let (Some(aside), Some(subject)) = (clauses.pop(), clauses.last_mut())
            {
                subject.append(aside);
            }
            match clauses.last_mut().filter(|last| last.sentence == sentence && belongs_to(last, &clause)) {
                Some(last) => last.append(clause),
                None => clauses.push(clause),
            }
        }
    }
    clauses
}

/// How many terms of `clause` make a whole clause, if one ends before `rest` begins.
fn cut(clause: &[Term], rest: &[Term]) -> Option<usize> {
    let (last, all) = (clause.last()?, Some(clause.len()));
    let Some(next) = rest.first().filter(|_| last.gap == Gap::Space && clause.len() < LONGEST_CLAUSE) else {
        return all;
    };
    let has = |meanings: Meanings| clause.iter().any(|term| term.is(meanings));
    if next.is(And) && !next.is(Plus) {
        let partner = rest[1..].iter().take(4).find(|term| !term.is(Filler | From | At | My | Another | Number));
        let lists = |kind| last.is(kind) && partner.is_some_and(|term| term.is(kind));
        let has_own_verb = || {
            has(VERBS)
                && rest.iter().take(3).take_while(|term| term.gap == Gap::Space).count() > 1
                && rest.get(2).is_some_and(|term| term.is(VERBS))
        };
        let is_list =
            (lists(PLAYERS) || lists(ROLES) || lists(ACTIONS) || lists(Infinitive.into()) || lists(Noun.into()))
                && !has_own_verb();
        // «Бориса я и ограблю»: the «и» only stresses the verb.
        let is_stress = !next.english
            && !has(VERBS)
            && has(Me.into())
            && has(PLAYERS | ROLES | ACTIONS)
            && rest.get(1).is_some_and(is_verb);
        return all.filter(|_| !is_list && !is_stress && !clause.iter().all(|term| term.is(NEUTRAL | Him)));
    }
    let opens = (next.is(But) && (!next.is(Rather) || has(VERBS)))
        || next.is(If | Aside)
        || (next.is(Rather) && next.words > 1 && has(PLAYERS))
        || (next.is(So) && !last.is(Is))
        || (next.is(Retract) && !last.is(Not | Aside))
        || (next.is(Then) && has(If | Aside));
    let is_new_subject = next.is(Me)
        && !next.is(Oblique)
        && next.english
        && (has(VERBS | ROLES | ACTIONS | No) && !has(Think | Doubt | Believe | Asks | May));
    if opens || is_new_subject || (last.is(Retract) && !has(Not.into()) && !next.is(Orders | Game | Turn)) {
        return all;
    }
    // «Убери автопас» has one verb.
    if last.is(Cancel) && next.is(Orders) {
        return None;
    }
    if is_run_on(clause, rest) {
        return all;
    }
    let verb = clause.iter().position(is_verb).filter(|_| is_verb(next))?;
    // In English, «challenge» and «block» are also the objects of other verbs.
    let is_object = next.english
        && next.is(Block | Challenge | Check | Bluff | ACTIONS)
        && !(last.is(Me | Not) && verb + 1 < clause.len());
    if is_object || last.is(Or) || (next.english && last.is(From | At) && has(NEGATION)) {
        return None;
    }
    // What leads up to the second verb goes with it: its «не», and its object if the first had one in front.
    let object_first = clause[..verb].iter().any(|term| term.is(ROLES | ACTIONS));
    if matches!(clause, [.., one, other] if one.is(ROLES) && other.is(ROLES)) && !next.english {
        // «Теряю Герцога | Капитана оставляю».
        return Some(clause.len() - 1);
    }
    let leads = if object_first { Not | Me | ROLES | ACTIONS } else { Not | Me | Let };
    Some(clause.len() - clause[verb + 1..].iter().rev().take_while(|term| term.is(leads)).count())
}

fn is_verb(term: &Term) -> bool {
    term.is(VERBS) && !term.is(Infinitive | Noun | Not | You)
}

/// Whether a comma is missing between `clause` and `rest`, so that a denial or a question word would reach too far.
fn is_run_on(clause: &[Term], rest: &[Term]) -> bool {
    let (Some(last), Some(next)) = (clause.last(), rest.first()) else { return false };
    let has = |meanings: Meanings| clause.iter().any(|term| term.is(meanings));
    let is = |at: usize, meanings: Meanings| {
        rest.get(at).is_some_and(|term| term.is(meanings) && rest[at - 1].gap == Gap::Space)
    };
    let (has_verb, is_attached) = (clause.iter().any(is_verb), last.is(Not | Me | Asks | Would | Intend | At | From));
    // "No Contessa | go ahead".
    let ends_denial = has(NEGATION)
        && has(ROLES | ACTIONS)
        && !has_verb
        && !is_attached
        && is_verb(next)
        && next.is(Pass | Accept | Permit | Skip | Take | Challenge);
    if next.english {
        return ends_denial;
    }
    // «Беру налог | не знаю зачем», «верю | проверять не буду», «шлю убийцу | пусть встречает».
    let denies_next =
        next.is(Not) && has(ROLES | ACTIONS) && rest.get(1).is_some_and(|term| term.is(Think) || term.is_unknown());
    // Only an infinitive can be refused by a «не буду» that comes after it.
    let is_complete = has(Send | Kill | Rob | Overthrow)
        && has(Name.into())
        && !has(Infinitive.into())
        && next.is(Not)
        && is(1, Intend.into());
    // «Герцога забирайте | не люблю буржуев», «замену делаю | раздали мусор».
    let is_whole_move = clause.iter().all(|term| !term.is_stray())
        && has(ROLES | ACTIONS | Name)
        && (has_verb || has(Play.into()) && has(ACTIONS));
    let is_other_verb = next.is_unknown() && next.is(LooksPast);
    let is_other_subject =
        next.is(Others | Me) && rest.get(1).is_some_and(|term| term.is_unknown() || term.is(Not)) && rest.len() > 2;
    let ends_move =
        is_whole_move && !is_attached && (is_other_verb || is_other_subject || next.is(Not) && is(1, Hedge.into()));
    // «Не обессудь | убиваю тебя».
    let ends_aside = matches!(clause, [.., not, word] if not.is(Not) && word.is_unknown())
        && is_verb(next)
        && next.is(Jargon | Frequent);
    let refuses_next = next.is(Infinitive) && is(1, Not.into()) && is(2, Intend.into());
    let follows_verb = has_verb
        && (denies_next
            || refuses_next
            || (next.is(Others) && is(1, Not.into()) && !is_attached)
            || (next.is(Let) && !last.is(Not)));
    // «Блокировать не буду | …», «нет | Графиня».
    let ends_refusal = last.is(Intend)
        && has(Infinitive.into())
        && has(Not.into())
        && !next.is(Infinitive | Filler | Name | ROLES)
        && (!next.is(Me) || is(2, Meanings::all()));
    let is_new_subject = next.is(Me)
        && last.is(ROLES)
        && has(Not.into())
        && rest.get(1).is_some_and(is_verb)
        && has(You | Name | Others);
    let ends_holding = has(Have.into()) && last.is(Nominative) && next.is(Me) && !next.is(Have);
    let is_bare_no =
        last.is(No) && last.is(Lack) && next.is(Nominative) && clause.iter().all(|term| term.is(NEUTRAL | No));
    // A verb of the game with its object, or after a whole remark about a card.
    let verb_at = usize::from(next.is(Not | ACTIONS));
    let is_own_verb =
        rest.get(verb_at).is_some_and(|term| is_verb(term) && term.is(Jargon | Frequent) && !term.is(ThirdPerson));
    let has_object = next.is(ACTIONS) || is(verb_at + 1, ACTIONS | ROLES | Number | Help);
    let is_chatter = clause.iter().filter(|term| term.is_stray()).count() >= 2;
    let is_remark = has(Asks | Hedge | Past | LooksPast) && has(ROLES | Bluff);
    let starts_move = is_own_verb && clause.len() > 3 && !is_attached && (is_remark || is_chatter && has_object);
    // «Налог | не мешайте», «не ври | показывай», «не получишь | у меня Герцог».
    let forbids_next = next.is(Not) && is(1, Imperative | SecondPerson) && !clause.iter().all(|term| term.is(NEUTRAL));
    let is_new_point = next.is(Demand) && (next.words > 1 || is(1, ROLES | Card))
        || next.is(Have) && is(1, Nominative.into()) && !has(ROLES);
    let ends_rebuke =
        is_new_point && has(Not | Lack | Rebuff | Asks | Retract | Hedge | LooksPast) && !is_attached && !last.is(Lack);
    (has(Lack.into()) && last.is(ROLES) && next.is(ROLES))
        || ends_holding
        || is_new_subject
        || forbids_next
        || ends_rebuke
        || is_complete
        || ends_move
        || ends_aside
        || ends_denial
        || follows_verb
        || ends_refusal
        || is_bare_no
        || starts_move
}

/// Whether `next` says what the card in `clause` does.
fn is_predicate_of(clause: &Clause, next: &Clause) -> bool {
    // «У меня, между прочим, Посол».
    if clause.has(Have) && clause.is_only(Have) && next.has(ROLES) && next.is_only(ROLES) {
        return true;
    }
    let has_verb =
        next.terms.iter().any(|term| term.is(Leaves) || term.is(ThirdPerson) && term.is(VERBS | Thwart | Goes));
    let is_subject = clause.roles().count() == 1 && !clause.has(VERBS | NEGATION | Leaves | If | Aside | Have);
    let is_short = clause.terms.len() + next.terms.len() <= LONGEST_CLAUSE / 2;
    let opens_with_verb = next.terms.iter().find(|term| !term.is(And)).is_some_and(|first| first.is(ThirdPerson));
    let has_own_subject =
        next.has(ROLES | Me | Others) || (next.has(ACTIONS | Help | Weapon | Name) && !opens_with_verb);
    has_verb && is_subject && is_short && !has_own_subject && !next.has(But | If | That)
}

/// Whether `next` only completes `clause`: «не верю, что…», «Сбрасываю: Герцог».
fn belongs_to(clause: &Clause, next: &Clause) -> bool {
    if clause.terms.len() + next.terms.len() > LONGEST_CLAUSE {
        return false;
    }
    let is_complement = (next.terms[0].is(That) || next.terms[0].is(Asks) && !clause.has(Believe))
        && clause
            .terms
            .iter()
            .rfind(|term| !term.is(Me))
            .is_some_and(|last| last.is(Believe | Doubt | Check | Show | Think));
    let is_label = clause.gap() == Gap::Colon
        && clause.is_clean()
        && next.is_clean()
        && !clause.is_only(No | Rather | Retract)
        && !(clause.has(Name) && clause.is_only(Name) && !clause.has(ROLES) && next.is_only(ROLES));
    let are_whole = clause.has(VERBS) && next.has(VERBS) || clause.has(NEGATION) != next.has(NEGATION);
    let is_card = |clause: &Clause| clause.has(ROLES) && clause.is_only(ROLES);
    let is_goodbye = |clause: &Clause| clause.has(Leaves) && clause.is_only(Leaves | You);
    let is_farewell = (is_goodbye(clause) && is_card(next)) || (is_card(clause) && is_goodbye(next));
    is_complement
        || is_farewell
        || is_predicate_of(clause, next)
        || (is_label && !are_whole && !next.terms[0].is(But | So | Rather))
}
