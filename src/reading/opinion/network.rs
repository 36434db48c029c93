//! A small neural network over bags of features, and the file that holds its weights.
//!
//! The first bag scores the verdicts directly. Each further bag, a clause or a term, is summed into hidden units, and
//! the strongest bag decides each unit, so that a move is seen wherever it stands among chatter.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::verdict::{VERDICTS, Verdicts};

pub const HIDDEN: usize = 48;

/// In the file a weight is a signed byte, in these steps.
pub const STEP: f32 = 1.0 / 64.0;

pub type Scores = [f32; VERDICTS];
pub type Units = [f32; HIDDEN];

/// The weights of one feature.
pub struct Row {
    pub direct: Scores,
    pub hidden: Units,
}

pub struct Network {
    /// Where each feature's row is.
    pub index: FxHashMap<u32, u32>,
    pub rows: Vec<Row>,
    pub output: [Scores; HIDDEN],
}

#[cfg_attr(not(feature = "lab"), expect(dead_code, reason = "only training looks inside"))]
pub struct Activation {
    pub scores: Scores,
    pub units: Units,
    /// The bag that decided each unit.
    pub deciders: [usize; HIDDEN],
}

pub static TRAINED: LazyLock<Network> = LazyLock::new(|| Network::from_bytes(include_bytes!("weights.bin")));

impl Network {
    /// The output weights as little-endian floats; then for each feature its key and its row.
    pub fn from_bytes(bytes: &[u8]) -> Network {
        let (output, features) = bytes.split_at(4 * HIDDEN * VERDICTS);
        let output = output.as_chunks().0;
        let output =
            std::array::from_fn(|unit| std::array::from_fn(|at| f32::from_le_bytes(output[unit * VERDICTS + at])));
        let (mut index, mut rows) = (FxHashMap::default(), Vec::new());
        for [a, b, c, d, weights @ ..] in features.as_chunks::<{ 4 + VERDICTS + HIDDEN }>().0 {
            let weight = |at: usize| f32::from(weights[at].cast_signed()) * STEP;
            index.insert(u32::from_le_bytes([*a, *b, *c, *d]), rows.len() as u32);
            rows.push(Row {
                direct: std::array::from_fn(weight),
                hidden: std::array::from_fn(|at| weight(VERDICTS + at)),
            });
        }
        Network { index, rows, output }
    }

    /// Turns features into rows, each once. Those that training did not keep are dropped.
    pub fn look_up(&self, bags: &mut [Vec<u32>]) {
        for bag in bags {
            bag.retain_mut(|feature| self.index.get(feature).map(|&row| *feature = row).is_some());
            bag.sort_unstable();
            bag.dedup();
        }
    }

    /// `bags` hold rows. Training passes `gains` to drop units at random.
    pub fn activate(&self, bags: &[Vec<u32>], gains: &Units) -> Activation {
        let (mut scores, mut units, mut deciders) = ([0.0; VERDICTS], [0.0; HIDDEN], [0; HIDDEN]);
        for &row in bags.first().into_iter().flatten() {
            add(&mut scores, &self.rows[row as usize].direct, 1.0);
        }
        for (at, bag) in bags.iter().enumerate().skip(1) {
            let mut sums = [0.0; HIDDEN];
            for &row in bag {
                add(&mut sums, &self.rows[row as usize].hidden, 1.0);
            }
            for unit in 0..HIDDEN {
                let is_stronger = sums[unit] > units[unit];
                deciders[unit] = if is_stronger { at } else { deciders[unit] };
                units[unit] = if is_stronger { sums[unit] } else { units[unit] };
            }
        }
        for unit in 0..HIDDEN {
            units[unit] *= gains[unit];
            add(&mut scores, &self.output[unit], units[unit]);
        }
        Activation { scores, units, deciders }
    }

    pub fn scores(&self, mut bags: Vec<Vec<u32>>) -> Scores {
        self.look_up(&mut bags);
        self.activate(&bags, &[1.0; HIDDEN]).scores
    }
}

pub fn add<const N: usize>(sums: &mut [f32; N], weights: &[f32; N], times: f32) {
    for at in 0..N {
        sums[at] += weights[at] * times;
    }
}

/// The softmax of the verdicts in `among`, and zero for the rest.
pub fn chances(scores: &Scores, among: Verdicts) -> Scores {
    let best = among.iter().map(|verdict| scores[verdict as usize]).fold(f32::MIN, f32::max);
    let mut odds = [0.0; VERDICTS];
    for verdict in among {
        odds[verdict as usize] = (scores[verdict as usize] - best).exp();
    }
    let total: f32 = odds.iter().sum();
    odds.map(|odds| odds / total)
}
