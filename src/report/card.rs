//! What the page knows of one level.

use serde::Serialize;

use super::trial_row::TrialRow;
use crate::format::{Record, Status};

/// A card's board and solution take at most this much text, so all together take under 4 MB.
pub(super) const MOST_BYTES: usize = 9_000;
const MOST_FAILED_BYTES: usize = 2_000;

#[derive(Clone, Serialize)]
pub(super) struct Card {
    index: u64,
    id: Option<String>,
    title: String,
    /// `None` if it is invalid or too large to draw.
    board: Option<String>,
    /// In a benchmark, the verdict.
    status: Option<String>,
    /// What went wrong, and where the row comes from.
    cause: Option<String>,
    source: String,
    pushes: Option<u64>,
    moves: Option<u64>,
    challenge: Option<f64>,
    micros: Option<f64>,
    /// Replayed, so that the page can trust it.
    solution: Option<String>,
}

/// The status of a level that has no solution, or the verdict on an answer that is not right.
pub(super) fn failure(record: &Record) -> Option<&str> {
    match (TrialRow::of(record), record.status) {
        _ if record.level.is_err() => Some(Status::Invalid.name()),
        (Some(trial), _) => (!trial.is_right()).then_some(trial.verdict),
        (None, status) => status.filter(|&status| status != Status::Solved).map(Status::name),
    }
}

pub(super) fn challenge(record: &Record) -> Option<f64> {
    record.metrics.as_ref()?.challenge
}

impl Card {
    pub fn new(record: &Record) -> Self {
        let (failure, trial) = (failure(record), TrialRow::of(record));
        let room = if failure.is_some() { MOST_FAILED_BYTES } else { MOST_BYTES };
        let level = record.level.as_ref().ok();
        let solution = level.zip(record.solution.as_ref()).and_then(|(level, moves)| crate::verify(level, moves).ok());
        let cells = level.map_or(0, |level| level.tiles().len());
        let status = failure.or(trial.map(|trial| trial.verdict)).or(record.status.map(Status::name));
        Self {
            index: record.index,
            id: level.map(|level| level.id().to_string()),
            title: format!("{:.120}", record.title),
            board: level.filter(|_| cells <= room).map(|level| level.board()),
            status: status.map(|status| format!("{status:.30}")),
            cause: failure.map(|_| format!("{:.240}", cause(record, trial))),
            source: format!("{:.120}", record.source),
            pushes: record.pushes.or(solution.as_ref().map(|solution| solution.pushes())),
            moves: record.moves.or(solution.as_ref().map(|solution| solution.moves())),
            challenge: challenge(record),
            micros: record.elapsed.map(|elapsed| elapsed.as_nanos() as f64 / 1e3),
            solution: solution.map(String::from).filter(|moves| cells + moves.len() <= room),
        }
    }
}

fn cause(record: &Record, trial: Option<TrialRow>) -> String {
    match (&record.level, trial) {
        (Err(invalid), _) if record.detail.is_empty() => invalid.to_string(),
        (_, Some(trial)) => format!("{:.40}: {}", trial.solver, record.detail),
        (_, None) => record.detail.clone(),
    }
}
