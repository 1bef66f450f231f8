//! The fronts that are still spreading, in the order of their keys.

use std::collections::VecDeque;

use crate::geometry::Bitboard;
use crate::limits::BigVec;

/// The cells that the player can be on after the same number of steps from a node.
pub(super) struct Front<B> {
    pub cells: B,
    /// The cells from which a box can be moved.
    pub approaches: B,
    pub cost: u64,
    pub slot: u32,
    pub node: u32,
}

/// Fronts with the same key.
pub(super) type Wave<B> = BigVec<Front<B>>;

/// Every step adds the same to a key, and keys are taken in rising order, so waves need no sorting.
#[derive(Default)]
pub(super) struct Walks<B> {
    waves: VecDeque<(u64, Wave<B>)>,
    /// An empty wave that has room.
    spare: Wave<B>,
    len: usize,
    heap_bytes: usize,
}

#[inline(always)]
fn heap_bytes<B: Bitboard>(wave: &Wave<B>) -> usize {
    wave.iter().map(|front| front.cells.heap_bytes() + front.approaches.heap_bytes()).sum()
}

impl<B: Bitboard> Walks<B> {
    pub fn clear(&mut self) {
        self.waves.clear();
        (self.len, self.heap_bytes) = (0, 0);
    }

    /// The number of fronts.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes(&self) -> usize {
        self.len * size_of::<Front<B>>() + self.heap_bytes
    }

    #[inline(always)]
    pub fn least_key(&self) -> Option<u64> {
        self.waves.front().map(|wave| wave.0)
    }

    /// Removes the fronts that have `key`. No front may have a smaller key.
    #[inline(always)]
    pub fn take(&mut self, key: u64) -> Wave<B> {
        let wave = self.waves.pop_front_if(|wave| wave.0 == key);
        let wave = wave.map_or_else(|| std::mem::take(&mut self.spare), |wave| wave.1);
        self.len -= wave.len();
        self.heap_bytes -= heap_bytes(&wave);
        wave
    }

    /// Adds fronts under `key`. No front may have a greater key.
    #[inline(always)]
    pub fn put(&mut self, key: u64, mut wave: Wave<B>) {
        self.len += wave.len();
        self.heap_bytes += heap_bytes(&wave);
        match self.waves.back_mut() {
            Some(last) if last.0 == key => last.1.append(&mut wave),
            _ if wave.is_empty() => {}
            _ => return self.waves.push_back((key, wave)),
        }
        self.spare = wave;
    }
}
