//! Sets of pushes or pulls, by the number of the box.

use crate::geometry::Direction;

/// A byte for each box, with a bit for each direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Steps(pub u64);

impl Steps {
    /// The most boxes that a set can speak of.
    pub const BOXES: usize = 8;

    /// Every step of the first `count` boxes, fewer than [`Self::BOXES`].
    #[inline(always)]
    pub const fn of_first(count: usize) -> Self {
        Self(0x0F0F_0F0F_0F0F_0F0F & ((1 << (8 * count)) - 1))
    }

    #[inline(always)]
    pub const fn single(number: usize, way: Direction) -> Self {
        Self(1 << (8 * number + way.index()))
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Joins the steps of four boxes and those of the next four.
    #[inline(always)]
    pub const fn then(self, next: Self) -> Self {
        Self(self.0 | next.0 << 32)
    }

    /// Removes a step from a set that is not empty, and returns its box and direction.
    #[inline(always)]
    pub const fn take(&mut self) -> (usize, Direction) {
        let at = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        (at / 8 % Self::BOXES, Direction::from_index(at))
    }
}
