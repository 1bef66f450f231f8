//! A lower bound on pushes: the cheapest way to give every box a target of its own.
//!
//! Each box is charged the pushes that it would need alone, counting the player's need to get round it.
//! Other boxes can only be in the way, so the bound never overestimates. It falls by at most one with a
//! push and stays put with a walk, so it is consistent under every objective. Where no such matching
//! exists, neither does a solution.

mod distances;
mod matching;
mod small_matching;

pub(crate) use distances::FAR;
use distances::LANES;
use matching::Matching;
use small_matching::SmallMatching;

use crate::analysis::pose::{Moves, Pose, Quad};
use crate::analysis::steps::Steps;
use crate::limits::{Budget, Stop};

#[derive(Default)]
pub(crate) struct Bound {
    small: SmallMatching,
    matching: Matching,
    /// Whether `small` is the one in use.
    few: bool,
    /// For each pose, the pushes to the nearest target, or `FAR`.
    nearest: Vec<u16>,
}

impl Bound {
    /// The bytes that the tables take for each pose.
    pub fn bytes_a_pose(targets: usize) -> usize {
        2 * targets.next_multiple_of(LANES) + 42
    }

    /// Measures the way to each of `count` targets, which is any of four poses.
    ///
    /// `onward` moves lead to the targets: pushes for goals, pulls for starts. `outward` moves undo them.
    #[inline(always)]
    pub fn build(
        &mut self,
        onward: &Moves,
        outward: &Moves,
        count: usize,
        target: impl Fn(usize) -> [Pose; 4],
        budget: &Budget,
    ) -> Result<(), Stop> {
        self.nearest.clear();
        self.few = self.small.build(onward, count, &target);
        if self.few {
            self.small.list_nearest(&mut self.nearest);
        } else {
            self.matching.distances.build(outward, count, &target, budget)?;
            self.matching.reset(count);
            let row = |pose| {
                self.matching.distances.row(Pose(pose)).as_flattened().iter().fold(FAR, |least, &far| least.min(far))
            };
            self.nearest.extend((0..onward.len() as u32).map(row));
        }
        Ok(())
    }

    /// For each pose, the pushes to the nearest target, or `FAR`.
    pub fn nearest(&self) -> &[u16] {
        &self.nearest
    }

    /// Whether a lone box can get from `pose` to a target.
    #[inline(always)]
    pub fn is_live(&self, pose: Pose) -> bool {
        self.nearest[pose.index()] != FAR
    }

    /// The bound of `poses`. [`Self::after`] and [`Self::nearer`] then start from that state.
    #[inline(always)]
    pub fn evaluate(&mut self, poses: &[Quad], budget: &Budget) -> Result<Option<u32>, Stop> {
        if self.few { Ok(self.small.evaluate(&poses[0])) } else { self.matching.evaluate(poses, budget) }
    }

    /// The bound once box number `moved` has taken `pose`, by a move that is `onward` or not.
    ///
    /// The state last evaluated must have a bound.
    #[inline(always)]
    pub fn after(&mut self, moved: usize, pose: Pose, onward: bool) -> Option<u32> {
        if self.few { self.small.after(moved, pose) } else { self.matching.after(moved, pose, onward) }
    }

    /// At most [`Self::after`], and far quicker.
    #[inline(always)]
    pub fn estimate(&mut self, moved: usize, pose: Pose) -> Option<u32> {
        if self.few { self.small.after(moved, pose) } else { Some(self.matching.estimate(moved, pose)) }
    }

    /// What a box in `pose` pays for its cheapest target, at the prices of the last matching.
    ///
    /// Only differences between poses mean anything: an onward move lowers it by one at most. It is `None` with so few
    /// boxes that the matching has no prices.
    pub fn potential(&self, pose: Pose) -> Option<i32> {
        (!self.few).then(|| self.matching.potential(pose))
    }

    /// Those of `steps`, which are `onward` moves, that lower the bound of the state last evaluated.
    #[inline(always)]
    pub fn nearer(&mut self, steps: Steps, onward: &Moves) -> Steps {
        if self.few { self.small.nearer().and(steps) } else { self.matching.nearer(steps, onward) }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::analysis::pose::append;
    use crate::geometry::Direction;
    use crate::limits::{BigVec, Limits};

    /// The pushes from each pose to `target`, by relaxing until nothing changes.
    fn plain_distances(onward: &Moves, target: Pose) -> Vec<Option<u32>> {
        let mut distances: Vec<_> = (0..onward.len()).map(|pose| (pose == target.index()).then_some(0)).collect();
        loop {
            let via = |pose: usize| onward[pose].iter().filter_map(|next| Some(distances[next.index()]? + 1)).min();
            let next: Vec<_> =
                (0..onward.len()).map(|pose| via(pose).into_iter().chain(distances[pose]).min()).collect();
            if std::mem::replace(&mut distances, next) == distances {
                return distances;
            }
        }
    }

    /// The cheapest matching, over all sets of targets that the first boxes can take.
    fn plain_bound(distances: &[Vec<Option<u32>>], poses: &[Pose]) -> Option<u32> {
        let mut cheapest = vec![Some(0)];
        for taken in 1..1usize << poses.len() {
            let pose = poses[taken.count_ones() as usize - 1].index();
            let with = |target: usize| Some(cheapest[taken ^ 1 << target]? + distances[target][pose]?);
            cheapest.push(crate::geometry::ones(taken as u64).filter_map(with).min());
        }
        cheapest.pop().flatten()
    }

    /// Random graphs with one-way moves: short ones, and long ones that are too far for [`SmallMatching`].
    #[test]
    fn both_matchings_agree_with_trying_every_one() {
        let (mut random, mut bound) = (rand::rngs::ChaCha8Rng::seed_from_u64(1), Bound::default());
        let mut outcomes = std::collections::BTreeSet::new();
        let shapes = [(1, 20, 99), (2, 20, 99), (3, 30, 99), (4, 30, 99), (4, 300, 30), (5, 30, 99), (9, 40, 20)];
        for (count, size, rounds) in shapes.repeat(6).into_iter().chain([(17, 40, 1)]) {
            let (mut onward, mut outward) =
                (BigVec::filled([Pose::NONE; 4], size), BigVec::filled([Pose::NONE; 4], size));
            for (way, (offset, chance)) in [(1, 0.98), (-1, 0.8), (3, 0.3), (-3, 0.2)].into_iter().enumerate() {
                for from in (4..size - 3).filter(|_| random.random_bool(chance)) {
                    let to = from.wrapping_add_signed(offset);
                    (onward[from][way], outward[to][way]) = (Pose(to as u32), Pose(from as u32));
                }
            }
            let mut any_pose = || Pose(random.random_range(4..size as u32 - 3));
            let targets: Vec<_> = (0..count).map(|_| any_pose()).collect();
            let distances: Vec<_> = targets.iter().map(|&target| plain_distances(&onward, target)).collect();
            let mut poses = targets.clone();
            let work = |bound: &mut Bound, budget: &mut Budget| {
                bound.build(&onward, &outward, count, |number| [targets[number]; 4], budget)?;
                for round in 0..rounds {
                    let (mut quads, saved) = (BigVec::default(), poses.clone());
                    (poses[round % count], poses[round * 7 % count]) = (any_pose(), any_pose());
                    poses.iter().enumerate().for_each(|(number, &pose)| append(&mut quads, number, pose));
                    let expected = plain_bound(&distances, &poses);
                    assert_eq!(bound.evaluate(&quads, budget)?, expected);
                    outcomes.insert((count.min(5), bound.few, expected.is_some()));
                    if expected.is_none() {
                        poses = saved;
                        continue;
                    }
                    let moved = round % count.min(Steps::BOXES);
                    for way in Direction::ALL {
                        let (mut after, step) = (poses.clone(), Steps::single(moved, way));
                        after[moved] = onward[poses[moved].index()][way.index()];
                        let then = plain_bound(&distances, &after);
                        assert_eq!([true, false].map(|onward| bound.after(moved, after[moved], onward)), [then; 2]);
                        assert_eq!(bound.nearer(step, &onward) == step, then.is_some() && then < expected);
                    }
                }
                Ok(())
            };
            Limits::default().run(&mut bound, work, |_| {}).0.unwrap();
        }
        for kind in [(4, true), (4, false), (5, false)] {
            assert!([true, false].iter().all(|&matched| outcomes.contains(&(kind.0, kind.1, matched))), "{kind:?}");
        }
    }
}
