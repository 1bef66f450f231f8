//! What to do with levels on their way from one file or table to another.

use serde::Serialize;

use super::error::ConvertError;
use super::split::Split;
use crate::files::{PartFiles, Target};
use crate::format::{Format, Same};
use crate::{Bands, Exclusion, Selection};

/// Which levels to keep, how to change them, and how to divide them. Start from the default and set fields.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct ConvertOptions {
    /// Keeps only these levels.
    #[serde(skip_serializing_if = "Selection::is_everything")]
    pub selection: Selection,
    /// Of levels that are the same, keeps only the first.
    pub unique: bool,
    /// What counts as the same. By default `unique` compares levels, and a split keeps each room in one part.
    pub same: Option<Same>,
    /// The levels to drop.
    pub exclude: Exclusion,
    /// Keeps only the levels whose stored values lie in these.
    pub bands: Bands,
    /// [Tidies](crate::format::Record::tidy) each level.
    pub tidy: bool,
    /// The column to order the rows by, rising. Empty cells come last.
    pub sort: Option<String>,
    /// Sorts falling.
    pub reverse: bool,
    /// Names the levels: `{n}` is the number from 1, `{n:3}` has three digits, and `{COLUMN}` is a cell.
    pub title: Option<String>,
    /// Writes each level in its eight orientations.
    pub augment: bool,
    /// The parts to divide the levels among.
    pub split: Option<Split>,
    /// The most bytes for the rows that sorting and exact counts hold. The default is that of a search.
    pub memory: Option<u64>,
}

impl ConvertOptions {
    /// The files that saving to `target` writes: itself, or the parts of a split in that folder.
    pub fn targets(&self, target: &Target, format: Format) -> Result<Vec<Target>, ConvertError> {
        let Some(split) = &self.split else { return Ok(vec![target.clone()]) };
        Ok(PartFiles::targets(target.file().ok_or(ConvertError::NoFolder)?, &split.names(), format))
    }
}

/// What became of the rows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The rows that were written, for each part.
    pub written: Vec<u64>,
    /// Dropped as they repeat a level.
    pub repeats: u64,
    /// Dropped as they are excluded.
    pub excluded: u64,
    /// Dropped as they lie outside a band.
    pub off_band: u64,
    /// Dropped as the search for a value that a band needs gave up.
    pub unknown: u64,
    /// Dropped as they are invalid, and so belong to no part of a split.
    pub invalid: u64,
    /// Dropped as the format cannot express them.
    pub refused: u64,
    /// The levels that tidying has changed so that their measures are left out.
    pub lost_measures: u64,
}
