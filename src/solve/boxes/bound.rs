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
    pub table: Vec<u16>,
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
    distances: Distances,
    /// For each pose, whether it can get to any target.
    pub live: Vec<bool>,
    four: Four,
    matching: Matching,
    few: bool,
    queue: Vec<Pose>,
}

impl Bound {
    /// The bytes that the tables take for each pose.
    pub fn bytes_a_pose(targets: usize) -> usize {
        2 * targets + 40
    }

    /// Measures along `moves` from each target, which is any of four poses.
    #[inline(always)]
    pub fn build(
        &mut self,
        moves: &Moves,
        targets: impl ExactSizeIterator<Item = [Pose; 4]>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let count = targets.len();
        self.distances.targets = count;
        self.distances.table.clear();
        self.distances.table.resize(moves.len() * count, FAR);
        self.live.clear();
        self.live.resize(moves.len(), false);
        self.queue.resize(moves.len() + 1, Pose::NONE);
        // Capping distances keeps sums small, and a capped bound is still consistent.
        let (cap, mut longest) = (((1 << 24) / count).min(usize::from(FAR) - 2) as u16, 0);
        for (column, poses) in targets.enumerate() {
            if moves.len() > 1000 {
                budget.check_clock()?;
            }
            let (table, queue) = (&mut self.distances.table[column..], self.queue.as_mut_slice());
            let (mut head, mut tail, mut found, mut distance) = (0, 0, poses, 0);
            table[Pose::NONE.index()] = 0;
            loop {
                for pose in found {
                    let known = &mut table[pose.index() * count];
                    queue[tail] = pose;
                    tail += usize::from(*known == FAR);
                    *known = distance.min(*known);
                }
                if head == tail {
                    break;
                }
                let pose = queue[head];
                self.live[pose.index()] = true;
                (head, found, distance) = (head + 1, moves[pose.index()], cap.min(table[pose.index() * count] + 1));
            }
            table[Pose::NONE.index()] = FAR;
            longest = longest.max(distance);
        }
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
