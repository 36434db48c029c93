//! Fits the network to its lessons, by stochastic gradient descent with AdaGrad and dropout.

use std::array::from_fn;
use std::collections::{BTreeMap, BTreeSet};
use std::iter::repeat_n;

use fastrand::Rng;

use crate::reading::opinion::lessons::Lesson;
use crate::reading::opinion::network::{HIDDEN, Network, Row, STEP, Scores, Units, add, chances};
use crate::reading::opinion::verdict::VERDICTS;

/// The lessons of one post. A post that has been put in several situations is shown in one of them at a time.
pub type Post = Vec<Vec<Lesson>>;

const EPOCHS: usize = 24;
/// A rarer feature would only memorise its posts.
const FEWEST_USES: usize = 4;
const DROPPED_FEATURES: f32 = 0.3;
const DROPPED_UNITS: f32 = 0.3;
const DIRECT_RATE: f32 = 0.1;
const HIDDEN_RATE: f32 = 0.2;
const OUTPUT_RATE: f32 = 0.12;

struct Trainer {
    network: Network,
    /// AdaGrad's sums of squared gradients: for each row's direct and hidden weights, and for each unit's outputs.
    travelled: Vec<[f32; 2]>,
    units_travelled: Units,
    rng: Rng,
}

/// The contents of `weights.bin`. With each post comes the number of times that it is shown in an epoch.
pub fn train(posts: &[(Post, usize)]) -> Vec<u8> {
    let mut order: Vec<&Post> = posts.iter().flat_map(|(post, showings)| repeat_n(post, *showings)).collect();
    let keys = common_features(&order);
    let mut trainer = Trainer::new(&keys);
    for epoch in 0..EPOCHS {
        trainer.rng.shuffle(&mut order);
        let pace = (2.0 * (1.0 - epoch as f32 / EPOCHS as f32)).min(1.0);
        for post in &order {
            for lesson in &post[trainer.rng.usize(..post.len())] {
                trainer.learn(lesson, pace);
            }
        }
    }
    // All features are present in use, so each must weigh less than it did among fewer.
    let byte = |weight: &f32| ((weight * (1.0 - DROPPED_FEATURES) / STEP).round() as i8).cast_unsigned();
    let mut bytes: Vec<u8> = trainer.network.output.iter().flatten().flat_map(|weight| weight.to_le_bytes()).collect();
    for (key, row) in keys.iter().zip(&trainer.network.rows) {
        bytes.extend(key.to_le_bytes().into_iter().chain(row.direct.iter().chain(&row.hidden).map(byte)));
    }
    bytes
}

fn common_features(posts: &[&Post]) -> Vec<u32> {
    let mut counts = BTreeMap::new();
    for post in posts {
        let features: BTreeSet<u32> = post.iter().flatten().flat_map(|lesson| lesson.bags.concat()).collect();
        features.into_iter().for_each(|feature| *counts.entry(feature).or_insert(0) += 1);
    }
    counts.into_iter().filter(|&(_, count)| count >= FEWEST_USES).map(|(feature, _)| feature).collect()
}

fn squared(gradient: &[f32]) -> f32 {
    gradient.iter().map(|slope| slope * slope).sum()
}

impl Trainer {
    fn new(keys: &[u32]) -> Trainer {
        let mut rng = Rng::with_seed(1);
        let mut noise = |size: f32| (2.0 * rng.f32() - 1.0) * size;
        let network = Network {
            index: keys.iter().copied().zip(0..).collect(),
            rows: keys.iter().map(|_| Row { direct: [0.0; VERDICTS], hidden: from_fn(|_| noise(0.04)) }).collect(),
            output: from_fn(|_| from_fn(|_| noise(0.2))),
        };
        Trainer { network, travelled: vec![[0.1; 2]; keys.len()], units_travelled: [1.0; HIDDEN], rng }
    }

    fn learn(&mut self, lesson: &Lesson, pace: f32) {
        let mut bags = lesson.bags.clone();
        // A feature is dropped from every bag at once.
        let salt = self.rng.u64(..);
        let is_kept = |&feature: &u32| Rng::with_seed(salt ^ u64::from(feature)).f32() >= DROPPED_FEATURES;
        bags.iter_mut().for_each(|bag| bag.retain(is_kept));
        self.network.look_up(&mut bags);
        let gains: Units = from_fn(|_| if self.rng.f32() < DROPPED_UNITS { 0.0 } else { 1.0 / (1.0 - DROPPED_UNITS) });
        let seen = self.network.activate(&bags, &gains);
        let (given, wanted) = (chances(&seen.scores, lesson.open), chances(&seen.scores, lesson.right));
        let error: Scores = from_fn(|at| given[at] - wanted[at]);
        let size = squared(&error);
        if size < 1e-6 {
            return;
        }
        let step = |travelled: &mut f32, size: f32, rate: f32| {
            *travelled += size;
            -rate * pace / travelled.sqrt()
        };
        let mut blame: Units = [0.0; HIDDEN];
        for (unit, &strength) in seen.units.iter().enumerate().filter(|&(_, &strength)| strength > 0.0) {
            let output = &mut self.network.output[unit];
            blame[unit] = gains[unit] * output.iter().zip(error).map(|(weight, error)| weight * error).sum::<f32>();
            add(
                output,
                &error,
                strength * step(&mut self.units_travelled[unit], size * strength * strength, OUTPUT_RATE),
            );
        }
        for row in bags[0].iter().map(|&row| row as usize) {
            add(&mut self.network.rows[row].direct, &error, step(&mut self.travelled[row][0], size, DIRECT_RATE));
        }
        for (at, bag) in bags.iter().enumerate().skip(1) {
            let blame: Units = from_fn(|unit| if seen.deciders[unit] == at { blame[unit] } else { 0.0 });
            let size = squared(&blame);
            for row in bag.iter().map(|&row| row as usize).filter(|_| size > 0.0) {
                add(&mut self.network.rows[row].hidden, &blame, step(&mut self.travelled[row][1], size, HIDDEN_RATE));
            }
        }
    }
}
