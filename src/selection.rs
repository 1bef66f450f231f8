//! Levels picked by their ids or their indexes.

use serde::Serialize;

use crate::bands::Band;
use crate::format::Record;
use crate::level::Id;

/// Picks the levels that have one of the ids and lie in one of the ranges. An empty list picks every level.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Selection {
    ids: Vec<String>,
    indexes: Vec<Band>,
    /// Sorted.
    #[serde(skip)]
    wanted: Vec<Id>,
}

impl Selection {
    /// The levels with these ids, among those whose `index` lies in these ranges.
    pub fn new(ids: &[Id], indexes: &[Band]) -> Self {
        let mut wanted = ids.to_vec();
        wanted.sort_unstable();
        Self { ids: ids.iter().map(Id::to_string).collect(), indexes: indexes.to_vec(), wanted }
    }

    /// Whether it picks every level.
    pub fn is_everything(&self) -> bool {
        self.wanted.is_empty() && self.indexes.is_empty()
    }

    /// Whether it picks this one.
    #[inline]
    pub fn contains(&self, record: &Record) -> bool {
        let has_id = || record.level.as_ref().is_ok_and(|level| self.wanted.binary_search(&level.id()).is_ok());
        let has_index = || self.indexes.iter().any(|range| range.contains(record.index as f64));
        (self.indexes.is_empty() || has_index()) && (self.wanted.is_empty() || has_id())
    }
}
