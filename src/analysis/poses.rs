//! The graph of a lone box.

use wide::u64x4;

use super::board::Board;
use super::pose::{Moves, Pose, Quad, append};
use super::steps::Steps;
use crate::analysis::sides::Sides;
use crate::geometry::{Bit, Bitboard, Plane, Shape, each_way};
use crate::limits::{BigVec, Budget, Stop};

#[derive(Default)]
pub(crate) struct Poses {
    /// For each bit, the pose with the player on each side.
    pub at: BigVec<[Pose; 4]>,
    /// For each pose, the box's cell.
    pub bits: BigVec<Bit>,
    pub pushed: Moves,
    pub pulled: Moves,
}

impl Poses {
    /// The most bytes that the tables take for each bit of a shape.
    pub const BYTES_A_BIT: usize = 16 + 4 * 36;

    /// Gives poses to the live cells of `board`.
    #[inline(always)]
    pub fn build<B: Bitboard>(
        &mut self,
        floor: &Plane,
        board: &Board<B>,
        sides: &mut Sides,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let shape = &board.shape;
        self.at.refill([Pose::NONE; 4], shape.bit_count());
        self.bits.resize(4 * board.live.count() + 4, Bit::default());
        let mut count = 1;
        for bit in board.live.bits() {
            let groups = sides.groups(floor, shape.cell(bit));
            // A group's lowest side leads it, and groups are numbered in the order of their leaders.
            let leaders = each_way!(|side| u32::from(groups.of(side).0 & groups.of(side).0.wrapping_neg()));
            let all = leaders[0] | leaders[1] | leaders[2] | leaders[3];
            self.at[bit.index()] = each_way!(|side| {
                let leader = leaders[side.index()];
                Pose(u32::from(leader != 0) * (count + (all & leader.wrapping_sub(1)).count_ones()))
            });
            self.bits[count as usize..][..4].copy_from_slice(&[bit; 4]);
            count += all.count_ones();
        }
        self.bits.truncate(count as usize);
        for moves in [&mut self.pushed, &mut self.pulled] {
            moves.refill([Pose::NONE; 4], count as usize);
        }
        each_way!(|push| {
            let behind = push.opposite();
            if B::WORDS.is_none() {
                budget.check_clock()?;
            }
            for bit in shape.entered(push).and(&shape.step(&board.live, behind)).bits() {
                let before = self.at[bit.index()][behind.index()];
                let after = self.at[shape.beside(bit, push).index()][behind.index()];
                self.pushed[before.index()][push.index()] = after;
                self.pulled[after.index()][behind.index()] = before;
            }
        });
        Ok(())
    }

    /// The pushes if `forward`, and else the pulls.
    #[inline(always)]
    pub fn moves(&self, forward: bool) -> &Moves {
        if forward { &self.pushed } else { &self.pulled }
    }

    /// The steps of the first `count` boxes of `quad` that stand on `movable`, which has cells for each direction.
    #[inline(always)]
    pub fn steps<B: Bitboard>(&self, quad: &Quad, count: usize, movable: &[B; 4]) -> Steps {
        let mut by_way = u64x4::ZERO;
        for pose in quad.iter().rev() {
            let bit = self.bits[pose.index()];
            let words = u64x4::from_array(each_way!(|way| movable[way.index()].word(bit)));
            by_way = by_way << 8 | words >> (bit.0 % 64) & u64x4::splat(1);
        }
        let [up, right, down, left] = by_way.to_array();
        Steps(up | right << 1 | down << 2 | left << 3).and(Steps::of_first(count.min(4)))
    }

    /// Appends the poses that `boxes` have with the player on `player`.
    #[inline(always)]
    pub fn place<B: Bitboard>(
        &self,
        shape: &Shape<B>,
        boxes: &B,
        player: Bit,
        quads: &mut BigVec<Quad>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        for (number, bit) in boxes.bits().enumerate() {
            let sides = self.at[bit.index()];
            let last = sides[0].0.max(sides[1].0).max(sides[2].0.max(sides[3].0));
            let mut pose = Pose(last);
            // A cell's poses have consecutive numbers.
            if last > 1 && self.bits[last as usize - 1] == bit {
                if B::WORDS.is_none() {
                    budget.check_clock()?;
                }
                let lone = B::single(bit);
                let reach = shape.reach(&B::single(player), &lone);
                let reached = each_way!(|side| shape.step(&lone, side).meets(&reach));
                pose = sides[reached.iter().position(|&reached| reached).unwrap_or(0)];
            }
            append(quads, number, pose);
        }
        Ok(())
    }
}
