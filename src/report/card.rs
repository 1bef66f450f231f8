//! What the page knows of one level.

use serde::Serialize;

use super::trial_row::TrialRow;
use crate::format::{Record, Status, Trust};
use crate::level::Objective;

/// A card's board and solution take at most this much text.
pub(super) const MOST_BYTES: usize = 9_000;
const MOST_FAILED_BYTES: usize = 2_000;

#[derive(Clone, Serialize)]
pub(super) struct Card {
    index: u64,
    id: Option<String>,
    title: String,
    /// `None` if it is invalid or too large to draw.
    board: Option<String>,
    /// The rows of an invalid board, as they were read.
    text: Option<String>,
    /// In a benchmark, the verdict.
    status: Option<String>,
    /// What went wrong.
    cause: Option<String>,
    /// The file that the row was read from, and its number there from 1.
    file: String,
    number: u64,
    /// What the row itself says of where it comes from, if that is not the file.
    source: Option<String>,
    /// What the counts are proved to minimise.
    optimal: Option<&'static str>,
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
    pub fn new(record: &Record, file: &str) -> Self {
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
            text: record.level.as_ref().err().map(|it| it.board.clone()).filter(|it| (1..=room).contains(&it.len())),
            status: status.map(|status| format!("{status:.30}")),
            cause: failure.map(|_| format!("{:.240}", cause(record, trial))),
            file: format!("{:.120}", name_of(file)),
            number: record.number + 1,
            source: (*record.source != *file).then(|| format!("{:.120}", record.source)),
            optimal: record.optimal_under().filter(|_| record.trust == Trust::Proved).map(Objective::name),
            pushes: record.pushes.or(solution.as_ref().map(|solution| solution.pushes())),
            moves: record.moves.or(solution.as_ref().map(|solution| solution.moves())),
            challenge: challenge(record),
            micros: record.elapsed.map(|elapsed| elapsed.as_nanos() as f64 / 1e3),
            solution: solution.map(String::from).filter(|moves| cells + moves.len() <= room),
        }
    }

    /// Its share of the page.
    pub fn bytes(&self) -> usize {
        serde_json::to_string(self).map_or(0, |text| text.len())
    }
}

fn cause(record: &Record, trial: Option<TrialRow>) -> String {
    match (&record.level, trial) {
        (Err(invalid), _) if record.detail.is_empty() => invalid.to_string(),
        (_, Some(trial)) => format!("{:.40}: {}", trial.solver, record.detail),
        (_, None) => record.detail.clone(),
    }
}

/// A path without its folders, which are no business of the page's readers.
pub(super) fn name_of(path: &str) -> &str {
    path.rsplit(std::path::is_separator).find(|name| !name.is_empty()).unwrap_or(path)
}
