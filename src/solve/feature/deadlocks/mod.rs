//! The tests for a deadlock in one direction of play, and the patterns that they have learnt. Each is sound.

mod corrals;
mod patterns;
mod subsets;
mod walled;

use corrals::Corrals;
use patterns::Patterns;
use subsets::SubsetSearch;
use walled::Walled;

use crate::analysis::macro_moves::Mover;
use crate::analysis::masses::Masses;
use crate::analysis::rules::Rules;
use crate::geometry::{Bit, Fixed};
use crate::limits::Budget;

/// A position of a corral's search takes as long as this many steps of a route.
const STEPS_A_CORRAL_POSITION: u64 = 10;

pub(super) struct Deadlocks<B> {
    patterns: Patterns<B>,
    corrals: Corrals<B>,
    walled: Walled<B>,
    subset_steps: u64,
}

impl<B: Fixed> Deadlocks<B> {
    pub fn new(rules: &Rules<B>) -> Self {
        Self {
            patterns: Patterns::new(rules.shape.bit_count()),
            corrals: Corrals::default(),
            walled: Walled::default(),
            subset_steps: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.patterns.bytes() + self.corrals.bytes() + self.walled.bytes()
    }

    /// The work done so far, in simple steps.
    pub fn steps(&self) -> u64 {
        self.corrals.steps * STEPS_A_CORRAL_POSITION + self.walled.steps() + self.subset_steps
    }

    /// The number of patterns learnt.
    pub fn learnt(&self) -> usize {
        self.patterns.count()
    }

    /// The quick tests, after a box has come to `moved`.
    #[inline(always)]
    pub fn is_plainly_lost(&self, rules: &Rules<B>, boxes: &B, moved: Bit, player: Bit) -> bool {
        rules.is_frozen(boxes) || self.patterns.any_with(moved, boxes, player)
    }

    /// Whether a pattern shows it that was learnt after the first `known`.
    #[inline(always)]
    pub fn is_newly_lost(&self, known: usize, boxes: &B, player: Bit) -> bool {
        self.patterns.any_after(known, boxes, player)
    }

    /// Whether the frozen boxes, which must be on targets, keep the others from theirs.
    #[inline(always)]
    pub fn is_walled_off(&mut self, rules: &Rules<B>, masses: &mut Masses<B>, boxes: &B, reach: &B) -> bool {
        let frozen = rules.frozen(boxes);
        !frozen.is_empty() && self.walled.is_lost(rules, masses, boxes, &frozen, reach)
    }

    /// Whether a corral beside the box on `moved` cannot be undone. If so, its pattern is learnt.
    #[inline(always)]
    pub fn has_lost_corral(&mut self, rules: &Rules<B>, boxes: &B, moved: Bit, reach: &B) -> bool {
        self.corrals.find(rules, boxes, reach, moved).map(|pattern| self.patterns.add(pattern)).is_some()
    }

    /// Whether some boxes can never get past one another, by searches of `most` positions. If so, their pattern is learnt.
    pub fn has_lost_subset(
        &mut self,
        rules: &Rules<B>,
        mover: &mut Mover<B>,
        (boxes, player): (&B, Bit),
        most: usize,
        budget: &Budget,
    ) -> bool {
        let mut search = SubsetSearch { rules, mover, patterns: &self.patterns, most, steps: &mut self.subset_steps };
        search.find(boxes, player, budget).map(|pattern| self.patterns.add(pattern)).is_some()
    }
}
