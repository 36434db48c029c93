//! The host's desk: it weighs one input against the table, and records what follows.

mod hearing;
mod lobby;
mod moves;
mod powers;
mod requests;
mod seats;
mod standing;
mod timing;

use std::time::Duration;

use jiff::Timestamp;

use super::calendar::elapsed;
use super::{Cause, Effects, Entry, Event, Host, Input, Letter, Notice, Play, Private, Reply, Table, Verdict, Why};
use crate::post::{Member, PostId};
use crate::rules::{Refusal, Seat};

/// In characters of the author's own words. Longer posts are not read.
pub const LONGEST_POST: usize = 50_000;
/// Past this many replies within `BURST`, a member gets only their legal moves ruled on.
pub const REPLIES_PER_BURST: usize = 30;
const BURST: Duration = Duration::from_mins(10);

struct Desk<'a> {
    table: &'a mut Table,
    host: &'a Host,
    now: Timestamp,
    /// None unless the input is a post or a private message.
    speaker: Option<Speaker<'a>>,
    /// Everyone who has posted in the topic.
    members: &'a dyn Fn() -> Vec<Member>,
    /// Those who must be told their hand when the step ends.
    stale_hands: Vec<Seat>,
    effects: Effects,
}

#[derive(Clone, Copy)]
struct Speaker<'a> {
    member: &'a Member,
    /// None for a private message.
    post: Option<PostId>,
    words: &'a str,
    moderator: bool,
}

/// The reply that explains why a request was not granted.
type Granted = Result<(), Reply>;

impl From<Why> for Reply {
    fn from(why: Why) -> Reply {
        Reply::Refused(why)
    }
}

fn illegal(seat: Seat) -> impl Fn(Refusal) -> Reply {
    move |refusal| Reply::Illegal { seat, refusal }
}

pub(super) fn handle<'a>(table: &'a mut Table, host: &'a Host, input: Input<'a>, now: Timestamp) -> Effects {
    let was_live = table.live().is_some();
    let (stale_hands, effects) = Default::default();
    let mut desk = Desk { table, host, now, speaker: None, members: &Vec::new, stale_hands, effects };
    match input {
        Input::Said(said) => desk.hear(&said),
        Input::Power { power, members } => {
            desk.members = members;
            let granted = desk.use_power(&power);
            desk.conclude(granted);
        }
        Input::Move { seat, play } => {
            let granted = desk.make_move(seat, &play, Cause::Player);
            desk.conclude(granted);
        }
        Input::Resignation(seat) => {
            let granted = desk.resign(seat);
            desk.conclude(granted);
        }
        Input::Visible => desk.start_clock(),
        Input::Tick => desk.tick(),
        Input::Outage { since } => desk.give_back(since),
        Input::HandHeld { account, held } => desk.hold_hand(account, held),
    }
    desk.play_automatic_moves();
    desk.send_hands();
    desk.close_game(was_live);
    desk.effects
}

impl Desk<'_> {
    fn record(&mut self, event: Event) {
        let entry = Entry { at: self.now, event };
        // Every event is checked before it is recorded; one that still does not fit is dropped,
        // so that the log always rebuilds the table.
        let applied = self.table.apply(&entry);
        debug_assert!(applied.is_ok());
        if applied.is_ok() {
            self.effects.entries.push(entry);
        }
    }

    fn announce(&mut self, notice: Notice) {
        self.effects.notices.push(notice);
    }

    fn live(&self) -> Result<&Play, Reply> {
        self.table.live().ok_or(Why::NoGame.into())
    }

    fn post(&self) -> Option<PostId> {
        self.speaker?.post
    }

    fn is_private(&self) -> bool {
        self.speaker.is_some_and(|speaker| speaker.post.is_none())
    }

    fn own_seat(&self) -> Option<Seat> {
        self.table.live()?.seat_of(&self.speaker?.member.account)
    }

    /// The speaker's seat, provided that they are still in the game.
    fn living_seat(&self) -> Result<Seat, Reply> {
        let (play, seat) = (self.live()?, self.own_seat().ok_or(Why::NotSeated)?);
        if play.view().is_alive(seat) { Ok(seat) } else { Err(illegal(seat)(Refusal::Out)) }
    }

    /// Sets the verdict, and explains a refusal.
    fn conclude(&mut self, granted: Granted) {
        match granted {
            Ok(()) if self.effects.verdict == Verdict::Talk => self.effects.verdict = Verdict::Command,
            Ok(()) => {}
            Err(reply) => {
                if self.effects.verdict == Verdict::Talk {
                    let is_question = matches!(reply, Reply::Question { .. });
                    self.effects.verdict = if is_question { Verdict::Unclear } else { Verdict::Refused };
                }
                self.explain(reply);
            }
        }
    }

    /// Replies, unless the speaker has had this very reply during this wait.
    fn explain(&mut self, reply: Reply) {
        let progress = match reply {
            Reply::Status => format!("{:?}", self.table.summary(&self.host.calendar, Timestamp::UNIX_EPOCH)),
            _ => String::new(),
        };
        let about = self.host.secret.derive(format!("{reply:?} {progress} {}", self.is_private())).number();
        let about = format!("{about:x}");
        if self.speaker.is_none_or(|speaker| !self.table.has_answered(&speaker.member.account, &about, self.now)) {
            self.deliver_reply(reply, about);
        }
    }

    /// Replies wherever the speaker wrote.
    fn reply(&mut self, reply: Reply) {
        self.deliver_reply(reply, String::new());
    }

    fn deliver_reply(&mut self, reply: Reply, about: String) {
        let Some(speaker) = self.speaker else {
            return self.announce(Notice::Reply { to: None, post: None, reply });
        };
        let reply = match self.recent_replies().cmp(&REPLIES_PER_BURST) {
            std::cmp::Ordering::Less => reply,
            std::cmp::Ordering::Equal => Why::TooFast.into(),
            std::cmp::Ordering::Greater => return,
        };
        self.record(Event::Answered { account: speaker.member.account.clone(), about });
        self.tell(speaker.member.clone(), speaker.post, speaker.post.is_none(), reply);
    }

    /// Counts an answer that is not a `Reply` towards the speaker's limit.
    fn count_reply(&mut self) {
        if let Some(speaker) = self.speaker {
            self.record(Event::Answered { account: speaker.member.account.clone(), about: String::new() });
        }
    }

    fn tell(&mut self, to: Member, post: Option<PostId>, private: bool, reply: Reply) {
        if private {
            self.effects.letters.push(Letter { to, content: Private::Reply(reply) });
        } else {
            self.announce(Notice::Reply { to: Some(to), post, reply });
        }
    }

    fn recent_replies(&self) -> usize {
        let Some(speaker) = self.speaker else { return 0 };
        let own = self.table.answered.iter().filter(|answered| answered.account == speaker.member.account);
        own.filter(|answered| answered.at <= self.now && elapsed(answered.at, self.now) < BURST).count()
    }

    fn close_game(&mut self, was_live: bool) {
        if let Some(seed) = self.table.revealed_seed().filter(|_| was_live) {
            self.announce(Notice::Ended { recap: self.table.recap(), seed: seed.reveal() });
        }
    }
}
