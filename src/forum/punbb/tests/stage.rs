//! The practice forum as a stage.

use std::sync::Arc;
use std::time::Duration;

use crate::clock::{Clock, SimulatedClock};
use crate::forum::conformance::{HOST, PASSWORD, PLAYERS, Stage, Syntax};
use crate::forum::{Settings, Transport};
use crate::language::Language;
use crate::post::{Member, PostId, SectionId, TopicId};
use crate::practice::{Board, MemberId};

/// In a sub-folder, and with the host's profile in a zone that its settings do not name.
pub struct Practice {
    pub board: Board,
    clock: Arc<SimulatedClock>,
    members: Vec<(&'static str, MemberId)>,
}

impl Practice {
    pub fn new() -> Self {
        let clock = Arc::new(SimulatedClock::default());
        let board = Board::new(clock.clone(), Language::Ru);
        let members = [HOST].into_iter().chain(PLAYERS).map(|name| (name, board.add_member(name, PASSWORD))).collect();
        let stage = Practice { board, clock, members };
        stage.board.set_offset(stage.id(HOST), jiff::tz::Offset::from_seconds(-12_600).unwrap());
        stage.board.open_topic(Board::SECTION, stage.id(PLAYERS[0]), "Правила", "Читайте правила").unwrap();
        stage
    }

    pub fn id(&self, name: &str) -> MemberId {
        self.members.iter().find(|(known, _)| *known == name).expect("a member of the stage").1
    }
}

impl Stage for Practice {
    fn settings(&self) -> Settings {
        self.board.settings(&"http://127.0.0.1/forum/".parse().unwrap(), self.id(HOST))
    }

    fn transport(&self) -> Box<dyn Transport> {
        Box::new(self.board.clone())
    }

    fn clock(&self) -> Arc<dyn Clock> {
        self.clock.clone()
    }

    fn syntax(&self) -> Syntax {
        Syntax::BbCode
    }

    fn member(&self, name: &str) -> Member {
        Member::new(self.id(name), name)
    }

    fn section(&self) -> SectionId {
        Board::SECTION
    }

    fn open_topic(&mut self, author: &str, text: &str) -> TopicId {
        self.board.open_topic(Board::SECTION, self.id(author), "Переворот", text).unwrap()
    }

    fn post(&mut self, topic: TopicId, author: &str, text: &str) -> PostId {
        // Some posts share a second, and some do not.
        self.clock.sleep(Duration::from_millis(400));
        self.board.post(topic, self.id(author), text).unwrap()
    }

    fn edit(&mut self, _: TopicId, post: PostId, text: &str) {
        self.board.edit(post, text).unwrap();
    }

    fn delete(&mut self, _: TopicId, post: PostId) {
        self.board.delete(post).unwrap();
    }

    fn close(&mut self, topic: TopicId) {
        self.board.set_closed(topic, true);
    }

    fn post_for_approval(&mut self, topic: TopicId, author: &str, text: &str) -> Option<PostId> {
        self.board.set_needs_approval(self.id(author), true);
        let post = self.post(topic, author, text);
        self.board.set_needs_approval(self.id(author), false);
        Some(post)
    }

    fn approve(&mut self, _: TopicId, _: PostId) {
        self.board.approve_held();
    }

    fn send_private(&mut self, from: &str, text: &str) {
        self.board.send_private(self.id(from), self.id(HOST), "", text).unwrap();
    }

    fn take_private(&mut self, member: &str) -> Vec<String> {
        self.board.take_mail(self.id(member)).into_iter().map(|letter| letter.body.text).collect()
    }

    fn set_flood_interval(&mut self, interval: Duration) -> bool {
        self.board.set_flood_interval(interval);
        true
    }
}
