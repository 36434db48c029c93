//! The `opinion` benchmark: trains the reader's networks, and scores the reader on the rounds that they have not seen.

mod course;
mod descent;
mod gradient;
mod training;

use std::collections::BTreeMap;

use super::phrases::{self, Case};
use super::tally::Tally;

/// This round and the later ones are left out of training.
pub(super) const FIRST_HELD_OUT_ROUND: u32 = 118;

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
        rounds.entry(case.round).or_default().add(case.is_right(&got), &got);
    }
    rounds.iter().for_each(|(round, tally)| tally.print(&format!("Round {round}")));
}
