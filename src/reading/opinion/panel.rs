//! Several networks, trained apart, and the file that holds them. They seldom make the same mistake.

use std::sync::LazyLock;

use super::choices::Choice;
use super::features::Sight;
use super::network::{ALL_UNITS, Input, Network, WIDTH};
use crate::reading::rows::{Rows, sum};

pub const MEMBERS: usize = 4;

/// In the file a feature's weight is a signed byte, in these steps.
pub const STEP: f32 = 1.0 / 128.0;

pub struct Panel {
    networks: [Network; MEMBERS],
    /// A feature's vector in each network.
    features: Rows<{ MEMBERS * WIDTH }>,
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
        Panel { networks, features: Rows::from_bytes(bytes) }
    }

    pub fn knows(&self, word: &str) -> bool {
        self.features.knows(word)
    }

    /// Each network's scores for the choices. A network runs only when its turn is asked for.
    pub fn scores<'a>(&'a self, sight: &'a Sight, choices: &'a [Choice]) -> impl Iterator<Item = Vec<f32>> {
        let terms: Vec<_> = sight.terms.iter().map(|features| self.features.of(features)).collect();
        let post = self.features.of(&sight.post);
        self.networks.iter().enumerate().map(move |(member, network)| {
            let vector = |rows: &Vec<_>| sum(rows, member * WIDTH, STEP);
            let input =
                Input { terms: terms.iter().map(vector).collect(), post: vector(&post), clauses: &sight.clauses };
            network.activate(&input, choices, &ALL_UNITS).scores
        })
    }
}
