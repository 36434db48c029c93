//! What a post can mean. Orders and questions are logged, so their shape is a stored format.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::rules::{Action, ActionKind, Move, Preset, Role, Seat, View};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reading {
    /// Table talk, which gets silence.
    Talk,
    /// One step, or several in the order written. A plainly meant move is returned even when it
    /// is illegal or out of turn: the table explains the refusal, or queues the move.
    Clear(Vec<Intent>),
    /// An attempt that could mean several things, or lacks a part.
    Unclear(Question),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    Move(Move),
    Order(Order),
    Command(Command),
    Power(Power),
}

/// The host lists `options` with numbers. The author's next posts are read with the question at
/// hand, so that a name, a role, a number or a yes completes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub doubt: Doubt,
    /// The legal readings that fit. When there are none, the host lists what is open.
    pub options: Vec<Intent>,
}

impl Question {
    /// Offers those of `moves` that are legal for the author.
    pub fn among(doubt: Doubt, moves: impl IntoIterator<Item = Move>, view: &View, author: Option<Seat>) -> Question {
        let is_legal = |play: &Move| author.is_some_and(|seat| can_offer(play, view, seat));
        let options: Vec<Intent> = moves.into_iter().filter(is_legal).map(Intent::Move).collect();
        let doubt = if doubt == Doubt::Confirm && options.len() != 1 { Doubt::WhichMove } else { doubt };
        Question { doubt, options }
    }

    pub fn of_target(kind: ActionKind, targets: impl Iterator<Item = Seat>, view: &View, author: Seat) -> Question {
        let aimed: Vec<_> = targets.map(|seat| Move::Act(Action::at(kind, seat))).collect();
        Question::among(if aimed.len() == 1 { Doubt::Confirm } else { Doubt::WhichTarget }, aimed, view, Some(author))
    }
}

/// Whether the move is legal. An action that is made in advance counts as legal.
pub fn can_offer(play: &Move, view: &View, author: Seat) -> bool {
    match play {
        Move::Act(action) => view.check_action(author, *action).is_ok(),
        _ => view.check(author, play).is_ok(),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Doubt {
    /// Several moves fit, or none does.
    WhichMove,
    /// The target is missing or unknown, or several players fit.
    WhichTarget,
    /// A block that does not say with which card.
    WhichBlocker,
    /// A discard or an exchange that does not say which cards.
    WhichCard,
    /// A private message that seems to give an order.
    WhichOrder,
    /// A bare «верю» from a target who could still block.
    BelieveOrBlock,
    /// One reading fits, but not surely enough to act on.
    Confirm,
    /// The forum requires moves in bold, and this one is not.
    NeedsBold,
}

/// An answer given in advance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    /// «пас до своего хода»: neither challenge nor block foreign aid.
    Pass(Until),
    /// «не оспариваю до своего хода»: still be asked where a block is possible.
    NoChallenge(Until),
    /// «убийство блокирую Графиней».
    Block { action: ActionKind, role: Role },
    /// «кражу не блокирую»: neither block nor challenge this action when it could be blocked.
    Allow { action: ActionKind },
    /// «если Борис заявит Герцога, оспариваю». At least one of the two is named.
    Challenge { seat: Option<Seat>, role: Option<Role> },
    /// «если обвинят, показываю».
    Show,
    /// «если обвинят, признаю блеф».
    Concede,
    /// «первым теряю Посла».
    LoseFirst(Role),
    /// «в свой ход беру доход».
    OnTurn(Action),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Until {
    OwnTurn,
    /// «до отмены», «всегда».
    Cancelled,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// «новая игра, 12 часов на ход, официальные правила».
    NewGame { preset: Option<Preset>, deadline: Option<Duration> },
    /// «ещё партию».
    Again,
    /// «играю». During a game it asks for a seat in the next one.
    Join,
    /// «передумал», in a lobby.
    Leave,
    /// «начинаем».
    Start,
    /// «добавь двух ботов».
    AddStandIns(usize),
    /// «статус».
    Status,
    /// «помощь».
    Help,
    /// «правила».
    Rules,
    /// «что я могу».
    Options,
    /// «рейтинг».
    Standings,
    /// «мои карты».
    MyCards,
    /// «мои распоряжения».
    ListOrders,
    /// «отмена распоряжений», or one by its number in the list, from 1.
    CancelOrders(Option<usize>),
    /// «прошу продления».
    Extension,
    /// «уезжаю на 3 дня».
    Absent(Duration),
    /// «я вернулся», from a player who announced an absence or whose seat is on offer.
    Back,
    /// «сдаюсь», «выхожу из игры». The table asks for confirmation.
    Resign,
    /// «заменю Бориса», from someone without a seat.
    Substitute(Option<Seat>),
    /// «вариант 3»: an exchange answered by the number of a privately sent option, from 1.
    Choose(usize),
    /// «нет», «отмена», in answer to a question.
    Withdraw,
}

/// What only a moderator may do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Power {
    /// «пауза».
    Pause,
    /// «продолжаем».
    Resume,
    /// «продлить на 12 часов».
    Extend(Option<Duration>),
    /// «заменить Бориса», «заменить Бориса на Глеба», «заменить Бориса ботом».
    Replace { seat: Seat, with: Successor },
    /// «исключить Бориса».
    Remove(Seat),
    /// «ход за Бориса: доход». `words` are then read as that player's post.
    MoveFor { seat: Seat, words: String },
    /// «отменить игру».
    Cancel,
    /// «откатить ход».
    Undo,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Successor {
    /// Offer the seat in the thread.
    Anyone,
    StandIn,
    /// The name as it was written, perhaps declined.
    Named(String),
}
