//! Trained weights as their files hold them: for each feature its key, little-endian, and a signed byte for each weight.

use multiversion::multiversion;
use rustc_hash::FxHashMap;

use super::hashing::of_word;

const KEY: usize = size_of::<u32>();

/// `N` weights for each feature.
pub struct Rows<const N: usize>(FxHashMap<u32, &'static [u8; N]>);

impl<const N: usize> Rows<N> {
    pub fn from_bytes(bytes: &'static [u8]) -> Self {
        let keyed = |row: &'static [u8]| Some((u32::from_le_bytes(*row.first_chunk()?), row.last_chunk()?));
        Rows(bytes.chunks_exact(KEY + N).filter_map(keyed).collect())
    }

    /// Whether the lessons had the word more than once or twice.
    pub fn knows(&self, word: &str) -> bool {
        self.0.contains_key(&of_word(word))
    }

    /// The rows of those features that have one.
    pub fn of(&self, features: &[u32]) -> Vec<&[u8; N]> {
        let mut rows = Vec::with_capacity(features.len());
        rows.extend(features.iter().filter_map(|feature| self.0.get(feature).copied()));
        rows
    }
}

/// The sums of `WIDTH` weights from `first` on, where a byte counts in `step`s.
#[multiversion(targets("x86_64+avx2"))]
pub fn sum<const N: usize, const WIDTH: usize>(rows: &[&[u8; N]], first: usize, step: f32) -> [f32; WIDTH] {
    let mut steps = [0; WIDTH];
    for row in rows {
        steps.iter_mut().zip(&row[first..][..WIDTH]).for_each(|(sum, weight)| *sum += i32::from(weight.cast_signed()));
    }
    std::array::from_fn(|at| steps[at] as f32 * step)
}

#[cfg(feature = "lab")]
pub fn to_bytes(key: u32, weights: impl IntoIterator<Item = f32>, step: f32) -> impl Iterator<Item = u8> {
    key.to_le_bytes()
        .into_iter()
        .chain(weights.into_iter().map(move |weight| ((weight / step).round() as i8).cast_unsigned()))
}
