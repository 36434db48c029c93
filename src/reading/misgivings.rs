//! What a post says beside a move that does not fit it: a wrong price, a wrong card or a player who has no part in it.
//!
//! The author then means something else or has the rules wrong, so the host asks before it plays the move.

use super::clauses::Clause;
use super::intent::can_offer;
use super::meaning::Meaning::{self, *};
use super::meaning::{NEGATION, PLAYERS, ROLES};
use super::terms::Term;
use super::text::Gap;
use super::{Doubt, Intent, Question, Reading, Situation, Stage};
use crate::rules::{Action, ActionKind, Move, Role, Seat, View};

/// The reading as it is, or a question about its move.
pub fn checked(reading: Reading, clauses: &[Clause], situation: &Situation<'_>) -> Reading {
    let (Reading::Clear(steps), Stage::Playing(view), Some(author)) = (&reading, situation.stage, situation.author)
    else {
        return reading;
    };
    let [step @ Intent::Move(play)] = &steps[..] else { return reading };
    let is_confirmed = situation.question.is_some_and(|question| question.options.contains(step));
    let question = match *play {
        // The table explains a move that is not legal.
        _ if is_confirmed || !can_offer(play, view, author) => return reading,
        Move::Act(Action { kind, target: Some(spared) }) if is_spared(clauses, spared) => {
            Question::of_target(kind, view.opponents(author).filter(|&seat| seat != spared), view, author)
        }
        _ if is_at_odds(play, clauses, view) => Question { doubt: Doubt::Confirm, options: vec![step.clone()] },
        _ => return reading,
    };
    Reading::Unclear(question)
}

fn is_at_odds(play: &Move, clauses: &[Clause], view: &View) -> bool {
    let claimed = view.latest_claim().map(|claim| claim.role);
    match play {
        _ if is_one_question(clauses) => true,
        Move::Act(action) => is_action_at_odds(*action, clauses),
        Move::Block(card) => plays_other_card(clauses, *card, claimed),
        Move::Keep(_) => lists_three_cards(clauses),
        Move::Show | Move::Concede => claimed.is_some_and(|card| plays_other_card(clauses, card, None)),
        // «НЕ. ВЕРЮ.»
        Move::Pass => clauses.windows(2).any(|pair| is_bare_not(&pair[0]) && pair[1].terms[0].is(Believe)),
        _ => false,
    }
}

/// «Посла, Графиню и Герцога», with nothing that gives one back or takes the words back.
fn lists_three_cards(clauses: &[Clause]) -> bool {
    let terms: Vec<&Term> = clauses.iter().flat_map(|clause| &clause.terms).collect();
    let is_list = |four: &[&Term]| {
        four.iter().zip([ROLES, ROLES, And.into(), ROLES]).all(|(term, part)| term.is(part))
            && matches!(four[0].gap, Gap::Space | Gap::Comma)
    };
    terms.windows(4).any(is_list)
        && !clauses.iter().any(|clause| clause.has(Give | Lose | Leaves | No | Retract | Rather))
}

/// «Блок Послом и блок Капитаном отличаются?» is one question, though its «и» cuts it in two.
fn is_one_question(clauses: &[Clause]) -> bool {
    matches!(clauses, [one, other] if one.gap() == Gap::Space && other.terms[0].is(And) && other.gap() == Gap::Question)
}

fn is_bare_not(clause: &Clause) -> bool {
    matches!(&clause.terms[..], [word] if word.is(Not) && word.gap == Gap::Stop)
}

fn is_action_at_odds(Action { kind, target }: Action, clauses: &[Clause]) -> bool {
    let card = kind.rule().claims;
    let names_it =
        |clause: &Clause| clause.has(Meaning::of_action(kind)) || clause.roles().any(|one| Some(one) == card);
    let own = || clauses.iter().filter(|clause| clause.mood.can_move() && names_it(clause));
    let is_misaimed = target.is_none() && own().next().is_some() && own().all(is_aimed);
    let sends_other_card = |card| {
        own().any(|clause| clause.has(Send | Play | Instrumental | My) && clause.has(ROLES))
            && plays_other_card(clauses, card, None)
    };
    let steals_card =
        |clause: &Clause| kind == ActionKind::Steal && clause.is_only(Rob | Name | Card) && clause.has(Card);
    // An earlier sentence may only be working out what is best.
    let sentence = own().next_back().map_or(0, |clause| clause.sentence);
    let declared = &clauses[clauses.partition_point(|clause| clause.sentence < sentence)..];
    is_misaimed
        || own().any(steals_card)
        || has_wrong_amount(kind, declared, names_it)
        || card.is_some_and(sends_other_card)
}

/// «Хожу Герцогом на Таню».
fn is_aimed(clause: &Clause) -> bool {
    let is_victim = |pair: &[Term]| pair[0].is(At | From | Target) && pair[1].is(Name) && !pair[1].is(ROLES);
    clause.is_clean() && clause.terms.windows(2).any(is_victim)
}

/// «Только не к Юле», «всех кроме Юли»: the player is named only after a denial.
fn is_spared(clauses: &[Clause], seat: Seat) -> bool {
    let is_denied = |before: &[Term]| {
        let mut before = before.iter().rev().take_while(|term| term.gap == Gap::Space);
        before
            .find(|term| !term.is(At | From) || term.is(Not))
            .is_some_and(|term| term.is(Not) || term.is(Keep) && term.is_phrase)
    };
    let mut mentions = clauses.iter().flat_map(|clause| {
        let places = (0..clause.terms.len()).filter(move |&at| clause.terms[at].seats == [seat]);
        places.map(|at| is_denied(&clause.terms[..at]))
    });
    mentions.next() == Some(true) && mentions.all(|is_denied| is_denied)
}

/// Whether the post never names `card`, and has another one as the author's own. `answered` is the opponent's.
fn plays_other_card(clauses: &[Clause], card: Role, answered: Option<Role>) -> bool {
    let is_own = |clause: &Clause, term: &Term| {
        let is_marked = term.is(Instrumental) && !clause.has(Is);
        term.is(ROLES)
            && !term.is(PLAYERS | Everyday)
            && !term.guessed
            && (term.role() != answered || is_marked && clause.has(My))
    };
    let is_mine = |pair: &[Term]| pair.iter().any(|term| term.is(My)) && pair.iter().any(|term| term.is(ROLES));
    let has_own = |clause: &Clause| {
        clause.mood.can_move()
            && (!clause.has(You | YouHave | Your | Name | Others)
                || !clause.has(You) && clause.terms.windows(2).any(is_mine))
            && clause.terms.iter().any(|term| is_own(clause, term))
    };
    clauses.iter().flat_map(Clause::roles).all(|named| named != card) && clauses.iter().any(has_own)
}

/// Whether coins are counted for the action, and never as many as it moves.
fn has_wrong_amount(kind: ActionKind, clauses: &[Clause], names_it: impl Fn(&Clause) -> bool) -> bool {
    let rule = kind.rule();
    let (amount, is_paid) = (rule.cost.max(rule.gain), rule.cost > 0);
    // The victim of a theft may have only one coin.
    let right = if kind == ActionKind::Steal { 1..=amount } else { amount..=amount };
    let counts = |clause: &&Clause| {
        let is_deal = names_it(clause) || clause.is_clean() && clause.has(if is_paid { Pay } else { Take });
        is_deal && clause.mood.can_move() && !clause.has(Have | YouHave | Is | Keep | NEGATION)
    };
    let is_amount = |terms: &[Term], at: usize| {
        let (before, after) = (terms[..at].last(), terms.get(at + 1));
        let is_of_coins = before.into_iter().chain(after).any(|term| term.is(Coin));
        let is_price =
            after.is_none() && before.is_some_and(|term| term.is(For | Pay | Take | Meaning::of_action(kind)));
        is_number(&terms[at]) && (is_of_coins || is_price)
    };
    let has_amount = |clause: &Clause| (0..clause.terms.len()).any(|at| is_amount(&clause.terms, at));
    let is_right = |term: &Term| term.is(Number) && right.contains(&term.value);
    amount > 0
        && clauses.iter().filter(counts).any(has_amount)
        && !clauses.iter().flat_map(|clause| &clause.terms).any(is_right)
}

fn is_number(term: &Term) -> bool {
    term.is(Number) && !term.is(Ordinal | PLAYERS)
}
