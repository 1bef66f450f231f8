//! Numbers the ways to place some boxes, by the combinatorial number system.
//!
//! The sets on the first cells have the first ranks. One list therefore serves every floor with that number of boxes.

use super::floor::{ByCell, WALL};
use super::lanes::{BLOCK, Lanes};
use crate::geometry::ones;

/// Gives each set of a fixed number of boxes its rank.
#[derive(Clone, Default)]
pub(super) struct Ranks {
    /// For the first box, the second and so on, by its cell: the ways to place that many boxes on the cells before.
    binomials: Vec<ByCell<u32>>,
}

impl Ranks {
    pub fn new(boxes: usize) -> Self {
        let mut row = [1_u32; _];
        let next = |_| {
            let mut sum = 0_u32;
            row = row.map(|fewer| {
                let before = sum;
                sum = sum.saturating_add(fewer);
                before
            });
            row
        };
        Self { binomials: (0..boxes).map(next).collect() }
    }

    pub fn boxes(&self) -> usize {
        self.binomials.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.binomials[..])
    }

    /// How many sets the first `cells` hold, or `u32::MAX` if it is more.
    pub fn count(&self, cells: usize) -> usize {
        self.binomials.last().map_or(1, |row| row[cells] as usize)
    }

    #[inline(always)]
    pub fn of(&self, set: u64) -> usize {
        // Naming the usual number of boxes lets the compiler unroll the loop.
        match self.binomials.as_array::<4>() {
            Some(rows) => rank(rows, set),
            None => rank(&self.binomials, set),
        }
    }
}

#[inline(always)]
fn rank(binomials: &[ByCell<u32>], mut set: u64) -> usize {
    let mut rank = 0;
    for row in binomials {
        rank += row[set.trailing_zeros() as usize % row.len()];
        set &= set.wrapping_sub(1);
    }
    rank as usize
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
    /// Lists at least those that `cells` hold. There must be a box.
    pub fn extend(&mut self, ranks: &Ranks, cells: usize) {
        let first = (1_u64 << ranks.boxes()) - 1;
        if self.all.first() != Some(&first) {
            *self = Self::default();
        }
        for rank in self.all.len()..ranks.count(cells) {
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
