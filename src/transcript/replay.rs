//! Runs a transcript through the daemon's own reader, table and rules, with no forum.

use std::time::Duration;

use jiff::Timestamp;
use serde_json::{Value, json};

use super::header::person;
use super::parse::find_name;
use super::{Line, Malformed, Transcript};
use crate::markup::Document;
use crate::post::{Member, Post};
use crate::reading::{Power, Successor};
use crate::rules::{Role, Seat};
use crate::table::{Effects, Entry, Event, Host, Input, Play, RECENT_POSTS, Said, Table, Verdict};
use crate::voice::Voice;

/// Monday 2026-01-05, noon.
const START: Timestamp = Timestamp::constant(1_767_614_400, 0);
const BETWEEN_POSTS: Duration = Duration::from_mins(1);
/// No name in a transcript can be this.
const HOST_ACCOUNT: &str = "\n";

#[derive(Clone)]
pub struct Replay<'a> {
    host: &'a Host,
    /// None when only the result is wanted.
    voice: Option<&'a Voice>,
    moderators: Vec<String>,
    pub table: Table,
    /// The table as its last game left it, once another lobby has opened.
    finished: Option<Table>,
    pub now: Timestamp,
    /// Newest first.
    posts: Vec<Post>,
    pub readings: Vec<String>,
    pub shown: Vec<Shown>,
}

/// One thing in the thread or in a mailbox.
#[derive(Clone)]
pub enum Shown {
    Post(Post),
    Ruling(Document),
    /// From a player to the host.
    Private(Post),
    Letter(Member, Document),
}

impl<'a> Replay<'a> {
    /// The table as dealt, before any line.
    pub fn new(transcript: &Transcript, host: &'a Host, voice: Option<&'a Voice>) -> Self {
        let (posts, readings, shown) = Default::default();
        let (table, moderators) = (Table::new(0), transcript.moderators.clone());
        let mut replay = Replay { host, voice, moderators, table, finished: None, now: START, posts, readings, shown };
        let seed = transcript.seed.clone().unwrap_or_default();
        replay.force(Event::Opened { opener: String::new(), terms: Box::new(transcript.terms.clone()), seed });
        replay.force(Event::Dealt(Box::new(transcript.deal.clone())));
        if let Some(voice) = voice {
            replay.shown.push(Shown::Ruling(voice.at(&replay.table.summary(&host.calendar, START)).board()));
        }
        replay.table.step(host, Input::Visible, START);
        replay
    }

    pub fn run(transcript: &Transcript, host: &'a Host, voice: Option<&'a Voice>) -> Result<Self, Malformed> {
        let mut replay = Replay::new(transcript, host, voice);
        for (line, content) in &transcript.lines {
            replay.follow(content).map_err(|cause| Malformed { line: *line, cause })?;
            if let Some(card) = replay.play().dice.impossible {
                let cause = format!("the {} is not there to be drawn at line {line}", card.name());
                return Err(Malformed { line: transcript.draws_line, cause });
            }
        }
        Ok(replay)
    }

    /// The current game, or the last one.
    pub fn play(&self) -> &Play {
        self.table.play().or(self.finished.as_ref().and_then(Table::play)).expect("a replay starts with a checked deal")
    }

    pub fn follow(&mut self, line: &Line) -> Result<(), String> {
        self.now = self.now.checked_add(BETWEEN_POSTS).unwrap_or(self.now);
        let verdict = match line {
            Line::Post { name, private, words, quotes } => {
                let (author, words, quotes) = (person(name).member, words.clone(), quotes.clone());
                self.hear(Post { id: self.next_id(), author, time: self.now, words, quotes }, *private);
                return Ok(());
            }
            Line::Deadline => {
                self.pass_deadline();
                return Ok(());
            }
            Line::Wait(time) => {
                self.wait_until(self.now.checked_add(*time).unwrap_or(self.now));
                return Ok(());
            }
            Line::Replace { name, with } => {
                self.force(Event::Seated { seat: self.seat(name)?, player: person(with) });
                return Ok(());
            }
            Line::Move { name, label } => {
                let (seat, game) = (self.seat(name)?, self.play());
                let mut legal = game.game.legal_moves(seat).into_iter();
                let play = legal.find(|play| {
                    play.label(|seat| game.name(seat)) == *label || play.label(|seat| SEAT_NUMBERS[seat.0]) == *label
                });
                self.step(Input::Move {
                    seat,
                    play: play.ok_or(format!("{label:?} is not a move open to {name:?} here"))?,
                })
            }
            Line::Resign { name } => self.step(Input::Resignation(self.seat(name)?)),
            Line::Remove { name } => {
                self.step(Input::Power { power: Power::Remove(self.seat(name)?), members: &Vec::new })
            }
            Line::StandIn { name } => {
                let power = Power::Replace { seat: self.seat(name)?, with: Successor::StandIn };
                self.step(Input::Power { power, members: &Vec::new })
            }
        };
        if verdict == Verdict::Refused { Err("the game does not allow that here".to_owned()) } else { Ok(()) }
    }

    /// Calls `look` with the post as the table would get it.
    pub fn with_said<T>(&self, post: &Post, private: bool, look: impl FnOnce(Said<'_>) -> T) -> T {
        let moderator = self.moderators.contains(&post.author.name);
        let said = Said { private, moderator, ..Said::new(post) };
        look(if private { said } else { said.following(&self.posts, HOST_ACCOUNT) })
    }

    fn hear(&mut self, post: Post, private: bool) {
        if self.voice.is_some() {
            self.shown.push(if private { Shown::Private(post.clone()) } else { Shown::Post(post.clone()) });
        }
        let mut members: Vec<Member> = self.posts.iter().map(|post| post.author.clone()).collect();
        members.retain(|member| member.account != HOST_ACCOUNT);
        members.sort_by(|a, b| a.name.cmp(&b.name));
        members.dedup();
        let mut table = std::mem::take(&mut self.table);
        if table.play().is_some_and(Play::is_over) {
            self.finished = Some(table.clone());
        }
        let effects = self.with_said(&post, private, |said| {
            table.step(self.host, Input::Said(Said { members: &|| members.clone(), ..said }), self.now)
        });
        self.table = table;
        self.readings.push(effects.verdict.label());
        if !private {
            self.remember(post);
        }
        self.publish(&effects);
    }

    fn pass_deadline(&mut self) {
        let due = self.table.due();
        // A stand-in may be seated at the same moment and leave the wait as it was.
        for _ in 0..2 {
            if let Some(due) = due.filter(|_| self.table.due() == due) {
                self.now = self.now.max(due);
                self.step(Input::Tick);
            }
        }
    }

    fn wait_until(&mut self, end: Timestamp) {
        while let Some(alarm) = self.table.next_alarm().filter(|&alarm| alarm <= end && self.now < end) {
            self.now = self.now.max(alarm);
            self.step(Input::Tick);
        }
        self.now = end;
    }

    fn step(&mut self, input: Input<'_>) -> Verdict {
        let effects = self.table.step(self.host, input, self.now);
        self.publish(&effects);
        effects.verdict
    }

    fn publish(&mut self, effects: &Effects) {
        let mut words = String::new();
        if let Some(voice) = self.voice {
            let summary = self.table.summary(&self.host.calendar, self.now);
            let scene = voice.at(&summary);
            self.shown.extend(
                scene.envelopes(&effects.letters).into_iter().map(|envelope| Shown::Letter(envelope.to, envelope.body)),
            );
            if let Some(mut ruling) = scene.ruling(&effects.notices) {
                ruling.body.0.extend(if ruling.with_board { scene.board().0 } else { Vec::new() });
                words = ruling.body.plain_text();
                self.shown.push(Shown::Ruling(ruling.body));
            }
        }
        if !effects.notices.is_empty() {
            let author = Member::new(HOST_ACCOUNT, "");
            self.remember(Post { id: self.next_id(), author, time: self.now, words, quotes: Vec::new() });
        }
        self.table.step(self.host, Input::Visible, self.now);
    }

    fn next_id(&self) -> u64 {
        self.posts.first().map_or(1, |post| post.id + 1)
    }

    fn remember(&mut self, post: Post) {
        self.posts.insert(0, post);
        self.posts.truncate(RECENT_POSTS);
    }

    fn force(&mut self, event: Event) {
        let applied = self.table.apply(&Entry { at: self.now, event });
        debug_assert!(applied.is_ok());
    }

    fn seat(&self, name: &str) -> Result<Seat, String> {
        let play = self.table.play().ok_or("there is no game at this point")?;
        find_name(name, &play.names()).map(Seat).ok_or(format!("{name:?} is not one of the players"))
    }

    /// The result, as `replay --json` prints it.
    pub fn json(&self) -> Value {
        let (play, view) = (self.play(), self.play().view());
        let names = |roles: &[Role]| roles.iter().map(|role| role.name()).collect::<Vec<_>>();
        let player = |seat: Seat| {
            let (hand, lost) = (names(play.game.hand(seat)), names(&view.player(seat).lost));
            json!({"name": play.name(seat), "coins": view.player(seat).coins, "hand": hand, "lost": lost})
        };
        let summary = self
            .finished
            .as_ref()
            .filter(|_| self.table.play().is_none())
            .unwrap_or(&self.table)
            .summary(&self.host.calendar, self.now);
        let players: Vec<Value> = view.seats().map(player).collect();
        json!({"readings": self.readings, "players": players, "waiting": summary.waiting_json(), "winner": summary.winner_name()})
    }
}

/// A label may name its target by seat, for names that a line cannot hold.
pub const SEAT_NUMBERS: [&str; 6] = ["#1", "#2", "#3", "#4", "#5", "#6"];
