//! Fills in a record's results.

use anyhow::Result;
use sokomill::format::{Format, Record, Status, WriteOptions};
use sokomill::{Analyzer, Limit, Objective, Outcome, SolveOptions, Solver};

pub struct Labeler {
    solver: Solver,
    analyzer: Option<Analyzer>,
    objective: Objective,
    /// The judges' format shows no solution, so none is built.
    count_only: bool,
}

pub fn limit_detail(limit: Limit) -> String {
    let flag = match limit {
        Limit::States => "--max-states",
        Limit::Time => "--time-limit",
        _ => "--memory",
    };
    format!("{limit}; raise {flag}")
}

impl Labeler {
    /// `solver` must have been made from `options`.
    pub fn new(solver: &Solver, options: &SolveOptions, output: &WriteOptions) -> Self {
        Self {
            solver: solver.clone(),
            analyzer: output.metrics.then(|| Analyzer::new(solver)),
            objective: options.objective,
            count_only: output.format == Format::Judge,
        }
    }

    /// Replaces whatever the record claimed.
    #[inline]
    pub fn label(&mut self, record: &mut Record) -> Result<()> {
        (record.pushes, record.moves, record.solution, record.metrics) = (None, None, None, None);
        (record.objective, record.expanded, record.elapsed) = (None, None, None);
        let Ok(level) = &record.level else { return Ok(()) };
        record.detail.clear();
        record.objective = Some(self.objective);
        let outcome = if self.count_only {
            let count = if self.objective.moves_first() { &mut record.moves } else { &mut record.pushes };
            self.solver.optimum(level)?.map(|optimum| *count = Some(optimum))
        } else {
            let search = self.solver.solve(level)?;
            (record.expanded, record.elapsed) = (Some(search.expanded), Some(search.elapsed));
            search.outcome.map(|solution| {
                (record.pushes, record.moves) = (Some(solution.pushes()), Some(solution.moves()));
                record.solution = Some(solution.into());
            })
        };
        record.status = Some(match outcome {
            Outcome::Solved(()) => Status::Solved,
            Outcome::Unsolvable => Status::Unsolvable,
            Outcome::Limit(limit) => {
                (record.status, record.detail) = (Some(Status::Limit), limit_detail(limit));
                return Ok(());
            }
        });
        match self.analyzer.as_mut().map(|analyzer| analyzer.measure(level)) {
            Some(Ok(metrics)) => record.metrics = Some(Box::new(metrics)),
            Some(Err(limit)) => record.detail = format!("no metrics: {}", limit_detail(limit)),
            None => {}
        }
        Ok(())
    }
}
