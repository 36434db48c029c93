//! A club set up so that a test reads as the thread would.

use std::ops::{Deref, DerefMut};
use std::time::Duration;

use fastrand::Rng;

use super::{Club, NAMES, member_id};
use crate::clock::Clock;
use crate::forum::{self, Response};
use crate::post::{PostId, TopicId};
use crate::practice::{Board, MemberId};
use crate::table::Play;

pub const TOPIC: TopicId = 1;

/// A club with a moderator, six members, one watched topic and an hour for each move.
pub struct Room {
    club: Club,
    pub moderator: MemberId,
    pub members: [MemberId; 6],
}

impl Deref for Room {
    type Target = Club;

    fn deref(&self) -> &Club {
        &self.club
    }
}

impl DerefMut for Room {
    fn deref_mut(&mut self) -> &mut Club {
        &mut self.club
    }
}

impl Room {
    pub fn new() -> Room {
        Room::seeded(1)
    }

    pub fn seeded(seed: u64) -> Room {
        let mut club = Club::new(seed);
        let moderator = club.board.add_member("Модератор", "");
        let members = NAMES.map(|name| club.board.add_member(name, ""));
        (club.config.topics, club.config.moderators) = (vec![TOPIC], vec!["Модератор".to_owned()]);
        club.config.terms.deadlines.set_all(Duration::from_hours(1));
        let room = Room { club, moderator, members };
        room.open_topic();
        room
    }

    pub fn open_topic(&self) -> TopicId {
        self.board.open_topic(Board::SECTION, self.moderator, "Переворот", "Здесь играют.").unwrap()
    }

    /// A game of the first three members has been dealt.
    pub fn playing() -> Room {
        Room::new().dealt()
    }

    pub fn dealt(mut self) -> Room {
        let players = self.members[..3].to_vec();
        self.deal(TOPIC, &players);
        self
    }

    pub fn deal(&mut self, topic: TopicId, players: &[MemberId]) {
        self.round();
        self.post(topic, players[0], "новая игра");
        for &player in &players[1..] {
            self.post(topic, player, "играю");
        }
        self.round();
        self.post(topic, players[0], "начинаем");
        self.round();
        assert!(self.table(topic).live().is_some());
    }

    /// Posts in the topic, and returns the host's answer in the next round.
    pub fn say(&mut self, member: MemberId, words: &str) -> String {
        self.post(TOPIC, member, words);
        self.answer()
    }

    /// What the host posts in the next round.
    pub fn answer(&mut self) -> String {
        self.answers_in(1)
    }

    pub fn answers_in(&mut self, rounds: usize) -> String {
        let before = self.rulings(TOPIC).len();
        self.rounds(rounds);
        self.rulings(TOPIC)[before..].iter().map(|post| post.text.as_str()).collect::<Vec<_>>().join("\n")
    }

    pub fn rounds(&mut self, count: usize) {
        (0..count).for_each(|_| _ = self.round());
    }

    pub fn game(&self) -> &Play {
        self.table(TOPIC).play().unwrap()
    }

    fn awaited_in(&self, topic: TopicId) -> MemberId {
        let game = self.table(topic).live().unwrap();
        member_id(&game.player(game.view().awaited()[0]).member.account)
    }

    pub fn awaited(&self) -> MemberId {
        self.awaited_in(TOPIC)
    }

    /// The awaited player posts this; no round follows.
    pub fn moves(&mut self, words: &str) -> PostId {
        let member = self.awaited();
        self.post(TOPIC, member, words)
    }

    /// Random moves, a round after each, until the game ends or there have been `most`.
    pub fn play(&mut self, seed: u64, most: usize) {
        let mut rng = Rng::with_seed(seed);
        for _ in 0..most {
            let Some(utterance) = self.next_utterance(TOPIC, &mut rng) else { break };
            let made = self.game().history.len();
            self.utter(TOPIC, &utterance);
            self.round();
            assert!(self.game().history.len() > made, "{:?} was not played", utterance.words);
        }
    }

    pub fn audit(&mut self) {
        self.audit_thread(TOPIC).unwrap();
        for member in self.members {
            self.audit_mail(TOPIC, member).unwrap();
        }
    }

    /// Rounds for this long, and what the host posts in them.
    pub fn wait(&mut self, time: Duration) -> String {
        let (end, mut answers) = (self.clock.uptime() + time, String::new());
        while self.clock.uptime() < end {
            answers += &self.answer();
        }
        answers
    }

    /// The time until the deadline, in whole minutes.
    pub fn minutes_left(&self) -> i64 {
        self.table(TOPIC).due().expect("the clock runs").duration_since(self.clock.now()).as_mins()
    }

    pub fn alerts(&self) -> Vec<String> {
        self.store().alerts().unwrap().into_iter().map(|alert| alert.text).collect()
    }

    /// The board's answers to requests whose address has `part` in it go through `change`.
    pub fn tamper(&self, part: &str, change: impl Fn(Response) -> forum::Result<Response> + Send + 'static) {
        let part = part.to_owned();
        self.set_wire(move |request, board| match board.respond(request) {
            response if request.url.as_str().contains(&part) => change(response),
            response => Ok(response),
        });
    }

    /// No request reaches the board.
    pub fn cut_wire(&self) {
        self.set_wire(|_, _| Err(forum::Error::Unreachable("connection refused".to_owned())));
    }

    pub fn mend_wire(&self) {
        self.set_wire(|request, board| Ok(board.respond(request)));
    }

    /// A config file for the commands that look into the database. `more` goes under `[forum]`.
    pub fn config_file(&self, more: &str) -> String {
        let path = self.config.database.with_file_name("perevorot.toml");
        let forum = "engine = 'punbb'\nurl = 'http://127.0.0.1/'\nusername = 'Ведущий'\npassword_env = 'UNSET'";
        std::fs::write(&path, format!("[forum]\n{forum}\ntopics = [{TOPIC}]\n{more}")).unwrap();
        path.display().to_string()
    }

    /// The member's private messages that they had not read.
    pub fn letters(&mut self, member: MemberId) -> Vec<String> {
        let before = self.mail.get(&member).map_or(0, Vec::len);
        self.visit(member);
        self.mail[&member][before..].iter().map(|letter| letter.body.text.clone()).collect()
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
