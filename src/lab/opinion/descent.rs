//! One step down the slopes: Adam for the layers, and AdaGrad with a fading memory for the features, most of which are rare.

use rustc_hash::FxHashMap;

use crate::reading::opinion::network::{Network, Vector, WIDTH};
use crate::reading::opinion::panel::STEP;

const LAYER_RATE: f32 = 0.002;
const FEATURE_RATE: f32 = 0.08;
const DECAY: f32 = 0.03;
const MEMORY: f32 = 0.999;
const WARM_UP: f32 = 200.0;
/// What a byte of the file can hold.
const HEAVIEST: f32 = 127.0 * STEP;

/// The slopes of a batch. The features' vectors are by row.
pub struct Slopes {
    pub network: Network,
    pub vectors: FxHashMap<usize, Vector>,
}

pub struct Descent {
    means: Network,
    squares: Network,
    vector_squares: Vec<Vector>,
    taken: f32,
    steps: f32,
}

impl Descent {
    pub fn new(features: usize, steps: usize) -> Descent {
        let vector_squares = vec![[0.0; WIDTH]; features];
        Descent { means: Network::blank(), squares: Network::blank(), vector_squares, taken: 0.0, steps: steps as f32 }
    }

    pub fn step(&mut self, mut slopes: Slopes, network: &mut Network, vectors: &mut [Vector]) {
        self.taken += 1.0;
        let pace = (self.taken / WARM_UP).min(1.5 * (1.0 - self.taken / self.steps)).min(1.0);
        let remembered = (1.0 - MEMORY.powf(self.taken)).sqrt();
        let moments = self.means.weights().into_iter().zip(self.squares.weights());
        for ((weights, slopes), (means, squares)) in
            network.weights().into_iter().zip(slopes.network.weights()).zip(moments)
        {
            for ((weight, slope), (mean, square)) in weights.iter_mut().zip(&*slopes).zip(means.iter_mut().zip(squares))
            {
                // The tiny terms keep idle weights clear of denormal numbers, which are slow.
                *mean = 0.9 * *mean + 0.1 * slope + 1e-20;
                *square = MEMORY * *square + (1.0 - MEMORY) * slope * slope + 1e-15;
                *weight -= LAYER_RATE * pace * (remembered * *mean / square.sqrt() + DECAY * *weight);
            }
        }
        for (row, slopes) in slopes.vectors {
            for ((weight, slope), square) in vectors[row].iter_mut().zip(slopes).zip(&mut self.vector_squares[row]) {
                *square = MEMORY * *square + slope * slope + 1e-6;
                *weight = (*weight - FEATURE_RATE * pace * slope / (*square + 0.01).sqrt()).clamp(-HEAVIEST, HEAVIEST);
            }
        }
    }
}
