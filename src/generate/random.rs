//! A draw's own stream of random numbers.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

/// ChaCha8, keyed by the seed, with the draw's number as its stream.
///
/// Ranges are reduced here and not by `rand`, whose methods may change between its versions.
pub(crate) struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64, draw: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(draw);
        Self(generator)
    }

    /// The stream as it is once it has given this many numbers.
    pub fn after(mut self, numbers: u64) -> Self {
        self.0.set_word_pos(numbers.into());
        self
    }

    /// A number from 0 up to `count`, which it stays below unless that is 0.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }

    /// A number from `least` to `most`, or `least` if that is larger.
    #[inline]
    pub fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.below((most + 1).saturating_sub(least))
    }

    #[inline]
    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    /// A number from 0 up to 1.
    pub fn fraction(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / (1u64 << 32) as f64
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.below(last + 1)));
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }
}
