//! One game on the real table, driven by visits in simulated time.

use std::time::Duration;

use fastrand::Rng;
use jiff::Timestamp;

use super::habits;
use crate::lab::players::dealt_table;
use crate::post::Post;
use crate::rules::{Move, Preset, Seat, Wait};
use crate::table::{Deed, Host, Input, Play, Said, Table, Verdict};
use crate::voice::Voice;

const NAMES: [&str; 5] = ["Аня", "Борис", "Вера", "Глеб", "Даша"];
const VISITS_A_DAY: usize = 3;
const WAKING_HOURS: std::ops::Range<u64> = 8..24;

#[derive(Clone, Copy, PartialEq)]
pub enum Hosting {
    /// Rules on what has been posted, at visits like everyone else's.
    Human,
    Daemon {
        queue: bool,
        orders: Orders,
    },
}

/// What a player leaves as orders. Each level includes the one before.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Orders {
    None,
    Passes,
    /// Blocks, showing when challenged, and which card to lose.
    Answers,
    /// The next turn's action too.
    All,
}

#[derive(Default)]
pub struct Length {
    pub days: f64,
    /// In the thread, the host's included.
    pub posts: f64,
    /// From players.
    pub letters: f64,
    pub turns: f64,
    pub challenges: f64,
}

struct Game<'a> {
    host: &'a Host,
    voice: &'a Voice,
    table: Table,
    now: Timestamp,
    rng: Rng,
    /// Moves that a human host has yet to see.
    unseen: Vec<(Seat, Move)>,
    /// The length of the history when each player last left orders.
    ordered_at: [Option<usize>; NAMES.len()],
    length: Length,
}

pub fn play(host: &Host, voice: &Voice, hosting: Hosting, seed: u64) -> Length {
    let start = Timestamp::UNIX_EPOCH + Duration::from_hours(WAKING_HOURS.start);
    let (table, rng) = (dealt_table(&NAMES, Preset::Forum, seed, start), Rng::with_seed(!seed));
    let (unseen, ordered_at, length) = Default::default();
    let mut game = Game { host, voice, table, now: start, rng, unseen, ordered_at, length };
    game.table.step(host, Input::Visible, start);
    for (time, visitor) in visits(seed) {
        if game.table.live().is_none() {
            break;
        }
        game.visit(hosting, time, visitor);
    }
    let history = game.table.play().map_or(&[][..], |play| &play.history);
    let count = |wanted: fn(&Deed) -> bool| history.iter().filter(|record| wanted(&record.deed)).count() as f64;
    Length {
        days: game.now.duration_since(start).as_secs_f64() / 86_400.0,
        turns: count(|deed| matches!(deed, Deed::Move(Move::Act(_)))),
        challenges: count(|deed| *deed == Deed::Move(Move::Challenge)),
        ..game.length
    }
}

/// Everyone's visits in order, the same under every hosting. The host is None.
fn visits(seed: u64) -> impl Iterator<Item = (Timestamp, Option<Seat>)> {
    let mut rng = Rng::with_seed(seed);
    (0..).flat_map(move |day: u64| {
        let visitors = (0..NAMES.len()).map(|seat| Some(Seat(seat))).chain([None]);
        let mut moment = || {
            let second = rng.u64(WAKING_HOURS.start * 3600..WAKING_HOURS.end * 3600);
            Timestamp::UNIX_EPOCH + Duration::from_secs(day * 86_400 + second)
        };
        let mut visits: Vec<_> =
            visitors.flat_map(|visitor| [visitor; VISITS_A_DAY]).map(|visitor| (moment(), visitor)).collect();
        visits.sort();
        visits
    })
}

impl Game<'_> {
    fn visit(&mut self, hosting: Hosting, time: Timestamp, visitor: Option<Seat>) {
        while let Some(alarm) = self.table.next_alarm().filter(|&alarm| alarm <= time && hosting != Hosting::Human) {
            self.now = alarm;
            self.rule(Input::Tick);
        }
        self.now = time;
        match (hosting, visitor) {
            (Hosting::Human, None) => self.rule_on_unseen(),
            (Hosting::Human, Some(seat)) => self.post_for_human(seat),
            (Hosting::Daemon { .. }, None) => {}
            (Hosting::Daemon { queue, orders }, Some(seat)) => {
                // The daemon answers within the visit, so the player may be asked again.
                while let Some(play) = self.choose(seat, queue) {
                    self.write(seat, &self.words(&play), matches!(play, Move::Keep(_)));
                }
                self.leave_orders(seat, orders);
            }
        }
    }

    /// What the player has to say, if they are awaited.
    fn choose(&mut self, seat: Seat, queue: bool) -> Option<Move> {
        let play = self.table.live().filter(|play| play.view().awaited().contains(&seat))?;
        let (view, answer) = (play.view(), habits::answer(play, seat, &mut self.rng)?);
        let is_next = view.opponents(view.actor).next() == Some(seat) && matches!(view.wait, Wait::Reaction { .. });
        if queue && is_next && answer == Move::Pass && !view.is_aimed_at(seat) {
            return habits::next_action(view, seat, &mut self.rng);
        }
        Some(answer)
    }

    fn post_for_human(&mut self, seat: Seat) {
        // An answer to a window that an earlier post has closed would be pointless.
        let is_settled = self.unseen.iter().any(|(author, play)| *author == seat || *play != Move::Pass);
        if let Some(play) = self.choose(seat, false).filter(|_| !is_settled) {
            self.count(matches!(play, Move::Keep(_)));
            self.unseen.push((seat, play));
        }
    }

    fn rule_on_unseen(&mut self) {
        let question =
            |table: &Table| table.play().map(Play::view).map(|view| (view.actor, view.block, view.wait_kind()));
        let before = question(&self.table);
        for (seat, play) in std::mem::take(&mut self.unseen) {
            self.table.step(self.host, Input::Move { seat, play }, self.now);
        }
        // A person does not answer every pass.
        if question(&self.table) != before {
            self.count(false);
        }
    }

    fn leave_orders(&mut self, seat: Seat, orders: Orders) {
        let Some(play) = self.table.live().filter(|play| play.view().is_alive(seat) && orders != Orders::None) else {
            return;
        };
        let summary = self.table.summary(&self.host.calendar, self.now);
        let scene = self.voice.at(&summary);
        let lines = habits::orders(play, (seat, self.ordered_at[seat.0]), orders, &scene, &mut self.rng);
        if !lines.is_empty() {
            self.ordered_at[seat.0] = Some(play.history.len());
            self.write(seat, &lines.join("\n"), true);
        }
    }

    fn words(&self, play: &Move) -> String {
        self.voice.at(&self.table.summary(&self.host.calendar, self.now)).words(play)
    }

    fn write(&mut self, seat: Seat, words: &str, private: bool) {
        let Some(author) = self.table.play().map(|play| play.player(seat).member.clone()) else { return };
        self.count(private);
        let id = self.length.posts as u64;
        let post = Post { id, author, time: self.now, words: words.to_owned(), quotes: Vec::new() };
        let verdict = self.rule(Input::Said(Said { private, ..Said::new(&post) }));
        assert!(matches!(verdict, Verdict::Moves(_) | Verdict::Command), "not taken: {words}");
    }

    fn rule(&mut self, input: Input<'_>) -> Verdict {
        let effects = self.table.step(self.host, input, self.now);
        if !effects.notices.is_empty() {
            self.count(false);
        }
        self.table.step(self.host, Input::Visible, self.now);
        effects.verdict
    }

    fn count(&mut self, private: bool) {
        *(if private { &mut self.length.letters } else { &mut self.length.posts }) += 1.0;
    }
}
