//! The cheapest matching of any number of boxes, kept up to date by shortest augmenting paths.
//!
//! Each target has a price, and each box owns a target that is cheapest for it once prices are taken off.
//! That proves the matching optimal, and lets a moved box be placed again in O(n²) at most.

use super::bound::{Distances, FAR};
use super::poses::Pose;
use crate::solve::budget::{Budget, Stop};

const NEVER: i32 = 1 << 29;
const NOBODY: usize = usize::MAX;

#[derive(Default)]
pub(super) struct Matching {
    /// For each box: the pose it was matched in, and its target.
    poses: Vec<Pose>,
    targets: Vec<usize>,
    /// For each target: its box and its price.
    owners: Vec<usize>,
    prices: Vec<i32>,
    total: i32,
    /// For each target in the current search: the cost of freeing it, the box that would take it, and
    /// `NEVER` once it is settled.
    slack: Vec<i32>,
    takers: Vec<u32>,
    settled: Vec<i32>,
}

#[inline(always)]
fn cost(distance: u16) -> i32 {
    if distance == FAR { NEVER } else { distance.into() }
}

impl Matching {
    pub fn reset(&mut self, count: usize) {
        *self = Self {
            poses: vec![Pose::NONE; count],
            targets: vec![NOBODY; count],
            owners: vec![NOBODY; count],
            prices: vec![0; count],
            total: 0,
            slack: vec![0; count],
            takers: vec![0; count],
            settled: vec![0; count],
        };
    }

    /// Matches `poses`, placing again only the boxes whose pose has changed since the last call.
    #[inline(always)]
    pub fn focus(&mut self, poses: &[Pose], distances: &Distances, budget: &Budget) -> Result<Option<u32>, Stop> {
        // Prices only fall. Start afresh long before they could be mistaken for `NEVER`.
        if self.prices.iter().fold(0, |least, &price| least.min(price)) < -(1 << 25) {
            self.reset(poses.len());
        }
        for (moved, &pose) in poses.iter().enumerate() {
            if std::mem::replace(&mut self.poses[moved], pose) != pose && self.targets[moved] != NOBODY {
                self.owners[std::mem::replace(&mut self.targets[moved], NOBODY)] = NOBODY;
            }
        }
        for (moved, &pose) in poses.iter().enumerate() {
            if self.targets[moved] == NOBODY {
                if poses.len() > 64 {
                    budget.check_clock()?;
                }
                let Some(free) = self.shortest_path(moved, pose, NOBODY, distances) else { return Ok(None) };
                self.augment(free);
            }
        }
        self.total = poses.iter().zip(&self.targets).map(|(&pose, &target)| cost(distances.row(pose)[target])).sum();
        Ok(Some(self.total as u32))
    }

    #[inline(always)]
    pub fn after(&mut self, moved: usize, pose: Pose, onward: bool, distances: &Distances) -> Option<u32> {
        let given_up = self.targets[moved];
        let before = cost(distances.row(self.poses[moved])[given_up]) - self.prices[given_up];
        // An onward move takes at most one off the bound, so one that nears the box's own target needs no search.
        if onward && cost(distances.row(pose)[given_up]) - self.prices[given_up] < before {
            return Some(self.total as u32 - 1);
        }
        self.shortest_path(moved, pose, given_up, distances)?;
        Some((self.total - before + self.slack[given_up]) as u32)
    }

    /// Dijkstra's search from a box to a target that has no owner or is `given_up`.
    #[inline(always)]
    fn shortest_path(&mut self, from: usize, pose: Pose, given_up: usize, distances: &Distances) -> Option<usize> {
        let count = self.prices.len();
        let (slack, takers) = (&mut self.slack[..count], &mut self.takers[..count]);
        let (settled, prices) = (&mut self.settled[..count], &self.prices[..count]);
        slack.fill(NEVER);
        settled.fill(0);
        let (mut taker, mut row, mut base) = (from, &distances.row(pose)[..count], 0);
        loop {
            let mut least = i32::MAX;
            for at in 0..count {
                let offer = base + cost(row[at]) - prices[at];
                takers[at] = if offer < slack[at] { taker as u32 } else { takers[at] };
                slack[at] = slack[at].min(offer);
                least = least.min(slack[at] + settled[at]);
            }
            if least >= NEVER / 2 {
                return None;
            }
            if slack.get(given_up) == Some(&least) {
                return Some(given_up);
            }
            let nearest = (0..count).find(|&at| slack[at] + settled[at] == least)?;
            taker = self.owners[nearest];
            if taker == NOBODY {
                return Some(nearest);
            }
            settled[nearest] = NEVER;
            row = &distances.row(self.poses[taker])[..count];
            base = least - (cost(row[nearest]) - prices[nearest]);
        }
    }

    /// Hands the targets along the path just found to their takers, and restores the prices' promise.
    #[inline(always)]
    fn augment(&mut self, free: usize) {
        let length = self.slack[free];
        for (price, &slack) in self.prices.iter_mut().zip(&self.slack) {
            *price += (slack - length).min(0);
        }
        let mut target = free;
        while target != NOBODY {
            let taker = self.takers[target] as usize;
            self.owners[target] = taker;
            target = std::mem::replace(&mut self.targets[taker], target);
        }
    }
}
