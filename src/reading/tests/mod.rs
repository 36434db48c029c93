//! Posts and their readings. Moves in free prose are tested by the phrase files in `tests/phrases`.

mod dialect;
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
use crate::lab::scene::Scene;
use crate::rules::Seat;

const RUSSIANS: [&str; 5] = ["Аня", "Борис", "Вера", "Бот 1", "Бот 2"];
const ENGLISH: [&str; 5] = ["Maggie", "Robert", "Old Tom", "Bot 1", "Bot 2"];

/// A table in one of the scenes' situations, or in `lobby`, `empty` or `finished`, with a few words
/// more to say who writes: `idle moderator`, `lobby outsider`.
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
        let situation = setting.split(' ').next().filter(|first| !["lobby", "empty", "finished"].contains(first));
        let scene = Scene::new(situation.unwrap_or("idle"), names);
        Table { scene, setting, reader: Reader::new(language, dialect).unwrap(), question: None }
    }

    fn situation(&self) -> Situation<'_> {
        let mut situation = Situation { question: self.question.as_ref(), ..self.scene.situation() };
        for word in self.setting.split(' ') {
            match word {
                "lobby" => situation.stage = Stage::Lobby,
                "empty" => situation.stage = Stage::Empty,
                "finished" => situation.stage = Stage::Finished,
                "outsider" => (situation.author, situation.hand) = (None, &[]),
                "next" => situation.author = Some(Seat(2)),
                "quoting" => situation.quoted = Some(Seat(2)),
                "moderator" => situation.moderator = true,
                "private" => situation.private = true,
                "vacancy" => situation.vacancy = true,
                "away" => situation.away = true,
                _ => {}
            }
        }
        situation
    }

    fn reading(&self, post: &str) -> String {
        explain::verdict(&self.reader.read(post, &self.situation()), &self.scene.names)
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
