//! What a lone box can do on each cell, if the player could appear anywhere.

use crate::analysis::relaxed::RelaxedBound;
use crate::geometry::{Bit, Bitboard, Direction};

/// A box's cell, and the direction in which it is pushed.
#[derive(Clone, Copy)]
pub(super) struct Push(u32);

impl Push {
    #[inline(always)]
    pub fn new(from: Bit, way: Direction) -> Self {
        Self(4 * from.0 + way.index() as u32)
    }

    #[inline(always)]
    pub fn from(self) -> Bit {
        Bit(self.0 / 4)
    }

    #[inline(always)]
    pub fn way(self) -> Direction {
        Direction::from_index(self.0 as usize % 4)
    }

    /// Its place in a table with four places for each bit.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Default)]
pub(super) struct Cells {
    /// What a step in each direction adds to a bit.
    offsets: [i32; 4],
    /// For each bit, the pushes to the nearest goal.
    nearest: Vec<u16>,
    /// For each push, whether the walls allow it and it ends on a live cell.
    possible: Vec<bool>,
}

impl Cells {
    /// The bytes that these tables, and those that measures make from them, take for each bit.
    pub const BYTES: usize = 24;

    pub fn reset<B: Bitboard>(&mut self, relaxed: &RelaxedBound<B>, stride: u32) {
        self.offsets = [-(stride as i32), 1, stride as i32, -1];
        self.nearest.clear();
        self.nearest.extend(relaxed.nearest());
        self.possible.clear();
        self.possible.resize(4 * self.nearest.len(), false);
        for way in Direction::ALL {
            relaxed.pushable(way).bits().for_each(|from| self.possible[Push::new(from, way).index()] = true);
        }
    }

    pub fn bit_count(&self) -> usize {
        self.nearest.len()
    }

    /// The number of cells from which a lone box can reach a goal.
    pub fn live(&self) -> usize {
        self.nearest.iter().filter(|&&distance| distance != u16::MAX).count()
    }

    /// Where `push` leaves the box.
    #[inline(always)]
    pub fn to(&self, push: Push) -> Bit {
        Bit(push.from().0.wrapping_add_signed(self.offsets[push.way().index()]))
    }

    /// The push that brings a box to `to` in this direction, if it is possible.
    pub fn onto(&self, to: Bit, way: Direction) -> Option<Push> {
        let from = to.0.checked_add_signed(-self.offsets[way.index()])?;
        Some(Push::new(Bit(from), way)).filter(|push| self.possible.get(push.index()) == Some(&true))
    }

    #[inline(always)]
    pub fn is_goal(&self, bit: Bit) -> bool {
        self.nearest[bit.index()] == 0
    }

    /// Whether `push` takes the box nearer to a goal.
    #[inline(always)]
    pub fn leads_nearer(&self, push: Push) -> bool {
        self.nearest[self.to(push).index()] < self.nearest[push.from().index()]
    }
}
