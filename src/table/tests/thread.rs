//! A table with its thread and mailboxes, in simulated time.

use std::sync::LazyLock;
use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::language::Language;
use crate::post::{Member, Post, Quote};
use crate::rules::{Role, Seat};
use crate::table::{Calendar, Entry, Event, Host, Input, Play, Said, Summary, Table};
use crate::transcript;
use crate::voice::{Catalogue, Voice};

pub const HOUR: Duration = Duration::from_hours(1);
/// Monday, noon.
const START: &str = "2026-01-05T12:00Z";
const MODERATOR: &str = "Модератор";
const HOST: &str = "Ведущий";

static RUSSIAN: LazyLock<Host> = LazyLock::new(|| Host::plain(Language::Ru));
static VOICE: LazyLock<Voice> = LazyLock::new(|| Voice::new(Catalogue::new(Language::Ru), TimeZone::UTC));

#[derive(Clone)]
pub struct Thread {
    pub host: &'static Host,
    pub table: Table,
    pub now: Timestamp,
    /// How the last post or private message was taken.
    pub reading: String,
    /// The same table, built from the stored form of the events alone.
    rebuilt: Table,
    /// Newest first.
    posts: Vec<Post>,
    mail: Vec<(String, String)>,
}

impl Thread {
    pub fn empty() -> Self {
        let (reading, posts, mail) = Default::default();
        let (table, rebuilt, now) = (Table::new(1), Table::new(1), START.parse().unwrap());
        Thread { host: &RUSSIAN, table, now, reading, rebuilt, posts, mail }
    }

    /// Аня, Борис and Вера, in that order. `header` adds lines as a transcript has them.
    pub fn of_three(header: &str) -> Self {
        Thread::dealt(&format!(
            "players: Аня, Борис, Вера\nhands: duke captain | assassin contessa | ambassador duke\n{header}"
        ))
    }

    pub fn dealt(header: &str) -> Self {
        Thread::empty().dealing(header)
    }

    pub fn dealing(mut self, header: &str) -> Self {
        let transcript = transcript::parse(header).unwrap();
        let (terms, seed) = (Box::new(transcript.terms), transcript.seed.unwrap_or_default());
        for event in [Event::Opened { opener: String::new(), terms, seed }, Event::Dealt(Box::new(transcript.deal))] {
            self.table.apply(&Entry { at: self.now, event }).unwrap();
        }
        self.rebuilt = self.table.clone();
        self.step(Input::Visible);
        self
    }

    pub fn with_calendar(calendar: Calendar) -> Self {
        Thread { host: Box::leak(Box::new(Host { calendar, ..Host::plain(Language::Ru) })), ..Thread::empty() }
    }

    /// Returns the host's answer in the thread, or nothing.
    pub fn post(&mut self, name: &str, words: &str) -> String {
        self.hear(name, words, Vec::new(), false)
    }

    /// Each line is `NAME: words`, and must be taken.
    #[track_caller]
    pub fn posts(&mut self, lines: &str) -> String {
        let mut answer = String::new();
        for (name, words) in lines.lines().map(|line| line.trim().split_once(": ").unwrap()) {
            answer = self.post(name, words);
            assert!(!matches!(self.reading.as_str(), "talk" | "ask"), "{name}: {words}\n{answer}");
        }
        answer
    }

    /// Answers the latest post that said `quoted`.
    pub fn post_quoting(&mut self, name: &str, quoted: &str, words: &str) -> String {
        self.hear(name, words, vec![Quote { words: quoted.to_owned(), ..Quote::default() }], false)
    }

    /// Returns what the thread sees of it.
    pub fn private(&mut self, name: &str, words: &str) -> String {
        self.hear(name, words, Vec::new(), true)
    }

    /// Takes the member's unread messages.
    pub fn mail(&mut self, name: &str) -> String {
        self.mail.extract_if(.., |(to, _)| to == name).map(|(_, text)| text).collect::<Vec<_>>().join("\n")
    }

    /// Returns all that the host posts meanwhile.
    pub fn wait(&mut self, time: Duration) -> String {
        let (end, mut posted) = (self.now + time, String::new());
        while let Some(alarm) = self.table.next_alarm().filter(|&alarm| alarm <= end) {
            self.now = self.now.max(alarm);
            posted += &self.step_and_show(Input::Tick);
        }
        self.now = end;
        posted
    }

    pub fn pass_deadline(&mut self) -> String {
        self.wait(self.time_left())
    }

    pub fn time_left(&self) -> Duration {
        self.table.due().expect("the clock runs").duration_since(self.now).unsigned_abs()
    }

    fn hear(&mut self, name: &str, words: &str, quotes: Vec<Quote>, private: bool) -> String {
        self.now += Duration::from_mins(1);
        let (post, earlier) = (self.new_post(name, words.to_owned(), quotes), self.posts.clone());
        let mut members: Vec<Member> = earlier.iter().map(|post| post.author.clone()).collect();
        members.sort_by(|a, b| a.name.cmp(&b.name));
        members.dedup();
        let members = || members.clone();
        let said = Said { private, moderator: name == MODERATOR, members: &members, ..Said::new(&post) };
        if !private {
            self.posts.insert(0, post.clone());
        }
        self.step_and_show(Input::Said(if private { said } else { said.following(&earlier, HOST) }))
    }

    fn new_post(&self, name: &str, words: String, quotes: Vec<Quote>) -> Post {
        Post { id: self.posts.len() as u64 + 1, author: Member::new(name, name), time: self.now, words, quotes }
    }

    /// A step whose ruling is seen at once.
    pub fn step_and_show(&mut self, input: Input<'_>) -> String {
        let ruling = self.step(input);
        self.step(Input::Visible);
        ruling
    }

    pub fn step(&mut self, input: Input<'_>) -> String {
        let is_said = matches!(input, Input::Said(_));
        let effects = self.table.step(self.host, input, self.now);
        if is_said {
            self.reading = effects.verdict.label();
        }
        for Entry { at, event } in &effects.entries {
            let event = serde_json::from_str(&serde_json::to_string(event).unwrap()).unwrap();
            self.rebuilt.apply(&Entry { at: *at, event }).unwrap();
        }
        let summary = self.summary();
        assert_eq!(self.rebuilt.summary(&self.host.calendar, self.now), summary);
        assert!(self.rebuilt.play().map(|play| &play.game) == self.table.play().map(|play| &play.game));
        let scene = VOICE.at(&summary);
        let envelopes = scene.envelopes(&effects.letters).into_iter();
        self.mail.extend(envelopes.map(|envelope| (envelope.to.name, envelope.body.plain_text())));
        let Some(mut ruling) = scene.ruling(&effects.notices) else { return String::new() };
        ruling.body.0.extend(if ruling.with_board { scene.board().0 } else { Vec::new() });
        let words = ruling.body.plain_text();
        self.posts.insert(0, self.new_post(HOST, words.clone(), Vec::new()));
        words
    }

    pub fn summary(&self) -> Summary {
        self.table.summary(&self.host.calendar, self.now)
    }

    pub fn play(&self) -> &Play {
        self.table.play().expect("a game has been dealt")
    }

    pub fn names(&self) -> Vec<String> {
        self.summary().players.into_iter().map(|player| player.member.name).collect()
    }

    pub fn hand(&self, name: &str) -> &[Role] {
        self.play().game.hand(Seat(self.names().iter().position(|seated| seated == name).unwrap()))
    }

    pub fn coins(&self) -> Vec<u32> {
        self.play().view().players.iter().map(|player| player.coins).collect()
    }

    /// Such as `reaction Борис, Вера`.
    pub fn waiting(&self) -> String {
        let Some(view) = self.table.live().map(Play::view) else { return "nothing".to_owned() };
        let names: Vec<&str> = view.awaited().into_iter().map(|seat| self.play().name(seat)).collect();
        format!("{} {}", view.wait_kind().unwrap().name(), names.join(", "))
    }
}

/// Asserts that the text holds every one of the parts.
macro_rules! says {
    ($text:expr, $($part:expr),+ $(,)?) => {{
        let text = $text;
        $(assert!(text.contains($part), "no {:?} in:\n{text}", $part);)+
    }};
}
pub(super) use says;
