//! Every state that pushes can reach, and the pushes between them.
//!
//! A state is a set of boxes with the region that the player can walk. Pushes onto dead cells are left out,
//! and solved states have no successors. Nothing else is pruned: the measures count lost states too.

use std::ops::Range;

use crate::geometry::{Bit, Direction};
use crate::limits::BigVec;

const LOST: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub child: u32,
    pub from: Bit,
    pub to: Bit,
    pub way: Direction,
}

/// States are numbered breadth-first from the start, which is 0.
#[derive(Default)]
pub(super) struct Graph {
    /// Where each state's pushes start in `edges`, and where the last state's end.
    first_edge: BigVec<u32>,
    pub edges: BigVec<Edge>,
    /// The states that can still be solved, by rising distance from a solution.
    live: BigVec<u32>,
    left: BigVec<u32>,
    /// For each state, the relaxed bound, or `LOST`.
    estimates: BigVec<u32>,
    /// For each bit, the pushes that a lone box is from the nearest goal.
    nearest: Vec<u16>,
}

impl Graph {
    /// Empties the graph. `nearest` has, for each bit, the pushes that a lone box is from the nearest goal.
    pub fn reset(&mut self, nearest: impl Iterator<Item = u16>) {
        self.nearest.clear();
        self.nearest.extend(nearest);
        self.first_edge.clear();
        self.first_edge.push(0);
        self.edges.clear();
        self.live.clear();
        self.estimates.clear();
    }

    /// Adds the next state. Its pushes are the edges that were added since the last state.
    #[inline(always)]
    pub fn add_state(&mut self, estimate: Option<u32>, solved: bool) {
        if solved {
            self.live.push(self.len() as u32);
        }
        self.estimates.push(estimate.unwrap_or(LOST));
        self.first_edge.push(self.edges.len() as u32);
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.first_edge.len() - 1
    }

    #[inline(always)]
    pub fn edge_numbers(&self, state: u32) -> Range<usize> {
        self.first_edge[state as usize] as usize..self.first_edge[state as usize + 1] as usize
    }

    #[inline(always)]
    pub fn pushes(&self, state: u32) -> &[Edge] {
        &self.edges[self.edge_numbers(state)]
    }

    pub fn live(&self) -> &[u32] {
        &self.live
    }

    /// The fewest pushes that solve `state`.
    #[inline(always)]
    pub fn left(&self, state: u32) -> Option<u32> {
        Some(self.left[state as usize]).filter(|&left| left != LOST)
    }

    /// The pushes that `state` seems to need, unless it is plainly lost.
    #[inline(always)]
    pub fn estimate(&self, state: u32) -> Option<u32> {
        Some(self.estimates[state as usize]).filter(|&estimate| estimate != LOST)
    }

    /// The pushes that a lone box on `bit` is from the nearest goal.
    #[inline(always)]
    pub fn nearest(&self, bit: Bit) -> u16 {
        self.nearest[bit.index()]
    }

    pub fn live_cells(&self) -> usize {
        self.nearest.iter().filter(|&&distance| distance != u16::MAX).count()
    }

    /// Searches back from the solved states, which `live` holds.
    pub fn find_distances(&mut self) {
        let mut ends = BigVec::filled(0u32, self.len() + 1);
        self.edges.iter().for_each(|edge| ends[edge.child as usize + 1] += 1);
        (1..ends.len()).for_each(|at| ends[at] += ends[at - 1]);
        let mut parents = BigVec::filled(0, self.edges.len());
        for state in 0..self.len() as u32 {
            for edge in self.pushes(state) {
                parents[ends[edge.child as usize] as usize] = state;
                ends[edge.child as usize] += 1;
            }
        }
        self.left.refill(LOST, self.len());
        self.live.iter().for_each(|&solved| self.left[solved as usize] = 0);
        let mut head = 0;
        while let Some(state) = self.live.get(head).map(|&state| state as usize) {
            head += 1;
            let start = state.checked_sub(1).map_or(0, |before| ends[before]);
            for &parent in &parents[start as usize..ends[state] as usize] {
                if self.left[parent as usize] == LOST {
                    self.left[parent as usize] = self.left[state] + 1;
                    self.live.push(parent);
                }
            }
        }
    }
}
