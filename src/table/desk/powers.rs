//! A moderator's powers. Whether one is granted never depends on a hidden card.

use super::{Desk, Granted, illegal};
use crate::post::Member;
use crate::reading::{Intent, Power, Reading, Situation, Stage, Successor};
use crate::rules::{Move, Seat, Wait};
use crate::table::{Cause, Deadlines, Deed, Event, Notice, Play, Reply, Used, Why};

impl Desk<'_> {
    pub(super) fn use_power(&mut self, power: &Power) -> Granted {
        if !self.table.is_active() {
            return Err(Why::NoGame.into());
        }
        match power {
            Power::Pause if self.table.paused => return Err(Why::Paused.into()),
            Power::Resume if !self.table.paused => return Err(Why::NotPaused.into()),
            Power::Pause | Power::Resume => {
                let pause = *power == Power::Pause;
                self.proclaim(if pause { Used::Pause } else { Used::Resume });
                self.stop_clock();
                self.record(Event::Paused(pause));
            }
            Power::Extend(time) => {
                let time = time.unwrap_or(self.table.allowance());
                if !Deadlines::allows(time) {
                    return Err(Why::BadDeadline.into());
                }
                self.proclaim(Used::Extend(time));
                self.add_time(time);
            }
            Power::Cancel => {
                self.proclaim(Used::Cancel);
                self.record(if self.table.live().is_some() { Event::Cancelled } else { Event::LobbyClosed });
            }
            Power::Remove(seat) if self.table.live().is_none() => {
                let member = self.lobby_member(*seat)?;
                self.proclaim(Used::Remove(member.name.clone()));
                self.unseat(&member);
            }
            Power::Remove(seat) => {
                self.proclaim(Used::Remove(self.living_name(*seat)?));
                self.perform(*seat, Deed::Resignation, Cause::Moderator, self.post());
            }
            Power::Replace { seat, with } => self.replace(*seat, with)?,
            Power::MoveFor { seat, words } => self.move_for(*seat, words)?,
            Power::Undo => self.undo()?,
        }
        Ok(())
    }

    fn proclaim(&mut self, used: Used) {
        let by = self.speaker.map(|speaker| speaker.member.name.clone());
        self.record(Event::PowerUsed { by: by.clone(), power: format!("{used:?}") });
        self.announce(Notice::Power { by, post: self.post(), used });
    }

    fn living_name(&self, seat: Seat) -> Result<String, Reply> {
        let play = self.live()?;
        if play.view().is_alive(seat) { Ok(play.name(seat).to_owned()) } else { Err(Why::PlayerOut.into()) }
    }

    fn replace(&mut self, seat: Seat, with: &Successor) -> Granted {
        let used = Used::Replace(self.living_name(seat)?);
        let member = match with {
            Successor::Named(written) => Some(self.find_substitute(seat, written)?),
            Successor::Anyone | Successor::StandIn => None,
        };
        self.proclaim(used);
        if *with == Successor::Anyone {
            self.offer(seat)
        } else {
            self.hand_over(seat, member)
        }
        Ok(())
    }

    fn find_substitute(&self, seat: Seat, written: &str) -> Result<Member, Reply> {
        let mut members = (self.members)();
        let names: Vec<String> = members.iter().map(|member| member.name.clone()).collect();
        let exact = names.iter().position(|name| name == written).map(|index| vec![index]);
        let [index] = exact.unwrap_or_else(|| self.host.reader.match_name(written, &names))[..] else {
            return Err(Why::UnknownMember.into());
        };
        let member = members.swap_remove(index);
        if self.live()?.has_seen_other_hand(&member, seat) { Err(Why::SawHand.into()) } else { Ok(member) }
    }

    fn move_for(&mut self, seat: Seat, words: &str) -> Granted {
        let (name, play) = (self.living_name(seat)?, self.live()?);
        let (view, names) = (play.view(), play.names());
        let situation = Situation { author: Some(seat), ..Situation::new(Stage::Playing(view), &names) };
        let wanted = match self.host.reader.read(&format!("**{}**", words.replace("**", "")), &situation) {
            // Which cards are kept is for the player alone to say.
            _ if view.wait == Wait::Exchange => Move::Keep(play.game.hand(seat).to_vec()),
            Reading::Clear(intents) => match intents.into_iter().next() {
                Some(Intent::Move(wanted)) => wanted,
                _ => return Err(Why::UnreadMove.into()),
            },
            _ => return Err(Why::UnreadMove.into()),
        };
        view.check(seat, &wanted).map_err(illegal(seat))?;
        // Refusing a card that is not held would let the moderator probe the hand for free.
        let (made, by_lot) = match play.game.check(seat, &wanted) {
            Ok(()) => (wanted, false),
            Err(_) => play.default_move(seat).ok_or(Why::UnreadMove)?,
        };
        self.proclaim(Used::MoveFor(name));
        self.make_move(seat, &made, if by_lot { Cause::Lot } else { Cause::Moderator })
    }

    fn undo(&mut self) -> Granted {
        let play = self.live()?;
        let keep = undo_point(play).ok_or(Why::NothingToUndo)?;
        let Deed::Move(undone) = play.history[keep].deed.public() else { return Err(Why::NothingToUndo.into()) };
        self.proclaim(Used::Undo(play.history[keep].seat, undone));
        self.drop_queued();
        self.record(Event::Undone { keep });
        Ok(())
    }
}

/// Where the latest decision begins. Answers that an order or a stand-in would only give again go
/// with it, and so do all the passes of one deadline.
fn undo_point(play: &Play) -> Option<usize> {
    let history = &play.history;
    let last = history.iter().rposition(|record| match record.cause {
        Cause::StandIn => false,
        Cause::Order => matches!(record.deed, Deed::Move(Move::Act(_) | Move::Challenge)),
        _ => true,
    })?;
    let same_deadline = |index: &usize| {
        let (record, latest) = (&history[*index], &history[last]);
        record.cause == Cause::Deadline && latest.cause == Cause::Deadline && record.wait == latest.wait
    };
    let first = (0..last).rev().take_while(same_deadline).last().unwrap_or(last);
    history[first..].iter().all(|record| !record.reveals).then_some(first)
}
