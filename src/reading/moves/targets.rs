//! Whom an action is aimed at.

use super::Context;
use crate::reading::clauses::{Clause, sentences};
use crate::reading::meaning::Meaning::*;
use crate::reading::meaning::{PLAYERS, ROLES, VERBS};
use crate::reading::mood::Mood;
use crate::reading::terms::Term;
use crate::rules::Seat;

/// The seats that the action in the clauses at `places` may be aimed at, and whether it is surely the first.
pub fn find(context: Context<'_>, places: &[usize]) -> (Vec<Seat>, bool) {
    let view = context.view;
    let open: Vec<Seat> = view.living().filter(|&seat| Some(seat) != context.author).collect();
    let (mut seats, is_certain) = match named(context, places) {
        Some(seats) => (seats, true),
        None => implied(context, places).unwrap_or((open.clone(), true)),
    };
    seats.retain(|seat| seat.0 < view.players.len());
    if seats.len() > 1 {
        seats.retain(|seat| open.contains(seat));
    }
    if seats.is_empty() { (open, false) } else { (seats.clone(), is_certain && seats.len() == 1) }
}

fn union<'a>(terms: impl IntoIterator<Item = &'a Term>) -> Vec<Seat> {
    deduplicated(terms.into_iter().flat_map(|term| term.seats.iter().copied()).collect())
}

/// The terms of a clause that name its object. A player who is called like a card comes last.
fn objects(clause: &Clause) -> Vec<&Term> {
    let follows_preposition =
        |at: usize| at > 0 && clause.terms[at - 1].is(At | From | Target | Kill | Rob | Coup | Attack);
    let pick = |fits: &dyn Fn(usize, &Term) -> bool| -> Vec<&Term> {
        clause.terms.iter().enumerate().filter(|&(at, term)| fits(at, term)).map(|(_, term)| term).collect()
    };
    let has_name = clause.terms.iter().any(|term| term.is(Name) && !term.is(ROLES));
    let is_listed = clause.has(And | Or);
    let plain = pick(&|_, term| (term.is(Name) && !term.is(ROLES)) || (term.is(Stranger) && (!has_name || is_listed)));
    if !plain.is_empty() {
        return plain;
    }
    pick(&|at, term| {
        term.is(PLAYERS) && !term.is(Instrumental) && (follows_preposition(at) || (at > 0 && term.is(Oblique)))
    })
}

/// The target as the action's own clause names it, with any correction that follows.
fn named(context: Context<'_>, places: &[usize]) -> Option<Vec<Seat>> {
    let post = context.post;
    let of_clause = |clause: &Clause| {
        let terms = objects(clause);
        let is_unknown = terms.iter().any(|term| term.is(Stranger));
        // «У Димы из Казани» names one player twice.
        let shared =
            terms.iter().map(|term| term.seats.clone()).reduce(|one, other| narrowed(&one, &other).unwrap_or_default());
        let shared = shared.filter(|seats| !seats.is_empty() && !clause.has(And | Or));
        (!terms.is_empty()).then(|| if is_unknown { Vec::new() } else { shared.unwrap_or_else(|| union(terms)) })
    };
    let stated = places.iter().filter_map(|&at| Some((at, of_clause(&post.clauses[at])?)));
    let standing = post.last_word(stated, Default::default());
    let mut seats: Option<Vec<Seat>> =
        standing.into_iter().reduce(|one, other| narrowed(&one, &other).unwrap_or([one, other].concat()));
    let (last, mut is_denied) = (*places.last()?, false);
    for (at, clause) in post.live().skip_while(|(at, _)| *at <= last).take(6) {
        if clause.is_negated() && clause.is_only(PLAYERS | Not) && of_clause(clause) == seats {
            (seats, is_denied) = (Some(Vec::new()), true);
        }
        let is_correction = post.is_changed(last, at, Default::default())
            && clause.has(At | From)
            && !clause.has(ROLES)
            && !clause.has(VERBS - Rob - Kill - Overthrow - Take);
        let is_bare = is_correction || clause.is_only(PLAYERS | Rather | Retract | Target | No | Or);
        let Some(more) = of_clause(clause).filter(|_| is_bare && !clause.is_negated()) else { continue };
        // A name by itself may only be calling somebody, as in «Переворот! Борис, не мешай».
        let is_call = clause.terms.iter().all(|term| !term.is(At | From | Target | Oblique))
            && post.clauses.get(at + 1).is_some_and(|next| next.sentence == clause.sentence && !next.is_clean());
        seats = match seats {
            Some(_) if (is_denied || post.is_changed(last, at, Default::default())) && !is_call => Some(more),
            Some(before) if clause.terms[0].is(And | Or) && !is_call => Some([before, more].concat()),
            Some(before) => narrowed(&before, &more).or(Some(before)),
            None => {
                let is_aimed = clause.terms[0].is(At | From) && clause.sentence == post.clauses[last].sentence;
                (at == last + 1 && !is_call || is_aimed || clause.has(Target)).then_some(more)
            }
        };
    }
    // «У Андрея, того, что Мастер».
    let mut asides = post.clauses[last + 1..]
        .iter()
        .take(3)
        .filter(|clause| clause.mood == Mood::Subordinate && !clause.is_negated());
    let narrowing = |both: &Vec<Seat>| asides.find_map(|clause| narrowed(both, &of_clause(clause)?));
    seats.as_ref().filter(|seats| seats.len() > 1).and_then(narrowing).or(seats)
}

fn narrowed(one: &[Seat], other: &[Seat]) -> Option<Vec<Seat>> {
    Some(one.iter().copied().filter(|seat| other.contains(seat)).collect()).filter(|both: &Vec<Seat>| !both.is_empty())
}

/// A target that the rest of the post points to.
fn implied(context: Context<'_>, places: &[usize]) -> Option<(Vec<Seat>, bool)> {
    let post = context.post;
    let says = |meaning| places.iter().any(|&at| post.clauses[at].has(meaning));
    let addressed: Vec<Seat> = places.iter().flat_map(|&at| post.addressees(at)).collect();
    if (says(You) || says(YouHave)) && !addressed.is_empty() {
        return Some((deduplicated(addressed), true));
    }
    let is_name = |term: &&Term| term.is(Name) && !term.is(ROLES);
    let everyone = union(post.clauses.iter().flat_map(|clause| &clause.terms).filter(is_name));
    if everyone.is_empty() {
        return context.quoted.filter(|_| says(You) || says(YouHave)).map(|seat| (vec![seat], true));
    }
    // Role-play names its victim in a clause of its own.
    let is_victim = |clause: &Clause| {
        let is_approached = clause.terms.windows(2).any(|pair| pair[0].is(Target | At | From) && pair[1].is(Name));
        // «Пострадавшим назначается Борис», right after the action.
        let is_appointed = clause.has(Instrumental)
            && clause.terms.last().is_some_and(|last| last.is(Name))
            && post.setting.is_earnest;
        clause.has(Name)
            && !clause.is_negated()
            && (is_approached
                || is_appointed
                || clause
                    .has(Goes | Target | Coin | Card | HandOver | Attack | Leaves | Weapon | YouHave | FirstPerson))
    };
    let is_same_sentence = |clause: &Clause| places.iter().any(|&at| post.clauses[at].sentence == clause.sentence);
    let victims = union(
        post.clauses
            .iter()
            .filter(|clause| {
                (clause.mood.can_move()
                    || is_same_sentence(clause)
                    || clause.mood == Mood::Past && !clause.has(Earlier | Me | Past) && clause.has(At))
                    && is_victim(clause)
            })
            .flat_map(|clause| &clause.terms)
            .filter(is_name),
    );
    let is_demanded = |at| {
        !post.addressees(at).is_empty()
            && post.clauses[at].has(Coin | Card | HandOver | Leaves | Goes | Target | Please)
    };
    let is_pointed_at = post.has(Target)
        || says(You)
        || says(YouHave)
        || says(Him)
        || !addressed.is_empty()
        || post.live().any(|(at, _)| is_demanded(at));
    // «Боря, прости. Переворот» calls on its victim; «Боря, не подсказывай» has other business with him.
    let is_idle = |sentence: &[Clause]| {
        sentence.iter().all(|clause| {
            !clause.has(Not | Imperative | SecondPerson | Please | Infinitive) && clause.mood != Mood::Question
        })
    };
    let calls = |sentence: &&[Clause]| {
        sentence
            .iter()
            .any(|clause| clause.has(Name) && (clause.is_only(Name) || clause.terms[0].is(Name) && clause.has(You)))
    };
    let is_called = sentences(post.clauses).find(calls).is_some_and(|call| post.has(You | YouHave) || is_idle(call));
    // A post that names one player and turns straight to the blow: «Рустик, есть монеты? Отжимаю».
    let is_only_subject = post
        .clauses
        .iter()
        .all(|clause| !clause.is_negated() && !clause.has(Said | Please | Others | Anyone | Imperative))
        && post.clauses.iter().any(|clause| clause.has(Name) && (clause.is_only(Name) || clause.has(Leaves)))
        && post.has(Coin | Card | Leaves);
    // «Красная карточка Борису. Переворот»: the figure of speech just before names the victim.
    let leads_up = |clause: &Clause| {
        let is_object = clause.terms.last().is_some_and(|last| last.is(Name)) && !clause.terms[0].is(Name);
        is_object
            && !clause.is_negated()
            && !clause.has(Earlier | Said | Please | Me)
            && matches!(clause.mood, Mood::Plain | Mood::Past)
    };
    let is_led_up_to = places.first().is_some_and(|&first| post.clauses[..first].iter().rev().take(2).any(leads_up));
    let is_certain = everyone.len() == 1
        && (is_pointed_at
            || is_called
            || is_led_up_to
            || is_only_subject
            || !victims.is_empty()
            || post.setting.is_clean);
    let opponents = context.view.living().filter(|&seat| Some(seat) != context.author);
    (is_certain || opponents.count() > 1 && (is_pointed_at || !victims.is_empty())).then_some((everyone, is_certain))
}

fn deduplicated(mut seats: Vec<Seat>) -> Vec<Seat> {
    seats.sort();
    seats.dedup();
    seats
}
