//! The live states that few setbacks can reach, in layers by their distance from a solution.
//!
//! A setback is a push that leads away from a solution. Within a layer, the states that take the fewest come first,
//! so those that a number of setbacks can reach lie side by side.

use std::ops::Range;

use super::graph::{Graph, LOST};
use crate::limits::BigVec;

#[derive(Default)]
pub(super) struct Layers {
    most_setbacks: usize,
    states: BigVec<u32>,
    /// For each state of the graph, its place in `states`, or `LOST`.
    numbers: BigVec<u32>,
    /// For each layer and each number of setbacks, where its states end.
    ends: BigVec<u32>,
    /// The states by rising setbacks, and those that the next setback may reach.
    found: BigVec<u32>,
    beyond: BigVec<u32>,
}

impl Layers {
    /// The start must be live.
    pub fn build(&mut self, graph: &Graph, most_setbacks: usize) {
        self.most_setbacks = most_setbacks;
        self.count_setbacks(graph);
        // A counting sort. Until it is done, `numbers` holds the setbacks.
        let (numbers, group) = (&mut self.numbers[..], most_setbacks + 1);
        let layers = self.found.iter().map(|&state| graph.left(state) as usize + 1).max().unwrap_or(0);
        let key = |state: u32, setbacks: u32| graph.left(state) as usize * group + setbacks as usize;
        self.ends.refill(0, layers * group + 1);
        self.found.iter().for_each(|&state| self.ends[key(state, numbers[state as usize]) + 1] += 1);
        (1..self.ends.len()).for_each(|at| self.ends[at] += self.ends[at - 1]);
        self.states.refill(0, self.found.len());
        for &state in self.found.iter() {
            let end = &mut self.ends[key(state, numbers[state as usize])];
            (self.states[*end as usize], numbers[state as usize]) = (state, *end);
            *end += 1;
        }
        self.ends.pop();
    }

    /// Lists the states in `found`, and puts the fewest setbacks that reach each in `numbers`.
    fn count_setbacks(&mut self, graph: &Graph) {
        self.numbers.refill(LOST, graph.len());
        self.found.clear();
        self.beyond.refill(0, 1);
        for setbacks in 0..=self.most_setbacks as u32 {
            let mut head = self.found.len();
            for state in self.beyond.drain(..) {
                let known = &mut self.numbers[state as usize];
                self.found.push_if(*known == LOST, state);
                *known = setbacks.min(*known);
            }
            while let Some(&state) = self.found.get(head) {
                head += 1;
                let before = graph.left(state);
                for edge in graph.pushes(state) {
                    let (after, known) = (graph.left(edge.child), &mut self.numbers[edge.child as usize]);
                    let is_new = (*known == LOST) & (after != LOST);
                    self.found.push_if(is_new & (after < before), edge.child);
                    self.beyond.push_if(is_new & (after > before), edge.child);
                    *known = (*known).min(if after < before { setbacks } else { LOST });
                }
            }
        }
    }

    /// Keeps only the states that fewer setbacks can reach.
    pub fn narrow(&mut self, most_setbacks: usize) {
        let (old_group, group) = (self.most_setbacks + 1, most_setbacks + 1);
        let layers = self.ends.len() / old_group;
        let (mut start, mut kept) = (0, 0);
        self.numbers.fill(LOST);
        for layer in 0..layers {
            let (dropped, next) = (start - kept, self.ends[layer * old_group + self.most_setbacks]);
            for at in start..self.ends[layer * old_group + most_setbacks] {
                let state = self.states[at as usize];
                (self.states[kept as usize], self.numbers[state as usize]) = (state, kept);
                kept += 1;
            }
            (0..group).for_each(|at| self.ends[layer * group + at] = self.ends[layer * old_group + at] - dropped);
            start = next;
        }
        self.most_setbacks = most_setbacks;
        self.states.truncate(kept as usize);
        self.ends.truncate(layers * group);
    }

    pub fn most_setbacks(&self) -> usize {
        self.most_setbacks
    }

    pub fn states(&self) -> &[u32] {
        &self.states
    }

    /// The place of `state` in [`Self::states`], or `LOST`.
    #[inline(always)]
    pub fn number(&self, state: u32) -> u32 {
        self.numbers[state as usize]
    }

    /// The number of solved states, which come first.
    pub fn solved(&self) -> usize {
        self.ends[self.most_setbacks] as usize
    }

    /// For each further layer, the places of the states that so many setbacks can reach.
    #[inline(always)]
    pub fn unsolved_within(&self, setbacks: usize) -> impl Iterator<Item = Range<usize>> {
        let layers = self.ends[self.most_setbacks..].windows(setbacks + 2).step_by(self.most_setbacks + 1);
        layers.map(move |ends| ends[0] as usize..ends[setbacks + 1] as usize)
    }
}
