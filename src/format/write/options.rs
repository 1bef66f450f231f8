//! What to write.

use crate::format::{Client, Format, Symbols};

/// What to write. Make one with [`WriteOptions::new`] and set fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WriteOptions {
    /// The format. The options for columns apply to those that [hold tables](Format::holds_tables).
    pub format: Format,
    /// Whether there is a `solve_us` column.
    pub timings: bool,
    /// Whether there are columns for [`Metrics`](crate::Metrics).
    pub metrics: bool,
    /// Whether the table ends with the columns for the last of them: `challenge`, `optimal_solutions` and
    /// `quick_surprise`. `metrics` does not add these, so that a program that adds rows to a file keeps its layout.
    pub challenge: bool,
    /// Whether there is a `lower_bound` column, which [`Objective::Any`](crate::Objective::Any) fills.
    pub lower_bounds: bool,
    /// Whose action numbers to list in an `actions` column.
    pub actions: Option<Client>,
    /// The names of [`Extra`](crate::format::Extra) cells to write as last columns.
    pub extra: Vec<String>,
    /// Whether to start with the CSV header. Turn it off to add to a file.
    pub header: bool,
    /// The symbols for boards in tables and in XSB, if not the usual ones. A level that they cannot spell is refused.
    pub symbols: Option<Symbols>,
    /// The width and the height to [pad](crate::Level::padded) each level to. A larger level is refused.
    pub pad: Option<(usize, usize)>,
}

impl WriteOptions {
    /// The standard columns, with timings.
    pub fn new(format: Format) -> Self {
        Self {
            format,
            timings: true,
            metrics: false,
            challenge: false,
            lower_bounds: false,
            actions: None,
            extra: Vec::new(),
            header: true,
            symbols: None,
            pad: None,
        }
    }
}
