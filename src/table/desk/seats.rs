//! Who sits in a seat: absent players, substitutes, stand-ins and resignations.

use super::{Desk, Granted};
use crate::post::Member;
use crate::reading::{Command, Doubt, Intent, Question};
use crate::rules::Seat;
use crate::table::timer::Timer;
use crate::table::{Cause, Deed, Event, Notice, Occupant, Play, Player, Reply, Why};

impl Play {
    /// The seats that a substitute may take: those on offer, and those that a stand-in keeps warm.
    pub(super) fn open_seats(&self) -> Vec<Seat> {
        let is_open = |seat: &Seat| {
            self.chairs[seat.0].offered_until.is_some() || self.player(*seat).occupant == Occupant::StandIn
        };
        self.view().living().filter(is_open).collect()
    }

    /// The seat that a stand-in plays for this account.
    pub(super) fn seat_kept_for(&self, account: &str) -> Option<Seat> {
        let is_kept = |player: &Player| player.occupant == Occupant::StandIn && player.member.account == account;
        self.view().living().find(|&seat| is_kept(self.player(seat)))
    }

    pub(super) fn has_seen_other_hand(&self, member: &Member, seat: Seat) -> bool {
        self.seen.iter().any(|(account, seen)| *account == member.account && *seen != seat)
    }
}

impl Desk<'_> {
    pub(super) fn offer_if_absent(&mut self, seat: Seat) {
        let limit = self.table.terms.missed_turns;
        let chair = self.table.live().map(|play| &play.chairs[seat.0]);
        if chair.is_some_and(|chair| limit > 0 && chair.missed_turns >= limit && chair.offered_until.is_none()) {
            self.offer(seat);
        }
    }

    pub(super) fn offer(&mut self, seat: Seat) {
        let until = self.host.calendar.add(self.now, self.table.terms.deadlines.substitute);
        self.record(Event::Offered { seat, until });
        self.announce(Notice::Offered { seat, until });
    }

    /// Gives the computer the seats that nobody came for. Returns whether there were any.
    pub(super) fn seat_stand_ins(&mut self) -> bool {
        let Some(play) = self.table.live() else { return false };
        let is_unclaimed = |seat: &Seat| play.chairs[seat.0].offered_until.is_some_and(|until| until <= self.now);
        let unclaimed: Vec<(Seat, bool)> =
            play.view().seats().filter(is_unclaimed).map(|seat| (seat, play.view().is_alive(seat))).collect();
        for &(seat, is_alive) in &unclaimed {
            if is_alive { self.hand_over(seat, None) } else { self.record(Event::Back { seat }) }
        }
        unclaimed.iter().any(|&(_, is_alive)| is_alive)
    }

    /// Seats `member`, or a stand-in if there is none.
    pub(super) fn hand_over(&mut self, seat: Seat, member: Option<Member>) {
        let Some(play) = self.table.live() else { return };
        let (old, is_awaited) = (play.player(seat).member.clone(), play.view().awaited().contains(&seat));
        let player = member.map_or_else(|| Player { member: old.clone(), occupant: Occupant::StandIn }, Player::person);
        self.record(Event::Seated { seat, player: player.clone() });
        if is_awaited && player.is_person() {
            self.record(Event::Timer(Timer::fresh(self.table.allowance())));
        }
        self.stale_hands.push(seat);
        self.announce(Notice::Substituted { old: old.name, new: player });
    }

    pub(super) fn volunteer(&mut self, wanted: Option<Seat>) -> Granted {
        let speaker = self.speaker.filter(|speaker| speaker.post.is_some()).ok_or(Why::InThreadOnly)?;
        if speaker.member.is_guest() {
            return Err(Why::Guest.into());
        }
        let play = self.live()?;
        let mut open = play.open_seats();
        open.retain(|&seat| wanted.is_none_or(|wanted| wanted == seat));
        if open.is_empty() {
            return Err(Why::NoVacancy.into());
        }
        open.retain(|&seat| !play.has_seen_other_hand(speaker.member, seat));
        match open[..] {
            [] => return Err(Why::SawHand.into()),
            [seat] if self.own_seat() == Some(seat) => self.welcome_back(seat),
            [seat] => self.hand_over(seat, Some(speaker.member.clone())),
            _ => return Err(Why::WhichSeat.into()),
        }
        Ok(())
    }

    pub(super) fn come_back(&mut self) -> Granted {
        let Some(seat) = self.own_seat() else {
            let former = self.live()?.seat_kept_for(&self.speaker.ok_or(Why::NotSeated)?.member.account);
            return self.volunteer(Some(former.ok_or(Why::NotSeated)?));
        };
        let delays_table = self.live()?.chairs[seat.0].away_until.is_some_and(|until| self.table.due() >= Some(until));
        self.record(Event::Back { seat });
        if delays_table && self.live()?.view().awaited().contains(&seat) {
            self.record(Event::Timer(Timer::fresh(self.table.timer.left)));
        }
        self.count_reply();
        self.announce(Notice::Back { seat });
        Ok(())
    }

    /// Any sign of life takes the seat off offer.
    pub(super) fn welcome_back(&mut self, seat: Seat) {
        if self.table.live().is_some_and(|play| play.chairs[seat.0].offered_until.is_some()) {
            self.record(Event::Back { seat });
            self.announce(Notice::Back { seat });
        }
    }

    pub(super) fn confirm_resignation(&mut self) -> Granted {
        let account = self.live()?.player(self.living_seat()?).member.account.clone();
        let question = Question { doubt: Doubt::Confirm, options: vec![Intent::Command(Command::Resign)] };
        self.record(Event::Asked { account, question: Some(question) });
        self.reply(Reply::ConfirmResignation);
        Ok(())
    }

    pub(super) fn resign(&mut self, seat: Seat) -> Granted {
        if !self.live()?.view().is_alive(seat) {
            return Err(Why::PlayerOut.into());
        }
        self.perform(seat, Deed::Resignation, Cause::Player, self.post());
        Ok(())
    }
}
