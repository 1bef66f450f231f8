//! Dense tables that are kept for when their level is played again.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::dense::Dense;
use crate::level::Level;

/// Once it is full it takes no more. Levels come up at random, so no table is worth more than another.
#[derive(Clone, Default)]
pub(super) struct Shelf {
    tables: FxHashMap<Level, Arc<Dense>>,
    free_bytes: usize,
}

impl Shelf {
    pub fn new(bytes: usize) -> Self {
        Self { tables: FxHashMap::default(), free_bytes: bytes }
    }

    pub fn find(&self, level: &Level) -> Option<Arc<Dense>> {
        self.tables.get(level).cloned()
    }

    pub fn offer(&mut self, level: &Level, table: &Arc<Dense>) {
        // A hash table may be half empty, and holds its old form while it grows.
        let bytes = table.bytes() + 2 * level.cells().len() + size_of::<Dense>() + 4 * size_of::<Level>();
        if let Some(rest) = self.free_bytes.checked_sub(bytes) {
            self.free_bytes = rest;
            self.tables.insert(level.clone(), Arc::clone(table));
        }
    }
}
