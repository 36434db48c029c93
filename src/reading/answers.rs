//! A bare answer to the host's question: a name, a card, a number, a yes or a no.

use super::clauses::Clause;
use super::meaning::Meaning::{self, *};
use super::meaning::{ACTIONS, Meanings, PLAYERS, ROLES};
use super::terms::Term;
use super::{Command, Doubt, Intent, Order, Power, Question, Reading};
use crate::rules::{Action, Move};

pub fn read(clauses: &[Clause], question: &Question) -> Option<Reading> {
    // The answer is the first sentence that says anything; an apology may follow it.
    let says = |clause: &&Clause| !clause.is_only(Meanings::new()) || clause.has(Yes | Agree | Ordinal);
    let sentence = clauses.iter().find(says)?.sentence;
    let (answer, rest): (Vec<&Clause>, Vec<&Clause>) = clauses.iter().partition(|clause| clause.sentence <= sentence);
    let terms: Vec<&Term> = answer.iter().flat_map(|clause| &clause.terms).collect();
    let words = PLAYERS
        | ROLES
        | ACTIONS
        | Help
        | Number
        | Ordinal
        | Choice
        | No
        | Cancel
        | Retract
        | Rather
        | Target
        | Take
        | Play;
    let is_bare = answer.iter().all(|clause| clause.is_only(words) && clause.mood.can_move());
    if !is_bare || rest.iter().any(|clause| clause.has(Retract | Rather | Undecided | But | No)) {
        return None;
    }
    let has = |meanings: Meanings| terms.iter().any(|term| term.is(meanings));
    let options = &question.options;
    let fitting: Vec<&Intent> = if has(PLAYERS | ROLES | ACTIONS | Help) {
        let naming: Vec<&&Term> = terms.iter().filter(|term| term.is(PLAYERS | ROLES | ACTIONS | Help)).collect();
        options.iter().filter(|option| naming.iter().all(|term| describes(term, option))).collect()
    } else if let Some(number) =
        terms.iter().rfind(|term| term.is(Ordinal)).or(terms.iter().find(|term| term.is(Number)))
    {
        let is_single = terms.iter().filter(|term| term.is(Number) && !term.english || term.is(Ordinal)).count() <= 1;
        options.get((number.value as usize).checked_sub(1)?).filter(|_| is_single).into_iter().collect()
    } else if has(No | Cancel | Retract) {
        return Some(Reading::Clear(vec![Intent::Command(Command::Withdraw)]));
    } else if has(Yes | Agree) {
        options.iter().collect()
    } else {
        return None;
    };
    match fitting[..] {
        [] if question.doubt == Doubt::WhichTarget && has(PLAYERS) && !has(ROLES | ACTIONS) => {
            Some(Reading::Unclear(question.clone()))
        }
        [] => None,
        [only] => Some(Reading::Clear(vec![only.clone()])),
        _ => {
            Some(Reading::Unclear(Question { doubt: question.doubt, options: fitting.into_iter().cloned().collect() }))
        }
    }
}

fn describes(term: &Term, option: &Intent) -> bool {
    match option {
        Intent::Move(Move::Act(Action { kind, target })) | Intent::Order(Order::OnTurn(Action { kind, target })) => {
            let is_card = kind.rule().claims.is_some_and(|role| term.role() == Some(role));
            is_card || term.is(Meaning::of_action(*kind)) || target.is_some_and(|seat| term.seats.contains(&seat))
        }
        Intent::Move(Move::Block(role) | Move::Lose(role)) | Intent::Order(Order::Block { role, .. }) => {
            term.role() == Some(*role)
        }
        Intent::Power(Power::Remove(seat) | Power::Replace { seat, .. } | Power::MoveFor { seat, .. }) => {
            term.seats.contains(seat)
        }
        _ => false,
    }
}
