//! One forum, one database and a few games, played to their ends through every fault.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use jiff::SignedDuration;

use super::party::Party;
use super::wire::FaultyWire;
use super::{Fault, Tally};
use crate::clock::Clock;
use crate::daemon::Round;
use crate::lab::club::{Club, lock};
use crate::practice::Board;

/// A game that is not over after this many is stuck.
const MOST_ROUNDS: usize = 5000;
const POLL: Duration = Duration::from_mins(5);
/// Shorter than most outages, so that time which is not given back shows.
const DEADLINE: Duration = Duration::from_mins(40);
/// Small tables end sooner, and meet the same faults for each move.
const PLAYERS: [usize; 16] = [2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 4, 5, 6];

pub struct Trial {
    club: Club,
    rng: Rng,
    wire: Arc<Mutex<FaultyWire>>,
    parties: Vec<Party>,
    /// The disk is full for this many more rounds.
    disk_full: u8,
    tally: Tally,
}

impl Trial {
    pub fn new(seed: u64, games: usize) -> Trial {
        let (mut club, mut rng) = (Club::new(seed), Rng::with_seed(seed));
        let parties: Vec<Party> =
            (0..games).map(|number| Party::gather(&mut club, number, PLAYERS[rng.usize(..PLAYERS.len())])).collect();
        if rng.bool() {
            club.config.sections = vec![Board::SECTION];
        } else {
            club.config.topics = parties.iter().map(|party| party.topic).collect();
        }
        club.config.poll = POLL;
        club.config.terms.deadlines.set_all(DEADLINE);
        club.config.terms.missed_turns = 0;
        let wire = Arc::new(Mutex::new(FaultyWire::new(rng.fork(), club.host)));
        lock(&wire).rarity = Some(rng.u32(15..90));
        let shared = wire.clone();
        club.set_wire(move |request, board| lock(&shared).send(request, board));
        Trial { club, rng, wire, parties, disk_full: 0, tally: Tally::default() }
    }

    pub fn run(mut self) -> Result<Tally> {
        let is_over = (0..MOST_ROUNDS).find_map(|_| self.turn().map(|is_over| is_over.then_some(())).transpose());
        is_over.context("a game is stuck")??;
        // The last rulings are owed only once the faults let up.
        (lock(&self.wire).rarity, self.disk_full) = (None, 0);
        self.club.machine.kill_after(0);
        self.club.board.set_flood_interval(Duration::ZERO);
        for _ in 0..20 {
            self.club.board.approve_held();
            let (round, store) = (self.round()?, self.club.store());
            let is_all_read = store.topics()?.iter().all(|(_, state)| state.down_since.is_none());
            if round.is_some_and(|round| round.is_good) && is_all_read && store.topics_with_mail()?.is_empty() {
                break;
            }
        }
        // A second copy of anything would show by now.
        self.round()?;
        for party in &self.parties {
            self.tally.moves += party.audit(&mut self.club).with_context(|| format!("topic {}", party.topic))?;
        }
        self.tally.games = self.parties.len();
        self.tally.add(&lock(&self.wire).tally);
        Ok(self.tally)
    }

    /// Returns whether every game is over.
    fn turn(&mut self) -> Result<bool> {
        self.meddle();
        if self.rng.u8(..12) == 0 {
            let index = self.rng.usize(..self.parties.len());
            self.parties[index].chat(&mut self.club, &mut self.rng);
        }
        if !self.round()?.is_some_and(|round| round.is_good) {
            return Ok(false);
        }
        for party in &mut self.parties {
            party.act(&mut self.club, &mut self.rng, &mut self.tally);
        }
        Ok(self.parties.iter().all(|party| party.is_done(&self.club)))
    }

    /// The faults that are not those of one request.
    fn meddle(&mut self) {
        let (club, rng) = (&self.club, &mut self.rng);
        if rng.u8(..3) == 0 {
            club.board.approve_held();
        }
        let jump = SignedDuration::from_mins(rng.i64(2..3000) * if rng.bool() { 1 } else { -1 });
        match rng.u8(..100) {
            0..4 => club.machine.kill_after(rng.u32(1..120)),
            4..6 => self.disk_full = rng.u8(1..8),
            6 => {
                club.machine.error.jump(jump);
                self.tally.count(Fault::HostClockJump);
            }
            7 => {
                lock(&self.wire).pass(Duration::MAX, &club.board);
                club.clock.jump(jump);
                self.tally.count(Fault::ForumClockJump);
            }
            8..12 => club.board.set_flood_interval(Duration::from_secs([0, 0, 30, 60][rng.usize(..4)])),
            _ => {}
        }
    }

    fn round(&mut self) -> Result<Option<Round>> {
        let is_full = self.disk_full > 0;
        self.disk_full = self.disk_full.saturating_sub(1);
        let round = self.club.attempt(|daemon| {
            daemon.store().limit_growth(is_full.then_some(0))?;
            daemon.round()
        })?;
        let mut wire = lock(&self.wire);
        let must_wait = wire.must_wait.take().unwrap_or_default();
        let has_forgotten = round.is_none() || self.club.daemon().is_stale();
        // Nobody can know of a held post whose receipt was lost, so this one is approved at once.
        if std::mem::take(&mut wire.has_held) && has_forgotten {
            self.club.board.approve_held();
        }
        let pause = match &round {
            Some(round) => round.pause,
            None => Duration::from_secs([1, 20, 600, 3 * 3600][self.rng.usize(..4)]),
        };
        ensure!(!wire.was_pestered && (has_forgotten || pause >= must_wait), "Retry-After was not kept");
        match &round {
            None => self.tally.count(Fault::Kill),
            Some(_) if has_forgotten => self.tally.count(Fault::FullDisk),
            Some(round) if round.is_good && pause < POLL => self.tally.count(Fault::Flood),
            Some(_) => {}
        }
        self.club.clock.sleep(pause);
        wire.pass(pause, &self.club.board);
        Ok(round)
    }
}
