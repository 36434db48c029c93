//! A small neural network that scores the ways to read a post.
//!
//! Each term is seen with its two neighbours, and then with the strongest signs in its clause and in all that stands before
//! and after it. So a move is found wherever it stands among chatter, and a later word can undo an earlier one.

use multiversion::multiversion;

use super::choices::{Choice, OUTPUTS, PARTS};

/// The numbers that stand for a term, or for the post as a whole.
pub const WIDTH: usize = 40;
pub const NEAR: usize = 48;
pub const WIDE: usize = 96;
pub const WHOLE: usize = 64;

pub type Vector = [f32; WIDTH];

/// A row of weights for each input, and a last one that is always added.
#[derive(Clone)]
pub struct Layer<const UNITS: usize>(pub Vec<[f32; UNITS]>);

#[derive(Clone)]
pub struct Network {
    pub near: Layer<NEAR>,
    pub wide: Layer<WIDE>,
    pub whole: Layer<WHOLE>,
    pub outputs: Layer<OUTPUTS>,
    pub parts: Layer<PARTS>,
}

pub struct Input<'a> {
    pub terms: Vec<Vector>,
    pub post: Vector,
    /// How many terms each clause has.
    pub clauses: &'a [usize],
}

/// What each unit is multiplied by. Training uses it to drop units at random.
pub struct Gains {
    pub near: [f32; NEAR],
    pub wide: [f32; WIDE],
}

pub const ALL_UNITS: Gains = Gains { near: [1.0; NEAR], wide: [1.0; WIDE] };

#[cfg_attr(not(feature = "lab"), expect(dead_code, reason = "only training looks inside"))]
pub struct Activation {
    pub near: Vec<[f32; NEAR]>,
    /// For each term: the strongest signs before it, after it and in its clause.
    pub around: Vec<[[f32; NEAR]; 3]>,
    pub wide: Vec<[f32; WIDE]>,
    pub strongest: [f32; WIDE],
    pub whole: [f32; WHOLE],
    /// One for each choice.
    pub scores: Vec<f32>,
}

impl<const UNITS: usize> Layer<UNITS> {
    fn new(inputs: usize) -> Self {
        Layer(vec![[0.0; UNITS]; inputs + 1])
    }

    /// `inputs` are read as one row of numbers.
    fn apply(&self, inputs: &[&[f32]]) -> [f32; UNITS] {
        let (mut sums, mut first) = (self.0[self.0.len() - 1], 0);
        for part in inputs {
            add_rows(&mut sums, &self.0[first..], part);
            first += part.len();
        }
        sums
    }
}

/// Adds each row times its input. Wider registers change no result, since the sums keep their order.
#[multiversion(targets("x86_64+avx2+bmi1"))]
fn add_rows<const N: usize>(sums: &mut [f32; N], rows: &[[f32; N]], inputs: &[f32]) {
    let mut total = *sums;
    for (inputs, rows) in inputs.chunks(64).zip(rows.chunks(64)) {
        // Most inputs are zero, in no order that a branch could foretell.
        let mut live = inputs.iter().enumerate().fold(0, |live, (at, &input)| live | u64::from(input != 0.0) << at);
        while live != 0 {
            let at = live.trailing_zeros() as usize;
            add(&mut total, &rows[at], inputs[at]);
            live &= live - 1;
        }
    }
    *sums = total;
}

impl Input<'_> {
    pub fn window(&self, at: usize) -> [&[f32]; 3] {
        [at.wrapping_sub(1), at, at + 1].map(|at| &self.terms.get(at).unwrap_or(&[0.0; WIDTH])[..])
    }
}

impl Network {
    pub fn blank() -> Network {
        Network {
            near: Layer::new(3 * WIDTH),
            wide: Layer::new(4 * NEAR),
            whole: Layer::new(WIDE + WIDTH),
            outputs: Layer::new(WHOLE),
            parts: Layer::new(WIDE),
        }
    }

    /// Layer by layer, in the order of the file.
    pub fn weights(&mut self) -> [&mut [f32]; 5] {
        [
            self.near.0.as_flattened_mut(),
            self.wide.0.as_flattened_mut(),
            self.whole.0.as_flattened_mut(),
            self.outputs.0.as_flattened_mut(),
            self.parts.0.as_flattened_mut(),
        ]
    }

    pub fn activate(&self, input: &Input<'_>, choices: &[Choice], gains: &Gains) -> Activation {
        let near: Vec<_> =
            (0..input.terms.len()).map(|at| fired(self.near.apply(&input.window(at)), &gains.near)).collect();
        let around = surroundings(&near, input.clauses);
        let wide = widen(&self.wide, &near, &around, gains);
        let strongest = wide.iter().fold([0.0; WIDE], stronger);
        let whole = fired(self.whole.apply(&[&strongest, &input.post]), &[1.0; WHOLE]);
        let outputs = self.outputs.apply(&[&whole]);
        let mut parts = vec![None; wide.len()];
        let score = |choice: &Choice| {
            let mut played = |at: usize| *parts[at].get_or_insert_with(|| self.parts.apply(&[&wide[at]]));
            let pointed: f32 = choice.pointers.iter().map(|&(at, part)| played(at)[part as usize]).sum();
            pointed + choice.outputs.iter().map(|&output| outputs[output]).sum::<f32>()
        };
        let scores = choices.iter().map(score).collect();
        Activation { near, around, wide, strongest, whole, scores }
    }
}

/// The surroundings change little from one term to the next, so only the change is weighed.
#[multiversion(targets("x86_64+avx2+bmi1"))]
fn widen(layer: &Layer<WIDE>, near: &[[f32; NEAR]], around: &[[[f32; NEAR]; 3]], gains: &Gains) -> Vec<[f32; WIDE]> {
    let (mut shared, mut last) = (layer.apply(&[]), &[[0.0; NEAR]; 3]);
    let mut wide = Vec::with_capacity(near.len());
    for (own, around) in near.iter().zip(around) {
        let mut change = [0.0; 3 * NEAR];
        for (change, (now, before)) in change.iter_mut().zip(around.as_flattened().iter().zip(last.as_flattened())) {
            *change = now - before;
        }
        add_rows(&mut shared, &layer.0[NEAR..], &change);
        let mut sums = shared;
        add_rows(&mut sums, &layer.0, own);
        wide.push(fired(sums, &gains.wide));
        last = around;
    }
    wide
}

#[multiversion(targets("x86_64+avx2+bmi1"))]
fn surroundings(near: &[[f32; NEAR]], clauses: &[usize]) -> Vec<[[f32; NEAR]; 3]> {
    let mut around = vec![[[0.0; NEAR]; 3]; near.len()];
    for (before, after) in (1..near.len()).map(|at| (at, near.len() - 1 - at)) {
        around[before][0] = stronger(around[before - 1][0], &near[before - 1]);
        around[after][1] = stronger(around[after + 1][1], &near[after + 1]);
    }
    let mut start = 0;
    for length in clauses {
        let strongest = near[start..start + length].iter().fold([0.0; NEAR], stronger);
        around[start..start + length].iter_mut().for_each(|around| around[2] = strongest);
        start += length;
    }
    around
}

#[inline(always)]
fn stronger<const N: usize>(mut one: [f32; N], other: &[f32; N]) -> [f32; N] {
    for at in 0..N {
        one[at] = if other[at] > one[at] { other[at] } else { one[at] };
    }
    one
}

#[inline(always)]
fn fired<const N: usize>(mut sums: [f32; N], gains: &[f32; N]) -> [f32; N] {
    for at in 0..N {
        sums[at] = if sums[at] > 0.0 { sums[at] } else { 0.0 } * gains[at];
    }
    sums
}

#[inline(always)]
pub fn add<const N: usize>(sums: &mut [f32; N], weights: &[f32; N], times: f32) {
    for at in 0..N {
        sums[at] += weights[at] * times;
    }
}

/// The softmax.
pub fn chances(scores: &[f32]) -> Vec<f32> {
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    let odds: Vec<f32> = scores.iter().map(|score| (score - best).exp()).collect();
    let total: f32 = odds.iter().sum();
    odds.into_iter().map(|odds| odds / total).collect()
}
