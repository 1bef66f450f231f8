//! The [`Bound`] for positions that are given as sets of boxes, in any order.

use crate::analysis::bound::Bound;
use crate::analysis::pose::{Pose, Quad};
use crate::analysis::poses::Poses;
use crate::analysis::tables::Tables;
use crate::geometry::{Bit, Direction, Fixed};
use crate::limits::{Budget, Stop};

/// For each pose, where the player may be.
pub(super) struct PoseRegions<B>(Vec<B>);

impl<B: Fixed> PoseRegions<B> {
    pub fn new(tables: &Tables<B>) -> Self {
        let (poses, shape) = (&tables.poses, &tables.board.shape);
        let region = |(pose, &bit): (u32, &Bit)| {
            let sides = poses.at[bit.index()];
            let has_others = sides.iter().any(|&other| other != Pose(pose) && other != Pose::NONE);
            match Direction::ALL.into_iter().find(|side| sides[side.index()] == Pose(pose)) {
                _ if Pose(pose) == Pose::NONE => B::default(),
                Some(side) if has_others => shape.reach(&B::single(shape.beside(bit, side)), &B::single(bit)),
                _ => *shape.floor(),
            }
        };
        Self((0..).zip(poses.bits.iter()).map(region).collect())
    }

    /// The pose of a box on `bit`.
    #[inline(always)]
    pub fn pose(&self, poses: &Poses, bit: Bit, player: Bit) -> Pose {
        poses.at[bit.index()].into_iter().find(|pose| self.0[pose.index()].contains(player)).unwrap_or(Pose::NONE)
    }
}

pub(super) struct PositionBound<B> {
    pub bound: Bound,
    /// The boxes last evaluated, their poses, and for each bit the number of the box on it.
    boxes: B,
    quads: Vec<Quad>,
    numbers: Vec<u16>,
}

impl<B: Fixed> PositionBound<B> {
    /// The bound on the pushes, or the pulls, that lead to `targets`, and if it is given to `player`.
    pub fn new(
        (poses, regions): (&Poses, &PoseRegions<B>),
        pushes: bool,
        targets: &B,
        player: Option<Bit>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let bits: Vec<_> = targets.bits().collect();
        let target = |number: usize| match player {
            Some(player) => [regions.pose(poses, bits[number], player); 4],
            None => poses.at[bits[number].index()],
        };
        let mut bound = Bound::default();
        bound.build(poses.moves(pushes), poses.moves(!pushes), bits.len(), target, budget)?;
        let mut numbers = vec![0; poses.at.len()];
        bits.iter().zip(0..).for_each(|(bit, number)| numbers[bit.index()] = number);
        Ok(Self { bound, boxes: *targets, quads: vec![[Pose::NONE; 4]; bits.len().div_ceil(4)], numbers })
    }

    /// The bound of a position, from which [`Self::estimate`] then starts.
    #[inline(always)]
    pub fn evaluate(
        &mut self,
        (poses, regions): (&Poses, &PoseRegions<B>),
        boxes: &B,
        player: Bit,
        budget: &Budget,
    ) -> Result<Option<u32>, Stop> {
        // A box that has not moved keeps its number, and so its place in the matching.
        for (from, to) in self.boxes.without(boxes).bits().zip(boxes.without(&self.boxes).bits()) {
            self.numbers[to.index()] = self.numbers[from.index()];
        }
        self.boxes = *boxes;
        for bit in boxes.bits() {
            self.quads.as_flattened_mut()[usize::from(self.numbers[bit.index()])] = regions.pose(poses, bit, player);
        }
        self.bound.evaluate(&self.quads, budget)
    }

    /// [`Bound::estimate`] once the box on `from` has taken `pose`.
    #[inline(always)]
    pub fn estimate(&mut self, from: Bit, pose: Pose) -> Option<u32> {
        self.bound.estimate(self.numbers[from.index()].into(), pose)
    }
}
