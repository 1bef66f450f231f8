//! Numbers the ways to place some boxes, by the combinatorial number system.
//!
//! The sets on the first cells have the first ranks. One list therefore serves every floor with that number of boxes.

use super::floor::{ByCell, WALL};
use super::lanes::{BLOCK, Lanes};
use crate::analysis::binomials::binomials;
use crate::geometry::ones;

static BINOMIALS: ByCell<ByCell<u32>> = binomials();

/// The rank of a `set` of this many `boxes`.
#[inline(always)]
pub(super) fn rank(set: u64, boxes: usize) -> usize {
    // Naming the usual number of boxes lets the compiler unroll the loop.
    match boxes {
        4 => sum_of_binomials(set, 4),
        _ => sum_of_binomials(set, boxes),
    }
}

#[inline(always)]
fn sum_of_binomials(mut set: u64, boxes: usize) -> usize {
    let of_next_box = |before: usize| {
        let cell = set.trailing_zeros() as usize % BINOMIALS.len();
        set &= set.wrapping_sub(1);
        BINOMIALS[cell][before]
    };
    (0..boxes).map(of_next_box).sum::<u32>() as usize
}

/// The first sets of a fixed number of boxes.
#[derive(Clone, Default)]
pub(super) struct Sets {
    /// By rank.
    pub all: Vec<u64>,
    /// By block and cell, the sets that have a box there.
    pub with_box: Vec<ByCell<Lanes>>,
}

impl Sets {
    /// Lists at least the first `count`. There must be a box.
    pub fn extend(&mut self, boxes: usize, count: usize) {
        let first = (1_u64 << boxes) - 1;
        if self.all.first() != Some(&first) {
            *self = Self::default();
        }
        for rank in self.all.len()..count {
            let set = self.all.last().map_or(first, |&set| next_set(set));
            if rank % BLOCK == 0 {
                self.with_box.push([Lanes::NONE; WALL as usize + 1]);
            }
            ones(set).for_each(|cell| self.with_box[rank / BLOCK][cell].add(rank));
            self.all.push(set);
        }
    }
}

/// The next larger word with as many ones (Gosper, HAKMEM item 175).
fn next_set(set: u64) -> u64 {
    let carried = set + (1 << set.trailing_zeros());
    carried | (set ^ carried) >> 2 >> set.trailing_zeros()
}
