//! Solutions: optimal ones, and for large levels any at all.

mod baseline;
mod exact;
mod feature;
mod one_box;
mod options;
mod oracle;
mod route;
mod shorten;
mod turns;

use std::sync::Arc;
use std::time::{Duration, Instant};

use exact::{Exact, Stage};
#[cfg(feature = "fit")]
pub use feature::fit_policy;
use options::Costs;
pub use options::{Algorithm, SolveError, SolveOptions};
pub use oracle::{Advice, Oracle, OracleError};
pub(crate) use oracle::{Room, Scope, Searcher};
use route::Route;
pub(crate) use shorten::USUAL_STATES;
use turns::Turns;

use crate::analysis::walk::{Push, Walker};
use crate::level::{Level, Objective, Outcome, Proof, Solution};
use crate::limits::{Budget, Cancel, Limits, SpareCores, Stop};
use crate::verify::{verify, verify_letters};

/// An outcome and what it cost.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Search {
    /// How the search ended.
    pub outcome: Outcome,
    /// The states expanded.
    pub expanded: u64,
    /// The time spent searching, without polishing, writing out and replaying the solution.
    pub elapsed: Duration,
    /// Under [`Objective::Any`], the pushes that every solution needs, unless there is none.
    pub lower_bound: Option<u64>,
    /// Why the level is unsolvable, if it is.
    pub proof: Option<Proof>,
    /// Whether there is a solution that is proved optimal. Under [`Objective::Any`], that is by pushes.
    pub is_optimal: bool,
}

impl Search {
    /// A solution that took no search.
    pub(crate) fn given(solution: Solution) -> Self {
        let outcome = Outcome::Solved(solution);
        Self { outcome, expanded: 0, elapsed: Duration::ZERO, lower_bound: None, proof: None, is_optimal: false }
    }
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
    spare: Option<Arc<SpareCores>>,
    scratch: Box<Scratch>,
}

#[derive(Default)]
struct Scratch {
    one_box: one_box::OneBox,
    exact: Exact,
    walker: Walker,
    findings: Findings,
}

/// What a search leaves besides its cost.
#[derive(Default)]
struct Findings {
    pushes: Vec<Push>,
    lower_bound: u64,
    proof: Option<Proof>,
    /// Whether the pushes come from no exact search, so that they are worth polishing.
    is_rough: bool,
}

/// The least cost of a solution in [`Costs`], or `None` where there is none.
type Found = Result<Option<u64>, Stop>;

impl Solver {
    /// A solver with its own memory limit.
    pub fn new(options: SolveOptions) -> Self {
        let limits = Limits::new(options.max_states, options.time_limit, options.memory);
        Self { options, limits, spare: None, scratch: Box::default() }
    }

    /// Gives up a search when `cancel` says so, with [`Limit::Cancelled`](crate::Limit::Cancelled).
    pub fn cancelled_by(mut self, cancel: &Cancel) -> Self {
        self.obey(cancel);
        self
    }

    /// From now on, searches stop when `cancel` says so.
    pub(crate) fn obey(&mut self, cancel: &Cancel) {
        self.limits.cancel = cancel.clone();
    }

    /// Lets a search for any solution use these cores too, unless a limit on states asks for the same result each time.
    pub(crate) fn borrow_from(&mut self, spare: &Arc<SpareCores>) {
        self.spare = self.options.max_states.is_none().then(|| Arc::clone(spare));
    }

    /// A clone that minimises something else.
    pub fn with_objective(&self, objective: Objective) -> Self {
        Self { options: SolveOptions { objective, ..self.options.clone() }, ..self.clone() }
    }

    /// A clone that searches in another way.
    pub fn with_algorithm(&self, algorithm: Algorithm) -> Self {
        Self { options: SolveOptions { algorithm, ..self.options.clone() }, ..self.clone() }
    }

    /// Keeps a search to one thread, so that its count of states is the same each time.
    pub(crate) fn alone(self) -> Self {
        Self { spare: None, ..self }
    }

    pub(crate) fn with_any_number_of_states(mut self) -> Self {
        self.limits.max_states = u64::MAX;
        self
    }

    /// Finds a solution that is optimal under the objective, and replays it.
    ///
    /// ```
    /// use sokomill::{Objective, Outcome, SolveOptions, Solver};
    ///
    /// let mut options = SolveOptions::default();
    /// options.objective = Objective::Any;
    /// let search = Solver::new(options).solve(&"#######|#.$@$.#|#######".parse()?)?;
    /// assert!(matches!(search.outcome, Outcome::Solved(_)));
    /// assert_eq!(search.lower_bound, Some(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(&mut self, level: &Level) -> Result<Search, SolveError> {
        self.solve_from(level, None)
    }

    /// [`Self::solve`], where a long search takes the `stored` moves as its upper bound, if they are a solution.
    pub(crate) fn solve_from(&mut self, level: &Level, stored: Option<&str>) -> Result<Search, SolveError> {
        let mut search = self.solve_roughly(level, stored)?;
        if let Outcome::Solved(solution) = &mut search.outcome
            && self.scratch.findings.is_rough
        {
            *solution = self.polish(level, solution)?;
            search.is_optimal = search.lower_bound == Some(solution.pushes());
        }
        Ok(search)
    }

    /// [`Self::solve_from`] without polishing.
    pub(crate) fn solve_roughly(&mut self, level: &Level, stored: Option<&str>) -> Result<Search, SolveError> {
        self.options.check(level.box_cells().len())?;
        let started = Instant::now();
        let (cost, expanded) = self.search(level, true, stored);
        let elapsed = started.elapsed();
        let outcome = match cost {
            Outcome::Solved(cost) => Outcome::Solved(self.solution(level, cost)?),
            Outcome::Unsolvable => Outcome::Unsolvable,
            Outcome::Limit(limit) => Outcome::Limit(limit),
        };
        let Findings { lower_bound, proof, .. } = &mut self.scratch.findings;
        let has_bound = self.options.objective == Objective::Any && !matches!(outcome, Outcome::Unsolvable);
        let lower_bound = has_bound.then_some(*lower_bound);
        let is_optimal =
            matches!(&outcome, Outcome::Solved(it) if lower_bound.is_none_or(|least| least == it.pushes()));
        Ok(Search { outcome, expanded, elapsed, lower_bound, proof: proof.take(), is_optimal })
    }

    /// [`Self::solve`] that gives up after `states` at the latest.
    pub(crate) fn solve_within(&mut self, level: &Level, states: u64) -> Result<Search, SolveError> {
        let usual = self.limits.max_states;
        self.limits.max_states = usual.min(states);
        let search = self.solve(level);
        self.limits.max_states = usual;
        search
    }

    /// The first `states` of the search that [`Self::solve`] would make. A solution is not polished.
    pub(crate) fn probe(&mut self, level: &Level, states: u64) -> Search {
        self.limits.quota = states;
        let search = self.solve_roughly(level, None);
        self.limits.quota = u64::MAX;
        search.expect("the solver takes any level, and replays what it finds")
    }

    /// Finds the least value of the count that the objective puts first, and builds no solution.
    ///
    /// Under [`Objective::Any`] that is the fewest pushes.
    pub fn optimum(&mut self, level: &Level) -> Result<Outcome<u64>, SolveError> {
        self.options.check(level.box_cells().len())?;
        Ok(self.count(level).0)
    }

    /// [`Self::optimum`] for a level that the algorithm supports, with the states expanded.
    pub(crate) fn count(&mut self, level: &Level) -> (Outcome<u64>, u64) {
        let (cost, expanded) = self.search(level, false, None);
        (cost.map(|cost| Costs::of(self.options.objective).leading(cost)), expanded)
    }

    pub(crate) fn objective(&self) -> Objective {
        self.options.objective
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Returns the cost and the states expanded. With `trace`, leaves its findings in the scratch.
    fn search(&mut self, level: &Level, trace: bool, stored: Option<&str>) -> (Outcome<u64>, u64) {
        let SolveOptions { algorithm, objective, .. } = self.options;
        let (boxes, findings) = (level.box_cells(), &mut self.scratch.findings);
        (findings.lower_bound, findings.proof, findings.is_rough) = (0, level.stranded_piece(), false);
        if findings.proof.is_some() {
            return (Outcome::Unsolvable, 0);
        }
        findings.pushes.clear();
        if boxes == level.goal_cells() {
            return (Outcome::Solved(0), 0);
        }
        let (costs, takes_any) = (Costs::of(objective), trace && objective == Objective::Any);
        let work = |scratch: &mut Box<Scratch>, budget: &mut Budget| {
            let Scratch { one_box, exact, walker, findings } = &mut **scratch;
            let Findings { pushes, lower_bound, proof, is_rough } = findings;
            let traced = trace.then_some(&mut *pushes);
            let stage = match algorithm {
                Algorithm::Auto if boxes.len() > 1 => exact.begin(level, costs, budget, traced)?,
                Algorithm::Auto if costs.walk == 0 => Stage::Ended(one_box.fewest_pushes(level, budget, traced)?),
                Algorithm::Auto => Stage::Ended(one_box.cheapest(level, costs, walker, budget, traced)?),
                baseline => Stage::Ended(baseline::search(baseline, level, budget, traced)?),
            };
            let found = match stage {
                Stage::Ended(found) => found.inspect(|&least| *lower_bound = least),
                Stage::Open(least) => {
                    let known = stored.and_then(|moves| verify(level, moves).ok());
                    let known = known.map(|solution| Route::of_solution(level, &solution, walker));
                    (*lower_bound, *is_rough) = (least, takes_any);
                    let turns = Turns { level, exact, pushes, lower_bound, walker, memory: self.limits.memory() };
                    match known {
                        known if takes_any => turns.any(known, self.spare.as_deref(), budget)?,
                        known if costs.walk == 0 && costs.is_long_search(budget) => turns.fewest(known, budget)?,
                        Some(known) => turns.prove(known, costs, budget)?,
                        None => exact.finish(budget, trace.then_some(pushes))?,
                    }
                }
            };
            if trace && found.is_none() {
                *proof = Some(if let &[only] = boxes { Proof::DeadBox(only) } else { exact.proof() });
            }
            Ok(found)
        };
        let discard = |scratch: &mut Box<Scratch>| {
            **scratch = Scratch { findings: std::mem::take(&mut scratch.findings), ..Scratch::default() };
        };
        let (found, expanded) = self.limits.run(&mut self.scratch, work, discard);
        (found.map_or_else(Outcome::Limit, |cost| cost.map_or(Outcome::Unsolvable, Outcome::Solved)), expanded)
    }

    /// Adds the walks between the pushes, and holds the result to the rules and to the search's own figure.
    fn solution(&mut self, level: &Level, cost: u64) -> Result<Solution, SolveError> {
        let fault = |cause: String| SolveError::Internal(format!("{}: {cause}", level.board()));
        let Scratch { walker, findings: Findings { pushes, lower_bound, .. }, .. } = &mut *self.scratch;
        let letters = walker.moves_for(level, pushes).ok_or_else(|| fault("a push is out of reach".into()))?;
        let solution = verify_letters(level, letters).map_err(|error| fault(error.to_string()))?;
        if Costs::of(self.options.objective).total(&solution) != cost {
            return Err(fault(format!("{solution} does not cost what the search found")));
        }
        if cost < *lower_bound {
            return Err(fault(format!("{solution} is shorter than the lower bound, {lower_bound}")));
        }
        Ok(solution)
    }
}

impl Clone for Solver {
    fn clone(&self) -> Self {
        Self {
            options: self.options.clone(),
            limits: self.limits.clone(),
            spare: self.spare.clone(),
            scratch: Box::default(),
        }
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Solver").field("options", &self.options).finish_non_exhaustive()
    }
}
