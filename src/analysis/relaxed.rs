//! The bound and the deadlocks of a relaxed game, as if the player could appear on any floor cell.

use super::board::Board;
use super::bound::{Bound, FAR};
use super::freeze::is_frozen;
use super::pose::{Pose, Quad, append};
use crate::geometry::{Bit, Bitboard, Direction, Shape, Sparse};
use crate::level::Level;
use crate::limits::{BigVec, Budget, Limits, Stop};

/// With no need to walk, a box's pose is its cell.
#[inline(always)]
fn pose(bit: Bit) -> Pose {
    Pose(bit.0 + 1)
}

/// [`RelaxedBound::estimate`] for the start of `level`.
pub(crate) fn matching_bound(level: &Level, limits: &Limits) -> Option<u64> {
    let shape = Shape::<Sparse>::new(level.floor_plane(), level.bounds());
    let estimate = |bound: &mut RelaxedBound<Sparse>, budget: &mut Budget| {
        bound.prepare(&shape, &shape.set_of(level.goal_cells()), budget)?;
        bound.estimate(&shape.set_of(level.box_cells()), budget)
    };
    limits.run(&mut RelaxedBound::default(), estimate, |_| {}).0.ok()?.map(u64::from)
}

/// The number of cells from which a lone box can reach a goal.
pub(crate) fn live_cells(level: &Level) -> usize {
    let shape = Shape::<Sparse>::new(level.floor_plane(), level.bounds());
    Board::relaxed(&shape, &shape.set_of(level.goal_cells())).live.count()
}

#[derive(Default)]
pub(crate) struct RelaxedBound<B> {
    board: Board<B>,
    bound: Bound,
    goals: usize,
    poses: BigVec<Quad>,
}

impl<B: Bitboard> RelaxedBound<B> {
    /// Builds the tables, and returns their bytes.
    pub fn prepare(&mut self, shape: &Shape<B>, goals: &B, budget: &mut Budget) -> Result<usize, Stop> {
        let targets: Vec<_> = goals.bits().collect();
        (self.board, self.goals) = (Board::relaxed(shape, goals), targets.len());
        let bytes = shape.bit_count() * (34 + Bound::bytes_a_pose(targets.len()));
        budget.reserve(bytes)?;
        let mut pulled = BigVec::filled([Pose::NONE; 4], shape.bit_count() + 1);
        let mut pushed = BigVec::filled([Pose::NONE; 4], pulled.len());
        for push in Direction::ALL {
            for bit in self.board.pushable[push.index()].bits() {
                let (before, after) = (pose(bit), pose(shape.beside(bit, push)));
                pushed[before.index()][push.index()] = after;
                pulled[after.index()][push.opposite().index()] = before;
            }
        }
        if !targets.is_empty() {
            self.bound.build(&pushed, &pulled, targets.len(), |number| [pose(targets[number]); 4], budget)?;
        }
        Ok(bytes)
    }

    pub fn goals(&self) -> &B {
        &self.board.goals
    }

    /// The cells from which a lone box can reach a goal.
    pub fn live(&self) -> &B {
        &self.board.live
    }

    /// The cells from which a box can be pushed this way onto a live cell.
    pub fn pushable(&self, way: Direction) -> &B {
        &self.board.pushable[way.index()]
    }

    /// By direction, those of `boxes` that a player on one of `player` can push onto a live cell.
    #[inline(always)]
    pub fn pushes(&self, player: &B, boxes: &B) -> [B; 4] {
        self.board.pushes(player, boxes)
    }

    /// For each bit, the pushes that a lone box needs to the nearest goal.
    pub fn nearest(&self) -> impl Iterator<Item = u16> {
        let nearest = |bit| if self.goals == 0 { FAR } else { self.bound.nearest()[pose(Bit(bit)).index()] };
        (0..self.board.shape.bit_count() as u32).map(nearest)
    }

    /// The cheapest matching of boxes to goals, unless there is none or a box is frozen off the goals.
    #[inline(always)]
    pub fn estimate(&mut self, boxes: &B, budget: &Budget) -> Result<Option<u32>, Stop> {
        if boxes.count() != self.goals || is_frozen(&self.board, boxes) {
            return Ok(None);
        }
        let four;
        let poses = match self.goals {
            0 => return Ok(Some(0)),
            // The commonest count is worth unrolling.
            4 => {
                let mut rest = boxes.clone();
                four = [[
                    pose(rest.take_first()),
                    pose(rest.take_first()),
                    pose(rest.take_first()),
                    pose(rest.take_first()),
                ]];
                &four[..]
            }
            _ => {
                self.poses.clear();
                for (number, bit) in boxes.bits().enumerate() {
                    append(&mut self.poses, number, pose(bit));
                }
                &self.poses[..]
            }
        };
        self.bound.evaluate(poses, budget)
    }
}
