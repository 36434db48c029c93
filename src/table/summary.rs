//! The table as everyone may see it. Rulings, `status` and the spectators' page are built from this.

use jiff::Timestamp;

use super::{Calendar, Play, Player, Stage, Table, Terms};
use crate::rules::{Seat, View};

#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub phase: Phase,
    /// In seat order; in a lobby, in the order of signing up.
    pub players: Vec<Player>,
    /// None before the deal.
    pub view: Option<View>,
    pub terms: Terms,
    pub paused: bool,
    /// None while the clock cannot run.
    pub due: Option<Timestamp>,
    /// Those whose cards the forum has not delivered.
    pub without_hand: Vec<Seat>,
    /// The seats on offer to substitutes.
    pub vacant: Vec<Seat>,
    /// Who may start the lobby's game.
    pub opener: Option<Seat>,
    pub had_stand_in: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Empty,
    Lobby,
    Playing,
    Won(Seat),
    Cancelled,
}

impl Summary {
    pub fn name(&self, seat: Seat) -> &str {
        self.players.get(seat.0).map_or("?", |player| &player.member.name)
    }

    pub fn seat_of(&self, account: &str) -> Option<Seat> {
        self.players.iter().position(|player| player.is_person() && player.member.account == account).map(Seat)
    }

    pub fn winner_name(&self) -> Option<&str> {
        self.view.as_ref()?.winner().map(|seat| self.name(seat))
    }

    /// `waiting` as `status --json` and `replay --json` give it.
    pub fn waiting_json(&self) -> Option<serde_json::Value> {
        let view = self.live_view()?;
        let from: Vec<&str> = view.awaited().into_iter().map(|seat| self.name(seat)).collect();
        Some(serde_json::json!({"for": view.wait_kind()?.name(), "from": from}))
    }

    /// The view of a game that is still going.
    pub fn live_view(&self) -> Option<&View> {
        self.view.as_ref().filter(|_| self.phase == Phase::Playing)
    }
}

impl Table {
    /// A clock that has not started is shown as if it started `now`.
    pub fn summary(&self, calendar: &Calendar, now: Timestamp) -> Summary {
        let (phase, players, opener): (_, Vec<Player>, _) = match &self.stage {
            Stage::Empty => (Phase::Empty, Vec::new(), None),
            Stage::Lobby { opener, seats } => {
                let position = seats.iter().position(|sign_up| sign_up.player.member.account == *opener);
                (Phase::Lobby, seats.iter().map(|sign_up| sign_up.player.clone()).collect(), position.map(Seat))
            }
            Stage::Game(play) => (phase_of(play), play.chairs.iter().map(|chair| chair.player.clone()).collect(), None),
        };
        let timer = if self.awaits_ruling() { self.started_timer(calendar, now) } else { self.timer };
        let vacant =
            |play: &Play| play.view().living().filter(|seat| play.chairs[seat.0].offered_until.is_some()).collect();
        Summary {
            phase,
            players,
            view: self.play().map(|play| play.view().clone()),
            terms: self.terms.clone(),
            paused: self.paused,
            due: timer.run.filter(|_| self.is_active()).map(|run| run.due),
            without_hand: self.live().map(Play::without_hand).unwrap_or_default(),
            vacant: self.live().map(vacant).unwrap_or_default(),
            opener,
            had_stand_in: self.play().is_some_and(Play::had_stand_in),
        }
    }

    pub(super) fn started_timer(&self, calendar: &Calendar, now: Timestamp) -> super::Timer {
        self.timer.started(calendar, now, self.live().and_then(Play::awaited_back))
    }
}

fn phase_of(play: &Play) -> Phase {
    match play.view().winner() {
        Some(winner) => Phase::Won(winner),
        None if play.cancelled => Phase::Cancelled,
        None => Phase::Playing,
    }
}
