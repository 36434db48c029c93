//! The `faults` benchmark: seeded games through every fault, with nothing lost, doubled or stuck.

mod party;
mod trial;
mod wire;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use clap::Parser;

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
    failures: Vec<String>,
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

fn simulate(games: usize, mut seed: u64) -> Tally {
    let (mut tally, mut left) = (Tally::default(), games);
    while left > 0 {
        let trial = Trial::new(seed, left);
        let played = trial.games();
        match catch_unwind(AssertUnwindSafe(|| trial.run())).unwrap_or_else(|_| Err(anyhow::anyhow!("a panic"))) {
            Ok(passed) => tally.add(&passed),
            Err(error) => {
                eprintln!("--seed {seed} --games {played}: {error:#}");
                tally.failures.push(format!("seed {seed}: {error:#}"));
            }
        }
        if (games - left) / 500 != (games - left + played) / 500 {
            eprintln!("{} games played", games - left + played);
        }
        (seed, left) = (seed.wrapping_add(1), left - played);
    }
    tally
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
    assert!(tally.failures.is_empty(), "{:#?}", tally.failures);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_survive_every_fault() {
        let tally = simulate(12, 0);
        assert_eq!(tally.failures, [""; 0]);
        assert_eq!(tally.faults.len(), Fault::ForumClockJump as usize + 1, "{:?}", tally.faults);
    }
}
