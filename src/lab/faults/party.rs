//! The players of one table, who remember what they wrote and so know what must have been played.

use anyhow::{Context, Result, ensure};
use fastrand::Rng;

use super::{Fault, Tally};
use crate::lab::club::{Club, NAMES, member_id};
use crate::post::{PostId, TopicId};
use crate::practice::{Board, MemberId};
use crate::rules::{Move, Seat};
use crate::store::Judged;
use crate::table::{Cause, Deed, Play};

const TALK: [&str; 3] = ["Всем привет!", "Ну и погода сегодня.", "Интересная партия."];

pub struct Party {
    pub topic: TopicId,
    members: Vec<MemberId>,
    /// Every post that the members have made.
    posts: Vec<PostId>,
    has_started: bool,
    written: Vec<Written>,
    /// What they do about the position that has this many moves behind it.
    plan: Option<(usize, Plan)>,
    /// The numbers of the waits in which a deadline may rightly pass.
    excused: Vec<usize>,
}

struct Written {
    seat: Seat,
    play: Move,
    post: Option<PostId>,
    /// It waits for approval, so a deadline may come first.
    is_held: bool,
}

#[derive(Clone, Copy)]
enum Plan {
    /// They answer after this many more good polls.
    Think(u8),
    Wait,
}

impl Party {
    /// Opens a topic with a lobby in it.
    pub fn gather(club: &mut Club, number: usize, size: usize) -> Party {
        let name = |name: &&str| format!("{name}{}", ["", " Тихая", " Рыжая"][number]);
        let members: Vec<MemberId> = NAMES[..size].iter().map(|it| club.board.add_member(&name(it), "")).collect();
        let topic = club.board.open_topic(Board::SECTION, members[0], "Переворот", "новая игра").expect("a topic");
        let mut posts = vec![club.board.posts(topic, 0)[0].id];
        posts.extend(members[1..].iter().map(|&member| club.post(topic, member, "играю")));
        Party { topic, members, posts, has_started: false, written: Vec::new(), plan: None, excused: Vec::new() }
    }

    pub fn is_done(&self, club: &Club) -> bool {
        self.has_started && club.table(self.topic).play().is_some_and(Play::is_over)
    }

    pub fn chat(&mut self, club: &mut Club, rng: &mut Rng) {
        let member = self.members[rng.usize(..self.members.len())];
        self.posts.push(club.post(self.topic, member, TALK[rng.usize(..TALK.len())]));
    }

    /// Call it after a good poll.
    pub fn act(&mut self, club: &mut Club, rng: &mut Rng, tally: &mut Tally) {
        if !self.has_started {
            self.has_started = !club.rulings(self.topic).is_empty();
            self.posts.extend(self.has_started.then(|| club.post(self.topic, self.members[0], "начинаем")));
            return;
        }
        let table = club.table(self.topic);
        let Some(made) = table.live().map(|play| play.history.len()) else { return };
        if table.due().is_none() {
            // The ruling has not appeared, or they are told to look for their cards.
            return self.members.iter().for_each(|&member| club.visit(member));
        }
        // A held post keeps its author from writing another, which could be read first.
        if club.board.holds_posts_in(self.topic) {
            return self.excused.push(made);
        }
        // All the answers to one claim share a deadline, so only the first may take its time.
        let may_think = self.written.last().is_none_or(|written| written.play != Move::Pass);
        let plan = match self.plan.filter(|(position, _)| *position == made) {
            Some((_, plan)) => plan,
            None if rng.u8(..40) == 0 => {
                self.excused.push(made);
                Plan::Wait
            }
            None => Plan::Think(if rng.u8(..10) == 0 && may_think { 2 } else { 0 }),
        };
        self.plan = Some((made, if let Plan::Think(polls @ 1..) = plan { Plan::Think(polls - 1) } else { Plan::Wait }));
        if let Plan::Think(0) = plan {
            self.answer(club, made, rng, tally);
        }
    }

    fn answer(&mut self, club: &mut Club, made: usize, rng: &mut Rng, tally: &mut Tally) {
        let Some(utterance) = club.next_utterance(self.topic, rng) else { return };
        let (member, is_held) = (member_id(&utterance.member.account), !utterance.private && rng.u8(..40) == 0);
        club.board.set_needs_approval(member, is_held);
        let post = club.utter(self.topic, &utterance);
        club.board.set_needs_approval(member, false);
        self.posts.extend(post);
        self.written.push(Written { seat: utterance.seat, play: utterance.play, post, is_held });
        if is_held {
            tally.count(Fault::LatePost);
            self.excused.push(made);
            // A later post, so that the held one appears with a lower id than the last.
            self.chat(club, rng);
        }
    }

    /// Returns the number of moves.
    pub fn audit(&self, club: &mut Club) -> Result<usize> {
        club.audit_thread(self.topic)?;
        self.members.iter().try_for_each(|&member| club.audit_mail(self.topic, member))?;
        let game = club.store().current_game(self.topic)?.context("no game is stored")?;
        club.audit_replay(&game)?;

        let mut seen = club.store().posts_between(self.topic, 0, PostId::MAX)?;
        seen.retain(|seen| seen.judged != Judged::Own);
        ensure!(seen.iter().map(|seen| seen.post.id).eq(self.posts.iter().copied()), "a post is unjudged or doubled");

        let stored = club.store().table_of(&game)?;
        let history = &stored.play().context("no game is dealt")?.history;
        let mut played = history.iter().filter(|record| record.cause == Cause::Player).peekable();
        for Written { seat, play, post, is_held } in &self.written {
            let deed = Deed::Move(play.clone());
            let record = played.next_if(|record| (record.seat, &record.deed, record.post) == (*seat, &deed, *post));
            ensure!(record.is_some() || *is_held, "the move {play:?} in post {post:?} is lost");
        }
        ensure!(played.next().is_none(), "a move was played that nobody wrote");
        for (index, record) in history.iter().enumerate().filter(|(_, record)| record.cause != Cause::Player) {
            let is_excused =
                self.excused.iter().any(|&made| history.get(made).is_some_and(|it| it.wait == record.wait));
            ensure!(is_excused, "move {index} was made by {:?}, though its player was on time", record.cause);
        }
        Ok(history.len())
    }
}
