//! The clock: starting and stopping it, reminders, deadlines, extensions and absences.

use std::time::Duration;

use jiff::Timestamp;

use super::{Desk, Granted};
use crate::rules::{Move, Seat};
use crate::table::calendar::later;
use crate::table::timer::Timer;
use crate::table::{Cause, Deed, Event, Notice, Reply, Why};

impl Desk<'_> {
    pub(super) fn start_clock(&mut self) {
        if self.table.awaits_ruling() {
            self.record(Event::Timer(self.table.started_timer(&self.host.calendar, self.now)));
        }
    }

    /// The clock runs again when the next ruling is visible.
    pub(super) fn stop_clock(&mut self) {
        if self.table.timer.run.is_some() {
            self.record(Event::Timer(self.table.timer.stopped(&self.host.calendar, self.now)));
        }
    }

    pub(super) fn add_time(&mut self, time: Duration) {
        let timer = self.table.timer.stopped(&self.host.calendar, self.now);
        self.record(Event::Timer(Timer::fresh(timer.left + time)));
    }

    pub(super) fn tick(&mut self) {
        let Some(run) = self.table.timer.run.filter(|_| self.table.is_active()) else { return };
        if self.seat_stand_ins() {
            // They move first; if that leaves the wait as it was, the next tick settles it.
        } else if run.due <= self.now {
            self.time_out();
        } else if run.remind <= self.now && !self.table.timer.reminded {
            self.record(Event::Timer(Timer { reminded: true, ..self.table.timer }));
            self.announce(Notice::Reminder);
        }
    }

    fn time_out(&mut self) {
        let Some(play) = self.table.live() else {
            self.record(Event::LobbyClosed);
            return self.announce(Notice::LobbyExpired);
        };
        for seat in play.view().awaited() {
            let Some((play, by_lot)) = self.table.live().and_then(|play| play.default_move(seat)) else { return };
            let missed_turn = matches!(play, Move::Act(_));
            self.perform(seat, Deed::Move(play), if by_lot { Cause::Lot } else { Cause::Deadline }, None);
            if missed_turn {
                self.offer_if_absent(seat);
            }
        }
    }

    /// Moves every deadline by the time that was lost, or by as much as the clock went back.
    pub(super) fn give_back(&mut self, since: Timestamp) {
        let Some(run) = self.table.timer.run.filter(|_| self.table.is_active()) else { return };
        let (calendar, now) = (&self.host.calendar, self.now);
        let lost = calendar.between(since.max(run.since), now);
        let shift = |moment: Timestamp| match now.duration_since(since) {
            jump if jump.is_negative() => moment.checked_add(jump).unwrap_or(moment),
            _ => calendar.add(moment, lost),
        };
        if shift(run.due) == run.due {
            return;
        }
        let chairs = self.table.live().map_or(&[][..], |play| &play.chairs).iter().enumerate();
        let offer = |(index, until): (usize, Option<Timestamp>)| {
            Some(Event::Offered { seat: Seat(index), until: shift(until?) })
        };
        let mut events: Vec<Event> =
            chairs.map(|(index, chair)| (index, chair.offered_until)).filter_map(offer).collect();
        let mut timer = self.table.timer.shifted(shift);
        timer.run = timer.run.map(|run| crate::table::timer::Run { since: run.since.min(now), ..run });
        events.push(Event::Timer(timer));
        for event in events {
            self.record(event);
        }
    }

    pub(super) fn hold_hand(&mut self, account: &str, held: bool) {
        let Some(play) = self.table.live() else { return };
        let is_news = |seat: &Seat| play.chairs[seat.0].hand_held != held && play.view().is_alive(*seat);
        let Some(seat) = play.seat_of(account).filter(is_news) else { return };
        self.record(Event::HandHeld { seat, held });
        self.stop_clock();
        self.announce(if held { Notice::HandHeld { seat } } else { Notice::HandDelivered { seat } });
    }

    pub(super) fn grant_extension(&mut self) -> Granted {
        let (seat, play) = (self.living_seat()?, self.live()?);
        if play.chairs[seat.0].extension_used {
            return Err(Why::ExtensionUsed.into());
        }
        if !play.view().awaited().contains(&seat) {
            return Err(Why::NotAwaited.into());
        }
        let time = self.table.allowance();
        self.record(Event::ExtensionUsed { seat });
        self.add_time(time);
        self.announce(Notice::Extended { seat, time });
        Ok(())
    }

    pub(super) fn grant_absence(&mut self, time: Duration) -> Granted {
        let (seat, play) = (self.living_seat()?, self.live()?);
        let left = self.table.terms.deadlines.absence.saturating_sub(play.chairs[seat.0].time_away);
        if time > left {
            return Err(Reply::AbsenceTooLong { left });
        }
        let (until, is_awaited) = (later(self.now, time), play.view().awaited().contains(&seat));
        self.welcome_back(seat);
        self.record(Event::Away { seat, until, time });
        if is_awaited {
            self.stop_clock();
        }
        self.announce(Notice::Away { seat, until });
        Ok(())
    }
}
