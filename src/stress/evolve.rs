//! Changes a case, a wall or a piece at a time, until it has what is wanted of it.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::case::Case;
use super::strain::Strain;
use crate::level::{Outcome, Solution};
use crate::solve::Solver;

/// The chance that a change is to a wall, and not to a piece.
const WALL_CHANCE: f64 = 0.6;

/// The changes that are tried: this much work over the cost of a search, within the two bounds.
const WORK: usize = 100_000;
const FEWEST_TRIES: usize = 4;
const MOST_TRIES: usize = 400;

/// A case is strained until this much work is done. A try is charged for starting, and its states for each box.
const STRAIN_WORK: u64 = 100_000;

/// How near a solvable case is to what is wanted.
#[derive(Clone, Copy)]
pub(super) struct Merit {
    /// Higher is nearer.
    pub score: u64,
    pub is_enough: bool,
}

pub(super) struct Evolver {
    pub solver: Solver,
    pub random: ChaCha8Rng,
    /// Whether a box or the player may start on a goal.
    pub stacking: bool,
}

/// The random numbers are not carried over: each case starts its own.
impl Clone for Evolver {
    fn clone(&self) -> Self {
        Self { solver: self.solver.clone(), random: ChaCha8Rng::seed_from_u64(0), stacking: self.stacking }
    }
}

impl Evolver {
    /// What the solver says; `None` if the case is no level, starts solved or is too hard.
    pub fn decide(&mut self, case: &Case) -> Option<Outcome> {
        match self.solver.solve(&case.level(self.stacking)?).ok()?.outcome {
            Outcome::Solved(solution) if solution.pushes() == 0 => None,
            Outcome::Limit(_) => None,
            outcome => Some(outcome),
        }
    }

    /// An unsolvable case one change from this one, or else this one.
    pub fn near_miss(&mut self, case: Case) -> Case {
        for _ in 0..tries(&case) {
            let changed = self.mutated(&case);
            if self.decide(&changed) == Some(Outcome::Unsolvable) {
                return changed;
            }
        }
        case
    }

    /// Keeps changes that leave the case solvable and do not lower its score, until it is good enough.
    pub fn improve(&mut self, mut case: Case, rate: fn(&Case, &Solution) -> Merit) -> Case {
        let mut best = self.merit(&case, rate);
        for _ in 0..tries(&case) {
            if best.is_some_and(|best| best.is_enough) {
                break;
            }
            let changed = self.mutated(&case);
            let merit = self.merit(&changed, rate);
            if merit.is_some_and(|merit| merit.is_enough || best.is_none_or(|best| merit.score >= best.score)) {
                (case, best) = (changed, merit);
            }
        }
        case
    }

    /// Keeps changes that leave the case solvable and do not lessen its `strain`.
    pub fn strain(&mut self, mut case: Case, strain: Strain) -> Case {
        let (mut changed, mut best, mut work) = (case.clone(), 0, 0);
        while work < STRAIN_WORK {
            work += case.interior().area().max(100) as u64;
            if let Some(search) = changed.level(self.stacking).and_then(|level| self.solver.solve(&level).ok()) {
                work += search.expanded * case.box_count() as u64;
                if let Outcome::Solved(solution) = &search.outcome
                    && let score = strain.score(&changed, solution, search.expanded)
                    && score >= best
                    && solution.pushes() > 0
                {
                    (case, best) = (changed, score);
                }
            }
            changed = self.mutated(&case);
        }
        case
    }

    fn merit(&mut self, case: &Case, rate: fn(&Case, &Solution) -> Merit) -> Option<Merit> {
        match self.decide(case)? {
            Outcome::Solved(solution) => Some(rate(case, &solution)),
            _ => None,
        }
    }

    /// The case with one wall or one piece changed.
    pub fn mutated(&mut self, case: &Case) -> Case {
        let mut changed = case.clone();
        let cell = case.cell(self.random.random_range(0..case.interior().area()));
        if self.random.random_bool(WALL_CHANCE) {
            changed.set_wall(cell, !case.is_wall(cell) && !case.pieces.contains(&cell));
        } else {
            changed.place(self.random.random_range(0..case.pieces.len()), cell);
        }
        changed
    }
}

fn tries(case: &Case) -> usize {
    (WORK / case.interior().area() / case.box_count().pow(3)).clamp(FEWEST_TRIES, MOST_TRIES)
}
