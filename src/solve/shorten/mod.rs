//! Makes a solution shorter. `docs/large-levels.md` explains the method.
//!
//! [Sweeps](sweep) search the vicinity of the best solution so far. The exact search takes short turns between them,
//! and proves the optimum of a small level. All work is counted in states, so it is the same on any machine.

mod course;
mod sweep;
mod taste;
mod vicinity;

use std::time::Instant;

pub(super) use vicinity::Vicinity;

use super::exact::{Exact, Stage};
use super::options::Costs;
use super::route::Route;
use super::{Scratch, Search, SolveError, Solver};
use crate::analysis::walk::Push;
use crate::level::{Level, Limit, Objective, Outcome, Solution};
use crate::limits::{Budget, Stop};

/// With no limit on states or time, a level gets this many states: about a second's worth.
pub(crate) const USUAL_STATES: u64 = 1_200_000;

/// Polishing is this many narrow sweeps.
const POLISHING_SWEEPS: usize = 6;

/// The exact search makes this many nodes first, and then one for this many states of the sweeps.
const FIRST_NODES: usize = 2000;
const STATES_A_NODE: u64 = 24;

/// It gets a node for two states if there are no more boxes than this, or while it is young and its bound is within
/// this part of the best cost.
const FEW_BOXES: usize = 8;
const YOUNG_NODES: usize = 50_000;
const NEAR: u64 = 8;

/// What a node of the exact search takes at most, with its state.
const BYTES_A_NODE: usize = 128;

/// What is known of the optimum while a solution is shortened.
struct Progress {
    best: Route,
    /// The pushes that every solution needs.
    lower_bound: u64,
    is_optimal: bool,
}

impl Solver {
    /// Improves `known`, which must be a solution of `level`, under the objective. It never makes it worse.
    ///
    /// With none, it first finds one as [`Objective::Any`] does. It goes on until the solution is proved optimal or a
    /// limit is reached; with no limit on states or time, for about a second's worth of states.
    ///
    /// ```
    /// use sokomill::{Objective, Outcome, SolveOptions, Solver, verify};
    ///
    /// let level = "########|#______#|#@$.___#|#______#|########".parse()?;
    /// let search = Solver::new(SolveOptions::default()).shorten(&level, Some(&verify(&level, "RRurrdL")?))?;
    /// assert!(search.is_optimal && search.outcome == Outcome::Solved(verify(&level, "R")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shorten(&mut self, level: &Level, known: Option<&Solution>) -> Result<Search, SolveError> {
        let has_limit = self.options.max_states.is_some() || self.options.time_limit.is_some();
        self.shorten_within(level, known, if has_limit { u64::MAX } else { USUAL_STATES })
    }

    /// [`Self::shorten`] that stops shortening after `states` at the latest.
    pub(crate) fn shorten_within(
        &mut self,
        level: &Level,
        known: Option<&Solution>,
        states: u64,
    ) -> Result<Search, SolveError> {
        let (started, objective) = (Instant::now(), self.options.objective);
        let mut search = match known {
            Some(known) => Search::given(known.clone()),
            None => {
                self.options.objective = Objective::Any;
                let found = self.solve_roughly(level, None);
                self.options.objective = objective;
                found?
            }
        };
        let Outcome::Solved(solution) = &search.outcome else { return Ok(search) };
        let first = Route::of_solution(level, solution, &mut self.scratch.walker);
        let mut progress =
            Progress { best: first.clone(), lower_bound: search.lower_bound.unwrap_or(0), is_optimal: false };

        let mut limits = self.limits.after(search.expanded, started.elapsed());
        limits.max_states = limits.max_states.min(states);
        let work = |scratch: &mut Box<Scratch>, budget: &mut Budget| {
            // A search that is crowded out starts again, and must then go the same way.
            let mut attempt = Progress { best: first.clone(), ..progress };
            let ended = attempt.improve(level, objective.exact(), scratch, limits.memory(), budget);
            if attempt.best.cost(Costs::of(objective)) <= progress.best.cost(Costs::of(objective)) {
                progress = attempt;
            }
            ended
        };
        let (ended, expanded) = limits.run(&mut self.scratch, work, |scratch| **scratch = Scratch::default());
        search.elapsed = started.elapsed();
        search.expanded += expanded;
        search.outcome = match ended {
            Err(Limit::Cancelled) => Outcome::Limit(Limit::Cancelled),
            _ => Outcome::Solved(self.replayed(level, &progress.best, progress.lower_bound)?),
        };
        Ok(Search { lower_bound: Some(progress.lower_bound), is_optimal: progress.is_optimal, ..search })
    }

    /// The cheap part of shortening, which takes milliseconds: fewer pushes, or as many and fewer moves.
    pub(crate) fn polish(&mut self, level: &Level, solution: &Solution) -> Result<Solution, SolveError> {
        let first = Route::of_solution(level, solution, &mut self.scratch.walker);
        let (mut best, limits) = (first.clone(), self.limits.with_any_number_of_states());
        let work = |(): &mut (), budget: &mut Budget| {
            best = first.clone();
            let Some(mut vicinity) = Vicinity::new(level, &best, Objective::Any, limits.memory(), budget)? else {
                return Ok(());
            };
            (0..POLISHING_SWEEPS).try_for_each(|_| vicinity.turn(&mut best, budget))
        };
        // Whatever ends it, what it has is a solution.
        let _ = limits.run(&mut (), work, |()| {});
        self.replayed(level, &best, 0)
    }

    fn replayed(&mut self, level: &Level, route: &Route, lower_bound: u64) -> Result<Solution, SolveError> {
        let findings = &mut self.scratch.findings;
        findings.pushes.clone_from(&route.pushes);
        findings.lower_bound = lower_bound;
        self.solution(level, route.cost(Costs::of(self.options.objective)))
    }
}

impl Progress {
    fn improve(
        &mut self,
        level: &Level,
        objective: Objective,
        scratch: &mut Scratch,
        memory: usize,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (costs, Scratch { exact, walker, .. }) = (Costs::of(objective), scratch);
        if level.is_solved() {
            (self.best, self.is_optimal) = (Route::default(), true);
            return Ok(());
        }
        self.lower_bound = self.lower_bound.max(exact.matching_bound(level, budget)?);
        let mut vicinity = Vicinity::new(level, &self.best, objective, memory / 2, budget)?;
        let (mut nodes, mut pushes, mut stage) = (FIRST_NODES, Vec::new(), None);
        while !self.is_optimal {
            let before = budget.expanded();
            if let Some(vicinity) = &mut vicinity {
                budget.set_beside(if stage.is_some() { exact.bytes() } else { 0 });
                vicinity.turn(&mut self.best, budget)?;
            }
            let is_near =
                |least: u64| costs.leading(least) + costs.leading(least) / NEAR >= costs.leading(self.best.cost(costs));
            let is_promising = level.boxes() <= FEW_BOXES
                || nodes < YOUNG_NODES && matches!(stage, Some(Stage::Open(least)) if is_near(least));
            nodes += match (&vicinity, budget.expanded() - before) {
                (None, _) => nodes / 8,
                (_, states) if is_promising => states as usize / 2,
                (_, states) => (states / STATES_A_NODE) as usize,
            };
            if vicinity.is_some() && nodes * BYTES_A_NODE > memory / 2 {
                continue;
            }
            budget.set_beside(vicinity.as_ref().map_or(0, Vicinity::bytes));
            let reached = exact_turn(exact, level, costs, stage.is_some(), nodes, &mut pushes, budget)?;
            if !pushes.is_empty() {
                let found = Route::of_pushes(level, std::mem::take(&mut pushes), walker);
                self.best =
                    found.filter(|it| it.cost(costs) < self.best.cost(costs)).unwrap_or_else(|| self.best.clone());
            }
            self.take_bound(reached, costs, objective);
            stage = Some(reached);
        }
        Ok(())
    }

    fn take_bound(&mut self, stage: Stage, costs: Costs, objective: Objective) {
        let (Stage::Open(least) | Stage::Ended(Some(least))) = stage else { return };
        if !objective.moves_first() {
            self.lower_bound = self.lower_bound.max(costs.leading(least));
        }
        self.is_optimal = least + costs.least_difference() > self.best.cost(costs);
    }
}

/// Goes on with the exact search until it has made `nodes` in all. An optimal solution is left in `pushes`.
fn exact_turn(
    exact: &mut Exact,
    level: &Level,
    costs: Costs,
    has_begun: bool,
    nodes: usize,
    pushes: &mut Vec<Push>,
    budget: &mut Budget,
) -> Result<Stage, Stop> {
    if !has_begun && let ended @ Stage::Ended(_) = exact.begin(level, costs, budget, Some(pushes))? {
        return Ok(ended);
    }
    exact.advance(nodes, budget, Some(pushes))
}
