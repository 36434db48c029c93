//! The `opinion` benchmark: trains the reader's networks, and scores the reader on the rounds that they have not seen.

mod course;
mod descent;
mod gradient;
mod training;

use std::collections::BTreeMap;

use super::phrases::{self, Case};

/// This round and the later ones are left out of training.
const FIRST_HELD_OUT_ROUND: u32 = 75;

const WEIGHTS: &str = "src/reading/opinion/weights.bin";

/// With the argument `train`, it writes new weights instead.
pub fn report() {
    let (held_out, seen): (Vec<Case>, Vec<Case>) =
        phrases::all().into_iter().partition(|case| case.round >= FIRST_HELD_OUT_ROUND);
    if std::env::args().any(|argument| argument == "train") {
        let weights = training::train(&course::posts(&seen));
        std::fs::write(WEIGHTS, weights).expect("the root of a checkout as the working folder");
        return println!("Wrote {WEIGHTS}");
    }
    let mut rounds = BTreeMap::<u32, Tally>::new();
    for (case, got) in phrases::read_all(&held_out, phrases::host) {
        rounds.entry(case.round).or_default().add(case, &got);
    }
    rounds.iter().for_each(|(round, tally)| tally.print(&format!("Round {round}")));
}

#[derive(Default)]
struct Tally {
    right: usize,
    asked: usize,
    missed: usize,
    misread: usize,
}

impl Tally {
    fn add(&mut self, case: &Case, got: &str) {
        match got {
            _ if case.is_right(got) => self.right += 1,
            "ask" => self.asked += 1,
            "talk" | "command" => self.missed += 1,
            _ => self.misread += 1,
        }
    }

    fn print(&self, name: &str) {
        let counts = [self.right, self.asked, self.missed, self.misread];
        let posts: usize = counts.iter().sum();
        let [right, asked, missed, misread] = counts.map(|count| 100.0 * count as f64 / posts as f64);
        println!(
            "{name}: {posts} posts, {right:.1}% right, {asked:.1}% asked, {missed:.1}% missed, {misread:.2}% misread"
        );
    }
}
