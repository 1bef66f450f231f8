//! Turns a draw into a labelled record, and holds the labels to what the draw knows.

use std::sync::Arc;

use super::error::BatchError;
use super::label::Labeller;
use super::order::Order;
use crate::format::{OwnCell, OwnColumn, Record, Status};
use crate::generate::{Draw, Style};
use crate::geometry::Cell;
use crate::level::{Level, Objective, Solution};
use crate::solve::SolveError;

pub(super) struct Recorder<'a> {
    labeller: Labeller<'a>,
    /// In the order of [`Style::ALL`].
    sources: Vec<Arc<str>>,
    stage: Option<OwnCell>,
    wants_solutions: bool,
}

impl<'a> Recorder<'a> {
    pub fn new(order: &Order, stage: Option<usize>, labeller: Labeller<'a>) -> Self {
        let source = |style: &Style| format!("{} seed {}", style.versioned_name(), order.seed).into();
        let stage = stage.map(|number| OwnCell {
            column: OwnColumn::new(Order::STAGE),
            text: number.to_string(),
            json: true,
            array: None,
        });
        Self {
            labeller,
            sources: Style::ALL.iter().map(source).collect(),
            stage,
            wants_solutions: !order.label.count_only,
        }
    }

    /// `level` is that of `draw`.
    #[inline]
    pub fn record(&mut self, index: u64, level: Level, draw: Draw) -> Result<Record, BatchError> {
        let remedy = draw.twin.as_ref().map(|twin| remedy(&level, twin));
        let mut record = Record::new(index, Arc::clone(&self.sources[draw.style as usize]), level);
        record.own.extend(self.stage.clone());
        let labelled = self.labeller.label_built(&mut record, draw.built.clone(), draw.effort);
        if let Err(error) = labelled.and_then(|()| cross_check(&record, draw.pushes, remedy.is_some())) {
            return Err(BatchError::Solve { record: Box::new(record), error });
        }
        if let Some((solution, lower_bound)) =
            draw.built.filter(|_| record.status == Some(Status::Limit) && self.wants_solutions)
        {
            keep_built_solution(&mut record, solution, lower_bound);
        }
        if let Some(remedy) = remedy.filter(|_| record.status == Some(Status::Unsolvable)) {
            // The proof comes first, and a word on missing measures last.
            let after_proof = record.detail.find("; ").unwrap_or(record.detail.len());
            record.detail.insert_str(after_proof, &remedy);
        }
        Ok(record)
    }
}

/// Labels a level whose search gave up with the solution that it was built from, which is no optimum.
fn keep_built_solution(record: &mut Record, solution: Solution, lower_bound: u64) {
    (record.objective, record.lower_bound) = (Some(Objective::Any), Some(lower_bound));
    (record.pushes, record.moves) = (Some(solution.pushes()), Some(solution.moves()));
    record.solution = Some(solution.into());
}

/// Says how an unsolvable level differs from its solvable twin.
fn remedy(level: &Level, twin: &Level) -> String {
    let only_in = |level: &Level, other: &Level| {
        let cell = level.box_cells().iter().find(|cell| !other.box_cells().contains(cell));
        cell.map_or_else(String::new, |cell: &Cell| format!("row {}, column {}", cell.y() + 1, cell.x() + 1))
    };
    format!("; it would be solvable with the box at {} moved to {}", only_in(level, twin), only_in(twin, level))
}

/// The draw and the search that labels it must agree. If they do not, one is wrong, and no row can be trusted.
///
/// `proved` is the fewest pushes, where the reverse search knows them. Otherwise the draw knows only whether the
/// level `is_lost`.
fn cross_check(record: &Record, proved: Option<u64>, is_lost: bool) -> Result<(), SolveError> {
    let agrees = match (record.pushes, proved) {
        (Some(found), Some(proved)) if record.optimal_under().is_none_or(Objective::moves_first) => {
            (record.lower_bound.unwrap_or(0)..=found).contains(&proved)
        }
        (Some(found), Some(proved)) => found == proved,
        _ => record.status != Some(if is_lost { Status::Solved } else { Status::Unsolvable }),
    };
    if agrees {
        return Ok(());
    }
    let board = record.level.as_ref().map(|level| level.board()).unwrap_or_default();
    Err(SolveError::Internal(format!("{board}: pulling gives {proved:?} pushes, and pushing {:?}", record.pushes)))
}
