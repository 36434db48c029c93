//! What a clause leaves unsaid: whom its verb is about, what a pronoun stands for, and what is refused.

use super::clauses::Clause;
use super::meaning::Meaning::*;
use super::meaning::{ACTIONS, Meanings, NEGATION, ROLES, VERBS};
use super::terms::Term;

pub fn resolve(clauses: &mut [Clause]) {
    narration(clauses);
    clauses.iter_mut().for_each(bare_no);
    clauses.iter_mut().for_each(faith);
    clauses.iter_mut().for_each(your_having);
    clauses.iter_mut().for_each(renunciation);
    for at in 1..clauses.len() {
        let (before, rest) = clauses.split_at_mut(at);
        pronoun(before, &mut rest[0]);
        ellipsis(&before[at - 1], &mut rest[0]);
    }
}

/// Role-players write of themselves in the third person: «Эльдарион пасует».
fn narration(clauses: &mut [Clause]) {
    let has = |meanings: Meanings| clauses.iter().any(|clause| clause.has(meanings));
    let is_named = has(OwnName.into());
    if !has(ThirdPerson.into()) || (!is_named && has(Me | My | Anyone)) {
        return;
    }
    for sentence in clauses.chunk_by_mut(|one, next| one.sentence == next.sentence) {
        let mut is_other = false;
        for clause in sentence.iter_mut() {
            is_other |= clause.terms.iter().any(|term| term.is(ROLES) && term.is(Nominative)) && !clause.has(OwnName);
            for term in &mut clause.terms {
                if term.is(OwnName) {
                    is_other = false;
                } else if term.is(Name | You | Let | ROLES | ACTIONS)
                    && !term.is(ThirdPerson)
                    && !term.is(Oblique | Instrumental | Describes)
                {
                    is_other = true;
                } else if !is_other && term.is(ThirdPerson) && term.is(VERBS | Play | Skip | Thwart) && !term.is(Liar) {
                    term.meanings = (term.meanings - ThirdPerson) | if is_named { Staged } else { Narrated };
                } else if !is_other && term.english && (term.is(Others) || is_named && term.is(Him)) {
                    term.meanings = Filler.into();
                }
            }
            clause.refresh();
        }
    }
}

/// What is lacking stands in the genitive, so the «нет» of «нет у меня Посол» only answers.
fn bare_no(clause: &mut Clause) {
    if clause.has(Have)
        && clause.terms.iter().any(|term| term.is(ROLES) && term.is(Nominative))
        && clause.terms[0].is(No)
    {
        clause.terms[0].meanings = Filler.into();
        clause.refresh();
    }
}

/// "You do have the Captain" claims no card for its author.
fn your_having(clause: &mut Clause) {
    let Some(at) = clause.terms.iter().position(|term| term.english && term.is(Have) && !term.is(Me)) else { return };
    let subject = clause.terms[..at].iter().rfind(|term| term.is(Me | You));
    if subject.is_some_and(|subject| subject.is(You)) && clause.has(ROLES) && !clause.has(May | Let | Permit) {
        clause.terms[at].meanings = (clause.terms[at].meanings - Have) | YouHave;
        clause.refresh();
    }
}

/// «Не верю в чудеса» is about no claim.
fn faith(clause: &mut Clause) {
    let is_of_game =
        clause.has(ROLES | ACTIONS | Name | You | Your | Him | Claim | Block | Bluff | Card | Check | Demand);
    let has_object = || clause.terms.windows(2).any(|pair| pair[0].is(At) && pair[1].is_unknown());
    if clause.has(Believe) && !is_of_game && has_object() {
        for verb in clause.terms.iter_mut().filter(|term| term.is(Believe) && !term.is_phrase) {
            verb.meanings |= Idiom;
        }
        clause.refresh();
    }
}

/// «Отказываюсь от проверки» gives up no card.
fn renunciation(clause: &mut Clause) {
    let renounces = |pair: &[Term]| pair[0].is(Lose) && pair[1].is(Check | Challenge | Block | Defend);
    if let Some(at) = clause.terms.windows(2).position(renounces).filter(|_| !clause.has(ROLES | NEGATION)) {
        clause.terms[at].meanings = Not.into();
        clause.refresh();
    }
}

/// «Думала блокировать, но не буду».
fn ellipsis(before: &Clause, clause: &mut Clause) {
    let answers = Block | Challenge | Check;
    let Some(verb) = before
        .find(answers)
        .filter(|_| before.has(Past | Would | Hedge | LooksPast | May) || before.has(Intend) && clause.has(But))
    else {
        return;
    };
    let is_refusal = clause.has(Not) && (clause.has(Intend | Me) || clause.terms[0].english && !clause.has(No))
        || clause.has(But) && clause.has(Retract | Not);
    if is_refusal
        && clause.is_only(Not | Retract | Play)
        && let Some(last) = clause.terms.last_mut()
    {
        last.meanings = (verb.meanings & (answers | Jargon)) | Not;
        clause.refresh();
    }
}

/// «От Капитана толку нет, его и сбрасываю».
fn pronoun(before: &[Clause], clause: &mut Clause) {
    // A bare «беру» stands for its own object.
    let is_bare = matches!(&clause.terms[..], [verb] if verb.is(Take) && verb.is(Frequent));
    let stands_for = if clause.has(Lose) {
        Him | You
    } else if is_bare {
        Take.into()
    } else {
        Him.into()
    };
    if !clause.has(Take | Play | Lose | Give | Keep | Show | Block | Defend)
        || clause.has(ROLES | ACTIONS | Coin | Card)
    {
        return;
    }
    let things = if clause.has(Take | Play) { ROLES | ACTIONS } else { ROLES };
    let Some(near) = before.iter().rev().take(3).find(|near| near.has(things | Name)) else { return };
    let mut named = near.terms.iter().filter(|term| term.is(things));
    let (Some(thing), None) = (named.next(), named.next()) else { return };
    if let Some(pronoun) = clause
        .terms
        .iter_mut()
        .find(|term| term.is(stands_for))
        .filter(|_| !(near.has(You | YouHave | Or) || is_bare && near.is_negated()))
    {
        pronoun.meanings = (thing.meanings & (things | Jargon)) | (pronoun.meanings & (Instrumental | Take));
        clause.refresh();
    }
}
