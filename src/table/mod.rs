//! One topic: its lobby, seats, clock and standing orders. `(state, input, time) → effects`.
//!
//! The desk decides and records events; only events change the table, so the log rebuilds it.

mod apply;
mod calendar;
mod desk;
mod dice;
mod effects;
mod event;
mod input;
mod orders;
mod play;
mod recap;
mod stand_in;
mod summary;
mod terms;
#[cfg(test)]
mod tests;
mod timer;

use jiff::Timestamp;

pub use calendar::Calendar;
pub use desk::LONGEST_POST;
#[cfg(test)]
pub use desk::REPLIES_PER_BURST;
pub use dice::{Dice, Seed};
pub use effects::{Effects, Letter, Notice, Private, Reply, Used, Verdict, Why};
pub use event::{Cause, Deal, Entry, Event, Occupant, Player, SignUp};
pub use input::{Input, RECENT_POSTS, Said};
pub use play::{Deed, Play, Record};
pub use recap::{Chapter, Recap, Story, Tally};
pub use stand_in::{Knowledge, choose};
pub use summary::{Phase, Summary};
pub use terms::{Deadlines, Terms};

use crate::language::Language;
use crate::post::TopicId;
use crate::reading::{Dialect, Question, Reader};
use timer::Timer;

/// What all of a daemon's tables share.
pub struct Host {
    pub reader: Reader,
    pub language: Language,
    /// For games whose opening post says nothing else.
    pub terms: Terms,
    pub calendar: Calendar,
    /// Every game's seed derives from it, so a restored database deals the same cards again.
    pub secret: Seed,
}

impl Host {
    /// A host with no config behind it, for transcripts and tests.
    pub fn plain(language: Language) -> Self {
        let reader = Reader::new(language, &Dialect::default()).expect("the built-in vocabulary is tested");
        Host { reader, language, terms: Terms::default(), calendar: Calendar::default(), secret: Seed::default() }
    }
}

#[derive(Clone, Default)]
pub struct Table {
    topic: TopicId,
    stage: Stage,
    terms: Terms,
    /// None until the first lobby opens.
    seed: Option<Seed>,
    /// Those who asked for a seat during the game.
    waitlist: Vec<SignUp>,
    timer: Timer,
    paused: bool,
    wait: WaitStart,
    /// The open question to each account.
    questions: Vec<(String, Question)>,
    answered: Vec<Answered>,
}

#[derive(Clone, Default)]
enum Stage {
    #[default]
    Empty,
    Lobby {
        opener: String,
        seats: Vec<SignUp>,
    },
    Game(Box<Play>),
}

/// When the current wait began. A pass that leaves the window open does not begin a new one.
#[derive(Clone, Copy, Default)]
struct WaitStart {
    number: u64,
    at: Timestamp,
}

/// A reply that someone has had, kept so that it is not repeated.
#[derive(Clone)]
struct Answered {
    account: String,
    about: String,
    at: Timestamp,
    wait: u64,
}

impl Table {
    pub fn new(topic: TopicId) -> Self {
        Table { topic, ..Table::default() }
    }

    pub fn step(&mut self, host: &Host, input: Input<'_>, now: Timestamp) -> Effects {
        desk::handle(self, host, input, now)
    }

    /// The current or last game, hidden cards and all.
    pub fn play(&self) -> Option<&Play> {
        match &self.stage {
            Stage::Game(play) => Some(play),
            _ => None,
        }
    }

    /// The game, unless it is over.
    pub fn live(&self) -> Option<&Play> {
        self.play().filter(|play| !play.is_over())
    }

    /// Whether a lobby or a game is under way.
    pub fn is_active(&self) -> bool {
        matches!(self.stage, Stage::Lobby { .. }) || self.live().is_some()
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// The seed, once the game is over and it can give nothing away.
    pub fn revealed_seed(&self) -> Option<&Seed> {
        self.play().filter(|play| play.is_over()).and(self.seed.as_ref())
    }

    /// The current deadline, if the clock runs.
    pub fn due(&self) -> Option<Timestamp> {
        self.timer.run.filter(|_| self.is_active()).map(|run| run.due)
    }

    /// The next moment at which a tick would do something.
    pub fn next_alarm(&self) -> Option<Timestamp> {
        let reminder = self.timer.run.filter(|_| !self.timer.reminded).map(|run| run.remind);
        let offers =
            self.live().into_iter().flat_map(|play| play.chairs.iter().filter_map(|chair| chair.offered_until));
        Some(offers.chain(reminder).fold(self.due()?, Timestamp::min))
    }

    /// Whether the clock only waits for the latest ruling to be seen.
    pub fn awaits_ruling(&self) -> bool {
        self.timer.run.is_none() && self.clock_may_run()
    }

    fn clock_may_run(&self) -> bool {
        self.is_active() && !self.paused && self.live().is_none_or(|play| play.without_hand().is_empty())
    }

    fn question_to(&self, account: &str) -> Option<&Question> {
        self.questions.iter().find(|(asked, _)| asked == account).map(|(_, question)| question)
    }
}
