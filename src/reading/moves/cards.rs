//! The accused's answer, and the card that a player gives up.

use super::{Context, clear};
use crate::reading::clauses::Clause;
use crate::reading::evidence::{Evidence, corroborate};
use crate::reading::frames::{Cue, Grade, SURE};
use crate::reading::meaning::Meaning::{self, *};
use crate::reading::meaning::ROLES;
use crate::reading::{Doubt, Reading};
use crate::rules::{Move, Role, without};

pub fn read_proof(context: Context<'_>, claimed: Role) -> Option<Reading> {
    let post = context.post;
    let names_claimed = |one: &Evidence| post.clause(one).has(Meaning::of_role(claimed));
    let names_other = |one: &Evidence| cards_of(context, one).iter().any(|&card| card != claimed);
    let mut all = post.of(&[Cue::Show, Cue::Concede, Cue::Holds, Cue::Appears]);
    all.retain(|one| match one.cue {
        Cue::Holds => names_claimed(one),
        Cue::Appears => names_claimed(one) && !post.has(Lose | Leaves | Concede | Caught | Bluff | Lack),
        Cue::Concede => !post.clause(one).has(Lack) || !names_other(one) || names_claimed(one),
        _ => true,
    });
    let concedes = |one: &Evidence| one.cue == Cue::Concede;
    corroborate(post, &mut all, |one, other| {
        concedes(one) == concedes(other) && !(one.cue.is_card() && other.cue.is_card())
    });
    let mut sure = context.contenders(&all);
    let has_conceded = sure.iter().any(concedes);
    if has_conceded {
        // After a confession, a card that is turned up is the one given up.
        sure.retain(|one| one.cue != Cue::Show || !names_other(one));
    }
    if sure.iter().any(|one| concedes(one) && one.grade >= Grade::Firm) {
        sure.retain(|one| !one.cue.is_card());
    }
    let lost = lost_cards(
        context,
        &post
            .of(&[Cue::Lose, Cue::Spare, Cue::Handled, Cue::Appears])
            .into_iter()
            .filter(|one| {
                !one.cue.is_card()
                    || (has_conceded
                        && !names_claimed(one)
                        && !post.clause(one).has(Have | Keep)
                        && !is_governed(post.clause(one)))
            })
            .filter(|one| post.clause(one).has(ROLES) && !(post.clause(one).has(Show) && names_claimed(one)))
            .collect::<Vec<_>>(),
    );
    // «Признаю, Капитана забирай»: after a confession, the other card is named only to be given up.
    let others = post
        .live()
        .filter(|(_, clause)| {
            !(clause.has(Have | Keep | Not | Lack | Is | Name | You | YouHave)
                || clause.has(Me) && clause.is_only(ROLES))
        })
        .flat_map(|(_, clause)| clause.roles());
    let is_implied = lost.is_empty() && has_conceded && !post.has(Keep);
    let lost = if is_implied { others.filter(|&card| card != claimed).take(2).collect() } else { lost };
    let both = [Move::Show, Move::Concede];
    match (&post.last_word(sure.iter().map(|one| (one.at, concedes(one))), But.into())[..], &lost[..]) {
        ([true], &[card]) => clear([Move::Concede, Move::Lose(card)]),
        ([true], _) => clear([Move::Concede]),
        // «Открываю и теряю Капитана» turns up the card that goes.
        ([false], &[card]) if card != claimed && post.has(Lose) && !post.has(Meaning::of_role(claimed)) => {
            clear([Move::Concede, Move::Lose(card)])
        }
        ([false], _) if sure.iter().any(|one| one.cue == Cue::Show && names_other(one) && !names_claimed(one)) => {
            Some(context.ask(Doubt::WhichMove, both))
        }
        ([false], _)
            if all.iter().all(|one| !names_claimed(one))
                && post.of(&[Cue::Holds]).iter().any(|one| one.is_sure() && names_other(one)) =>
        {
            Some(context.ask(Doubt::WhichMove, both))
        }
        ([false], _) => clear([Move::Show]),
        ([], &[card]) if card != claimed && post.has(Lose | Permit | Give | Minus) => {
            clear([Move::Concede, Move::Lose(card)])
        }
        ([], []) if post.of(&[Cue::Holds]).iter().any(|one| one.is_sure() && one.grade > Grade::Faint) => {
            Some(context.ask(Doubt::WhichMove, both))
        }
        ([], []) => context.near_miss(&all).map(|_| context.ask(Doubt::WhichMove, both)),
        _ => Some(context.ask(Doubt::WhichMove, both)),
    }
}

/// The cards that a clause names, unless the word is only a player's name.
fn cards_of(context: Context<'_>, evidence: &Evidence) -> Vec<Role> {
    let clause = context.post.clause(evidence);
    let has_plain = clause.terms.iter().any(|term| term.is(ROLES) && !term.is(Name));
    clause.terms.iter().filter(|term| !has_plain || !term.is(Name)).filter_map(|term| term.role()).collect()
}

/// The cards given up, by name or by naming the one that stays.
fn lost_cards(context: Context<'_>, evidence: &[Evidence]) -> Vec<Role> {
    let post = context.post;
    let mut all = evidence.to_vec();
    corroborate(post, &mut all, |one, other| {
        let (cards, others) = (cards_of(context, one), cards_of(context, other));
        let is_vague =
            (cards.is_empty() || others.is_empty()) && post.clauses.iter().flat_map(Clause::roles).count() == 1;
        let are_alike = (one.cue == Cue::Spare) == (other.cue == Cue::Spare);
        !(one.cue.is_card() && other.cue.is_card()) && (is_vague || are_alike == (cards == others))
    });
    let spares = |one: &Evidence| one.cue == Cue::Spare;
    all.retain(|one| {
        !one.cue.is_card()
            || !evidence.iter().any(|other| other.at == one.at && !other.cue.is_card() && other.points > 3)
    });
    let sure = context.contenders(&all);
    let given_up = |one: &Evidence| {
        let cards = cards_of(context, one);
        if spares(one) { without(context.hand, &cards).unwrap_or(Role::ALL.to_vec()) } else { cards }
    };
    let named_outright =
        sure.iter().rfind(|one| !spares(one) && one.grade >= Grade::Plain && post.clause(one).has(ROLES));
    // The hand is consulted only when no card is given up by name, or the author thinks again.
    let counts = |one: &&Evidence| {
        !spares(one)
            || named_outright.is_none_or(|named| {
                post.is_changed(named.at, one.at, Default::default())
                    || cards_of(context, named) == cards_of(context, one)
            })
    };
    post.last_word(
        sure.iter().filter(counts).flat_map(|one| given_up(one).into_iter().map(|card| (one.at, card))),
        Default::default(),
    )
}

/// The one card that the post gives up by name.
pub fn given_up(context: Context<'_>) -> Option<Role> {
    let mut said = context.post.of(&[Cue::Lose]);
    said.retain(|one| context.post.clause(one).has(Lose | Give | Minus | Leaves));
    let cards = lost_cards(context, &said);
    cards.first().copied().filter(|_| cards.len() == 1)
}

/// Whether a card follows a preposition, and so is not the object of a verb.
fn is_governed(clause: &Clause) -> bool {
    clause.terms.windows(2).any(|pair| pair[0].is(At | From | For) && pair[1].is(ROLES))
}

pub fn read_discard(context: Context<'_>) -> Option<Reading> {
    let post = context.post;
    let mut all = post.of(&[Cue::Lose, Cue::Spare, Cue::Holds, Cue::Appears]);
    for one in all.iter_mut().filter(|one| one.cue == Cue::Appears) {
        // A card cannot be taken back, so role-play must say that it goes, or speak of nothing else.
        let is_alone = post.setting.is_earnest
            && !post.has(Keep | Not | Hedge)
            && post.clauses.iter().flat_map(Clause::roles).count() == 1;
        one.points += i32::from(post.setting.strays <= 3);
        one.points = one.points.min(if is_alone && (one.grade == Grade::Scene || post.clause(one).has(Nominative)) {
            SURE
        } else {
            SURE - 1
        });
    }
    if !all.iter().any(Evidence::is_sure) && !post.has(Keep) {
        all.extend(
            post.of(&[Cue::Handled])
                .into_iter()
                .filter(|one| post.setting.strays <= 4 && !is_governed(post.clause(one))),
        );
    }
    // A card by itself is an answer here, but having one is not, nor calling a player who is named like one.
    all.retain(|one| {
        let clause = post.clause(one);
        one.cue != Cue::Holds
            || (clause.is_clean()
                && (!clause.has(Have | Play)
                    || (clause.terms[0].english && clause.terms[0].is(Have) && !clause.has(Lack)))
                && (!clause.has(Name) || post.clauses.len() == 1 || post.has(Lose | Leaves | Answer)))
    });
    let mut lost = lost_cards(context, &all);
    if lost.is_empty()
        && !post.has(Keep | Position | Ordinal | Any | Not | Lack | Or)
        && context.contenders(&all).iter().any(|one| one.cue == Cue::Lose)
    {
        // «Герцог устарел, выкидываю».
        let named = post.clauses.iter().filter(|clause| !clause.has(Name)).flat_map(Clause::roles);
        lost = named.take(2).collect();
    }
    match lost[..] {
        [card] => clear([Move::Lose(card)]),
        [] if context.contenders(&all).is_empty() => {
            let is_near = context.near_miss(&all).is_some_and(|near| near.cue != Cue::Holds);
            let is_vague = post
                .of(&[Cue::SomeCard])
                .iter()
                .any(|one| one.is_sure() || post.clause(one).has(Any) && post.clause(one).has(Lose | Permit));
            (is_near || is_vague).then(|| context.ask(Doubt::WhichCard, []))
        }
        // A list of options would tell the thread what the author holds.
        _ => Some(context.ask(Doubt::WhichCard, [])),
    }
}

/// A card shown or given up when nobody asked for it.
pub fn read_unasked(context: Context<'_>) -> Option<Reading> {
    let post = context.post;
    let sure = context.contenders(&post.of(&[Cue::Show, Cue::Concede, Cue::Lose]));
    let last = sure
        .iter()
        .rfind(|one| one.grade >= Grade::Firm && one.grade != Grade::Scene && !post.clause(one).has(Resign))?;
    match last.cue {
        Cue::Show => clear([Move::Show]),
        Cue::Concede => clear([Move::Concede]),
        _ => clear([Move::Lose(*cards_of(context, last).first()?)]),
    }
}
