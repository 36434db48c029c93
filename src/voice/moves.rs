//! Moves, outcomes and orders in words: as the host tells them, and as a player would type them.

use super::{Phrase, Scene};
use crate::markup::Line;
use crate::reading::{Command, Intent, Order, Power, Successor, Until};
use crate::rules::{Action, Claim, Move, Outcome, Seat};
use crate::table::Cause;

impl Scene<'_> {
    fn action(&self, prefix: &str, action: Action) -> Phrase<'_> {
        let target = action
            .target
            .map_or_else(|| self.voice.say("words-someone").string(), |seat| self.table.name(seat).to_owned());
        self.voice.say(format!("{prefix}-{}", action.kind.name())).text("target", target)
    }

    /// The action's name, with its target.
    pub(super) fn action_name(&self, action: Action) -> String {
        let name = self.voice.say(format!("action-{}", action.kind.name())).string();
        match action.target {
            Some(target) => self.voice.say("action-at").text("action", name).text("target", self.name(target)).string(),
            None => name,
        }
    }

    /// What a player would type to make the move.
    pub fn words(&self, play: &Move) -> String {
        let voice = self.voice;
        match play {
            Move::Act(action) => self.action("words", *action),
            Move::Challenge => voice.say("words-challenge"),
            Move::Pass => voice.say("words-pass"),
            Move::Block(role) => voice.about("words-block", *role),
            Move::Show => voice.say("words-show"),
            Move::Concede => voice.say("words-concede"),
            Move::Lose(role) => voice.about("words-lose", *role),
            Move::Keep(roles) => match roles[..] {
                [first, second] => {
                    voice.about("words-keep-two", first).text("other", voice.about("words-card", second).string())
                }
                [only] => voice.about("words-keep-one", only),
                _ => voice.say("words-keep-same"),
            },
        }
        .string()
    }

    /// What the host says that a player did. `claim` is the one that the move answers.
    pub fn deed(&self, name: &str, play: &Move, claim: Option<Claim>, cause: Cause) -> Line {
        let voice = self.voice;
        let phrase = match (play, claim) {
            (Move::Act(action), _) => self.action("move", *action),
            (Move::Challenge, Some(claim)) => {
                voice.about("move-challenge", claim.role).text("accused", self.name(claim.seat))
            }
            (Move::Block(role), _) => voice.about("move-block", *role),
            (Move::Show, Some(claim)) => voice.about("move-show", claim.role),
            (Move::Concede, _) => voice.say("move-concede"),
            (Move::Lose(role), _) => voice.about("move-lose", *role),
            (Move::Keep(_), _) => voice.say("move-keep"),
            (Move::Pass | Move::Challenge | Move::Show, _) => voice.say("move-pass"),
        };
        self.because(phrase.text("name", name).line(), cause)
    }

    pub fn resignation(&self, name: &str, cause: Cause) -> Line {
        self.voice.say(if cause == Cause::Player { "move-resign" } else { "move-removed" }).text("name", name).line()
    }

    fn because(&self, deed: Line, cause: Cause) -> Line {
        let id = match cause {
            Cause::Queue => "cause-queue",
            Cause::Order => "cause-order",
            Cause::Deadline => "cause-deadline",
            Cause::Lot => "cause-lot",
            Cause::Player | Cause::StandIn | Cause::Moderator => return deed,
        };
        self.voice.say(id).spans("move", deed).line()
    }

    /// None for an outcome that `play` or the rest of the ruling has said already.
    pub fn outcome(&self, outcome: &Outcome, play: Option<&Move>) -> Option<Line> {
        let voice = self.voice;
        let (phrase, seat) = match *outcome {
            Outcome::Gained { seat, coins } => (voice.say("outcome-gained").number("count", coins), seat),
            Outcome::Paid { seat, coins } => (voice.say("outcome-paid").number("count", coins), seat),
            Outcome::Stole { seat, from, coins } => {
                (voice.say("outcome-stole").number("count", coins).text("victim", self.name(from)), seat)
            }
            Outcome::Stands { .. } => return Some(voice.say("outcome-stands").line()),
            Outcome::Blocked { action } => return Some(voice.say(format!("outcome-blocked-{}", action.name())).line()),
            Outcome::Lapsed { action } => {
                return Some(voice.say("outcome-lapsed").text("action", self.action_name(action)).line());
            }
            Outcome::Lost { role, .. } if play == Some(&Move::Lose(role)) => return None,
            Outcome::Lost { seat, role } => (voice.about("outcome-lost", role), seat),
            Outcome::Replaced { seat, role } => (voice.about("outcome-replaced", role), seat),
            Outcome::Out { seat } => (voice.say("outcome-out"), seat),
            Outcome::Won { seat } => (voice.say("outcome-won"), seat),
            Outcome::Exchanged { .. } | Outcome::TurnBegan { .. } => return None,
        };
        Some(phrase.text("name", self.name(seat)).line())
    }

    /// The order in the host's words.
    pub(super) fn order(&self, order: Order) -> String {
        let voice = self.voice;
        match order {
            Order::Pass(until) => voice.say("order-pass").flag("always", until == Until::Cancelled),
            Order::NoChallenge(until) => voice.say("order-no-challenge").flag("always", until == Until::Cancelled),
            Order::Block { action, role } => voice.about("order-block", role).choice("action", action.name()),
            Order::Allow { action } => voice.say("order-allow").choice("action", action.name()),
            Order::Challenge { seat, role } => {
                let who = seat.map_or_else(|| voice.say("order-anyone").string(), |seat| self.name(seat));
                role.map_or_else(|| voice.say("order-challenge-any"), |role| voice.about("order-challenge", role))
                    .text("name", who)
            }
            Order::Show => voice.say("order-show"),
            Order::Concede => voice.say("order-concede"),
            Order::LoseFirst(role) => voice.about("order-lose-first", role),
            Order::OnTurn(action) => voice.say("order-on-turn").text("action", self.action_name(action)),
        }
        .string()
    }

    /// One of the readings that a question offers.
    pub(super) fn option(&self, intent: &Intent) -> String {
        let command = |name: &str| self.voice.say(format!("words-{name}")).string();
        let on = |name: &str, seat: Seat| {
            self.voice.say(format!("words-{name}")).text("target", self.table.name(seat)).string()
        };
        let timed =
            |name: &str, time| self.voice.say(format!("words-{name}")).text("period", self.voice.period(time)).string();
        match intent {
            Intent::Move(play) => self.words(play),
            Intent::Order(order) => self.order(*order),
            Intent::Command(Command::Substitute(Some(seat))) => on("substitute-for", *seat),
            Intent::Command(Command::Absent(time)) => timed("away-for", *time),
            Intent::Command(Command::AddStandIns(count)) => self.voice.count("words-add-bots", *count),
            Intent::Command(Command::CancelOrders(Some(number))) => {
                self.voice.count("words-cancel-order-number", *number)
            }
            Intent::Command(Command::Choose(number)) => self.voice.count("words-option-number", *number),
            Intent::Power(Power::Extend(Some(time))) => timed("extend-by", *time),
            Intent::Command(request) => command(command_name(request)),
            Intent::Power(Power::Replace { seat, with: Successor::StandIn }) => on("replace-with-bot", *seat),
            Intent::Power(Power::Replace { seat, .. }) => on("replace", *seat),
            Intent::Power(Power::Remove(seat)) => on("remove", *seat),
            Intent::Power(Power::MoveFor { seat, .. }) => on("move-for", *seat),
            Intent::Power(Power::Pause) => command("pause"),
            Intent::Power(Power::Resume) => command("resume"),
            Intent::Power(Power::Extend(_)) => command("extend"),
            Intent::Power(Power::Cancel) => command("cancel"),
            Intent::Power(Power::Undo) => command("undo"),
        }
    }
}

fn command_name(command: &Command) -> &'static str {
    match command {
        Command::NewGame { .. } => "new-game",
        Command::Again => "again",
        Command::Join => "join",
        Command::Leave => "leave",
        Command::Start => "start",
        Command::AddStandIns(_) => "add-bot",
        Command::Status => "status",
        Command::Help => "help",
        Command::Rules => "rules",
        Command::Options => "options",
        Command::Standings => "standings",
        Command::MyCards => "my-cards",
        Command::ListOrders => "my-orders",
        Command::CancelOrders(_) => "cancel-orders",
        Command::Extension => "extension",
        Command::Absent(_) => "away",
        Command::Back => "back",
        Command::Resign => "resign",
        Command::Substitute(_) => "substitute",
        Command::Choose(_) => "option",
        Command::Withdraw => "no",
    }
}
