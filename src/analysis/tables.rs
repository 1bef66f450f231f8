//! Everything that the searches look up about a level.

use super::board::Board;
use super::bound::Bound;
use super::freeze::frozen_group;
use super::pose::Quad;
use super::poses::Poses;
use crate::analysis::sides::Sides;
use crate::geometry::{Bit, Bitboard, Direction, Shape, cpu};
use crate::level::{Level, Proof};
use crate::limits::{BigVec, Budget, Stop};

#[derive(Default)]
pub(crate) struct Tables<B> {
    pub board: Board<B>,
    pub poses: Poses,
    /// The bound on the pushes to the goals.
    pub bound: Bound,
    /// The boxes and the player at the start, the boxes' poses there, and their number.
    pub boxes: B,
    pub player: Bit,
    pub start: BigVec<Quad>,
    pub count: usize,
    /// The memory of the tables, with room for a second bound.
    pub bytes: usize,
    sides: Sides,
}

impl<B: Bitboard> Tables<B> {
    /// Builds the tables. Returns whether each box can have a goal of its own.
    pub fn prepare(&mut self, level: &Level, budget: &mut Budget) -> Result<bool, Stop> {
        cpu::accelerated_for::<B, _>(
            #[inline(always)]
            || {
                let (shape, count) = (Shape::<B>::new(level.floor_plane(), level.bounds()), level.box_cells().len());
                (self.boxes, self.player) = (shape.set_of(level.box_cells()), shape.bit(level.player()));
                budget.pace(Self::work_a_state(&shape, count));
                self.bytes = shape.bit_count() * Poses::BYTES_A_BIT;
                budget.reserve(self.bytes)?;
                let goals = shape.set_of(level.goal_cells());
                // On huge floors, finding the live cells takes longer than giving all cells poses.
                let live = if B::WORDS.is_some() { shape.live(&goals) } else { shape.floor().clone() };
                self.board = Board { shape, goals, live, pushable: Default::default() };
                self.sides.forget();
                self.poses.build(level.floor_plane(), &self.board, &mut self.sides, budget)?;

                self.bytes += 2 * self.poses.bits.len() * Bound::bytes_a_pose(count);
                budget.reserve(self.bytes)?;
                let (poses, shape) = (&self.poses, &self.board.shape);
                let goal = |number: usize| poses.at[shape.bit(level.goal_cells()[number]).index()];
                self.bound.build(&poses.pushed, &poses.pulled, count, goal, budget)?;
                self.mark_pushable(budget)?;
                self.start.clear();
                self.count = count;
                self.poses.place(&self.board.shape, &self.boxes, self.player, &mut self.start, budget)?;
                Ok(self.bound.evaluate(&self.start, budget)?.is_some())
            },
        )
    }

    /// Tells `budget` how long a state of an exact search takes.
    pub fn pace(&self, budget: &mut Budget) {
        budget.pace(Self::work_a_state(&self.board.shape, self.count));
    }

    #[inline(always)]
    fn work_a_state(shape: &Shape<B>, boxes: usize) -> usize {
        boxes * boxes * boxes + B::WORDS.map_or(shape.bit_count() / 4, |_| 0)
    }

    /// The plainest reason why the level is unsolvable, which it must be. `is_matched` is what [`Self::prepare`] said.
    #[cold]
    pub fn proof(&self, is_matched: bool) -> Proof {
        let cell = |bit| self.board.shape.cell(bit);
        let mut placed = self.boxes.bits().zip(self.start.as_flattened());
        if let Some((bit, _)) = placed.find(|(_, pose)| !self.bound.is_live(**pose)) {
            return Proof::DeadBox(cell(bit));
        }
        match frozen_group(&self.board, &self.boxes) {
            Some(group) => Proof::Frozen(group.bits().map(cell).collect()),
            None if is_matched => Proof::CompleteSearch,
            None => Proof::NoMatching,
        }
    }

    #[inline(always)]
    fn mark_pushable(&mut self, budget: &Budget) -> Result<(), Stop> {
        let mut pushable: [B; 4] = Default::default();
        for (step, (&bit, pushed)) in self.poses.bits.iter().zip(self.poses.pushed.iter()).enumerate() {
            if B::WORDS.is_none() {
                budget.tick(step)?;
            }
            for way in Direction::ALL {
                pushable[way.index()].add_if(bit, self.bound.is_live(pushed[way.index()]));
            }
        }
        self.board.pushable = pushable;
        Ok(())
    }
}
