//! A section full of games in mid-play.

use std::net::Ipv4Addr;
use std::path::Path;
use std::time::Duration;

use fastrand::Rng;

use super::process::{Process, Run};
use crate::forum::{Request, Response};
use crate::lab::club::{Club, NAMES};
use crate::post::TopicId;
use crate::practice::Board;
use crate::serve::Server;

const PLAYERS: usize = 5;
const MOVES: usize = 30;
/// Under the flood limit, the account makes this many posts for each table.
const POSTS_EACH: usize = 2;

pub struct Hall {
    club: Club,
    topics: Vec<TopicId>,
    rng: Rng,
    newcomers: usize,
}

pub struct Shares {
    pub fewest: usize,
    pub most: usize,
    pub longest_wait: usize,
}

/// Players read their cards at once. Otherwise PunBB's outbox of 100 would set the pace.
fn respond(request: &Request, board: &Board) -> Response {
    let response = board.respond(request);
    if let Some(member) = request.field("pm_receiver").and_then(|name| board.member_named(&name)) {
        board.take_mail(member);
    }
    response
}

impl Hall {
    pub fn new(tables: usize) -> Hall {
        let mut club = Club::new(0);
        club.config.sections = vec![Board::SECTION];
        club.config.terms.deadlines.set_all(Duration::from_hours(7 * 24));
        // Exchanges are answered in the thread, so that every move is a post.
        club.voice.inbox = false;
        club.set_wire(|request, board| Ok(respond(request, board)));
        let open = |number| {
            let members: Vec<_> =
                NAMES[..PLAYERS].iter().map(|name| club.board.add_member(&format!("{name}{number}"), "")).collect();
            let topic = club.board.open_topic(Board::SECTION, members[0], "Переворот", "новая игра").expect("a topic");
            members[1..].iter().for_each(|&member| _ = club.post(topic, member, "играю"));
            (topic, members[0])
        };
        let lobbies: Vec<_> = (0..tables).map(open).collect();
        club.round();
        lobbies.iter().for_each(|&(topic, opener)| _ = club.post(topic, opener, "начинаем"));
        club.round();
        let topics = lobbies.into_iter().map(|(topic, _)| topic).collect();
        let mut hall = Hall { club, topics, rng: Rng::with_seed(0), newcomers: 0 };
        for _ in 0..MOVES {
            (0..tables).for_each(|index| hall.prompt(hall.topics[index]));
            hall.club.round();
        }
        hall
    }

    /// Posts a move or, where that might end the game, something else that needs an answer.
    fn prompt(&mut self, topic: TopicId) {
        let players = self.club.table(topic).live().expect("the game goes on").view().living().count();
        match self.club.next_utterance(topic, &mut self.rng).filter(|_| players > 2) {
            Some(utterance) => _ = self.club.utter(topic, &utterance),
            None => self.ask_for_help(topic),
        }
    }

    fn ask_for_help(&mut self, topic: TopicId) {
        self.newcomers += 1;
        let member = self.club.board.add_member(&format!("Новичок {}", self.newcomers), "");
        self.club.post(topic, member, "помощь");
    }

    /// Lets the daemon read its own last posts, and finish what a killed one left.
    fn settle(&mut self) {
        (0..4).for_each(|_| _ = self.club.round());
    }

    pub fn idle_requests(&mut self) -> u64 {
        self.settle();
        self.club.board.clone().traffic_of(|| _ = self.club.round()).requests
    }

    /// Starts the real program with a move waiting at this many tables, and runs it until all are answered.
    pub fn answer_in_a_process(&mut self, binary: &Path, tables: usize) -> Run {
        let mut waiting = self.topics[..tables].to_vec();
        waiting.iter().for_each(|&topic| self.prompt(topic));
        self.club.stop();
        let (board, host) = (self.club.board.clone(), self.club.host);
        let server = Server::start((Ipv4Addr::LOCALHOST, 0).into(), move |request| respond(request, &board));
        let server = server.expect("a free port");
        let run = Process::start(binary, &self.club.config, server.url()).run_until(|| {
            while waiting.pop_if(|topic| self.club.board.last_author(*topic) == Some(host)).is_some() {}
            waiting.is_empty()
        });
        self.settle();
        run
    }

    /// One post a minute for the whole account. Every table speaks again as soon as it is answered,
    /// and the first one speaks every minute.
    pub fn share_a_flood_limit(&mut self) -> Shares {
        self.club.board.set_flood_interval(Duration::from_mins(1));
        let topics = self.topics.clone();
        topics.iter().for_each(|&topic| self.ask_for_help(topic));
        let (mut served, mut posts, mut longest_wait) = (vec![(0, 0); topics.len()], 0, 0);
        while posts < POSTS_EACH * topics.len() {
            self.ask_for_help(topics[0]);
            assert!(self.club.round().is_good);
            for (&topic, (count, since)) in topics.iter().zip(&mut served) {
                if self.club.board.last_author(topic) == Some(self.club.host) {
                    longest_wait = longest_wait.max(posts - *since);
                    posts += 1;
                    (*count, *since) = (*count + 1, posts);
                    self.ask_for_help(topic);
                }
            }
        }
        let counts = || served.iter().map(|&(count, _)| count);
        Shares { fewest: counts().min().unwrap_or(0), most: counts().max().unwrap_or(0), longest_wait }
    }
}
