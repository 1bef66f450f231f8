//! Frozen boxes as walls.
//!
//! A frozen box never moves, so the other boxes must each reach a target of their own with a wall in its place, and
//! the player must be able to walk to whatever is not finished. Other boxes can only be in the way.

use rustc_hash::FxHashMap;

use crate::analysis::masses::Masses;
use crate::analysis::rules::Rules;
use crate::geometry::{Bit, Fixed, ones};
use crate::solve::feature::routes::{Routes, Targets};

/// The table starts afresh at this many entries.
const MOST_ROUTES: usize = 1 << 19;

#[derive(Default)]
pub(super) struct Walled<B> {
    routes: Routes,
    /// For each set of frozen boxes, where its row of `table` starts.
    rows: FxHashMap<B, usize>,
    table: Vec<Targets>,
}

impl<B: Fixed> Walled<B> {
    pub fn steps(&self) -> u64 {
        self.routes.steps
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.table[..]) + 2 * self.rows.len() * size_of::<(B, usize)>()
    }

    /// `frozen` are those of `boxes` that are frozen, all on targets.
    #[inline(always)]
    pub fn is_lost(&mut self, rules: &Rules<B>, masses: &mut Masses<B>, boxes: &B, frozen: &B, reach: &B) -> bool {
        let (loose, open) = (boxes.without(frozen), rules.targets.without(frozen));
        let unfinished = loose.without(&open).or(&open.without(&loose)).or(&rules.home);
        if !unfinished.without(&rules.shape.reach(reach, frozen)).is_empty() {
            return true;
        }
        if self.table.len() > MOST_ROUTES {
            self.rows.clear();
            self.table.clear();
        }
        let start = *self.rows.entry(*frozen).or_insert_with(|| {
            let start = self.table.len();
            self.table.extend(self.routes.find(rules, masses, frozen, &open));
            start
        });
        let row = &self.table[start..];
        if open.count() > 64 {
            return loose.bits().any(|bit| row[bit.index()] == 0);
        }
        let mut matching = Matching { row, owners: [Bit(0); 64], taken: 0, tried: 0 };
        !loose.bits().all(|bit| {
            matching.tried = 0;
            matching.place(bit)
        })
    }
}

/// Gives boxes targets, by augmenting paths.
struct Matching<'a> {
    row: &'a [Targets],
    owners: [Bit; 64],
    taken: Targets,
    tried: Targets,
}

impl Matching<'_> {
    /// Finds a target for the box on `bit`, moving others on if need be.
    fn place(&mut self, bit: Bit) -> bool {
        let choices = self.row[bit.index()] & !self.tried;
        self.tried |= choices;
        let free = ones(choices & !self.taken).next();
        let Some(target) = free.or_else(|| ones(choices).find(|&target| self.place(self.owners[target]))) else {
            return false;
        };
        self.owners[target] = bit;
        self.taken |= 1 << target;
        true
    }
}
