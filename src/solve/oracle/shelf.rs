//! Memory for dense tables that some rooms share.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::dense::Dense;
use crate::level::Level;

/// Holds the tables of levels that may be played again, and those that are larger than one room's share of memory.
#[derive(Clone, Default)]
pub(super) struct Shelf {
    tables: FxHashMap<Level, Arc<Dense>>,
    most_bytes: usize,
    free_bytes: usize,
    pub levels_repeat: bool,
}

fn bytes(level: &Level, table: &Dense) -> usize {
    // A hash table may be half empty, and holds its old form while it grows.
    table.bytes() + size_of::<Dense>() + 2 * level.cells().len() + 4 * size_of::<Level>()
}

impl Shelf {
    pub fn new(bytes: usize) -> Self {
        Self { most_bytes: bytes, free_bytes: bytes, ..Self::default() }
    }

    pub fn find(&self, level: &Level) -> Option<Arc<Dense>> {
        self.tables.get(level).cloned()
    }

    /// Returns the free bytes. Tables that no room uses are dropped first, if they will not be needed or space is short.
    pub fn make_space(&mut self) -> usize {
        if !self.levels_repeat || self.free_bytes < self.most_bytes / 8 {
            let unused = self.tables.extract_if(|_, table| Arc::strong_count(table) == 1);
            self.free_bytes += unused.map(|(level, table)| bytes(&level, &table)).sum::<usize>();
        }
        self.free_bytes
    }

    /// Says whether there was space for it. The level must not be on the shelf yet.
    pub fn put(&mut self, level: &Level, table: &Arc<Dense>) -> bool {
        let Some(rest) = self.free_bytes.checked_sub(bytes(level, table)) else { return false };
        self.free_bytes = rest;
        self.tables.insert(level.clone(), Arc::clone(table));
        true
    }
}
