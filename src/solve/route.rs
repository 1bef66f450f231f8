//! A solution as its pushes alone, with the shortest walks between them.

use super::options::Costs;
use crate::analysis::walk::{Push, Walker, pushes_of};
use crate::level::{Level, Solution};

#[derive(Clone, Default)]
pub(super) struct Route {
    pub pushes: Vec<Push>,
    /// The moves that push nothing.
    steps: u64,
}

impl Route {
    /// `None` if a push is out of reach.
    pub fn of_pushes(level: &Level, pushes: Vec<Push>, walker: &mut Walker) -> Option<Self> {
        Some(Self { steps: (walker.moves_for(level, &pushes)?.len() - pushes.len()) as u64, pushes })
    }

    /// `solution` must be one of `level`.
    pub fn of_solution(level: &Level, solution: &Solution, walker: &mut Walker) -> Self {
        let pushes = pushes_of(level.player(), solution);
        Self::of_pushes(level, pushes, walker).expect("a solution has been replayed")
    }

    pub fn cost(&self, costs: Costs) -> u64 {
        self.pushes.len() as u64 * costs.push + self.steps * costs.walk
    }
}
