//! Optimal solutions.

mod baseline;
mod boxes;
pub(crate) mod budget;
mod memory;
mod one_box;
mod options;
pub(crate) mod sides;
pub(crate) mod states;
mod walk;

use std::time::{Duration, Instant};

pub(crate) use boxes::Glance;
use budget::{Budget, Limits, Stop};
use options::Prices;
pub use options::{Algorithm, SolveOptions};

use crate::geometry::{Cell, Direction};
use crate::level::{Level, Objective, Solution};
use crate::verify::verify_letters;

/// How a search ended. `T` is a [`Solution`], or a count from [`Solver::optimum`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<T = Solution> {
    /// The optimum.
    Solved(T),
    /// There is proof that no solution exists.
    Unsolvable,
    /// The search gave up, and nothing is known.
    Limit(Limit),
}

impl<T> Outcome<T> {
    /// Applies `change` to the optimum, if there is one.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Outcome<U> {
        match self {
            Self::Solved(optimum) => Outcome::Solved(change(optimum)),
            Self::Unsolvable => Outcome::Unsolvable,
            Self::Limit(limit) => Outcome::Limit(limit),
        }
    }
}

/// The limit at which a search gave up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// [`SolveOptions::max_states`].
    #[error("the state limit was reached")]
    States,
    /// [`SolveOptions::time_limit`].
    #[error("the time limit was reached")]
    Time,
    /// [`SolveOptions::memory`].
    #[error("the memory limit was reached")]
    Memory,
}

/// An outcome and what it cost.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Search {
    /// How the search ended.
    pub outcome: Outcome,
    /// The states expanded.
    pub expanded: u64,
    /// The time spent searching, without writing out and replaying the solution.
    pub elapsed: Duration,
}

/// Why a level has no [`Outcome`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// A baseline algorithm was given several boxes or another objective.
    #[error("the algorithm `{0}` finds only the fewest pushes for one box; use `auto`")]
    Unsupported(Algorithm),
    /// An answer failed its check. This is a bug in sokomill.
    #[error("internal fault, please report it with this level: {0}")]
    Internal(String),
}

/// Finds a push-optimal solution under the default limits. Use a [`Solver`] for many levels.
///
/// ```
/// use sokomill::{Outcome, solve};
///
/// let level = "######|#.___#|#_$@_#|#____#|######".parse()?;
/// let Outcome::Solved(solution) = solve(&level)? else { panic!() };
/// assert_eq!(solution.pushes(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(level: &Level) -> Result<Outcome, SolveError> {
    Ok(Solver::new(SolveOptions::default()).solve(level)?.outcome)
}

/// Solves levels one after another and reuses its tables.
///
/// Give each thread a clone: clones share one memory limit.
pub struct Solver {
    options: SolveOptions,
    limits: Limits,
    scratch: Box<Scratch>,
}

#[derive(Default)]
struct Scratch {
    one_box: one_box::OneBox,
    boxes: boxes::Boxes,
    walker: walk::Walker,
    pushes: Vec<Push>,
}

/// One push of the box on `from`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Push {
    from: Cell,
    direction: Direction,
}

/// The least cost of a solution in [`Prices`], or `None` where there is none.
type Found = Result<Option<u64>, Stop>;

impl Solver {
    /// A solver with its own memory limit.
    pub fn new(options: SolveOptions) -> Self {
        Self { limits: Limits::new(&options), options, scratch: Box::default() }
    }

    /// A clone that minimises something else.
    pub fn with_objective(&self, objective: Objective) -> Self {
        Self { options: SolveOptions { objective, ..self.options.clone() }, ..self.clone() }
    }

    /// A clone that searches in another way.
    pub fn with_algorithm(&self, algorithm: Algorithm) -> Self {
        Self { options: SolveOptions { algorithm, ..self.options.clone() }, ..self.clone() }
    }

    /// Finds an optimal solution, and replays it.
    pub fn solve(&mut self, level: &Level) -> Result<Search, SolveError> {
        self.check_supported(level)?;
        let started = Instant::now();
        let (cost, expanded) = self.search(level, true);
        let elapsed = started.elapsed();
        let outcome = match cost {
            Outcome::Solved(cost) => Outcome::Solved(self.spell(level, cost)?),
            Outcome::Unsolvable => Outcome::Unsolvable,
            Outcome::Limit(limit) => Outcome::Limit(limit),
        };
        Ok(Search { outcome, expanded, elapsed })
    }

    /// Finds the least value of the count that the objective puts first, and builds no solution.
    pub fn optimum(&mut self, level: &Level) -> Result<Outcome<u64>, SolveError> {
        self.check_supported(level)?;
        Ok(self.count(level).0)
    }

    /// [`Self::optimum`] for a level that the algorithm supports, with the states expanded.
    pub(crate) fn count(&mut self, level: &Level) -> (Outcome<u64>, u64) {
        let (cost, expanded) = self.search(level, false);
        (cost.map(|cost| Prices::of(self.options.objective).leading(cost)), expanded)
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    fn check_supported(&self, level: &Level) -> Result<(), SolveError> {
        let SolveOptions { algorithm, objective, .. } = self.options;
        let supported = algorithm == Algorithm::Auto || level.box_cells().len() <= 1 && objective == Objective::Pushes;
        if supported { Ok(()) } else { Err(SolveError::Unsupported(algorithm)) }
    }

    /// Returns the least cost and the states expanded. With `trace`, leaves the pushes in the scratch.
    fn search(&mut self, level: &Level, trace: bool) -> (Outcome<u64>, u64) {
        let SolveOptions { algorithm, objective, .. } = self.options;
        let boxes = level.box_cells();
        self.scratch.pushes.clear();
        if level.has_stranded_piece() {
            return (Outcome::Unsolvable, 0);
        }
        if boxes == level.goal_cells() {
            return (Outcome::Solved(0), 0);
        }
        let prices = Prices::of(objective);
        let work = |scratch: &mut Box<Scratch>, budget: &mut Budget| {
            let Scratch { one_box, boxes: many, walker, pushes } = &mut **scratch;
            let pushes = trace.then_some(pushes);
            match algorithm {
                Algorithm::Auto if boxes.len() > 1 => many.search(level, prices, budget, pushes),
                Algorithm::Auto if prices.walk == 0 => one_box.fewest_pushes(level, budget, pushes),
                Algorithm::Auto => one_box.cheapest(level, prices, walker, budget, pushes),
                baseline => baseline::search(baseline, level, budget, pushes),
            }
        };
        let discard = |scratch: &mut Box<Scratch>| {
            **scratch = Scratch { pushes: std::mem::take(&mut scratch.pushes), ..Scratch::default() };
        };
        let (found, expanded) = self.limits.run(&mut self.scratch, work, discard);
        (found.map_or_else(Outcome::Limit, |cost| cost.map_or(Outcome::Unsolvable, Outcome::Solved)), expanded)
    }

    /// Adds the walks between the pushes, and holds the result to the rules and to the search's own figure.
    fn spell(&mut self, level: &Level, cost: u64) -> Result<Solution, SolveError> {
        let fault = |cause: String| SolveError::Internal(format!("{}: {cause}", level.board()));
        let Scratch { boxes, walker, pushes, .. } = &mut *self.scratch;
        let letters =
            if level.box_cells().len() > 1 { boxes.spell(level, pushes) } else { walker.spell(level, pushes) };
        let letters = letters.ok_or_else(|| fault("a push is out of reach".into()))?;
        let solution = verify_letters(level, letters).map_err(|error| fault(error.to_string()))?;
        if Prices::of(self.options.objective).total(&solution) != cost {
            return Err(fault(format!("{solution} does not cost what the search found")));
        }
        Ok(solution)
    }
}

impl Clone for Solver {
    fn clone(&self) -> Self {
        Self { options: self.options.clone(), limits: self.limits.clone(), scratch: Box::default() }
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Solver").field("options", &self.options).finish_non_exhaustive()
    }
}
