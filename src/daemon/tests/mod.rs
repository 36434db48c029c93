//! The real daemon against the practice forum. docs/guarantees.md names these tests.

mod hosting;

use std::ops::{Deref, DerefMut};
use std::time::Duration;

use fastrand::Rng;

use crate::clock::Clock;
use crate::lab::club::{Club, NAMES, member_id};
use crate::post::{PostId, TopicId};
use crate::practice::{Board, MemberId};
use crate::table::Play;

const TOPIC: TopicId = 1;

/// A club with a moderator, six members and one watched topic.
struct Room {
    club: Club,
    moderator: MemberId,
    members: [MemberId; 6],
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
    fn new() -> Room {
        let mut club = Club::new(1);
        let moderator = club.board.add_member("Модератор", "");
        let members = NAMES.map(|name| club.board.add_member(name, ""));
        (club.config.topics, club.config.moderators) = (vec![TOPIC], vec!["Модератор".to_owned()]);
        let room = Room { club, moderator, members };
        room.open_topic();
        room
    }

    fn open_topic(&self) -> TopicId {
        self.board.open_topic(Board::SECTION, self.moderator, "Переворот", "Здесь играют.").unwrap()
    }

    /// A game of the first three members has been dealt.
    fn playing() -> Room {
        Room::new().dealt()
    }

    fn dealt(mut self) -> Room {
        let players = self.members[..3].to_vec();
        self.deal(TOPIC, &players);
        self
    }

    fn deal(&mut self, topic: TopicId, players: &[MemberId]) {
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
    fn say(&mut self, member: MemberId, words: &str) -> String {
        self.post(TOPIC, member, words);
        self.answer()
    }

    /// What the host posts in the next round.
    fn answer(&mut self) -> String {
        self.answers_in(1)
    }

    fn answers_in(&mut self, rounds: usize) -> String {
        let before = self.rulings(TOPIC).len();
        self.rounds(rounds);
        self.rulings(TOPIC)[before..].iter().map(|post| post.text.as_str()).collect::<Vec<_>>().join("\n")
    }

    fn rounds(&mut self, count: usize) {
        (0..count).for_each(|_| _ = self.round());
    }

    fn game(&self) -> &Play {
        self.table(TOPIC).play().unwrap()
    }

    fn awaited_in(&self, topic: TopicId) -> MemberId {
        let game = self.table(topic).live().unwrap();
        member_id(&game.player(game.view().awaited()[0]).member.account)
    }

    fn awaited(&self) -> MemberId {
        self.awaited_in(TOPIC)
    }

    /// The awaited player posts this; no round follows.
    fn moves(&mut self, words: &str) -> PostId {
        let member = self.awaited();
        self.post(TOPIC, member, words)
    }

    /// Random moves, a round after each, until the game ends or there have been `most`.
    fn play(&mut self, seed: u64, most: usize) {
        let mut rng = Rng::with_seed(seed);
        for _ in 0..most {
            let Some(utterance) = self.next_utterance(TOPIC, &mut rng) else { break };
            let made = self.game().history.len();
            self.utter(TOPIC, &utterance);
            self.round();
            assert!(self.game().history.len() > made, "{:?} was not played", utterance.words);
        }
    }

    fn audit(&mut self) {
        self.audit_thread(TOPIC).unwrap();
        for member in self.members {
            self.audit_mail(TOPIC, member).unwrap();
        }
    }

    /// The member's private messages that they had not read.
    fn letters(&mut self, member: MemberId) -> Vec<String> {
        let before = self.mail.get(&member).map_or(0, Vec::len);
        self.visit(member);
        self.mail[&member][before..].iter().map(|letter| letter.body.text.clone()).collect()
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
