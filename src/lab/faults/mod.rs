//! The `faults` benchmark: seeded games through every fault, with nothing lost, doubled or stuck.

mod party;
mod trial;
mod wire;

use std::collections::BTreeMap;
use std::panic::catch_unwind;
use std::sync::Mutex;
use std::time::Instant;

use anyhow::anyhow;
use clap::Parser;

use super::club::lock;
use trial::Trial;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fault {
    Kill,
    /// The forum took a write, and its answer never came.
    LostReply,
    Timeout,
    /// A write timed out, and the forum carried it out later.
    SlowWrite,
    ServerError,
    TooManyRequests,
    Flood,
    Maintenance,
    Captcha,
    CutOff,
    ExpiredSession,
    ExpiredToken,
    HeldRuling,
    /// A move was held for approval, and appeared above a later post.
    LatePost,
    FullDisk,
    HostClockJump,
    ForumClockJump,
}

#[derive(Default)]
struct Tally {
    /// Those that passed every check.
    games: usize,
    moves: usize,
    faults: BTreeMap<Fault, u64>,
    failed_seeds: Vec<u64>,
}

impl Tally {
    fn count(&mut self, fault: Fault) {
        *self.faults.entry(fault).or_default() += 1;
    }

    fn add(&mut self, other: &Tally) {
        (self.games, self.moves) = (self.games + other.games, self.moves + other.moves);
        other.faults.iter().for_each(|(&fault, count)| *self.faults.entry(fault).or_default() += count);
    }
}

/// Plays seeded games through faults, and checks each against its replay, its thread and its mail
#[derive(Parser)]
struct Args {
    #[arg(long, default_value_t = 10_000)]
    games: usize,
    /// That of the first forum, which has up to three games; each next forum takes the next seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Print the daemon's log
    #[arg(long)]
    log: bool,
    /// Cargo passes it.
    #[arg(long, hide = true)]
    bench: bool,
}

/// Each forum's seed, and how many games it has.
fn forums(mut games: usize, first_seed: u64) -> impl Iterator<Item = (u64, usize)> {
    (first_seed..=u64::MAX).map_while(move |seed| {
        let size = games.min(1 + (seed % 3) as usize);
        games -= size;
        (size > 0).then_some((seed, size))
    })
}

fn simulate(games: usize, first_seed: u64) -> Tally {
    let (queue, tally) = (Mutex::new(forums(games, first_seed)), Mutex::new(Tally::default()));
    let work = || {
        for (seed, size) in std::iter::from_fn(|| lock(&queue).next()) {
            let outcome = catch_unwind(|| Trial::new(seed, size).run()).unwrap_or_else(|_| Err(anyhow!("a panic")));
            let mut tally = lock(&tally);
            match outcome {
                Ok(passed) => tally.add(&passed),
                Err(error) => {
                    eprintln!("--seed {seed} --games {size}: {error:#}");
                    tally.failed_seeds.push(seed);
                }
            }
            if (seed - first_seed) % 250 == 249 {
                eprintln!("{} games have passed", tally.games);
            }
        }
    };
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    std::thread::scope(|scope| (0..threads).for_each(|_| _ = scope.spawn(work)));
    std::mem::take(&mut lock(&tally))
}

pub fn report() {
    let (args, start) = (Args::parse(), Instant::now());
    if args.log {
        tracing_subscriber::fmt().without_time().with_max_level(tracing::Level::INFO).init();
    }
    let tally = simulate(args.games, args.seed);
    println!("| Fault | Times |\n|---|---:|");
    tally.faults.iter().for_each(|(fault, count)| println!("| {fault:?} | {count} |"));
    let seconds = start.elapsed().as_secs();
    println!("\n{} of {} games passed every check: {} moves, {seconds} s.", tally.games, args.games, tally.moves);
    assert!(tally.failed_seeds.is_empty(), "seeds {:?} failed", tally.failed_seeds);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_survive_every_fault() {
        let tally = simulate(18, 0);
        assert_eq!((tally.games, &tally.failed_seeds), (18, &Vec::new()));
        assert_eq!(tally.faults.len(), Fault::ForumClockJump as usize + 1, "{:?}", tally.faults);
    }
}
