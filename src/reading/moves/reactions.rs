//! A challenge, a block or a pass.

use super::blocks::{block, names_own_blocker, own_cards};
use super::{Context, cards, clear};
use crate::reading::evidence::{Evidence, corroborate};
use crate::reading::frames::{Cue, Grade};
use crate::reading::meaning::Meaning::{self, *};
use crate::reading::meaning::ROLES;
use crate::reading::{Doubt, Intent, Order, Reading};
use crate::rules::{ActionKind, Move, Role, Seat};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stance {
    Challenge,
    Block,
    Yield,
}

pub fn stance(cue: Cue) -> Stance {
    match cue {
        Cue::Challenge => Stance::Challenge,
        Cue::Block | Cue::Holds | Cue::Appears => Stance::Block,
        _ => Stance::Yield,
    }
}

/// The reaction, followed by the action that the next player has posted early.
pub fn read_before(context: Context<'_>, action: Option<Reading>) -> Option<Reading> {
    let played = match &action {
        Some(Reading::Clear(steps)) => steps.first(),
        Some(Reading::Unclear(question)) => question.options.first(),
        _ => None,
    };
    let card = played
        .and_then(|step| if let Intent::Move(Move::Act(action)) = step { action.kind.rule().claims } else { None });
    match (read(context, card), action) {
        (Some(Reading::Clear(first)), Some(Reading::Clear(then)))
            if !matches!(first[..], [Intent::Move(Move::Block(_))]) =>
        {
            Some(Reading::Clear([first, then].concat()))
        }
        (reaction, action) => reaction.or(action),
    }
}

/// `played` is a card that the post claims for an action, and so not for a block.
pub fn read(context: Context<'_>, played: Option<Role>) -> Option<Reading> {
    let Context { post, view, .. } = context;
    let blockers = context.author.map_or(&[][..], |seat| view.blocks_open_to(seat));
    let mut all =
        post.of(&[Cue::Challenge, Cue::Pass, Cue::NoChallenge, Cue::NoBlock, Cue::Block, Cue::Holds, Cue::Appears]);
    all.retain(|one| is_relevant(context, one, blockers, played));
    for scene in
        all.iter_mut().filter(|one| one.cue == Cue::Appears && post.setting.is_earnest && post.setting.strays <= 3)
    {
        scene.points += i32::from(post.clause(scene).has(ThirdPerson));
    }
    corroborate(post, &mut all, |one, other| {
        stance(one.cue) == stance(other.cue) && (!one.cue.is_card() || !other.cue.is_card())
    });
    let mut sure = context.contenders(&all);
    // Declining one way of resisting leaves the other open.
    for (declined, other) in [(Cue::NoChallenge, Stance::Block), (Cue::NoBlock, Stance::Challenge)] {
        let resists = |one: &Evidence| stance(one.cue) == other && context.is_enough(one) && one.grade > Grade::Hint;
        if sure.iter().any(|one| one.cue == declined) && all.iter().any(resists) {
            sure.retain(|one| one.cue != declined);
            sure.extend(all.iter().filter(|one| resists(one)));
        }
    }
    // A blocking card is not outweighed by an everyday word of yielding.
    if !sure.is_empty() && sure.iter().all(|one| one.cue == Cue::Pass && one.grade <= Grade::Plain) {
        sure.extend(
            all.iter().filter(|one| one.cue == Cue::Holds && context.is_enough(one) && post.clause(one).is_clean()),
        );
    }
    // Where no block is possible, the word speaks of somebody else's.
    if blockers.is_empty() && sure.iter().any(|one| stance(one.cue) != Stance::Block) {
        sure.retain(|one| stance(one.cue) != Stance::Block);
    }
    sure.sort_by_key(|one| one.at);
    // Holding a card gives way to what the author says that they do.
    let is_said_outright = |one: &Evidence| match stance(one.cue) {
        Stance::Challenge => one.grade >= Grade::Plain,
        Stance::Yield => one.grade >= Grade::Firm,
        Stance::Block => false,
    };
    if sure.iter().any(is_said_outright) {
        sure.retain(|one| !one.cue.is_card());
    }
    let mut standing = post.last_word(sure.iter().map(|one| (one.at, stance(one.cue))), But | So);
    let options = |stances: &[Stance]| -> Vec<Move> {
        let of = |stance: &Stance| match stance {
            Stance::Challenge => vec![Move::Challenge],
            Stance::Block => blockers.iter().copied().map(Move::Block).collect(),
            Stance::Yield => vec![Move::Pass],
        };
        stances.iter().flat_map(of).collect()
    };
    // «Верю, но…» and a card that is only held leave the block standing.
    if standing == [Stance::Yield, Stance::Block]
        && sure.iter().all(|one| one.cue != Cue::Pass && one.cue != Cue::NoBlock)
    {
        standing.remove(0);
    }
    match standing[..] {
        [] => context.near_miss(&all).map(|near| context.ask(Doubt::Confirm, options(&[stance(near.cue)]))),
        [Stance::Challenge]
            if all.iter().any(|one| one.cue == Cue::Challenge && is_about_another_claim(context, one)) =>
        {
            Some(context.ask(Doubt::Confirm, [Move::Challenge]))
        }
        [Stance::Challenge] => clear([Move::Challenge]),
        [Stance::Block] => block(context, &all, blockers),
        [Stance::Yield] => {
            let only_believes = all.iter().all(|one| {
                one.cue == Cue::NoChallenge
                    || one.points < 3
                    || stance(one.cue) != Stance::Yield
                    || (one.cue == Cue::Pass && post.clause(one).is_only(Filler))
            });
            let is_named = |one: &Evidence| one.cue == Cue::Pass && is_about_another_claim(context, one);
            if only_believes
                && all.iter().any(|one| one.cue == Cue::NoChallenge)
                && context.author.is_some_and(|seat| view.is_aimed_at(seat))
            {
                Some(context.ask(Doubt::BelieveOrBlock, options(&[Stance::Yield, Stance::Block])))
            } else if names_own_blocker(context, blockers) {
                Some(context.ask(Doubt::WhichMove, options(&[Stance::Yield, Stance::Block])))
            } else if sure.iter().all(is_named) {
                None
            } else {
                Some(Reading::Clear([Intent::Move(Move::Pass)].into_iter().chain(victim(context)).collect()))
            }
        }
        _ => Some(context.ask(Doubt::WhichMove, options(&standing))),
    }
}

/// «Не блокирую, теряю Герцога»: the card waits as an order while others may still challenge.
fn victim(context: Context<'_>) -> Option<Intent> {
    let (view, seat) = (context.view, context.author?);
    let is_assassinated = view.is_aimed_at(seat) && view.action?.kind == ActionKind::Assassinate;
    let card = cards::given_up(context).filter(|_| is_assassinated && view.player(seat).cards > 1)?;
    Some(if view.awaited() == [seat] { Intent::Move(Move::Lose(card)) } else { Intent::Order(Order::LoseFirst(card)) })
}

fn is_relevant(context: Context<'_>, evidence: &Evidence, blockers: &[Role], played: Option<Role>) -> bool {
    let clause = context.post.clause(evidence);
    let names_blocker = clause.roles().any(|role| blockers.contains(&role) && Some(role) != played);
    let is_other = |seats: &[Seat]| !seats.is_empty() && !seats.contains(&context.view.declarer());
    let is_english_order =
        clause.terms.iter().any(|term| term.english && !term.is(Name)) && !clause.has(Me | My | Have);
    let is_said_to_someone = clause.has(Demand | Liar | Permit | You | YouHave) || is_english_order;
    let names_other = clause.terms.iter().any(|term| term.is(Name) && !term.is(ROLES) && is_other(&term.seats));
    if (is_said_to_someone && is_other(&context.post.addressees(evidence.at)))
        || (names_other && clause.has(Demand | Liar | Permit | Let))
    {
        return false;
    }
    let is_anothers =
        clause.terms.windows(2).any(|pair| pair[0].is(Whose) && pair[1].is(Name)) && !clause.has_own_verb();
    if is_anothers && stance(evidence.cue) == Stance::Block {
        return false;
    }
    let first = &context.post.clauses[0];
    if is_said_to_someone && !context.post.has(Jargon) && first.has(Stranger) && first.is_only(Stranger) {
        return false;
    }
    match evidence.cue {
        // A bare card that is also the claimed one, or a player's name, may only be an echo.
        Cue::Holds if evidence.grade <= Grade::Faint && clause.has(Name) && context.post.clauses.len() > 1 => {
            (context.post.has(Block) || context.post.setting.is_earnest && names_blocker && !context.post.has(You))
                && clause.terms.iter().all(|term| !term.seats.contains(&context.view.declarer()))
        }
        // «Капитан так Капитан, верю» repeats the claim.
        Cue::Holds | Cue::Appears
            if evidence.grade <= Grade::Glimpse
                && context.post.has(Believe)
                && context.view.open_claim().is_some_and(|claim| clause.has(Meaning::of_role(claim.role))) =>
        {
            false
        }
        Cue::Appears => {
            let answered = context.view.action.and_then(|action| action.kind.rule().claims);
            let is_own = |&card: &Role| Some(card) != answered || clause.has(My);
            names_blocker && own_cards(clause, answered).iter().any(|card| blockers.contains(card) && is_own(card))
        }
        Cue::Holds => {
            // The table explains that a card cannot block this.
            let answered = context.view.action.and_then(|action| action.kind.rule().claims);
            let is_attempt = !blockers.is_empty()
                && played.is_none()
                && context.post.setting.is_clean
                && context.post.evidence.iter().all(|one| one.cue.is_card())
                && clause.roles().all(|card| Some(card) != answered);
            names_blocker
                || is_attempt
                || context.post.evidence.iter().any(|other| other.cue == Cue::Block && other.grade >= Grade::Firm)
        }
        // "Nice block" speaks of the one that has been made.
        Cue::Block
            if blockers.is_empty()
                && !context.post.setting.is_clean
                && !clause.has_own_verb()
                && !clause.has(ROLES) =>
        {
            false
        }
        Cue::Block if evidence.grade <= Grade::Faint => !blockers.is_empty(),
        Cue::Block if !clause.has(Block | Defend) || evidence.grade == Grade::Scene => {
            names_blocker || (clause.has(My) && clause.has(ROLES) && (context.post.has(Block) || blockers.is_empty()))
        }
        // «У Алисы монет столько же, а блока нет».
        Cue::NoBlock
            if clause.has(Lack)
                && !clause.has(Have)
                && context.post.clauses[..evidence.at].last().is_some_and(|before| {
                    before.sentence == clause.sentence && (before.has(YouHave) || before.has(Whose) && before.has(Name))
                }) =>
        {
            false
        }
        // «Просит помощь, значит, Герцога нет».
        Cue::NoBlock
            if evidence.grade == Grade::Faint
                && !clause.has(Have)
                && context.post.has(So)
                && context.post.has(ThirdPerson) =>
        {
            false
        }
        Cue::NoBlock if clause.has(ROLES) && !clause.has(Block | Defend) => names_blocker,
        // «Мимо» lets another's action by, but mocks one that is aimed at the author.
        Cue::Pass if clause.has(Rebuff) => {
            context.author.is_some_and(|seat| !context.view.is_aimed_at(seat)) && !context.post.has(ROLES | Block)
        }
        Cue::Pass if clause.has(Give) => context.author.is_some_and(|seat| context.view.is_aimed_at(seat)),
        _ => true,
    }
}

/// Whether the cue names another player or another card than the open claim.
fn is_about_another_claim(context: Context<'_>, evidence: &Evidence) -> bool {
    let clause = context.post.clause(evidence);
    let seat = context.view.declarer();
    let mut names = clause.terms.iter().filter(|term| term.is(Name | Stranger) && !term.is(ROLES)).peekable();
    let is_other_player = names.peek().is_some() && !names.any(|term| term.seats.contains(&seat));
    let addressees = context.post.addressees(evidence.at);
    let is_other_addressee = evidence.cue == Cue::Challenge
        && !addressees.is_empty()
        && !addressees.contains(&seat)
        && !clause.has(Name | Him);
    let is_other_card = context.view.open_claim().is_some_and(|claim| {
        let is_card = clause.terms.iter().any(|term| term.is(ROLES) && !term.seats.contains(&seat));
        is_card && !clause.has(Meaning::of_role(claim.role) | Have | My)
    });
    is_other_player || is_other_addressee || (is_other_card && evidence.cue == Cue::Challenge)
}
