//! Tells early that a state graph cannot fit into the memory.

use super::graph::Graph;

/// The states before the first forecast. Another is made whenever they have doubled.
const FIRST_STATES: usize = 30_000;

/// A graph that has come within this many pushes of a solution may be near its end.
const LEAST_PUSHES_LEFT: u32 = 40;

/// How many times the memory the forecast must come to.
const MARGIN: u64 = 3;

pub(super) struct Forecast {
    due: usize,
}

impl Default for Forecast {
    fn default() -> Self {
        Self { due: FIRST_STATES }
    }
}

impl Forecast {
    /// Whether a graph that takes `bytes` for the states `found` so far plainly cannot fit.
    ///
    /// The search is breadth-first, so it needs at least one more layer for each push that its best state has left.
    /// The forecast takes those layers to be no wider than the present one, though they mostly grow.
    #[inline]
    pub fn is_hopeless(&mut self, graph: &Graph, found: usize, bytes: impl FnOnce() -> usize, memory: u64) -> bool {
        if graph.len() < self.due {
            return false;
        }
        self.due *= 2;
        let layers = graph.estimates.iter().copied().min().unwrap_or(0);
        let layer_bytes = (found - graph.len()) * (bytes() / graph.len());
        layers >= LEAST_PUSHES_LEFT && u64::from(layers) * layer_bytes as u64 > MARGIN * memory
    }
}
