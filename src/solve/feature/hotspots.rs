//! Pairs of cells where one box, as long as it stays, denies the other a target. This guides a search, and proves nothing.

use super::routes::Routes;
use crate::analysis::masses::Masses;
use crate::analysis::rules::Rules;
use crate::geometry::{Bit, Fixed};

/// Building the table takes time in the square of the cells, so larger floors go without.
const MOST_CELLS: usize = 400;

#[derive(Default)]
pub(super) struct Hotspots<B> {
    /// For each bit, the cells that make such a pair with it.
    partners: Vec<B>,
}

impl<B: Fixed> Hotspots<B> {
    /// `live` are the cells that a box may stand on.
    pub fn new(rules: &Rules<B>, live: &B, routes: &mut Routes, masses: &mut Masses<B>) -> Self {
        let cells = live.without(&rules.targets);
        if cells.count() > MOST_CELLS {
            return Self::default();
        }
        let unhindered: Vec<_> = routes.find(rules, masses, &B::default(), &rules.targets).collect();
        let mut partners = vec![B::default(); unhindered.len()];
        for blocker in cells.bits() {
            let hindered: Vec<_> = routes.find(rules, masses, &B::single(blocker), &rules.targets).collect();
            for bit in cells.bits().filter(|&bit| bit != blocker && hindered[bit.index()] != unhindered[bit.index()]) {
                partners[blocker.index()].add(&B::single(bit));
                partners[bit.index()].add(&B::single(blocker));
            }
        }
        Self { partners }
    }

    /// The pairs that a box on `bit` makes with `others`.
    #[inline(always)]
    pub fn pairs(&self, bit: Bit, others: &B) -> i32 {
        self.partners.get(bit.index()).map_or(0, |partners| partners.and(others).count() as i32)
    }
}
