//! One level of the input, and how messages name it.

use std::sync::Arc;

use anyhow::{Error, Result, ensure};
use sokomill::Id;
use sokomill::batch::{BatchError, Input};
use sokomill::format::{Record, Same, Unchecked};

use crate::cli::advice;

pub struct Item {
    pub(super) unchecked: Unchecked,
    pub origin: Origin,
}

pub struct Origin {
    pub file: Arc<str>,
    /// In the whole input, from 0.
    pub position: u64,
}

impl Item {
    /// A record that brings its own source keeps its index; any other is numbered by its position.
    #[inline(always)]
    pub fn check(self) -> (Record, Origin) {
        self.check_unless(|_| false)
    }

    /// [`Self::check`], where a record also keeps its index if it `has_own_index`.
    #[inline(always)]
    pub fn check_unless(self, has_own_index: impl Fn(&Record) -> bool) -> (Record, Origin) {
        let mut record = self.unchecked.check();
        if record.source == self.origin.file && !has_own_index(&record) {
            record.index = self.origin.position;
        }
        (record, self.origin)
    }
}

/// An item whose source and index become its file and its position, whatever it says itself.
pub struct Renumbered(pub Item);

impl<E> Input<E> for Renumbered {
    #[inline]
    fn into_record(self, _: u64) -> Result<Record, E> {
        let Item { unchecked, origin } = self.0;
        let mut record = unchecked.check();
        (record.source, record.index) = (origin.file, origin.position);
        Ok(record)
    }
}

/// An item whose source becomes its file.
pub struct Sourced(pub Item);

impl<E> Input<E> for Sourced {
    fn into_record(self, _: u64) -> Result<Record, E> {
        let (mut record, origin) = self.0.check();
        record.source = origin.file;
        Ok(record)
    }
}

impl Origin {
    pub fn describe(&self, record: &Record) -> String {
        describe(&self.file, record)
    }

    /// What the record is compared by. `None` if its level is invalid.
    #[inline]
    pub fn key(&self, record: &Record, same: &Same) -> Result<Option<Id>> {
        let key = same.key(record);
        ensure!(key.is_some() || record.level.is_err(), "{}: it has no `{same}` for --same", self.describe(record));
        Ok(key)
    }

    /// A warning, if the record's level is invalid.
    pub fn complaint(&self, record: &Record) -> Option<String> {
        let invalid = record.level.as_ref().err()?;
        Some(format!("{}: {}", self.describe(record), advice::for_level(&invalid.error)))
    }
}

/// Names a record in a message: its file, its number there from 1, its title and its line.
pub fn describe(file: &str, record: &Record) -> String {
    let title = if record.title.is_empty() { String::new() } else { format!(" \"{:.60}\"", record.title) };
    let line = if record.line == 0 { String::new() } else { format!(", line {}", record.line) };
    format!("{file}: level {}{title}{line}", record.number + 1)
}

/// Says which level a search failed on.
pub fn name_the_level(error: Error) -> Error {
    match error.downcast_ref() {
        Some(BatchError::Solve { record, error, .. }) => {
            Error::new(error.clone()).context(describe(&record.source, record))
        }
        _ => error,
    }
}
