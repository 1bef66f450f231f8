//! One level of the input, and how messages name it.

use std::sync::Arc;

use super::error::{Complaint, Fault};
use crate::batch::Input;
use crate::format::{Record, Unchecked};

/// A level of the input whose board is still to be checked, on any thread.
#[derive(Debug)]
pub struct Item {
    pub(super) unchecked: Unchecked,
    /// Where it comes from.
    pub origin: Origin,
}

/// Where a level comes from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Origin {
    /// The name of its file.
    pub file: Arc<str>,
    /// Its place in the whole input, from 0.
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

/// The record's source and index become its file and its position, whatever it says itself.
impl<E> Input<E> for Item {
    #[inline]
    fn into_record(self, _: u64) -> Result<Record, E> {
        let mut record = self.unchecked.check();
        (record.source, record.index) = (self.origin.file, self.origin.position);
        Ok(record)
    }
}

/// An item whose source becomes its file, and whose index is that of [`Item::check`].
#[derive(Debug)]
pub struct Sourced(pub Item);

impl<E> Input<E> for Sourced {
    fn into_record(self, _: u64) -> Result<Record, E> {
        let (mut record, origin) = self.0.check();
        record.source = origin.file;
        Ok(record)
    }
}

/// An item to be labelled anew.
#[derive(Debug)]
pub struct Task {
    /// The level.
    pub item: Item,
    /// Whether it keeps its stored source and index, as it must where nothing else would remember them.
    pub keeps_source: bool,
}

impl<E> Input<E> for Task {
    #[inline]
    fn into_record(self, position: u64) -> Result<Record, E> {
        if self.keeps_source { Ok(self.item.check().0) } else { self.item.into_record(position) }
    }
}

impl Origin {
    /// See [`describe`].
    pub fn describe(&self, record: &Record) -> String {
        describe(&self.file, record)
    }

    /// Says that `record` has this fault.
    pub fn blame(&self, record: &Record, fault: Fault) -> Complaint {
        Complaint { place: self.describe(record), fault }
    }

    /// Says why the record's level is invalid, if it is.
    pub fn complaint(&self, record: &Record) -> Option<Complaint> {
        Some(self.blame(record, Fault::Invalid(record.level.as_ref().err()?.error.clone())))
    }
}

/// Names a record in a message: its file, its number there from 1, its title and its line.
pub fn describe(file: &str, record: &Record) -> String {
    let title = if record.title.is_empty() { String::new() } else { format!(" \"{:.60}\"", record.title) };
    let line = if record.line == 0 { String::new() } else { format!(", line {}", record.line) };
    let joint = if file.is_empty() { "" } else { ": " };
    format!("{file}{joint}level {}{title}{line}", record.number + 1)
}
