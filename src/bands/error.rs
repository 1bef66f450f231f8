//! Why a band cannot be read, or a record cannot be held to it.

/// Why a band cannot be read, or a record cannot be held to it. Most variants hold the name of a column.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BandError {
    /// The text is no band.
    #[error("expected a number or a range, such as 30, 30..35, 30.. or ..35")]
    Syntax,
    /// No number lies between the ends.
    #[error("the range is empty: put the lower end first")]
    Empty,
    /// Two bands on one column share no number.
    #[error("no level can lie in both bands of {0}")]
    Disjoint(Box<str>),
    /// The table lacks a column.
    #[error("there is no column `{column}` for a band; the input has {}", known.join(", "))]
    NoColumn {
        /// The column of the band.
        column: Box<str>,
        /// The columns of the table.
        known: Box<[String]>,
    },
    /// The column is one of ours that holds text.
    #[error("`{0}` holds text, so it has no band")]
    TextColumn(Box<str>),
    /// A cell of the user's own is no number.
    #[error("its `{column}` is {cell:.40}, which is no number")]
    NoNumber {
        /// The column of the band.
        column: Box<str>,
        /// The cell.
        cell: Box<str>,
    },
    /// The record's `pushes` or `moves` are missing, or not proved to be the fewest.
    #[error("its fewest {0} are not known")]
    NoOptimum(&'static str),
    /// The record has not been measured.
    #[error("its {0} has not been measured")]
    Unmeasured(Box<str>),
    /// The search for the value reached a limit.
    #[error("its {0} is not known, as the search for that gave up")]
    GaveUp(Box<str>),
}
