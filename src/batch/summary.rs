//! What a batch has done.

use super::distribution::Distribution;
use super::shortfall::Shortfall;
use crate::format::{Record, Status};

/// The counts of a batch's rows, and of what it left out.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The rows that were delivered or restored.
    pub rows: u64,
    /// The pushes of their solutions.
    pub pushes: Distribution,
    /// The draws that were dropped because they repeat a level.
    pub duplicates: u64,
    /// The draws that were dropped because they are excluded.
    pub excluded: u64,
    /// The draws that found no level to fit the options.
    pub missed: u64,
    /// The parts of the order that could not be filled.
    pub shortfalls: Vec<Shortfall>,
    /// Whether the batch was cancelled. The rows are then the first of those that it would have made.
    pub cancelled: bool,
    /// In the order of [`Status::ALL`].
    statuses: [u64; Status::ALL.len()],
}

/// What a summary needs of a record.
#[derive(Clone, Copy)]
pub(super) struct Counted {
    status: Option<Status>,
    pushes: Option<u64>,
}

impl Counted {
    pub fn of(record: &Record) -> Self {
        Self { status: record.status, pushes: record.pushes }
    }
}

impl Summary {
    /// The rows that have this status.
    pub fn with_status(&self, status: Status) -> u64 {
        self.statuses[status as usize]
    }

    /// Counts a row from elsewhere, such as an earlier run.
    pub fn add(&mut self, record: &Record) {
        self.count(Counted::of(record));
    }

    /// Adds the rows that `other` has counted.
    pub fn add_rows_of(&mut self, other: &Self) {
        self.rows += other.rows;
        self.statuses.iter_mut().zip(other.statuses).for_each(|(count, more)| *count += more);
        other.pushes.counts().for_each(|(pushes, times)| self.pushes.add(pushes, times));
    }

    pub(super) fn count(&mut self, row: Counted) {
        self.rows += 1;
        self.pushes.extend(row.pushes);
        if let Some(status) = row.status {
            self.statuses[status as usize] += 1;
        }
    }
}
