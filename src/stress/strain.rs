//! Levels that strain a search for the optimum. A wrong bound or an unsound shortcut shows on few others.

use super::case::Case;
use super::trace::{Trace, corral_pushes, detour};
use crate::level::Solution;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Strain {
    /// Boxes must go far out of their way, so estimates are poor.
    Detour,
    Length,
    /// Many states look equally good, so a search expands many.
    Plateau,
    /// The boxes often shut the player out of a part of the floor.
    Corrals,
    /// Boxes must leave goals again and again.
    LeavingGoals,
    /// A level of one of the crafted styles, as it is.
    Crafted,
}

pub(super) const STRAINS: [Strain; 8] = {
    use Strain::*;
    [Detour, Length, Corrals, Crafted, Detour, Length, LeavingGoals, Plateau]
};

impl Strain {
    /// How far a case has this strain. A search `expanded` so many states to find its solution.
    pub fn score(self, case: &Case, solution: &Solution, expanded: u64) -> u64 {
        match self {
            Self::Detour => detour(case, solution),
            Self::Length | Self::Crafted => solution.pushes(),
            Self::Plateau => expanded,
            Self::Corrals => corral_pushes(case, solution),
            Self::LeavingGoals => 8 * Trace::of(case, solution).goals_left + detour(case, solution),
        }
    }
}
