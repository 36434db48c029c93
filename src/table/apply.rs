//! How each event changes a table. Nothing here decides, reads a post or looks at the config.

use std::time::Duration;

use jiff::Timestamp;

use super::calendar::elapsed;
use super::play::Chair;
use super::timer::Timer;
use super::{Answered, Cause, Deed, Entry, Event, Play, Record, Stage, Table, WaitStart, orders};
use crate::post::{Member, PostId};
use crate::reading::Intent;
use crate::rules::{Move, Seat};

/// After this long an explanation may be given again, even in the same wait.
const MEMORY: Duration = Duration::from_hours(24);

#[derive(Debug, thiserror::Error)]
#[error("an event does not fit the game before it")]
pub struct Misfit;

impl Table {
    pub fn apply(&mut self, &Entry { at, ref event }: &Entry) -> Result<(), Misfit> {
        match event {
            Event::Opened { opener, terms, seed } => {
                let stage = Stage::Lobby { opener: opener.clone(), seats: Vec::new() };
                *self = Table { stage, terms: (**terms).clone(), seed: Some(seed.clone()), ..Table::new(self.topic) };
                self.begin_wait(at);
            }
            Event::Joined(sign_up) => match &mut self.stage {
                Stage::Lobby { seats, .. } => seats.push(sign_up.clone()),
                _ => return Err(Misfit),
            },
            Event::Left { account } => self.leave(account),
            Event::LobbyClosed => {
                (self.stage, self.paused) = (Stage::Empty, false);
                self.begin_wait(at);
            }
            Event::Dealt(deal) => {
                let play = Play::new((**deal).clone(), self.terms.rules, self.seed.as_ref().ok_or(Misfit)?);
                self.stage = Stage::Game(Box::new(play.map_err(|_| Misfit)?));
                self.questions.clear();
                self.begin_wait(at);
            }
            Event::Moved { seat, play, cause, post } => {
                self.perform(at, *seat, Deed::Move(play.clone()), *cause, *post)?
            }
            Event::Resigned { seat, cause, post } => self.perform(at, *seat, Deed::Resignation, *cause, *post)?,
            Event::Undone { keep } => {
                self.play_mut()?.rewind(*keep).map_err(|_| Misfit)?;
                self.begin_wait(at);
            }
            Event::Cancelled => {
                (self.play_mut()?.cancelled, self.paused) = (true, false);
                self.begin_wait(at);
            }
            Event::Paused(paused) => self.paused = *paused,
            Event::Timer(timer) => self.timer = *timer,
            Event::Queued(queued) => self.play_mut()?.queued = *queued,
            Event::Ordered { seat, order, private } => {
                let given = &mut self.chair(*seat)?.orders;
                given.retain(|(older, _)| !orders::replaces(*order, *older));
                given.push((*order, *private));
            }
            Event::OrderEnded { seat, order } => self.chair(*seat)?.orders.retain(|(given, _)| given != order),
            Event::ExtensionUsed { seat } => self.chair(*seat)?.extension_used = true,
            Event::Away { seat, until, time } => {
                let chair = self.chair(*seat)?;
                (chair.away_until, chair.time_away) = (Some(*until), chair.time_away + *time);
            }
            Event::Back { seat } => {
                let chair = self.chair(*seat)?;
                let unused = chair.away_until.take().map_or(Duration::ZERO, |until| elapsed(at, until));
                chair.time_away = chair.time_away.saturating_sub(unused);
                (chair.missed_turns, chair.offered_until) = (0, None);
            }
            Event::Offered { seat, until } => self.chair(*seat)?.offered_until = Some(*until),
            Event::Seated { seat, player } => {
                *self.chair(*seat)? = Chair::new(player.clone());
                let play = self.play_mut()?;
                play.seen.push((player.member.account.clone(), *seat));
                play.queued = play.queued.filter(|queued| queued.seat != *seat);
            }
            Event::Renamed(member) => self.rename(member),
            Event::HandHeld { seat, held } => self.chair(*seat)?.hand_held = *held,
            Event::WaitListed(sign_up) => self.waitlist.push(sign_up.clone()),
            Event::Asked { account, question } => {
                self.questions.retain(|(asked, _)| asked != account);
                self.questions.extend(question.clone().map(|question| (account.clone(), question)));
            }
            Event::Answered { account, about } => {
                self.answered.retain(|answered| elapsed(answered.at, at) < MEMORY);
                self.answered.push(Answered {
                    account: account.clone(),
                    about: about.clone(),
                    at,
                    wait: self.wait.number,
                });
            }
            Event::PowerUsed { .. } => {}
        }
        Ok(())
    }

    pub(super) fn has_answered(&self, account: &str, about: &str, now: Timestamp) -> bool {
        let is_recent = |answered: &&Answered| answered.wait == self.wait.number && elapsed(answered.at, now) < MEMORY;
        self.answered.iter().filter(is_recent).any(|answered| answered.account == account && answered.about == about)
    }

    /// The full time for the current wait.
    pub(super) fn allowance(&self) -> Duration {
        let deadlines = &self.terms.deadlines;
        self.play().and_then(|play| play.view().wait_kind()).map_or(deadlines.lobby, |wait| deadlines.of(wait))
    }

    fn play_mut(&mut self) -> Result<&mut Play, Misfit> {
        match &mut self.stage {
            Stage::Game(play) => Ok(play),
            _ => Err(Misfit),
        }
    }

    fn chair(&mut self, seat: Seat) -> Result<&mut Chair, Misfit> {
        self.play_mut()?.chairs.get_mut(seat.0).ok_or(Misfit)
    }

    fn begin_wait(&mut self, at: Timestamp) {
        self.wait = WaitStart { number: self.wait.number + 1, at };
        self.timer = Timer::fresh(self.allowance());
        let outlives_wait = |intent: &Intent| !matches!(intent, Intent::Move(_));
        self.questions.retain(|(_, question)| question.options.iter().any(outlives_wait));
    }

    fn perform(
        &mut self,
        at: Timestamp,
        seat: Seat,
        deed: Deed,
        cause: Cause,
        post: Option<PostId>,
    ) -> Result<(), Misfit> {
        let wait = self.wait.number;
        let chair = self.chair(seat)?;
        if cause == Cause::Deadline && matches!(deed, Deed::Move(Move::Act(_))) {
            chair.missed_turns += 1;
        } else if matches!(cause, Cause::Player | Cause::Queue) {
            chair.missed_turns = 0;
        }
        let player = chair.player.clone();
        let play = self.play_mut()?;
        let question = |play: &Play| (play.view().actor, play.view().block, play.view().wait_kind());
        let (before, is_passive) = (question(play), matches!(deed, Deed::Move(Move::Pass) | Deed::Resignation));
        let record =
            Record { at, seat, player, deed, cause, post, wait, claim: None, outcomes: Vec::new(), reveals: false };
        play.perform(record).map_err(|_| Misfit)?;
        if !is_passive || question(play) != before {
            self.begin_wait(at);
        }
        Ok(())
    }

    fn leave(&mut self, account: &str) {
        self.waitlist.retain(|sign_up| sign_up.player.member.account != account);
        if let Stage::Lobby { opener, seats } = &mut self.stage {
            seats.retain(|sign_up| sign_up.player.member.account != account);
            if let Some(next) = seats.iter().find(|sign_up| sign_up.player.is_person()).filter(|_| opener == account) {
                opener.clone_from(&next.player.member.account);
            }
        }
    }

    fn rename(&mut self, member: &Member) {
        let players: Vec<_> = match &mut self.stage {
            Stage::Empty => Vec::new(),
            Stage::Lobby { seats, .. } => seats.iter_mut().map(|sign_up| &mut sign_up.player).collect(),
            Stage::Game(play) => play.chairs.iter_mut().map(|chair| &mut chair.player).collect(),
        };
        for player in players.into_iter().filter(|player| player.member.account == member.account) {
            player.member.name.clone_from(&member.name);
        }
    }
}
