//! Fills in what can be known of levels: their status, a solution, and their measures.

use std::sync::Arc;

use super::error::BatchError;
use super::input::Input;
use super::pipeline::{self, Consumer, Output, Worker};
use super::runner::Batch;
use super::sink::{Each, Sink};
use super::summary::{Counted, Summary};
use crate::difficulty::{Analyzer, Model};
use crate::format::{Group, Layout, Record, Status};
use crate::level::{Level, Metrics, Objective, Outcome, Solution};
use crate::limits::{Cancel, SpareCores};
use crate::solve::{Search, SolveError, SolveOptions, Solver};
use crate::verify::verify;

/// What to find out about each level. Start from the default and set fields.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct LabelOptions {
    /// The objective, and the limits for all threads together.
    pub solve: SolveOptions,
    /// Whether to measure difficulty too.
    pub metrics: bool,
    /// With `metrics`, whether to take only the measures that need no state graph, such as `effort`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub skip_graph: bool,
    /// With `metrics`, what fills the column `predicted`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<Model>,
    /// Whether to find only the optimum, and build no solution. That is a little quicker.
    /// [`Objective::Any`] then counts as pushes.
    pub count_only: bool,
    /// Whether to [shorten](Solver::shorten) each stored solution, or any that can be found, and not to insist on the
    /// optimum. A row has the objective if that is proved, and otherwise [`Objective::Any`].
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub shorten: bool,
    /// With `shorten`, whether a row that has its fewest moves keeps them, and loses pushes only among those.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub keep_fewest_moves: bool,
    /// Whether what an earlier search proved still stands where this one proves less, as it must when a file is
    /// solved in place. A stored solution and stored measures are kept in any case.
    pub keep_proofs: bool,
}

impl LabelOptions {
    /// The columns that show these labels.
    pub fn layout(&self) -> Layout {
        let has_bounds = self.shorten || self.solve.objective == Objective::Any;
        Layout::default()
            .with(Group::Measures, self.metrics)
            .with(Group::Prediction, self.metrics && self.model.is_some())
            .with(Group::LowerBound, has_bounds)
    }

    /// The columns that show these labels on the rows of a table that has the `stored` ones.
    pub fn layout_over(&self, stored: &Layout) -> Layout {
        let mut layout = self.layout().with(Group::Measures, self.metrics || stored.has(Group::Measures));
        if self.keep_proofs && stored.has(Group::LowerBound) {
            layout.set(Group::LowerBound, true);
        }
        layout.join(&stored.only_own());
        layout.renew_solutions();
        layout
    }
}

/// One thread's solver and analyzer.
pub(super) struct Labeller<'a> {
    options: &'a LabelOptions,
    solver: Solver,
    analyzer: Option<Analyzer>,
}

impl<'a> Labeller<'a> {
    /// `solver` must have been made from `options`. Its memory limit is shared.
    pub fn new(solver: &Solver, options: &'a LabelOptions, stop: &Cancel) -> Self {
        let mut solver = solver.clone();
        solver.obey(stop);
        let analyzer = options.metrics.then(|| Analyzer::new(&solver).with_model(options.model.clone()));
        Self { options, analyzer, solver }
    }

    /// Labels a record that may hold results already. It loses neither its measures nor the better solution.
    fn label(&mut self, record: &mut Record) -> Result<(), SolveError> {
        let fault = if self.options.shorten {
            record.replay_solution().map(|fault| (fault, record.detail.clone()))
        } else {
            None
        };
        record.drop_claims();
        let proved = (self.options.keep_proofs && record.objective.is_some()).then(|| Box::new(record.clone()));
        let (moves, metrics) = (record.solution.take().filter(|moves| !moves.is_empty()), record.metrics.take());
        let shortens = self.options.shorten;
        let keeps_moves = self.options.keep_fewest_moves && record.optimal_under().is_some_and(Objective::moves_first);
        let objective = if keeps_moves { Objective::MovesPushes } else { self.options.solve.objective };
        self.label_by(record, objective, None, |solver, level| {
            if !shortens {
                return solver.solve_from(level, moves.as_deref());
            }
            let known = moves.as_ref().and_then(|moves| verify(level, moves).ok());
            match keeps_moves {
                true => solver.with_objective(objective).shorten(level, known.as_ref()),
                false => solver.shorten(level, known.as_ref()),
            }
        })?;
        if let Some(moves) = moves.filter(|_| !self.options.count_only && !self.options.shorten) {
            keep_better_solution(record, moves);
        }
        if let Some((fault, detail)) = fault {
            let joint = if record.detail.is_empty() { "" } else { "; " };
            (record.detail, record.fault) = (format!("{detail}{joint}{}", record.detail), Some(fault.into()));
        }
        if let Some(proved) = proved {
            keep_proof(record, *proved);
        }
        let has_graph = |metrics: &Option<Box<Metrics>>| metrics.as_ref().map(|metrics| metrics.states.is_some());
        if has_graph(&metrics) > has_graph(&record.metrics) {
            record.metrics = metrics;
        }
        Ok(())
    }

    /// Replaces whatever the record claimed. Where any solution will do, it takes the one that was `built`, with its
    /// lower bound.
    pub fn label_built(
        &mut self,
        record: &mut Record,
        built: Option<(Solution, u64)>,
        effort: Option<f64>,
    ) -> Result<(), SolveError> {
        let Some((solution, bound)) = built.filter(|_| self.options.solve.objective == Objective::Any) else {
            return self.label_by(record, self.options.solve.objective, effort, Solver::solve);
        };
        self.label_by(record, Objective::Any, effort, |solver, level| {
            Ok(Search { lower_bound: Some(bound), ..Search::given(solver.polish(level, &solution)?) })
        })?;
        (record.expanded, record.elapsed) = (None, None);
        Ok(())
    }

    fn label_by(
        &mut self,
        record: &mut Record,
        objective: Objective,
        effort: Option<f64>,
        search: impl FnOnce(&mut Solver, &Level) -> Result<Search, SolveError>,
    ) -> Result<(), SolveError> {
        record.forget_results();
        let Ok(level) = &record.level else { return Ok(()) };
        let objective = if self.options.count_only { objective.exact() } else { objective };
        record.detail.clear();
        record.objective = Some(objective);
        let outcome = if self.options.count_only {
            let count = if objective.moves_first() { &mut record.moves } else { &mut record.pushes };
            self.solver.optimum(level)?.map(|optimum| *count = Some(optimum))
        } else {
            let search = search(&mut self.solver, level)?;
            (record.expanded, record.elapsed) = (Some(search.expanded), Some(search.elapsed));
            record.lower_bound = search.lower_bound;
            record.detail.extend(search.proof.map(|proof| proof.to_string()));
            if self.options.shorten && !search.is_optimal {
                record.objective = Some(Objective::Any);
            }
            search.outcome.map(|solution| {
                record.pushes = Some(solution.pushes());
                record.moves = Some(solution.moves());
                record.solution = Some(solution.into());
            })
        };
        record.status = Some(match outcome {
            Outcome::Solved(()) => Status::Solved,
            Outcome::Unsolvable => Status::Unsolvable,
            Outcome::Limit(_) => Status::Limit,
        });
        if let Outcome::Limit(limit) = outcome {
            (record.limit, record.detail) = (Some(limit), limit.to_string());
        }
        self.measure(record, effort);
        Ok(())
    }

    /// Gives a labelled record its measures, if they are wanted. Beyond a limit, those are the ones without a graph.
    /// Its `effort` may be known already.
    fn measure(&mut self, record: &mut Record, effort: Option<f64>) {
        let (Some(analyzer), Ok(level)) = (&mut self.analyzer, &record.level) else { return };
        let objective = record.optimal_under();
        let fewest_moves = record.moves.filter(|_| objective.is_some_and(Objective::moves_first));
        let wants_graph = record.limit.is_none() && !self.options.skip_graph;
        let graph = wants_graph.then(|| analyzer.measure_graph(level, fewest_moves));
        if let Some(Err(limit)) = graph {
            let joint = if record.detail.is_empty() { "" } else { "; " };
            record.detail = format!("{}{joint}no metrics of the state graph: {limit}", record.detail);
            record.limit = Some(limit);
        }
        let mut metrics = graph.and_then(Result::ok).unwrap_or_else(|| {
            let pushes = match objective.filter(|_| record.status == Some(Status::Solved)) {
                Some(objective) if objective.moves_first() => {
                    match self.solver.with_objective(Objective::Pushes).count(level).0 {
                        Outcome::Solved(pushes) => Some(pushes),
                        Outcome::Unsolvable | Outcome::Limit(_) => None,
                    }
                }
                Some(_) => record.pushes,
                None => None,
            };
            analyzer.measure_without_graph(level, pushes)
        });
        metrics.effort = effort.or_else(|| analyzer.effort(level).ok());
        record.metrics = Some(Box::new(metrics));
    }
}

/// Gives a labelled record its stored `moves` back, unless the search has found better ones.
fn keep_better_solution(record: &mut Record, moves: String) {
    if record.solution.as_ref() == Some(&moves) {
        return;
    }
    let Ok(level) = &record.level else { return record.solution = Some(moves) };
    let stored = match verify(level, &moves) {
        Ok(stored) => stored,
        Err(_) if record.solution.is_some() => return,
        Err(error) => {
            return record.detail = format!("the stored solution fails, as {error}: {moves}; {}", record.detail);
        }
    };
    match (record.objective, record.pushes.zip(record.moves)) {
        (_, None) => record.objective = Some(Objective::Any),
        (Some(objective), Some(found)) if is_better(found, &stored, objective) => return,
        _ => {}
    }
    (record.pushes, record.moves) = (Some(stored.pushes()), Some(stored.moves()));
    record.solution = Some(stored.into());
}

/// Where any solution will do, nothing says which count matters, so a better one is worse in neither.
fn is_better((pushes, moves): (u64, u64), stored: &Solution, objective: Objective) -> bool {
    match objective {
        Objective::Any => {
            pushes <= stored.pushes() && moves <= stored.moves() && (pushes, moves) != (stored.pushes(), stored.moves())
        }
        _ if objective.moves_first() => (moves, pushes) < (stored.moves(), stored.pushes()),
        _ => (pushes, moves) < (stored.pushes(), stored.moves()),
    }
}

/// Restores what was `proved` of a level before, where the new labels agree with it and say less.
fn keep_proof(record: &mut Record, mut proved: Record) {
    let is_a_result = matches!(proved.status, Some(Status::Solved | Status::Unsolvable));
    if !is_a_result || (record.pushes, record.moves) != (proved.pushes, proved.moves) {
        return;
    }
    if record.status == Some(Status::Limit) {
        proved.metrics = record.metrics.take();
        return *record = proved;
    }
    record.lower_bound = record.lower_bound.max(proved.lower_bound);
    if let (Some(asked), Some(earlier)) = (record.objective, proved.objective)
        && matches!(
            (asked, earlier),
            (Objective::Any, _)
                | (Objective::Pushes, Objective::PushesMoves)
                | (Objective::Moves, Objective::MovesPushes)
        )
    {
        record.objective = Some(earlier);
    }
}

/// Passes a record on whole, and counts what it holds while it waits for its turn.
pub(super) fn keep_record(record: Record, output: &mut Output) -> Record {
    output.held += record.heap_bytes();
    record
}

struct Labelling<'a, S> {
    batch: &'a Batch,
    summary: Summary,
    sink: &'a mut S,
}

impl<T, S: Sink<T>> Consumer<(Counted, T), S::Error> for Labelling<'_, S> {
    fn take(&mut self, (counted, row): (Counted, T), bytes: &[u8]) -> Result<(), S::Error> {
        self.summary.count(counted);
        self.sink.take(row, bytes)
    }

    fn pause(&mut self) -> Result<(), S::Error> {
        self.batch.report(self.summary.rows);
        self.sink.flush()
    }

    fn demand(&self) -> u64 {
        if self.sink.is_full() { 0 } else { u64::MAX }
    }
}

impl Batch {
    /// Solves a stream of levels, and gives each to `take` with its labels, in the order in which they came.
    ///
    /// ```
    /// use sokomill::batch::{Batch, LabelOptions};
    /// use sokomill::format::{Reader, Status};
    ///
    /// let file = "#####\n#@$.#\n#####\n\n#####\n#@.$#\n#####\n";
    /// let mut pushes = Vec::new();
    /// let summary = Batch::new().label(Reader::new(file.as_bytes(), "two.xsb", &Default::default())?, &LabelOptions::default(), |row| {
    ///     pushes.push(row.pushes);
    ///     Ok(())
    /// })?;
    /// assert_eq!((pushes, summary.with_status(Status::Unsolvable)), (vec![Some(1), None], 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn label(
        &self,
        levels: impl IntoIterator<Item: Input<BatchError>, IntoIter: Send>,
        options: &LabelOptions,
        take: impl FnMut(Record) -> Result<(), BatchError> + Send,
    ) -> Result<Summary, BatchError> {
        self.label_all(levels.into_iter(), options, &keep_record, &mut Each(take))
    }

    /// [`Self::label`], where `prepare` first turns each record into what the sink needs, on the thread that solved
    /// it. That is the place to encode rows.
    pub fn label_with<T: Send, S: Sink<T>>(
        &self,
        levels: impl IntoIterator<Item: Input<S::Error>, IntoIter: Send>,
        options: &LabelOptions,
        prepare: impl Fn(Record, &mut Vec<u8>) -> T + Sync,
        sink: &mut S,
    ) -> Result<Summary, S::Error> {
        self.label_all(levels.into_iter(), options, &|record, output| prepare(record, &mut output.bytes), sink)
    }

    fn label_all<I: Input<S::Error>, T: Send, S: Sink<T>>(
        &self,
        levels: impl Iterator<Item = I> + Send,
        options: &LabelOptions,
        prepare: &(dyn Fn(Record, &mut Output) -> T + Sync),
        sink: &mut S,
    ) -> Result<Summary, S::Error> {
        let (mut solver, spare) =
            (Solver::new(options.solve.clone()), Arc::new(SpareCores::new(self.settings.threads)));
        solver.borrow_from(&spare);
        let new_worker = |stop: &Cancel| -> Worker<(I, u64), (Counted, T), S::Error> {
            let mut labeller = Labeller::new(&solver, options, stop);
            let core = spare.own();
            Box::new(move |(input, position), output| {
                // The worker is dropped when no level is left for it, and its core is then spare.
                let _busy = &core;
                let mut record = input.into_record(position)?;
                match labeller.label(&mut record) {
                    Ok(()) => Ok((Counted::of(&record), prepare(record, output))),
                    Err(error) => Err(BatchError::Solve { record: Box::new(record), error }.into()),
                }
            })
        };
        let mut labelling = Labelling { batch: self, summary: Summary::default(), sink };
        pipeline::run(&self.settings, &mut levels.zip(0..).map(Ok), &new_worker, &mut labelling)?;
        labelling.summary.cancelled = self.is_cancelled();
        Ok(labelling.summary)
    }
}
