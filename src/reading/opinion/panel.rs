//! Several networks, trained apart, and the file that holds them. They seldom make the same mistake.

use std::sync::LazyLock;

use multiversion::multiversion;
use rustc_hash::FxHashMap;

use super::choices::Choice;
use super::features::Sight;
use super::network::{ALL_UNITS, Input, Network, Vector, WIDTH};
use crate::reading::hashing::of_word;

pub const MEMBERS: usize = 4;

/// In the file a feature's weight is a signed byte, in these steps.
pub const STEP: f32 = 1.0 / 128.0;

/// A feature's key, and then its vector in each network.
type Row = [u8; 4 + MEMBERS * WIDTH];

pub struct Panel {
    networks: [Network; MEMBERS],
    features: FxHashMap<u32, &'static Row>,
}

pub static TRAINED: LazyLock<Panel> = LazyLock::new(|| Panel::from_bytes(include_bytes!("weights.bin")));

impl Panel {
    /// The weights of each network as floats, and then the rows. Numbers are little-endian.
    pub fn from_bytes(mut bytes: &'static [u8]) -> Panel {
        let networks = std::array::from_fn(|_| {
            let mut network = Network::blank();
            for weight in network.weights().into_iter().flatten() {
                let (float, rest) = bytes.split_first_chunk().unwrap_or((&[0; 4], &[]));
                (*weight, bytes) = (f32::from_le_bytes(*float), rest);
            }
            network
        });
        let keyed = |row: &'static Row| (u32::from_le_bytes([row[0], row[1], row[2], row[3]]), row);
        Panel { networks, features: bytes.as_chunks().0.iter().map(keyed).collect() }
    }

    /// Whether the lessons had the word more than a few times.
    pub fn knows(&self, word: &str) -> bool {
        self.features.contains_key(&of_word(word))
    }

    /// Each network's scores for the choices. A network runs only when its turn is asked for.
    pub fn scores<'a>(&'a self, sight: &'a Sight, choices: &'a [Choice]) -> impl Iterator<Item = Vec<f32>> {
        let rows = |features: &Vec<u32>| -> Vec<&Row> {
            features.iter().filter_map(|feature| self.features.get(feature).copied()).collect()
        };
        let (terms, post): (Vec<_>, _) = (sight.terms.iter().map(rows).collect(), rows(&sight.post));
        self.networks.iter().enumerate().map(move |(member, network)| {
            let terms = terms.iter().map(|rows| sum(rows, member)).collect();
            let input = Input { terms, post: sum(&post, member), clauses: &sight.clauses };
            network.activate(&input, choices, &ALL_UNITS).scores
        })
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn sum(rows: &[&Row], member: usize) -> Vector {
    let mut steps = [0; WIDTH];
    for row in rows {
        let weights = &row[4 + member * WIDTH..][..WIDTH];
        steps.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += i32::from(weight.cast_signed()));
    }
    steps.map(|steps| steps as f32 * STEP)
}
