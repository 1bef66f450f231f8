//! Which positions to label, and how.

use crate::level::Objective;
use crate::names::named_enum;
use crate::solve::SolveOptions;

named_enum! {
    /// Which positions of a level are labelled.
    #[derive(Default)]
    pub enum Along("choice of positions") {
        /// The start, and the position after each move of an optimal solution.
        #[default]
        Solution = "solution",
        /// Every position that moves can reach. A solved one has no successors.
        All = "all",
    }
}

/// Settings for [`Batch::states`](crate::batch::Batch::states). Start from the default and set fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StatesOptions {
    /// Which positions.
    pub along: Along,
    /// With [`Along::Solution`], the random walks away from the solution to add.
    pub detours: u64,
    /// The most moves in a detour. It also ends at the first position that is solved or lost.
    pub detour_length: u64,
    /// The share of a level's rows, from 0 to 0.99, that are to be lost positions, as far as it has any. Such
    /// positions are added or left out. With [`Along::All`], nothing can be added, so others may be left out.
    pub lost: Option<f64>,
    /// A level's detours depend on this and on the level alone.
    pub seed: u64,
    /// What distances count, by default moves, and the limits for all threads together. See
    /// [`Oracle::new`](crate::Oracle::new). The limits also bound the positions of a level.
    pub solve: SolveOptions,
}

impl Default for StatesOptions {
    fn default() -> Self {
        let solve = SolveOptions { objective: Objective::Moves, ..SolveOptions::default() };
        Self { along: Along::default(), detours: 0, detour_length: 8, lost: None, seed: 0, solve }
    }
}

impl StatesOptions {
    /// Refuses settings that do not go together, with the reason.
    pub fn check(&self) -> Result<(), &'static str> {
        if self.detours > 0 && self.along == Along::All {
            return Err("detours add nothing where all positions are listed; leave them out");
        }
        if self.lost.is_some_and(|share| !(0.0..=0.99).contains(&share)) {
            return Err("the share of lost positions must be from 0 to 0.99");
        }
        Ok(())
    }
}
