//! Fits the networks to their lessons, in batches, with features and units dropped at random.

use std::array::from_fn;
use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::descent::{Descent, Slopes};
use super::gradient::add_slopes;
use crate::reading::opinion::lessons::Lesson;
use crate::reading::opinion::network::{Gains, Input, Network, Vector, WIDTH, add};
use crate::reading::opinion::panel::{MEMBERS, STEP};
use crate::reading::rows;

const EPOCHS: usize = 24;
const BATCH: usize = 64;
/// A rarer feature would only memorise its posts.
const FEWEST_USES: usize = 4;
const DROPPED_FEATURES: f32 = 0.3;
const DROPPED_UNITS: f32 = 0.1;
/// The share of lessons that are shown without the frames' reading.
const UNAIDED: f32 = 0.2;

/// The variants of one post, of which an epoch shows one. The first is the post as it was written.
pub struct Post {
    pub variants: Vec<Lesson>,
    /// The frames were mended to fit it, so it cannot show how far to trust them.
    pub is_mended: bool,
}

/// The contents of `weights.bin`.
pub fn train(posts: &[Post]) -> Vec<u8> {
    let keys = common_features(posts);
    let index: &FxHashMap<u32, usize> = &keys.iter().copied().zip(0..).collect();
    let mut members: Vec<Trainer> = std::thread::scope(|scope| {
        let threads: [_; MEMBERS] = from_fn(|seed| scope.spawn(move || Trainer::new(index, seed as u64).fit(posts)));
        threads.into_iter().map(|thread| thread.join().expect("training does not panic")).collect()
    });
    let weights = members.iter_mut().flat_map(|member| member.network.weights()).flatten();
    let mut bytes: Vec<u8> = weights.flat_map(|weight| weight.to_le_bytes()).collect();
    for (row, key) in keys.iter().enumerate() {
        let weights = members.iter().flat_map(|member| member.vectors[row]);
        bytes.extend(rows::to_bytes(*key, weights, STEP));
    }
    bytes
}

fn common_features(posts: &[Post]) -> Vec<u32> {
    let mut counts = BTreeMap::new();
    for sight in posts.iter().map(|post| &post.variants[0].sight) {
        let features: BTreeSet<u32> = sight.terms.iter().flatten().chain(&sight.post).copied().collect();
        features.into_iter().for_each(|feature| *counts.entry(feature).or_insert(0) += 1);
    }
    counts.into_iter().filter(|&(_, count)| count >= FEWEST_USES).map(|(feature, _)| feature).collect()
}

struct Trainer<'a> {
    index: &'a FxHashMap<u32, usize>,
    network: Network,
    vectors: Vec<Vector>,
    rng: Rng,
}

impl<'a> Trainer<'a> {
    fn new(index: &'a FxHashMap<u32, usize>, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut noise = || 0.16 * rng.f32() - 0.08;
        let mut network = Network::blank();
        network.weights().into_iter().flatten().for_each(|weight| *weight = noise());
        Trainer { index, network, vectors: (0..index.len()).map(|_| from_fn(|_| noise())).collect(), rng }
    }

    fn fit(mut self, posts: &[Post]) -> Self {
        let mut order: Vec<&Post> = posts.iter().collect();
        let mut descent = Descent::new(self.vectors.len(), EPOCHS * posts.len().div_ceil(BATCH));
        for _ in 0..EPOCHS {
            self.rng.shuffle(&mut order);
            for batch in order.chunks(BATCH) {
                let mut slopes = Slopes { network: Network::blank(), vectors: FxHashMap::default() };
                batch.iter().for_each(|post| self.study(post, &mut slopes));
                descent.step(slopes, &mut self.network, &mut self.vectors);
            }
        }
        self
    }

    fn study(&mut self, post: &Post, slopes: &mut Slopes) {
        let mut lesson = post.variants[self.rng.usize(..post.variants.len())].clone();
        if post.is_mended || self.rng.f32() < UNAIDED {
            lesson.hide_frames();
        }
        let mut rows = |features: &Vec<u32>, dropped: f32| -> (Vec<usize>, f32) {
            let kept = features.iter().filter(|_| self.rng.f32() >= dropped);
            (kept.filter_map(|feature| self.index.get(feature).copied()).collect(), 1.0 / (1.0 - dropped))
        };
        let mut bags: Vec<_> = lesson.sight.terms.iter().map(|features| rows(features, DROPPED_FEATURES)).collect();
        bags.push(rows(&lesson.sight.post, 0.0));
        let vector = |(rows, gain): &(Vec<usize>, f32)| {
            let mut sum = [0.0; WIDTH];
            rows.iter().for_each(|&row| add(&mut sum, &self.vectors[row], *gain));
            sum
        };
        let mut terms: Vec<Vector> = bags.iter().map(vector).collect();
        let input = Input { post: terms.pop().unwrap_or([0.0; WIDTH]), terms, clauses: &lesson.sight.clauses };
        let mut gain = |_| if self.rng.f32() < DROPPED_UNITS { 0.0 } else { 1.0 / (1.0 - DROPPED_UNITS) };
        let gains = Gains { near: from_fn(&mut gain), wide: from_fn(&mut gain) };
        for ((rows, gain), slope) in
            bags.iter().zip(add_slopes(&self.network, &input, &lesson, &gains, &mut slopes.network))
        {
            rows.iter().for_each(|&row| add(slopes.vectors.entry(row).or_insert([0.0; WIDTH]), &slope, *gain));
        }
    }
}
