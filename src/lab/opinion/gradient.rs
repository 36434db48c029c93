//! How a network's error on one lesson depends on each weight: `Network::activate`, run backwards.

use std::array::from_fn;

use crate::reading::opinion::choices::{OUTPUTS, PARTS};
use crate::reading::opinion::lessons::Lesson;
use crate::reading::opinion::network::{Activation, Gains, Input, Layer, NEAR, Network, Vector, WIDE, WIDTH};
use crate::reading::opinion::network::{add, chances};

/// A lesson with a smaller error is known well enough, and skipping it saves most of the time.
const NEGLIGIBLE: f32 = 0.003;

/// Adds the slopes of the weights to `slopes`. Returns those of the terms' vectors, and last that of the post's.
pub fn add_slopes(
    network: &Network,
    input: &Input<'_>,
    lesson: &Lesson,
    gains: &Gains,
    slopes: &mut Network,
) -> Vec<Vector> {
    let seen = network.activate(input, &lesson.choices, gains);
    let (length, errors) = (input.terms.len(), errors(&seen.scores, &lesson.right));
    if errors.iter().all(|error| error.abs() < NEGLIGIBLE) {
        return Vec::new();
    }
    let (mut outputs, mut parts) = ([0.0; OUTPUTS], vec![[0.0; PARTS]; length]);
    for (choice, error) in lesson.choices.iter().zip(errors) {
        choice.outputs.iter().for_each(|&output| outputs[output] += error);
        choice.pointers.iter().for_each(|&(at, part)| parts[at][part as usize] += error);
    }
    let whole = network.outputs.blame(&[&seen.whole], &outputs, &mut slopes.outputs);
    let whole = through(&whole, &seen.whole, &from_fn(|_| 1.0));
    let pooled = network.whole.blame(&[&seen.strongest, &input.post], &whole, &mut slopes.whole);
    let mut wide: Vec<_> =
        (0..length).map(|at| network.parts.blame(&[&seen.wide[at]], &parts[at], &mut slopes.parts)).collect();
    for unit in 0..WIDE {
        if let Some(at) = seen.wide.iter().position(|units| units[unit] == seen.strongest[unit]) {
            wide[at][unit] += pooled[unit];
        }
    }
    let widened = |at: usize| {
        let error = through(&wide[at], &seen.wide[at], &gains.wide);
        network.wide.blame(&[&seen.near[at], seen.around[at].as_flattened()], &error, &mut slopes.wide)
    };
    let near = at_sources(&(0..length).map(widened).collect::<Vec<_>>(), &seen, input.clauses);
    // The windows of the first and last terms reach beyond the post.
    let mut vectors = vec![[0.0; WIDTH]; length + 2];
    for at in 0..length {
        let error = through(&near[at], &seen.near[at], &gains.near);
        let window = network.near.blame(&input.window(at), &error, &mut slopes.near);
        vectors[at..].iter_mut().zip(window.as_chunks().0).for_each(|(vector, part)| add(vector, part, 1.0));
    }
    vectors[length + 1] = from_fn(|at| pooled[WIDE + at]);
    vectors.split_off(1)
}

/// The slopes of the scores, where the loss is the logarithm of the right choices' chance, negated.
fn errors(scores: &[f32], right: &[bool]) -> Vec<f32> {
    let of_right: Vec<f32> =
        scores.iter().zip(right).map(|(&score, &right)| if right { score } else { f32::MIN }).collect();
    chances(scores).into_iter().zip(chances(&of_right)).map(|(given, wanted)| given - wanted).collect()
}

/// A unit that did not fire takes no blame.
fn through<const N: usize>(blame: &[f32], units: &[f32; N], gains: &[f32; N]) -> [f32; N] {
    from_fn(|at| if units[at] > 0.0 { blame[at] * gains[at] } else { 0.0 })
}

/// Passes the blame for each strongest sign on to the term that gave it.
fn at_sources(blame: &[Vec<f32>], seen: &Activation, clauses: &[usize]) -> Vec<[f32; NEAR]> {
    let mut near: Vec<[f32; NEAR]> = blame.iter().map(|blame| from_fn(|unit| blame[unit])).collect();
    let mut start = 0;
    for length in clauses {
        for at in start..start + length {
            for (side, terms) in [0..at, at + 1..blame.len(), start..start + length].into_iter().enumerate() {
                for (unit, &strongest) in seen.around[at][side].iter().enumerate().filter(|(_, sign)| **sign > 0.0) {
                    let source = terms.clone().find(|&term| seen.near[term][unit] == strongest).unwrap_or(at);
                    near[source][unit] += blame[at][(side + 1) * NEAR + unit];
                }
            }
        }
        start += length;
    }
    near
}

impl<const UNITS: usize> Layer<UNITS> {
    /// Adds to the layer's slopes, and returns the blame of each input. An input of zero gets none.
    fn blame(&self, inputs: &[&[f32]], error: &[f32; UNITS], slopes: &mut Self) -> Vec<f32> {
        let mut blame = vec![0.0; self.0.len()];
        if error.iter().all(|&error| error == 0.0) {
            return blame;
        }
        for (at, &input) in
            inputs.iter().copied().flatten().chain(&[1.0]).enumerate().filter(|(_, input)| **input != 0.0)
        {
            add(&mut slopes.0[at], error, input);
            blame[at] = dot(&self.0[at], error);
        }
        blame
    }
}

/// In lanes, since the compiler may not reorder a sum of floats.
fn dot<const N: usize>(one: &[f32; N], other: &[f32; N]) -> f32 {
    let ((ones, one_rest), (others, other_rest)) = (one.as_chunks::<16>(), other.as_chunks::<16>());
    let lanes =
        ones.iter().zip(others).fold([0.0; 16], |sums, (one, other)| from_fn(|at| sums[at] + one[at] * other[at]));
    lanes.iter().sum::<f32>() + one_rest.iter().zip(other_rest).map(|(one, other)| one * other).sum::<f32>()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::{phrases, scene::Scene};
    use crate::language::Language;
    use crate::reading::opinion::network::ALL_UNITS;

    #[test]
    fn the_slopes_foretell_how_the_loss_changes() {
        let scene = Scene::new("turn", &phrases::PLAYERS[0]);
        let (reader, post) = (&phrases::host(Language::Ru).reader, "Кот, не бойся. Краду у Бориса, он богат");
        let lesson = Lesson::of(reader, post, &scene.situation(), "steal Борис", |_| true).unwrap();
        let mut rng = fastrand::Rng::with_seed(1);
        let mut noise = || 0.4 * rng.f32() - 0.2;
        let (mut network, mut slopes) = (Network::blank(), Network::blank());
        network.weights().into_iter().flatten().for_each(|weight| *weight = noise());
        let terms = lesson.sight.terms.iter().map(|_| from_fn(|_| noise())).collect();
        let input = Input { terms, post: from_fn(|_| noise()), clauses: &lesson.sight.clauses };
        let vectors = add_slopes(&network, &input, &lesson, &ALL_UNITS, &mut slopes);
        let loss = |network: &Network, input: &Input<'_>| {
            let chances = chances(&network.activate(input, &lesson.choices, &ALL_UNITS).scores);
            -chances.iter().zip(&lesson.right).filter(|(_, right)| **right).map(|(chance, _)| chance).sum::<f32>().ln()
        };
        // A step along the slopes, of a length that should add this much.
        const RISE: f32 = 0.002;
        let step = |weights: &mut [f32], slopes: &[f32]| {
            let size: f32 = slopes.iter().map(|slope| slope * slope).sum();
            weights.iter_mut().zip(slopes).for_each(|(weight, slope)| *weight += RISE * slope / size);
        };
        let is_foretold = |after: f32| ((after - loss(&network, &input)) / RISE - 1.0).abs() < 0.05;
        for (layer, slopes) in slopes.weights().into_iter().enumerate() {
            let mut moved = network.clone();
            step(moved.weights()[layer], slopes);
            assert!(is_foretold(loss(&moved, &input)), "layer {layer}");
        }
        let mut moved = [&input.terms[..], &[input.post]].concat();
        step(moved.as_flattened_mut(), vectors.as_flattened());
        let moved = Input { post: moved.pop().unwrap(), terms: moved, ..input };
        assert!(is_foretold(loss(&network, &moved)));
    }
}
