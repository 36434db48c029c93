//! Which action a post takes: by its name, its card or its amount.

use super::{Bar, Context, clear, targets};
use crate::reading::evidence::{Evidence, corroborate};
use crate::reading::frames::{Cue, Grade, SURE};
use crate::reading::meaning::Meaning::{self, *};
use crate::reading::meaning::{ACTIONS, ROLES};
use crate::reading::mood::Mood;
use crate::reading::{Doubt, Reading};
use crate::rules::{Action, ActionKind, Move, Role};

const NAMED: [(Cue, ActionKind); 7] = [
    (Cue::Income, ActionKind::Income),
    (Cue::Aid, ActionKind::Aid),
    (Cue::Tax, ActionKind::Tax),
    (Cue::Exchange, ActionKind::Exchange),
    (Cue::Coup, ActionKind::Coup),
    (Cue::Assassinate, ActionKind::Assassinate),
    (Cue::Steal, ActionKind::Steal),
];

fn action_of(role: Role) -> Option<ActionKind> {
    ActionKind::ALL.into_iter().find(|kind| kind.rule().claims == Some(role))
}

/// The actions that a cue is consistent with, the most natural first.
fn kinds(context: Context<'_>, evidence: &Evidence) -> Vec<ActionKind> {
    use ActionKind::*;
    match evidence.cue {
        Cue::Strike => vec![Assassinate, Coup],
        Cue::OneCoin => vec![Income, Steal],
        Cue::TwoCoins => vec![Aid, Steal],
        Cue::ThreeCoins => vec![Tax, Assassinate],
        Cue::Holds => context.post.clause(evidence).roles().filter_map(action_of).collect(),
        cue => NAMED.iter().filter(|named| named.0 == cue).map(|named| named.1).collect(),
    }
}

pub fn read(context: Context<'_>) -> Option<Reading> {
    let post = context.post;
    let indirect = [Cue::Strike, Cue::OneCoin, Cue::TwoCoins, Cue::ThreeCoins, Cue::Holds];
    let mut all = post.of(&[&NAMED.map(|named| named.0)[..], &indirect].concat());
    for held in all.iter_mut().filter(|one| one.cue == Cue::Holds && one.grade == Grade::Plain) {
        // Having a card is not yet playing it.
        held.points -= 2;
    }
    for held in all.iter_mut().filter(|one| one.cue == Cue::Holds && one.grade == Grade::Faint) {
        // A bare card among other talk may be anybody's, or a way of calling somebody.
        let sentence = post.clause(held).sentence;
        if post.clauses.iter().any(|other| other.sentence == sentence && (!other.is_clean() || other.is_negated())) {
            held.points = held.points.min(SURE - 1);
        }
    }
    // Seven coins are a coup only when there is somebody to spend them on.
    all.retain(|one| {
        one.cue != Cue::Coup || one.grade > Grade::Hint || post.live().any(|(_, clause)| clause.has(Name))
    });
    for price in all.iter_mut().filter(|one| one.cue == Cue::Coup && one.grade == Grade::Hint) {
        let sentence = post.clause(price).sentence;
        price.points += i32::from(
            post.live().any(|(_, clause)| clause.sentence == sentence && clause.has(Name) && !clause.is_only(Name)),
        );
    }
    let scenes: Vec<Evidence> =
        post.of(&[Cue::Appears, Cue::Handled]).into_iter().filter(|one| is_at_work(context, one)).collect();
    if context.bar == Bar::Expected {
        all.extend(scenes.into_iter().map(|one| Evidence { cue: Cue::Holds, points: one.points.min(SURE), ..one }));
    } else {
        // «Налог, значит» about somebody else's tax.
        let is_echo = |one: &Evidence| {
            let is_open = context.view.action.is_some_and(|open| kinds(context, one).contains(&open.kind));
            is_open
                && one.grade < Grade::Whole
                && post.clauses.iter().flat_map(|clause| &clause.terms).count() > 1
                && !post.has(Answer | Me)
        };
        all.retain(|one| !is_echo(one));
    }
    corroborate(post, &mut all, |one, other| {
        one.cue != other.cue && kinds(context, one).iter().any(|kind| kinds(context, other).contains(kind))
    });
    let of = |cues: &[Cue]| all.iter().filter(|one| cues.contains(&one.cue)).copied().collect::<Vec<_>>();
    let named = of(&NAMED.map(|named| named.0));
    let mut contenders = context.contenders(&named);
    let later =
        |one: &Evidence| contenders.last().is_none_or(|last| post.is_changed(last.at, one.at, Default::default()));
    let implied: Vec<Evidence> = of(&indirect).into_iter().filter(later).collect();
    let implied = context.contenders(&implied);
    let is_own_turn = context.bar == Bar::Expected;
    if contenders.iter().all(|one| one.grade <= Grade::Faint) && implied.iter().any(|one| one.grade > Grade::Plain)
        || contenders.is_empty()
        || implied.iter().any(|one| {
            one.cue != Cue::Holds
                && one.grade > Grade::Plain
                && post.is_changed(contenders[0].at, one.at, Default::default())
        })
    {
        if implied.iter().any(|one| is_own_turn || one.cue != Cue::Holds) {
            return by_implication(context, &implied);
        }
        return unnamed(context, &named);
    }
    contenders.sort_by_key(|one| one.at);
    let mut standing = post.last_word(
        contenders.iter().flat_map(|one| kinds(context, one).into_iter().map(|kind| (one.at, kind))),
        Default::default(),
    );
    // «Плачу семь и убиваю» is a coup.
    if standing.contains(&ActionKind::Coup) && !post.has(Assassin | Assassinate | Three) {
        standing.retain(|&kind| kind != ActionKind::Assassinate);
    }
    let at = |kind| {
        contenders
            .iter()
            .filter(|one| {
                kinds(context, one) == [kind]
                    || kind == ActionKind::Coup && one.cue == Cue::Assassinate && standing.len() == 1
            })
            .map(|one| one.at)
            .collect::<Vec<_>>()
    };
    let [kind] = standing[..] else {
        let options = standing.iter().flat_map(|&kind| aimed(context, kind, &at(kind)).0);
        return Some(context.ask(Doubt::WhichMove, options.map(Move::Act)));
    };
    let places = at(kind);
    let is_greedy = |&at: &usize| post.clauses[at].terms.iter().any(|term| term.is(Number) && term.value > 2);
    if kind == ActionKind::Steal && places.iter().any(is_greedy) {
        return Some(context.ask(Doubt::Confirm, aimed(context, kind, &places).0.into_iter().map(Move::Act)));
    }
    match contradiction(context, kind, &places, &all) {
        Some(other) => {
            let options = [kind, other].into_iter().flat_map(|kind| aimed(context, kind, &places).0);
            Some(context.ask(Doubt::WhichMove, options.map(Move::Act)))
        }
        None => declare(context, kind, &places),
    }
}

/// Whether the post has what the action of a card in a scene needs: its price, its prize or its victim.
fn is_at_work(context: Context<'_>, scene: &Evidence) -> bool {
    let post = context.post;
    let fits = |role| match role {
        Role::Duke => post.has(Three | Bank),
        Role::Captain => post.has(Name) && post.has(Two | Coin | Rob),
        Role::Assassin => post.has(Name) && post.has(Three | Weapon | Kill | Target | You | Behold | Goes),
        Role::Ambassador => post.has(Swap | Deck | Exchange),
        Role::Contessa => false,
    };
    post.clause(scene).roles().any(fits)
}

/// Another action that the card or the amount beside this one points to: «Капитаном беру налог».
fn contradiction(context: Context<'_>, kind: ActionKind, places: &[usize], all: &[Evidence]) -> Option<ActionKind> {
    let post = context.post;
    let last = *places.last()?;
    let clause = &post.clauses[last];
    let played = clause
        .terms
        .iter()
        .filter(|term| term.is(Instrumental) && !term.is(Name))
        .filter_map(|term| action_of(term.role()?));
    let mut pointed: Vec<Vec<ActionKind>> = played.map(|kind| vec![kind]).collect();
    if !kind.rule().targeted
        && kind != ActionKind::Exchange
        && clause.has(Take)
        && clause.terms.windows(2).any(|pair| pair[0].is(From) && pair[1].is(Name))
    {
        return Some(ActionKind::Steal);
    }
    let is_listed = |other: &ActionKind| {
        *other != kind && clause.has(And) && clause.find(Meaning::of_action(*other) & ACTIONS).is_some()
    };
    if let Some(other) = ActionKind::ALL.into_iter().find(is_listed) {
        return Some(other);
    }
    if kind == ActionKind::Coup && clause.has(Three) && clause.has(For | Pay) && !post.has(Seven) {
        pointed.push(vec![ActionKind::Assassinate]);
    }
    for one in all.iter().filter(|one| one.is_sure() && post.clause(one).sentence == clause.sentence) {
        let is_beside = !post.is_changed(one.at, last, But.into()) && !post.clause(one).has(Name);
        let is_amount = matches!(one.cue, Cue::OneCoin | Cue::TwoCoins | Cue::ThreeCoins)
            && !kind.rule().targeted
            && kind != ActionKind::Exchange;
        if is_beside && (is_amount || (one.cue == Cue::Holds && kind.rule().claims.is_some())) {
            pointed.push(kinds(context, one));
        }
    }
    pointed.iter().flatten().next().copied().filter(|_| !pointed.iter().flatten().any(|&other| other == kind))
}

/// An action that only a card, an amount or a blow stands for.
fn by_implication(context: Context<'_>, sure: &[Evidence]) -> Option<Reading> {
    let post = context.post;
    let last = sure.last()?.at;
    let stands = |one: &&Evidence| !post.is_changed(one.at, last, But.into());
    let sure: Vec<&Evidence> = sure.iter().filter(stands).collect();
    let places: Vec<usize> = sure.iter().map(|one| one.at).collect();
    let mut fitting: Vec<ActionKind> = kinds(context, sure[0]);
    fitting.dedup();
    fitting.retain(|kind| sure.iter().all(|one| kinds(context, one).contains(kind)));
    let is_strike = sure.iter().any(|one| one.cue == Cue::Strike);
    let said = |meanings| post.live().any(|(_, clause)| clause.has(meanings) && !clause.has(Have));
    if is_strike && said(Seven | Coup) != said(Three | Assassin) {
        fitting.retain(|&kind| (kind == ActionKind::Coup) == said(Seven | Coup));
    } else if !is_strike && fitting.len() > 1 && sure.iter().any(|one| one.cue != Cue::Holds) {
        // An amount comes from the bank, unless a player or a card says otherwise.
        let card = fitting[1].rule().claims.map(Meaning::of_role);
        let is_vague = sure.iter().all(|one| {
            one.grade <= Grade::Plain
                && !post.clause(one).has(Bank)
                && post.live().any(|(_, clause)| clause.has(Name) && clause.is_only(Name))
        });
        let is_named = post.clauses.iter().any(|clause| {
            clause.has(Meaning::of_action(fitting[1]))
                && clause.mood == Mood::Past
                && !clause.has(Earlier | Past | Name)
        });
        let has_plain_name = post.clauses.iter().any(|clause| clause.has(Name) && !clause.has(ROLES));
        let has_card = post.live().any(|(_, clause)| {
            card.and_then(|card| clause.find(card)).is_some_and(|term| !term.is(Name) || has_plain_name)
        });
        let is_from_someone = sure.iter().any(|one| post.clause(one).has(Whose) && !post.clause(one).has(Bank));
        if has_card && fitting[0] == ActionKind::Aid && post.has(Name) {
            fitting.remove(0);
        } else if !has_card && !is_named && !((is_vague || is_from_someone) && fitting[0] == ActionKind::Aid) {
            fitting.truncate(1);
        }
    }
    match fitting[..] {
        [kind] => declare(context, kind, &places),
        _ => {
            let options = fitting.iter().flat_map(|&kind| aimed(context, kind, &places).0);
            Some(context.ask(Doubt::WhichMove, options.map(Move::Act)))
        }
    }
}

/// An attempt at a move that names no action surely enough.
fn unnamed(context: Context<'_>, named: &[Evidence]) -> Option<Reading> {
    let post = context.post;
    if context.bar == Bar::Expected && post.of(&[Cue::SomeAction]).iter().any(|one| one.points > SURE) {
        return Some(context.ask(Doubt::WhichMove, []));
    }
    // The host does not work out «если…, краду, иначе доход».
    if context.bar == Bar::Expected
        && post.has(If)
        && post
            .clauses
            .iter()
            .any(|clause| clause.has(Otherwise) && clause.is_only(Otherwise | Take | ACTIONS) && clause.has(ACTIONS))
    {
        return Some(context.ask(Doubt::WhichMove, []));
    }
    let near = context.near_miss(named).filter(|_| !post.has(Undecided) || post.has(ROLES))?;
    let options = kinds(context, &near).into_iter().flat_map(|kind| aimed(context, kind, &[near.at]).0);
    Some(context.ask(Doubt::Confirm, options.map(Move::Act)))
}

/// The action with each target that fits, and whether that leaves no doubt.
fn aimed(context: Context<'_>, kind: ActionKind, places: &[usize]) -> (Vec<Action>, bool) {
    if !kind.rule().targeted {
        return (vec![Action::new(kind)], true);
    }
    let (seats, is_certain) = targets::find(context, places);
    (seats.into_iter().map(|seat| Action::at(kind, seat)).collect(), is_certain)
}

fn declare(context: Context<'_>, kind: ActionKind, places: &[usize]) -> Option<Reading> {
    let (actions, is_certain) = aimed(context, kind, places);
    let is_refused =
        |action: &Action| context.author.is_some_and(|seat| context.view.check_action(seat, *action).is_err());
    // The table explains an action that is illegal whoever its target is.
    if is_certain || (context.bar == Bar::Expected && !actions.is_empty() && actions.iter().all(is_refused)) {
        return clear(actions.into_iter().take(1).map(Move::Act));
    }
    let doubt = if actions.len() == 1 { Doubt::Confirm } else { Doubt::WhichTarget };
    Some(context.ask(doubt, actions.into_iter().map(Move::Act)))
}
