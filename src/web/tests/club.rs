//! A database of games, played without a forum.

use std::path::PathBuf;

use fastrand::Rng;
use jiff::Timestamp;
use scraper::{Html, Selector};

use crate::config::Config;
use crate::forum::{Engine, Settings};
use crate::lab::players::random_move;
use crate::language::Language;
use crate::post::{Member, Post, TopicId};
use crate::standings::Finish;
use crate::store::{Store, TopicState};
use crate::table::{Host, Input, Said, Seed, Table};
use crate::web::{Page, Site};

pub const NOON: Timestamp = Timestamp::constant(1_767_614_400, 0);
pub const NAMES: [&str; 3] = ["Аня", "Борис", "Вера"];

pub struct Club {
    pub store: Store,
    pub host: Host,
    pub site: Site,
    pub posts: u64,
}

pub fn site(language: Language) -> Site {
    let settings = Settings::new(Engine::PunBb, "https://forum.example.org/".parse().unwrap(), "Ведущий", "");
    Site::new(&Config { language, ..Config::new(settings, PathBuf::new()) }).unwrap()
}

impl Club {
    pub fn new() -> Self {
        let store = Store::in_memory().unwrap();
        Club { store, host: Host::plain(Language::Ru), site: site(Language::Ru), posts: 0 }
    }

    pub fn table(&self, topic: TopicId) -> Table {
        self.store.table(topic).unwrap()
    }

    pub fn step(&self, topic: TopicId, input: Input<'_>) {
        let mut table = self.table(topic);
        let mut entries = table.step(&self.host, input, NOON).entries;
        entries.extend(table.step(&self.host, Input::Visible, NOON).entries);
        self.store.save_topic(topic, &TopicState::default()).unwrap();
        self.store.add_events(topic, &entries).unwrap();
        if let Some(play) = table.play().filter(|play| play.view().winner().is_some()) {
            let finish = Finish { tallies: table.tallies(), had_stand_in: play.had_stand_in() };
            self.store.finish_game(topic, &finish, NOON).unwrap();
        }
    }

    /// Returns the post's id. Everyone here is a moderator.
    pub fn say(&mut self, topic: TopicId, name: &str, words: &str, private: bool) -> u64 {
        self.posts += 1;
        let (author, words) = (Member::new(name, name), words.to_owned());
        let post = Post { id: self.posts, author, time: NOON, words, quotes: Vec::new() };
        self.step(topic, Input::Said(Said { moderator: true, private, ..Said::new(&post) }));
        self.posts
    }

    pub fn post(&mut self, topic: TopicId, name: &str, words: &str) -> u64 {
        self.say(topic, name, words, false)
    }

    pub fn deal(&mut self, topic: TopicId, names: &[&str]) {
        self.post(topic, names[0], "новая игра");
        names[1..].iter().for_each(|name| _ = self.post(topic, name, "играю"));
        self.post(topic, names[0], "начинаем");
    }

    /// The seats are always in the order of `NAMES`, and the cards depend on `attempt` or a later number.
    pub fn dealt_in_order(attempt: u64, reveal: bool) -> Club {
        let dealt = |number: u64| {
            let mut club = Club::new();
            (club.host.secret, club.host.terms.reveal) = (Seed::default().derive(number.to_string()), reveal);
            club.deal(1, &NAMES);
            club
        };
        (attempt..).map(dealt).find(|club| club.table(1).play().unwrap().names() == NAMES).unwrap()
    }

    pub fn finish(&self, topic: TopicId) {
        let mut rng = Rng::with_seed(topic);
        while let Some(game) = self.table(topic).live() {
            let seat = game.view().awaited()[0];
            self.step(topic, Input::Move { seat, play: random_move(game, seat, &mut rng).unwrap() });
        }
    }

    pub fn page(&mut self, page: Page) -> String {
        self.site.refresh(&self.store).unwrap();
        self.site.render(&self.store, page).unwrap().unwrap()
    }

    pub fn every_page(&mut self) -> [String; 4] {
        [Page::Index, Page::Game(1), Page::Archive(1), Page::Standings].map(|page| self.page(page))
    }
}

/// The text of each element that `selector` finds.
pub fn texts(html: &str, selector: &str) -> Vec<String> {
    Html::parse_document(html).select(&Selector::parse(selector).unwrap()).map(|found| found.text().collect()).collect()
}
