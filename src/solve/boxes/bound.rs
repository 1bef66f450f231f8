//! A lower bound on pushes: the cheapest way to give every box a target of its own.
//!
//! Each box is charged the pushes that it would need alone, counting the player's need to get round it.
//! Other boxes can only be in the way, so the bound never overestimates. It falls by at most one with a
//! push and stays put with a walk, so it is consistent under every objective. Where no such matching
//! exists, neither does a solution.

use super::four::Four;
use super::matching::Matching;
use super::poses::{Moves, Pose};
use crate::solve::budget::{Budget, Stop};

/// The distance of a pose that cannot get to a target.
pub(super) const FAR: u16 = u16::MAX;

/// For each pose, the pushes between it and each target.
#[derive(Default)]
pub(super) struct Distances {
    pub targets: usize,
    table: Vec<u16>,
}

impl Distances {
    #[inline(always)]
    pub fn row(&self, pose: Pose) -> &[u16] {
        &self.table[pose.index() * self.targets..][..self.targets]
    }

    #[inline(always)]
    pub fn rows(&self) -> impl Iterator<Item = &[u16]> {
        self.table.chunks_exact(self.targets)
    }
}

#[derive(Default)]
pub(super) struct Bound {
    pub distances: Distances,
    /// For each pose, whether it can get to any target.
    pub live: Vec<bool>,
    four: Four,
    matching: Matching,
    few: bool,
    queue: Vec<(Pose, u32)>,
}

impl Bound {
    /// The bytes that the tables take for each pose.
    pub fn bytes_a_pose(targets: usize) -> usize {
        2 * targets + 72
    }

    /// Measures along `moves` from each of `count` targets, which is any of four poses.
    #[inline(always)]
    pub fn build(
        &mut self,
        moves: &Moves,
        count: usize,
        target: impl Fn(usize) -> [Pose; 4],
        budget: &Budget,
    ) -> Result<(), Stop> {
        self.distances.targets = count;
        self.distances.table.clear();
        self.distances.table.resize(moves.len() * count, FAR);
        self.live.clear();
        self.live.resize(moves.len(), false);
        self.queue.resize(4 * moves.len() + 1, (Pose::NONE, 0));
        // Capping distances keeps sums small, and a capped bound is still consistent.
        let (cap, mut longest) = (((1 << 24) / count).min(usize::from(FAR) - 2) as u16, 0);
        let (table, queue, live) = (&mut self.distances.table[..], &mut self.queue[..], &mut self.live[..]);
        table[..count].fill(0);
        // Four searches share a queue, so that the processor overlaps their steps.
        for first in (0..count).step_by(4) {
            if moves.len() > 1000 {
                budget.check_clock()?;
            }
            let (mut head, mut tail) = (0, 0);
            for column in first..count.min(first + 4) {
                tail = reach(table, count, queue, tail, target(column), column, 0);
            }
            while head < tail {
                budget.tick(head)?;
                let (pose, column) = (queue[head].0, queue[head].1 as usize);
                let distance = cap.min(table[pose.index() * count + column] + 1);
                (live[pose.index()], longest, head) = (true, longest.max(distance), head + 1);
                tail = reach(table, count, queue, tail, moves[pose.index()], column, distance);
            }
        }
        table[..count].fill(FAR);
        self.few = count <= 4 && longest <= Four::LONGEST;
        if self.few {
            self.four.build(&self.distances);
        } else {
            self.matching.reset(count);
        }
        Ok(())
    }

    /// Makes `poses` the state that [`Self::after`] speaks of, and returns its bound.
    #[inline(always)]
    pub fn focus(&mut self, poses: &[Pose], budget: &Budget) -> Result<Option<u32>, Stop> {
        if self.few { Ok(self.four.focus(poses)) } else { self.matching.focus(poses, &self.distances, budget) }
    }

    /// The bound once box number `moved` has taken `pose`. The state in focus must have a bound.
    ///
    /// The move is `onward` if it is of the kind that leads to the targets: a push for goals, a pull for starts.
    #[inline(always)]
    pub fn after(&mut self, moved: usize, pose: Pose, onward: bool) -> Option<u32> {
        if self.few { self.four.after(moved, pose) } else { self.matching.after(moved, pose, onward, &self.distances) }
    }
}

/// Gives `distance` to those of `poses` that have none, queues them, and returns the queue's new end.
#[inline(always)]
fn reach(
    table: &mut [u16],
    count: usize,
    queue: &mut [(Pose, u32)],
    mut tail: usize,
    poses: [Pose; 4],
    column: usize,
    distance: u16,
) -> usize {
    for pose in poses {
        let known = &mut table[pose.index() * count + column];
        queue[tail] = (pose, column as u32);
        tail += usize::from(*known == FAR);
        *known = distance.min(*known);
    }
    tail
}
