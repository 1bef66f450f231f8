//! Every state that pushes can reach, and the pushes between them.
//!
//! A state is a set of boxes with the region that the player can walk. Pushes onto dead cells are left out, and solved
//! states have no successors. No measure tells one plainly lost state from another, so the last state stands for all.

use std::ops::Range;

use super::cells::{Cells, Push};
use crate::geometry::Bit;
use crate::limits::BigVec;

pub(super) const LOST: u32 = u32::MAX;

/// A push, with the number of its box before and after. A state's boxes are numbered in the order of their cells.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub push: Push,
    pub before: u16,
    /// A push that ends on a goal has the count of boxes here, which is no box's number.
    pub after: u16,
}

/// States are numbered as they are found. The start is 0.
#[derive(Default)]
pub(super) struct Graph {
    pub cells: Cells,
    /// The start's boxes.
    pub start: Vec<Bit>,
    /// The memory that was asked for while it was built.
    pub bytes: usize,
    /// Where each state's pushes start in `edges`, and where the last state's end.
    first_edge: BigVec<u32>,
    pub edges: BigVec<Edge>,
    /// For each edge, the state that it leads to. Most passes need nothing else, so these lie apart.
    pub children: BigVec<u32>,
    /// For each state, the relaxed bound, or `LOST`.
    pub estimates: BigVec<u32>,
    /// The states that can still be solved, by rising distance from a solution.
    live: BigVec<u32>,
    left: BigVec<u32>,
    /// Each state's parents, in lists that end at `parents_end`.
    parents: BigVec<u32>,
    parents_end: BigVec<u32>,
}

impl Graph {
    /// Empties the graph, for a level with these boxes.
    pub fn reset(&mut self, start: impl Iterator<Item = Bit>) {
        self.start.clear();
        self.start.extend(start);
        self.first_edge.refill(0, 1);
        self.edges.clear();
        self.children.clear();
        self.estimates.clear();
        self.live.clear();
    }

    /// Adds the next state. Its pushes are the edges that were added since the last state.
    #[inline(always)]
    pub fn add_state(&mut self, estimate: u32, solved: bool) {
        if solved {
            self.live.push(self.len() as u32);
        }
        self.estimates.push(estimate);
        self.first_edge.push(self.edges.len() as u32);
    }

    /// Adds the state for all that are plainly lost. Pushes to one of them have `LOST` for their child until now.
    pub fn add_lost_state(&mut self) {
        let lost = self.len() as u32;
        self.children.iter_mut().for_each(|child| *child = lost.min(*child));
        self.add_state(LOST, false);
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
    pub fn children_of(&self, state: u32) -> &[u32] {
        &self.children[self.edge_numbers(state)]
    }

    /// The edges of `state`, each with its child.
    #[inline(always)]
    pub fn pushes(&self, state: u32) -> impl Iterator<Item = (&Edge, u32)> {
        let numbers = self.edge_numbers(state);
        self.edges[numbers.clone()].iter().zip(self.children[numbers].iter().copied())
    }

    pub fn live(&self) -> &[u32] {
        &self.live
    }

    /// The live states at each distance from a solution, from 0.
    pub fn layers(&self) -> impl Iterator<Item = &[u32]> {
        let mut rest = self.live();
        std::iter::from_fn(move || {
            let distance = self.left(*rest.first()?);
            rest.split_off(..rest.partition_point(|&state| self.left(state) == distance))
        })
    }

    pub fn lost_state(&self) -> u32 {
        self.len() as u32 - 1
    }

    /// The fewest pushes that solve `state`, or `LOST`.
    #[inline(always)]
    pub fn left(&self, state: u32) -> u32 {
        self.left[state as usize]
    }

    #[inline(always)]
    pub fn is_live(&self, state: u32) -> bool {
        self.left(state) != LOST
    }

    /// Searches back from the solved states, which `live` holds.
    pub fn find_distances(&mut self) {
        let states = self.len();
        self.parents_end.refill(0, states + 2);
        self.parents.refill(0, self.edges.len());
        let (ends, parents) = (&mut self.parents_end[..], &mut self.parents[..]);
        let children = &self.children[..];
        children.iter().for_each(|&child| ends[child as usize + 2] += 1);
        let mut total = 0;
        for end in ends.iter_mut() {
            total += *end;
            *end = total;
        }
        for (state, pushes) in (0..).zip(self.first_edge.windows(2)) {
            for &child in &children[pushes[0] as usize..pushes[1] as usize] {
                let end = &mut ends[child as usize + 1];
                parents[*end as usize] = state;
                *end += 1;
            }
        }

        self.left.refill(LOST, states);
        self.live.iter().for_each(|&solved| self.left[solved as usize] = 0);
        let (mut head, mut found) = (0, self.live.len());
        self.live.resize(states + 1, 0);
        let (live, left) = (&mut self.live[..], &mut self.left[..]);
        while head < found {
            let state = live[head] as usize;
            let distance = left[state] + 1;
            head += 1;
            for &parent in &parents[ends[state] as usize..ends[state + 1] as usize] {
                let known = &mut left[parent as usize];
                live[found] = parent;
                found += usize::from(*known == LOST);
                *known = distance.min(*known);
            }
        }
        self.live.truncate(found);
    }
}
