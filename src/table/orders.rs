//! What standing orders mean: when one answers, which it replaces and when it ends.
//!
//! Whether an order answers or ends depends on public facts only, so a bluff looks like the truth.

use std::mem::discriminant;

use crate::reading::{Order, Until};
use crate::rules::{ActionKind, Move, Outcome, Role, Seat, View, Wait};

pub fn replaces(new: Order, old: Order) -> bool {
    use Order::{Allow, Block, Challenge, Concede, NoChallenge, Pass, Show};
    match (new, old) {
        (Pass(_) | NoChallenge(_), Pass(_) | NoChallenge(_)) | (Show | Concede, Show | Concede) => true,
        (Block { action, .. } | Allow { action }, Block { action: other, .. } | Allow { action: other }) => {
            action == other
        }
        (Challenge { .. }, _) => new == old,
        _ => discriminant(&new) == discriminant(&old),
    }
}

/// Whether the order could ever apply.
pub fn makes_sense(order: Order, owner: Seat, view: &View) -> bool {
    let is_opponent = |seat| seat != owner && view.is_alive(seat);
    match order {
        Order::Block { action, role } => action.rule().blocked_by.contains(&role),
        Order::Allow { action } => !action.rule().blocked_by.is_empty(),
        Order::Challenge { seat, .. } => seat.is_none_or(is_opponent),
        // Coins may change before the turn comes.
        Order::OnTurn(action) => {
            action.kind.rule().targeted == action.target.is_some() && action.target.is_none_or(is_opponent)
        }
        _ => true,
    }
}

/// The order that answers the current wait for `owner`, and its move. The most specific one wins.
pub fn answer(orders: &[Order], owner: Seat, view: &View, hand: &[Role]) -> Option<(Order, Move)> {
    let rank = |order: &Order| match order {
        Order::Challenge { .. } => 0,
        Order::Block { .. } | Order::Allow { .. } => 1,
        _ => 2,
    };
    let answers = orders.iter().filter_map(|&order| Some((order, move_of(order, owner, view, hand)?)));
    answers.filter(|(_, play)| view.check(owner, play).is_ok()).min_by_key(|(order, _)| rank(order))
}

fn move_of(order: Order, owner: Seat, view: &View, hand: &[Role]) -> Option<Move> {
    let can_block = !view.blocks_open_to(owner).is_empty();
    let faces = |kind: ActionKind| can_block && view.action.is_some_and(|action| action.kind == kind);
    let lasts = |until| until == Until::Cancelled || view.actor != owner;
    match order {
        Order::Pass(until) => (lasts(until) && !view.is_aimed_at(owner)).then_some(Move::Pass),
        Order::NoChallenge(until) => (lasts(until) && !can_block).then_some(Move::Pass),
        Order::Block { action, role } => faces(action).then_some(Move::Block(role)),
        Order::Allow { action } => faces(action).then_some(Move::Pass),
        Order::Challenge { seat, role } => {
            let claim = view.open_claim()?;
            (seat.is_none_or(|seat| seat == claim.seat) && role.is_none_or(|role| role == claim.role))
                .then_some(Move::Challenge)
        }
        // Waiting only when the card is missing would itself admit the bluff.
        Order::Show => match view.wait {
            Wait::Proof { claim, .. } if hand.contains(&claim.role) => Some(Move::Show),
            _ => Some(Move::Concede),
        },
        Order::Concede => Some(Move::Concede),
        // For the same reason a card goes at once even if the named one is not held.
        Order::LoseFirst(role) => Some(Move::Lose(if hand.contains(&role) { role } else { *hand.first()? })),
        Order::OnTurn(action) => Some(Move::Act(action)),
    }
}

/// Whether the order is used up by answering once.
pub fn is_single_use(order: Order) -> bool {
    matches!(order, Order::Challenge { .. } | Order::LoseFirst(_) | Order::OnTurn(_))
}

/// Whether the order has run its course, which needs no telling.
pub fn expires(order: Order, owner: Seat, outcome: &Outcome) -> bool {
    match (order, outcome) {
        (Order::Pass(Until::OwnTurn) | Order::NoChallenge(Until::OwnTurn), Outcome::TurnBegan { seat })
        | (_, Outcome::Out { seat }) => *seat == owner,
        _ => false,
    }
}

/// Whether what the order rested on is gone. `view` is the table after the outcome.
pub fn lapses(order: Order, owner: Seat, outcome: &Outcome, view: &View) -> bool {
    let all_lost = |role| {
        view.players.iter().flat_map(|player| &player.lost).filter(|&&lost| lost == role).count() == Role::COPIES
    };
    let may_be_gone = |role| match *outcome {
        Outcome::Lost { seat, role: card } | Outcome::Replaced { seat, role: card } => {
            card == role && (seat == owner || all_lost(role))
        }
        Outcome::Exchanged { seat } => seat == owner,
        _ => false,
    };
    let is_illegal =
        |action| view.actor == owner && view.wait == Wait::Action && view.check_action(owner, action).is_err();
    !makes_sense(order, owner, view)
        || match order {
            Order::Block { role, .. } => may_be_gone(role),
            Order::LoseFirst(role) => may_be_gone(role) || view.player(owner).cards < 2,
            Order::OnTurn(action) => action.kind.rule().claims.is_some_and(may_be_gone) || is_illegal(action),
            _ => false,
        }
}
