//! A sequence of moves that is known to solve a level.

use std::fmt;

/// Moves that have been replayed and seen to solve a level. Only [`verify`](crate::verify) makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(crate) lurd: String,
    pub(crate) pushes: u64,
}

impl Solution {
    /// The moves as LURD, with capitals on pushes.
    pub fn as_str(&self) -> &str {
        &self.lurd
    }

    /// The moves that push a box.
    pub fn pushes(&self) -> u64 {
        self.pushes
    }

    /// All moves, pushes included.
    pub fn moves(&self) -> u64 {
        self.lurd.len() as u64
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.lurd)
    }
}

impl From<Solution> for String {
    fn from(solution: Solution) -> Self {
        solution.lurd
    }
}
