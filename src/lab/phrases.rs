//! The files of `tests/phrases`, and a post put through the whole table as they describe it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use super::scene::moment;
use crate::language::Language;
use crate::post::{Member, Post};
use crate::reading::Reading;
use crate::table::Host;
use crate::transcript::{self, AUTHOR, Line, Replay};

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/tests/phrases");
#[cfg(feature = "lab")]
static PROSE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/tests/prose");

/// A table for each language.
pub const PLAYERS: [[&str; 5]; 2] = [
    ["Аня", "Борис", "SleepWalker", "Тёмный Лорд", "kot_2000"],
    ["Maggie", "Robert", "NightOwl", "Old Tom", "pixel_42"],
];

pub struct Case {
    pub language: Language,
    pub players: Vec<&'static str>,
    pub situation: &'static str,
    pub text: String,
    /// The whole line, which ends in the right labels.
    pub line: &'static str,
    /// From the name of its file, or 0.
    #[cfg_attr(not(feature = "lab"), expect(dead_code, reason = "only training tells rounds apart"))]
    pub round: u32,
}

impl Case {
    pub fn labels(&self) -> &'static str {
        self.line.rsplit('\t').next().unwrap_or_default()
    }

    pub fn is_right(&self, got: &str) -> bool {
        self.labels().split('|').any(|label| label == got || (label == "talk" && got == "command"))
    }
}

pub fn language_of(path: impl AsRef<Path>) -> Language {
    let is_english = path.as_ref().file_name().is_some_and(|name| name.to_string_lossy().starts_with("en"));
    if is_english { Language::En } else { Language::Ru }
}

pub fn round_of(path: &Path) -> u32 {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    name.rsplit('-').next().and_then(|number| number.parse().ok()).unwrap_or(0)
}

pub fn all() -> Vec<Case> {
    let mut cases = Vec::new();
    for file in FILES.files().filter(|file| file.path().extension().is_some_and(|extension| extension == "tsv")) {
        let mut players = Vec::new();
        let round = round_of(file.path());
        for line in file.contents_utf8().unwrap_or_default().lines() {
            if let Some(names) = line.strip_prefix("# players:") {
                players = names.split(',').map(str::trim).collect();
            } else if let [situation, text, _] = line.split('\t').collect::<Vec<_>>()[..] {
                cases.push(Case {
                    language: language_of(file.path()),
                    players: players.clone(),
                    situation,
                    text: text.replace("\\n", "\n"),
                    line,
                    round,
                });
            }
        }
    }
    cases
}

/// Each line of `tests/prose`, as talk that nobody waits for.
#[cfg(feature = "lab")]
pub fn prose() -> Vec<Case> {
    let mut cases = Vec::new();
    for file in PROSE.files() {
        let language = language_of(file.path());
        for text in file.contents_utf8().unwrap_or_default().lines().filter(|line| !line.starts_with("# ")) {
            let (players, text) = (PLAYERS[language as usize].to_vec(), text.replace("\\n", "\n"));
            cases.push(Case { language, players, situation: "idle", text, line: "talk", round: 0 });
        }
    }
    cases
}

pub fn host(language: Language) -> &'static Host {
    static HOSTS: LazyLock<[Host; 2]> = LazyLock::new(|| [Language::Ru, Language::En].map(Host::plain));
    &HOSTS[language as usize]
}

/// A game that has reached the situation.
pub fn table(host: &'static Host, situation: &str, players: &[&str]) -> (Replay<'static>, &'static Host) {
    let transcript =
        transcript::parse(&moment(situation).transcript(host.language, players)).expect("five distinct names");
    (Replay::run(&transcript, host, None).expect("a legal lead-in"), host)
}

/// Each case with its label, as the host for its language reads it.
pub fn read_all(cases: &[Case], host: impl Fn(Language) -> &'static Host) -> impl Iterator<Item = (&Case, String)> {
    let mut tables = BTreeMap::new();
    cases.iter().map(move |case| {
        let key = (case.language.code(), case.situation, &case.players);
        let table = tables.entry(key).or_insert_with(|| table(host(case.language), case.situation, &case.players));
        (case, label(table, case.situation, &case.text))
    })
}

/// The reading of the author's post, as `replay --json` gives it.
pub fn label((replay, host): &(Replay<'static>, &Host), situation: &str, words: &str) -> String {
    let (author, private): (Member, _) = (replay.play().player(AUTHOR).member.clone(), situation == "exchanging");
    let post = Post { id: 1, author, time: replay.now, words: words.to_owned(), quotes: Vec::new() };
    // Most prose is talk, which is not worth a copy of the game.
    if replay.with_said(&post, private, |said| replay.table.read(host, &said)) == Reading::Talk {
        return "talk".to_owned();
    }
    let mut replay = replay.clone();
    let line = Line::Post { name: post.author.name, private, words: post.words, quotes: Vec::new() };
    replay.follow(&line).expect("a post is never malformed");
    replay.readings.pop().unwrap_or_default()
}
