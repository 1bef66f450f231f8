//! Lists every position that moves can reach.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use super::rows::Labelled;
use crate::geometry::Direction;
use crate::level::{Level, Placement};
use crate::limits::{Budget, Stop};

/// The positions of `level` in breadth-first order, each with the fewest moves that reach it.
pub(super) fn reachable(level: &Level, budget: &mut Budget) -> Result<Vec<(Placement, u64)>, Stop> {
    let start = Placement::start(level);
    // A position is held here, in the hash table, and later with its labels.
    let bytes_each = 2 * start.bytes() + 24 + size_of::<Labelled>();
    let hash = |placement: &Placement| FxBuildHasher.hash_one(placement);
    let mut seen = HashTable::<usize>::new();
    seen.insert_unique(hash(&start), 0, |_| 0);
    let mut found = vec![(start, 0)];
    let mut expanded = 0;
    while let Some((placement, step)) = found.get(expanded).cloned() {
        budget.spend(|| found.len() * bytes_each)?;
        expanded += 1;
        if placement.is_solved(level) {
            continue;
        }
        for (next, _) in Direction::ALL.into_iter().filter_map(|direction| placement.after(direction, level)) {
            if let Entry::Vacant(entry) = seen.entry(hash(&next), |&at| found[at].0 == next, |&at| hash(&found[at].0)) {
                entry.insert(found.len());
                found.push((next, step + 1));
            }
        }
    }
    Ok(found)
}
