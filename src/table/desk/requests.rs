//! Commands that any member can give.

use super::{Desk, Granted, illegal};
use crate::reading::Command;
use crate::rules::Move;
use crate::table::{Cause, Reply, Why};

impl Desk<'_> {
    pub(super) fn obey(&mut self, command: &Command) -> Granted {
        let reply = match *command {
            Command::NewGame { preset, deadline } => return self.open_lobby(preset, deadline),
            Command::Again => return self.play_again(),
            Command::Join => return self.join(),
            Command::Resign if self.table.live().is_some() => return self.confirm_resignation(),
            Command::Leave | Command::Resign => return self.leave(),
            Command::Start => return self.start(),
            Command::AddStandIns(count) => return self.add_bots(count),
            Command::MyCards => return self.resend_hand(),
            Command::ListOrders => return self.list_orders(),
            Command::CancelOrders(number) => return self.cancel_orders(number),
            Command::Extension => return self.grant_extension(),
            Command::Absent(time) => return self.grant_absence(time),
            Command::Back => return self.come_back(),
            Command::Substitute(seat) => return self.volunteer(seat),
            Command::Choose(number) => return self.choose_option(number),
            Command::Withdraw if self.has_queued_move() => {
                self.drop_queued();
                return Ok(());
            }
            Command::Withdraw => Reply::Withdrawn,
            Command::Status => Reply::Status,
            Command::Help => Reply::Help,
            Command::Rules => Reply::Rules,
            Command::Options => Reply::Options(self.own_seat()),
            Command::Standings => Reply::Standings,
        };
        self.explain(reply);
        Ok(())
    }

    fn has_queued_move(&self) -> bool {
        let queued = self.table.live().and_then(|play| play.queued);
        queued.is_some_and(|queued| Some(queued.seat) == self.own_seat())
    }

    fn resend_hand(&mut self) -> Granted {
        self.live()?;
        let seat = self.own_seat().ok_or(Why::NotSeated)?;
        self.stale_hands.push(seat);
        if self.is_private() {
            self.count_reply();
        } else {
            self.reply(Reply::SentInPrivate);
        }
        Ok(())
    }

    fn choose_option(&mut self, number: usize) -> Granted {
        let (seat, play) = (self.living_seat()?, self.live()?);
        play.view().check(seat, &Move::Keep(play.game.hand(seat).to_vec())).map_err(illegal(seat))?;
        let hand = play.numbered_options().into_iter().nth(number.wrapping_sub(1)).ok_or(Why::NoSuchOption)?;
        self.make_move(seat, &Move::Keep(hand), Cause::Player)
    }
}
