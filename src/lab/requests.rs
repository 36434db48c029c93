//! The files of `tests/requests`: lobby talk, commands, orders and powers in free words.
//!
//! A line is `setting <TAB> post <TAB> reading`, with `a|b` where either will do. Where the reader falls short, a
//! fourth field gives what it makes of the post: `missed` stands for silence or a question.

use include_dir::{Dir, include_dir};

use super::phrases::{host, language_of};
use super::scene::Scene;
use crate::language::Language;

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/tests/requests");

pub const RUSSIANS: [&str; 5] = ["Аня", "Борис", "Вера", "Бот 1", "Бот 2"];
pub const ENGLISH: [&str; 5] = ["Maggie", "Robert", "Old Tom", "Bot 1", "Bot 2"];

pub struct Request {
    pub language: Language,
    pub setting: &'static str,
    pub text: String,
    pub labels: &'static str,
    #[cfg_attr(not(test), expect(dead_code, reason = "only the test excuses a shortfall"))]
    pub shortfall: Option<&'static str>,
    #[cfg_attr(not(feature = "lab"), expect(dead_code, reason = "only training tells rounds apart"))]
    pub round: u32,
}

pub fn all() -> Vec<Request> {
    let mut requests = Vec::new();
    for file in FILES.files() {
        let (language, round) = (language_of(file.path()), super::phrases::round_of(file.path()));
        for line in file.contents_utf8().unwrap_or_default().lines() {
            if let [setting, text, labels, ref rest @ ..] = line.split('\t').collect::<Vec<_>>()[..] {
                let (text, shortfall) = (text.replace("\\n", "\n"), rest.first().copied());
                requests.push(Request { language, setting, text, labels, shortfall, round });
            }
        }
    }
    requests
}

impl Request {
    pub fn scene(&self) -> Scene {
        Scene::of_setting(self.setting, &[RUSSIANS, ENGLISH][self.language as usize])
    }

    pub fn reading(&self) -> String {
        host(self.language).reader.explain(&self.text, &self.scene().situation_in(self.setting)).reading
    }

    pub fn is_right(&self, reading: &str) -> bool {
        self.labels.split('|').any(|label| label == reading)
    }
}
