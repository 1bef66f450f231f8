//! Counts for the summary.

use std::collections::BTreeMap;

use sokomill::format::{Record, Status};

use super::grouped;

/// What the summary needs of a record.
#[derive(Clone, Copy)]
pub struct Mark {
    status: Option<Status>,
    pushes: Option<u64>,
}

impl Mark {
    pub fn of(record: &Record) -> Self {
        Self { status: record.status, pushes: record.pushes }
    }
}

#[derive(Default)]
pub struct Tally {
    pub rows: u64,
    statuses: Vec<(Status, u64)>,
    /// How many levels have each number of pushes.
    pushes: BTreeMap<u64, u64>,
}

impl Tally {
    pub fn add(&mut self, mark: Mark) {
        self.rows += 1;
        if let Some(status) = mark.status {
            match self.statuses.iter_mut().find(|entry| entry.0 == status) {
                Some(entry) => entry.1 += 1,
                None => self.statuses.push((status, 1)),
            }
        }
        if let Some(pushes) = mark.pushes {
            *self.pushes.entry(pushes).or_default() += 1;
        }
    }

    pub fn with_status(&self, status: Status) -> u64 {
        self.statuses.iter().find(|entry| entry.0 == status).map_or(0, |entry| entry.1)
    }

    pub fn statuses(&self) -> String {
        let counts = listed(Status::ALL.iter().map(|&status| (self.with_status(status), status.name())));
        if counts.is_empty() { "none".into() } else { counts }
    }

    pub fn spread(&self) -> String {
        let total: u64 = self.pushes.values().sum();
        let at = |percent: u64| {
            let mut below = 0;
            self.pushes.iter().find(|(_, count)| {
                below += **count;
                100 * below >= percent * total
            })
        };
        match [0, 25, 50, 75, 100].map(|percent| at(percent).map(|entry| *entry.0)) {
            [Some(least), Some(low), Some(median), Some(high), Some(most)] => {
                format!("pushes: {least} to {most}, median {median}, middle half {low} to {high}")
            }
            _ => String::new(),
        }
    }
}

/// The counts that are not 0, each with its words: `3 solved, 1 invalid`.
pub fn listed<'a>(counts: impl IntoIterator<Item = (u64, &'a str)>) -> String {
    let parts =
        counts.into_iter().filter(|entry| entry.0 > 0).map(|(count, words)| format!("{} {words}", grouped(count)));
    parts.collect::<Vec<_>>().join(", ")
}

/// A line on the levels that were left out, or nothing if there were none.
pub fn dropped<'a>(counts: impl IntoIterator<Item = (u64, &'a str)>) -> String {
    Some(listed(counts)).filter(|list| !list.is_empty()).map_or_else(String::new, |list| format!("dropped: {list}"))
}
