//! Live states in layers, by their distance from a solution.
//!
//! A layer is made of blocks of states, so that one instruction can serve a whole block. Each state has a place for
//! each box and one more. A block holds its states' first places side by side, then their second places, and so on.

use std::ops::Range;

use super::graph::{Graph, LOST};
use crate::limits::{BigVec, Budget, Stop};

/// The states in a block.
pub(super) const LANES: usize = 4;

/// The bytes that the player's tables take for a place.
const PLACE_BYTES: usize = 16;

#[derive(Default)]
pub(super) struct Layers {
    /// The lost state fills up the last block of each layer.
    states: BigVec<u32>,
    places: BigVec<u32>,
    /// For each layer, where its blocks end.
    ends: BigVec<u32>,
    /// For each state of the graph, the fewest setbacks known to reach it.
    setbacks: BigVec<u8>,
    /// The states to go on from, now and after the next setback.
    queues: [BigVec<u32>; 2],
}

impl Layers {
    /// Lays out every live state. The start must be one.
    pub fn build(&mut self, graph: &Graph, budget: &mut Budget) -> Result<(), Stop> {
        self.lay_out(graph, |_, _| true);
        let filling = self.states.len() - graph.live().len();
        budget.reserve(graph.bytes + filling * (graph.start.len() + 1) * PLACE_BYTES)
    }

    /// Keeps only the states that so many setbacks can reach. A setback is a push that leads away from a solution.
    pub fn narrow(&mut self, graph: &Graph, most_setbacks: u8) {
        self.count_setbacks(graph, most_setbacks);
        self.lay_out(graph, |layers, state| layers.setbacks[state as usize] <= most_setbacks);
    }

    #[inline(always)]
    fn lay_out(&mut self, graph: &Graph, keeps: impl Fn(&Self, u32) -> bool) {
        self.states.clear();
        self.ends.clear();
        for layer in graph.layers() {
            layer.iter().for_each(|&state| self.states.push_if(keeps(self, state), state));
            while !self.states.len().is_multiple_of(LANES) {
                self.states.push(graph.lost_state());
            }
            self.ends.push((self.states.len() / LANES) as u32);
        }
        self.places.refill(LOST, graph.len());
        let (places, block_size) = (&mut self.places[..], LANES * (graph.start.len() + 1));
        for (number, &state) in self.states.iter().enumerate() {
            places[state as usize] = (number / LANES * block_size + number % LANES) as u32;
        }
        places[graph.lost_state() as usize] = LOST;
    }

    /// A 0-1 breadth-first search from the start. Its counts are exact up to `most`.
    fn count_setbacks(&mut self, graph: &Graph, most: u8) {
        self.setbacks.refill(u8::MAX, graph.len());
        let (setbacks, [now, later]) = (&mut self.setbacks[..], &mut self.queues);
        setbacks[0] = 0;
        now.refill(0, 1);
        later.clear();
        for spent in 0..=most {
            let mut head = 0;
            while let Some(&state) = now.get(head) {
                head += 1;
                if setbacks[state as usize] < spent {
                    continue;
                }
                let (before, children) = (graph.left(state), graph.children_of(state));
                let (mut now, mut later) = (now.tail(children.len()), later.tail(children.len()));
                for &child in children {
                    let (after, known) = (graph.left(child), &mut setbacks[child as usize]);
                    let is_setback = after > before;
                    let count = spent + u8::from(is_setback);
                    let is_better = (count < *known) & (after != LOST);
                    now.push_if(is_better & !is_setback, child);
                    later.push_if(is_better & is_setback, child);
                    *known = count.min(*known);
                }
            }
            now.clear();
            std::mem::swap(now, later);
        }
    }

    pub fn blocks(&self) -> &[[u32; LANES]] {
        self.states.as_chunks().0
    }

    /// For each state of the graph, its first place, or `LOST`. Its further places follow at every [`LANES`].
    pub fn places(&self) -> &[u32] {
        &self.places
    }

    /// The number of blocks of solved states, which come first.
    pub fn solved(&self) -> usize {
        self.ends[0] as usize
    }

    /// The blocks of each further layer.
    #[inline(always)]
    pub fn unsolved(&self) -> impl Iterator<Item = Range<usize>> {
        self.ends.windows(2).map(|ends| ends[0] as usize..ends[1] as usize)
    }
}
