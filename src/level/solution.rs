//! A sequence of moves that is known to solve a level.

use std::fmt;

use crate::geometry::{Direction, Symmetry};

/// Moves that have been replayed and seen to solve a level. Only [`verify`](crate::verify) makes one.
///
/// ```
/// use sokomill::{Symmetry, verify};
///
/// let level = "
/// #######
/// ##@ $.#
/// #######".parse()?;
/// let solution = verify(&level, "rr")?;
/// assert_eq!((solution.as_str(), solution.moves(), solution.pushes()), ("rR", 2, 1));
/// assert_eq!(solution.transformed(Symmetry::MirrorLeftRight).as_str(), "lL");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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

    /// The direction of each move.
    pub fn directions(&self) -> impl ExactSizeIterator<Item = Direction> {
        self.lurd.bytes().map(Direction::from_valid_letter)
    }

    /// The solution of the level that [`Level::transformed`](crate::Level::transformed) makes with `symmetry`.
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        Self { lurd: symmetry.letters(&self.lurd).collect(), pushes: self.pushes }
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
