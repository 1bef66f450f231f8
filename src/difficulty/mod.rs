//! Exact measures of a level's state graph, and the models built on them.

mod cells;
mod chance;
pub(crate) mod effort;
mod explore;
pub(crate) mod fit;
mod forecast;
mod graph;
mod layers;
mod measures;
mod model;
mod paths;
mod player;
mod runs;
mod terms;
mod tidy;

pub use fit::FitError;
use measures::Tables;
use model::CHALLENGE;
pub use model::{Model, ModelError};
pub(crate) use terms::Terms;

use crate::analysis::relaxed::{live_cells, matching_bound};
use crate::level::{Level, Limit, Metrics, Objective, Outcome};
use crate::limits::{Budget, Limits, Stop};
use crate::solve::{Algorithm, Solver};

/// Measures levels one after another and reuses its tables.
///
/// ```
/// use sokomill::{Analyzer, SolveOptions, Solver};
///
/// let mut analyzer = Analyzer::new(&Solver::new(SolveOptions::default()));
/// let metrics = analyzer.measure(&"######|#@$_.#|######".parse()?)?;
/// assert_eq!((metrics.states, metrics.box_lines, metrics.detour), (Some(3), Some(1), Some(0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Analyzer {
    limits: Limits,
    tables: Box<Tables>,
    /// Finds the fewest moves. It visits no more states than the graph has pushes, so it needs no limit on them.
    moves: Solver,
    any: Solver,
    model: Option<Model>,
}

impl Analyzer {
    /// An analyzer that keeps to the limits of `solver`, and shares its memory.
    pub fn new(solver: &Solver) -> Self {
        let any = solver.with_algorithm(Algorithm::Auto).with_objective(Objective::Any).alone();
        let moves = any.with_objective(Objective::Moves).with_any_number_of_states();
        Self { limits: solver.limits().clone(), tables: Box::default(), moves, any, model: None }
    }

    /// Fills in [`Metrics::predicted`] too, if there is a model.
    #[must_use]
    pub fn with_model(self, model: Option<Model>) -> Self {
        Self { model, ..self }
    }

    /// Explores every state of `level`. An unsolvable level gets only the measures that need no solution.
    ///
    /// `challenge` is missing too if the search for the fewest moves runs out of time or memory.
    pub fn measure(&mut self, level: &Level) -> Result<Metrics, Limit> {
        Ok(Metrics { effort: self.effort(level).ok(), ..self.measure_graph(level, None)? })
    }

    /// The measure [`Metrics::effort`], which needs no state graph.
    pub fn effort(&mut self, level: &Level) -> Result<f64, Limit> {
        effort::measure(&mut self.any, level, effort::MOST_EFFORT).value
    }

    /// [`Self::measure`] without `effort`. It is spared a search if the fewest moves are known.
    pub(crate) fn measure_graph(&mut self, level: &Level, moves: Option<u64>) -> Result<Metrics, Limit> {
        let (metrics, terms) = self.measure_with_terms(level, moves)?;
        let predict = |model: &Model, column| Some(model.predict(&terms?, Metrics::decimals(column) as u32));
        Ok(Metrics {
            challenge: predict(&CHALLENGE, "challenge"),
            predicted: self.model.as_ref().and_then(|model| predict(model, "predicted")),
            ..metrics
        })
    }

    /// `None` if the level is unsolvable, or too large for the limits.
    pub(crate) fn terms(&mut self, level: &Level) -> Option<Terms> {
        self.measure_with_terms(level, None).ok()?.1
    }

    fn measure_with_terms(&mut self, level: &Level, moves: Option<u64>) -> Result<(Metrics, Option<Terms>), Limit> {
        let (metrics, play) = self.run(|tables, budget| {
            let mut metrics = tables.measure(level, budget)?;
            let play = tables.play(level, &metrics, budget)?;
            metrics.quick_surprise = play.as_ref().map(|play| play.quick_surprise);
            Ok((metrics, play))
        })?;
        let Some(play) = play else { return Ok((metrics, None)) };
        let terms = match moves.map_or_else(|| self.moves.count(level).0, Outcome::Solved) {
            Outcome::Solved(moves) => Terms::of(level, &metrics, &play, moves),
            Outcome::Limit(Limit::Cancelled) => return Err(Limit::Cancelled),
            Outcome::Limit(_) => None,
            Outcome::Unsolvable => unreachable!("the graph holds a solution: {}", level.board()),
        };
        Ok((metrics, terms))
    }

    /// [`Self::measure_graph`] without `challenge` and `quick_surprise`, which is quicker.
    pub(crate) fn measure_without_challenge(&mut self, level: &Level) -> Result<Metrics, Limit> {
        self.run(|tables, budget| tables.measure(level, budget))
    }

    /// The measures that need no search: `dead_cell_fraction`, `islands` and, if its fewest `pushes`
    /// are known, `detour`.
    ///
    /// ```
    /// use sokomill::{Analyzer, SolveOptions, Solver};
    ///
    /// let analyzer = Analyzer::new(&Solver::new(SolveOptions::default()));
    /// let metrics = analyzer.measure_without_graph(&"######|#@$_.#|######".parse()?, Some(2));
    /// assert_eq!((metrics.states, metrics.islands, metrics.detour), (None, Some(0), Some(0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn measure_without_graph(&self, level: &Level, pushes: Option<u64>) -> Metrics {
        Metrics {
            detour: pushes.and_then(|pushes| pushes.checked_sub(matching_bound(level, &self.limits)?)),
            ..measures::of_floor(level, live_cells(level))
        }
    }

    fn run<T>(&mut self, mut work: impl FnMut(&mut Tables, &mut Budget) -> Result<T, Stop>) -> Result<T, Limit> {
        self.limits
            .run(&mut self.tables, |tables, budget| work(tables, budget), |tables| **tables = Tables::default())
            .0
    }
}

impl std::fmt::Debug for Analyzer {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Analyzer").finish_non_exhaustive()
    }
}
