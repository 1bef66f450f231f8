//! The graph of a lone box.

use crate::geometry::{Bit, Bitboard, Direction, Plane, Shape, each_way};
use crate::solve::budget::{Budget, Stop};
use crate::solve::sides::Sides;

/// A box's cell, with the group of its sides that the player can get to if no other box is in the way.
///
/// Pushing other boxes never takes the player across this one, so only its own pushes change its pose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pose(pub u32);

impl Pose {
    /// Stands for a move that the walls forbid.
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// For each pose, the pose that follows a move in each direction.
pub(super) type Moves = Vec<[Pose; 4]>;

#[derive(Default)]
pub(super) struct Poses {
    /// For each bit, the pose with the player on each side.
    pub at: Vec<[Pose; 4]>,
    /// For each pose, the box's cell.
    pub bits: Vec<Bit>,
    pub pushed: Moves,
    pub pulled: Moves,
}

impl Poses {
    /// The most bytes that the tables take for each bit of a shape.
    pub const BYTES_A_BIT: usize = 16 + 4 * 36;

    #[inline(always)]
    pub fn build<B: Bitboard>(
        &mut self,
        floor: &Plane,
        shape: &Shape<B>,
        sides: &mut Sides,
        budget: &Budget,
    ) -> Result<(), Stop> {
        self.at.resize(shape.bit_count(), [Pose::NONE; 4]);
        self.bits.resize(4 * shape.floor().count() + 4, Bit::default());
        let mut count = 1;
        floor.for_each(
            #[inline(always)]
            |cell| {
                let (groups, bit) = (sides.groups(floor, cell), shape.bit(cell));
                // A group's lowest side leads it, and groups are numbered in the order of their leaders.
                let leaders = each_way!(|side| u32::from(groups.of(side).0 & groups.of(side).0.wrapping_neg()));
                let all = leaders[0] | leaders[1] | leaders[2] | leaders[3];
                self.at[bit.index()] = each_way!(|side| {
                    let leader = leaders[side.index()];
                    Pose(u32::from(leader != 0) * (count + (all & leader.wrapping_sub(1)).count_ones()))
                });
                self.bits[count as usize..][..4].fill(bit);
                count += all.count_ones();
            },
        );
        self.bits.truncate(count as usize);
        for moves in [&mut self.pushed, &mut self.pulled] {
            moves.clear();
            moves.resize(count as usize, [Pose::NONE; 4]);
        }
        for push in Direction::ALL {
            let behind = push.opposite();
            if B::WORDS.is_none() {
                budget.check_clock()?;
            }
            for bit in shape.entered(push).and(shape.entered(behind)).bits() {
                let before = self.at[bit.index()][behind.index()];
                let after = self.at[shape.beside(bit, push).index()][behind.index()];
                self.pushed[before.index()][push.index()] = after;
                self.pulled[after.index()][behind.index()] = before;
            }
        }
        Ok(())
    }
}
