//! The states of a breadth-first search, depth after depth.

use std::ops::Range;

pub(crate) struct Layers<S> {
    states: Vec<S>,
    /// Where each finished layer starts in `states`, and where the last one ends.
    starts: Vec<usize>,
}

impl<S> Default for Layers<S> {
    fn default() -> Self {
        Self { states: Vec::new(), starts: Vec::new() }
    }
}

impl<S> Layers<S> {
    /// Makes `roots` the layer of depth 0, and the only one.
    #[inline(always)]
    pub(super) fn restart(&mut self, roots: impl IntoIterator<Item = S>) {
        self.states.clear();
        self.states.extend(roots);
        self.starts.clear();
        self.starts.extend([0, self.states.len()]);
    }

    /// Adds a state to the layer being made.
    #[inline(always)]
    pub(super) fn push(&mut self, state: S) {
        self.states.push(state);
    }

    /// Finishes the layer being made, and says whether it has any states. An empty one does not count.
    pub fn finish_layer(&mut self) -> bool {
        let grew = self.starts.last() != Some(&self.states.len());
        self.starts.extend(grew.then_some(self.states.len()));
        grew
    }

    /// The depth of the last finished layer.
    pub fn depth(&self) -> usize {
        self.starts.len() - 2
    }

    /// The places in [`Self::states`] of the last finished layer.
    pub(super) fn frontier(&self) -> Range<usize> {
        self.starts[self.depth()]..self.starts[self.depth() + 1]
    }

    pub fn at(&self, depth: usize) -> &[S] {
        &self.states[self.starts[depth]..self.starts[depth + 1]]
    }

    /// Every state, by rising depth.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The depth of the deepest state that is `wanted`.
    pub fn deepest(&self, wanted: impl Fn(&S) -> bool) -> Option<usize> {
        let last = self.states.iter().rposition(wanted)?;
        Some(self.starts.partition_point(|&start| start <= last) - 1)
    }
}
