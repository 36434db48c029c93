//! How the model's players play. A decision has the same odds whether it is made when asked or left as an order.

use fastrand::Rng;

use super::game::Orders;
use crate::lab::players::random_move;
use crate::rules::{ActionKind, Move, Outcome, Role, Seat, View, Wait};
use crate::table::{Deed, Play};
use crate::voice::Scene;

/// Of each claim, by each opponent. It sets the length of a game: about 35 turns.
const CHALLENGE: f64 = 0.07;
/// By a player without the card. One who holds it always blocks.
const BLUFFED_BLOCK: f64 = 0.1;

fn blocker(roles: &[Role], hand: &[Role], rng: &mut Rng) -> Option<Role> {
    let held = roles.iter().find(|role| hand.contains(role));
    held.or_else(|| rng.choice(roles).filter(|_| rng.f64() < BLUFFED_BLOCK)).copied()
}

/// The move of an awaited player.
pub fn answer(play: &Play, seat: Seat, rng: &mut Rng) -> Option<Move> {
    let view = play.view();
    match view.wait {
        Wait::Reaction { .. } if view.open_claim().is_some() && rng.f64() < CHALLENGE => Some(Move::Challenge),
        Wait::Reaction { .. } => {
            Some(blocker(view.blocks_open_to(seat), play.game.hand(seat), rng).map_or(Move::Pass, Move::Block))
        }
        Wait::Proof { .. } if play.game.check(seat, &Move::Show).is_ok() => Some(Move::Show),
        _ => random_move(play, seat, rng),
    }
}

/// What `seat` would do on their turn, as the table stands now.
pub fn next_action(view: &View, seat: Seat, rng: &mut Rng) -> Option<Move> {
    let actions = view.actions(seat);
    let mut kinds: Vec<ActionKind> = actions.iter().map(|action| action.kind).collect();
    kinds.dedup();
    let kind = rng.choice(kinds)?;
    rng.choice(actions.into_iter().filter(|action| action.kind == kind).collect::<Vec<_>>()).map(Move::Act)
}

/// The lines of the message in which a leaving player renews their orders, once after each turn of theirs or change
/// of hand. `since` is the length of the history when they last did.
pub fn orders(
    play: &Play,
    (seat, since): (Seat, Option<usize>),
    level: Orders,
    scene: &Scene<'_>,
    rng: &mut Rng,
) -> Vec<String> {
    let (voice, view, hand) = (scene.voice, play.view(), play.game.hand(seat));
    let news = &play.history[since.unwrap_or(0)..];
    let has_happened = |wanted: &dyn Fn(&Outcome) -> bool| {
        since.is_none() || news.iter().flat_map(|record| &record.outcomes).any(wanted)
    };
    let is_new_hand = has_happened(
        &|outcome| matches!(outcome, Outcome::Lost { seat: own, .. } | Outcome::Replaced { seat: own, .. } | Outcome::Exchanged { seat: own } if *own == seat),
    );
    let has_moved = news.iter().any(|record| record.seat == seat && matches!(record.deed, Deed::Move(Move::Act(_))));
    if !is_new_hand && !has_moved {
        return Vec::new();
    }
    let mut lines = vec![voice.say("words-order-pass").string()];
    // Without these, orders to pass would make for another game, with hardly a challenge.
    for (other, role) in view.opponents(seat).flat_map(|other| Role::ALL.map(|role| (other, role))) {
        let is_undecided = news.iter().any(|record| record.seat == other && record.deed.claims() == Some(role));
        if (since.is_none() || is_undecided) && rng.f64() < CHALLENGE {
            lines.push(voice.about("words-order-challenge", role).text("target", play.name(other)).string());
        }
    }
    let blockable = [ActionKind::Aid, ActionKind::Steal, ActionKind::Assassinate];
    for kind in
        blockable.into_iter().filter(|&kind| is_new_hand && (kind == ActionKind::Aid || level >= Orders::Answers))
    {
        // Nobody gives up coins or a card in advance: without a block they wait to be asked.
        let block = blocker(kind.rule().blocked_by, hand, rng);
        lines.extend(block.map(|role| voice.about("words-order-block", role).choice("action", kind.name()).string()));
    }
    if is_new_hand && level >= Orders::Answers {
        lines.push(voice.say("words-order-show").string());
        let spare = rng.choice(hand).filter(|_| hand.len() > 1);
        lines.extend(spare.map(|&role| voice.about("words-order-lose", role).string()));
    }
    let action = next_action(view, seat, rng).filter(|_| level == Orders::All);
    lines.extend(action.map(|action| voice.say("words-order-action").text("action", scene.words(&action)).string()));
    lines
}
