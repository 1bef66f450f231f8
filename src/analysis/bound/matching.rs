//! The cheapest matching of any number of boxes, kept up to date by shortest augmenting paths.
//!
//! Each target has a price, and each box owns a target that is cheapest for it once prices are taken off.
//! That proves the matching optimal, and lets a moved box be placed again in O(n²) at most.

use std::hint::select_unpredictable;

use wide::i32x8;

use super::distances::{Distances, FAR, LANES};
use crate::analysis::pose::{Moves, Pose, Quad};
use crate::analysis::steps::Steps;
use crate::geometry::cpu::accelerated;
use crate::limits::{Budget, Stop};

const NEVER: i32 = 1 << 29;
const NOBODY: u32 = u32::MAX;
const NUMBERS: i32x8 = i32x8::from_array([0, 1, 2, 3, 4, 5, 6, 7]);

/// What is kept for as many targets as fill a vector.
#[derive(Clone, Copy)]
struct Targets {
    prices: i32x8,
    owners: i32x8,
    /// In the current search: the cost of freeing a target, the box that would take it, and `NEVER` once
    /// it is settled.
    slack: i32x8,
    takers: i32x8,
    settled: i32x8,
}

/// A box: the pose that it was matched in, and its target.
#[derive(Clone, Copy)]
struct Claim {
    pose: Pose,
    target: u32,
    distance: i32,
}

#[derive(Default)]
pub(crate) struct Matching {
    pub distances: Distances,
    claims: Vec<Claim>,
    targets: Vec<Targets>,
    total: i32,
    lowest_price: i32,
}

#[inline(always)]
fn cost(distance: u16) -> i32 {
    if distance == FAR { NEVER } else { distance.into() }
}

impl Matching {
    pub fn reset(&mut self, count: usize) {
        let (zeros, nobody) = (i32x8::ZERO, i32x8::splat(NOBODY as i32));
        self.claims.clear();
        self.claims.resize(count, Claim { pose: Pose::NONE, target: NOBODY, distance: 0 });
        self.targets.clear();
        self.targets.resize(
            count.div_ceil(LANES),
            Targets { prices: zeros, owners: nobody, slack: zeros, takers: nobody, settled: zeros },
        );
        (self.total, self.lowest_price) = (0, 0);
    }

    /// Matches `poses`, placing again only the boxes whose pose has changed since the last call.
    pub fn evaluate(&mut self, poses: &[Quad], budget: &Budget) -> Result<Option<u32>, Stop> {
        accelerated(
            #[inline(always)]
            || {
                let poses = &poses.as_flattened()[..self.claims.len()];
                // Prices only fall. Start afresh long before they could be mistaken for `NEVER`.
                if self.lowest_price < -(1 << 25) {
                    self.reset(poses.len());
                }
                for (claim, &pose) in self.claims.iter_mut().zip(poses) {
                    if std::mem::replace(&mut claim.pose, pose) != pose && claim.target != NOBODY {
                        let target = std::mem::replace(&mut claim.target, NOBODY) as usize;
                        self.targets[target / LANES].owners.as_mut_array()[target % LANES] = NOBODY as i32;
                        self.total -= std::mem::take(&mut claim.distance);
                    }
                }
                for (moved, &pose) in poses.iter().enumerate() {
                    if self.claims[moved].target == NOBODY {
                        if poses.len() > 64 {
                            budget.check_clock()?;
                        }
                        let Some((free, length)) = self.shortest_path(moved, pose, NOBODY) else { return Ok(None) };
                        self.augment(free, length);
                    }
                }
                Ok(Some(self.total as u32))
            },
        )
    }

    #[inline(always)]
    pub fn after(&mut self, moved: usize, pose: Pose, onward: bool) -> Option<u32> {
        let Claim { target, distance, .. } = self.claims[moved];
        let at = target as usize;
        // An onward move takes at most one off the bound, so one that nears the box's own target needs no search.
        if onward && cost(self.distances.between(pose, at)) < distance {
            return Some(self.total as u32 - 1);
        }
        let before = distance - self.targets[at / LANES].prices.as_array()[at % LANES];
        let (_, length) = accelerated(
            #[inline(always)]
            || self.shortest_path(moved, pose, target),
        )?;
        Some((self.total - before + length) as u32)
    }

    /// At most [`Self::after`]: the moved box takes the target that is cheapest at the present prices.
    #[inline(always)]
    pub fn estimate(&self, moved: usize, pose: Pose) -> u32 {
        let Claim { target, distance, .. } = self.claims[moved];
        let before = distance - self.targets[target as usize / LANES].prices.as_array()[target as usize % LANES];
        let offers = self.targets.iter().zip(self.distances.row(pose));
        let offers = offers.map(|(targets, &row)| i32x8::from_u16x8(row.into()) - targets.prices);
        (self.total - before + offers.fold(i32x8::splat(NEVER), i32x8::min).reduce_min()).max(0) as u32
    }

    /// The least that a box in `pose` pays for a target: its distance, less the price.
    pub fn potential(&self, pose: Pose) -> i32 {
        let price = |target: usize| self.targets[target / LANES].prices.as_array()[target % LANES];
        (0..self.claims.len())
            .map(|target| cost(self.distances.between(pose, target)) - price(target))
            .fold(NEVER, i32::min)
    }

    pub fn nearer(&mut self, mut steps: Steps, onward: &Moves) -> Steps {
        let mut nearer = Steps::default();
        while !steps.is_empty() {
            let (moved, way) = steps.take();
            let pose = onward[self.claims[moved].pose.index()][way.index()];
            if self.after(moved, pose, true).is_some_and(|bound| bound < self.total as u32) {
                nearer = nearer.or(Steps::single(moved, way));
            }
        }
        nearer
    }

    /// Dijkstra's search from a box to a target that has no owner or is `given_up`. Returns it and its slack.
    #[inline(always)]
    fn shortest_path(&mut self, from: usize, pose: Pose, given_up: u32) -> Option<(usize, i32)> {
        // With the number of vectors known, they stay in registers.
        match self.targets.len() {
            1 => search(&mut self.targets[..1], &self.claims, &self.distances, from, pose, given_up),
            2 => search(&mut self.targets[..2], &self.claims, &self.distances, from, pose, given_up),
            _ => search(&mut self.targets, &self.claims, &self.distances, from, pose, given_up),
        }
    }

    /// Hands the targets along the path just found to their takers, and lowers prices so that each box's
    /// own target is again its cheapest.
    #[inline(always)]
    fn augment(&mut self, free: usize, length: i32) {
        let mut lowest = i32x8::ZERO;
        for targets in &mut self.targets {
            targets.prices += (targets.slack - length).min(i32x8::ZERO);
            lowest = lowest.min(targets.prices);
        }
        let mut target = free as u32;
        while target != NOBODY {
            let (targets, at) = (&mut self.targets[target as usize / LANES], target as usize % LANES);
            let taker = targets.takers.as_array()[at];
            targets.owners.as_mut_array()[at] = taker;
            let claim = &mut self.claims[taker as usize];
            let distance = cost(self.distances.between(claim.pose, target as usize));
            self.total += distance - std::mem::replace(&mut claim.distance, distance);
            target = std::mem::replace(&mut claim.target, target);
        }
        self.lowest_price = lowest.reduce_min();
    }
}

#[inline(always)]
fn search(
    all: &mut [Targets],
    claims: &[Claim],
    distances: &Distances,
    from: usize,
    mut pose: Pose,
    given_up: u32,
) -> Option<(usize, i32)> {
    let splat = i32x8::splat;
    for targets in all.iter_mut() {
        (targets.slack, targets.settled) = (splat(NEVER), splat(0));
    }
    let (mut taker, mut base) = (from as u32, 0);
    loop {
        let (mut open, row) = (splat(i32::MAX), &distances.row(pose)[..all.len()]);
        for (targets, &row) in all.iter_mut().zip(row) {
            let row = i32x8::from_u16x8(row.into());
            let offers = splat(base) - targets.prices + (row | row.simd_eq(splat(FAR.into())) & splat(NEVER));
            targets.takers = offers.simd_lt(targets.slack).select(splat(taker as i32), targets.takers);
            targets.slack = targets.slack.min(offers);
            open = open.min(targets.slack + targets.settled);
        }
        let length = open.reduce_min();
        if length >= NEVER / 2 {
            return None;
        }
        // Of equally near targets, one that ends the search goes first.
        let (mut nearest, mut ending) = (0, usize::MAX);
        for (chunk, targets) in all.iter().enumerate() {
            let numbers = splat((LANES * chunk) as i32) + NUMBERS;
            let near = (targets.slack + targets.settled).simd_eq(splat(length));
            let ends = near & (targets.owners.simd_eq(splat(NOBODY as i32)) | numbers.simd_eq(splat(given_up as i32)));
            for (found, lanes) in [(&mut nearest, near.to_bitmask()), (&mut ending, ends.to_bitmask())] {
                *found = select_unpredictable(lanes != 0, LANES * chunk + lanes.trailing_zeros() as usize, *found);
            }
        }
        if ending != usize::MAX {
            return Some((ending, length));
        }
        for (chunk, targets) in all.iter_mut().enumerate() {
            targets.settled |= (splat((LANES * chunk) as i32) + NUMBERS).simd_eq(splat(nearest as i32)) & splat(NEVER);
        }
        let (targets, at) = (&all[nearest / LANES], nearest % LANES);
        taker = targets.owners.as_array()[at] as u32;
        let claim = claims[taker as usize];
        (pose, base) = (claim.pose, length - (claim.distance - targets.prices.as_array()[at]));
    }
}
