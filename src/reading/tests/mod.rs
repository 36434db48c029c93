//! Posts and their readings. Moves in free prose are tested by the phrase files in `tests/phrases`.

mod dialect;
mod gist;
mod misgivings;
mod names;
mod opinion;
mod phrases;
mod prose;
mod questions;
mod requests;
mod robustness;
mod suggested;
mod wordings;

use super::*;
use crate::lab::requests::{ENGLISH, RUSSIANS};
use crate::lab::scene::Scene;

/// A table in a setting, as `Scene::of_setting` has it.
struct Table {
    scene: Scene,
    setting: &'static str,
    reader: Reader,
    question: Option<Question>,
}

fn ru(setting: &'static str) -> Table {
    Table::new(Language::Ru, &RUSSIANS, setting, &Dialect::default())
}

fn en(setting: &'static str) -> Table {
    Table::new(Language::En, &ENGLISH, setting, &Dialect::default())
}

impl Table {
    fn new(language: Language, names: &[&str], setting: &'static str, dialect: &Dialect) -> Table {
        let scene = Scene::of_setting(setting, names);
        Table { scene, setting, reader: Reader::new(language, dialect).unwrap(), question: None }
    }

    fn situation(&self) -> Situation<'_> {
        Situation { question: self.question.as_ref(), ..self.scene.situation_in(self.setting) }
    }

    fn reading(&self, post: &str) -> String {
        explain::verdict(&self.reader.read(post, &self.situation()), &self.scene.names)
    }

    /// Checks that the post gets silence or a question.
    #[track_caller]
    fn leaves_unplayed(&self, post: &str) {
        let reading = self.reading(post);
        assert!(reading == "talk" || reading.starts_with("ask"), "{post} => {reading}");
    }

    /// Checks lines of `post => reading`, and names all that fail.
    #[track_caller]
    fn reads(&self, cases: &str) {
        self.reads_after("", cases);
    }

    #[track_caller]
    fn reads_after(&self, lead_in: &str, cases: &str) {
        let mut wrong = Vec::new();
        for case in cases.lines().map(str::trim).filter(|case| !case.is_empty()) {
            let (posts, expected) = case.split_once(" => ").unwrap();
            for post in posts.split(" | ").map(|post| format!("{lead_in}{post}")) {
                let reading = self.reading(&post.replace("\\n", "\n"));
                if reading != expected {
                    wrong.push(format!("[{}] {post} => {reading}, not {expected}", self.setting));
                }
            }
        }
        assert!(wrong.is_empty(), "\n{}\n", wrong.join("\n"));
    }
}
