//! The bounds that hold in every style.

/// The most cells in a row or a column, with the outer wall.
pub(super) const MAX_SIDE: usize = 256;

/// A draw's budget.
pub(super) const MAX_STEPS: u64 = 100_000_000;

/// The most states that a draw explores to measure a level, or to find its fewest moves.
pub(super) const MEASURE_STATES: u64 = 300_000;
