//! Where converted rows go.

use std::io;

use crate::files::{Complaint, Encoded, FileError, LevelOutput, Notice, PartFiles, Rewrite};
use crate::format::{ArrowTable, Record, Same};

/// Takes rows, each for one of its parts.
pub(super) trait Destination: Send {
    /// Sees a record before it is written, where the split is of a table.
    fn observe(&mut self, _: &Record) {}

    /// Returns what is wrong with the row, if anything.
    fn write(&mut self, part: usize, row: Encoded, bytes: &[u8]) -> Result<Option<Box<Complaint>>, FileError>;

    fn flush(&mut self) -> Result<(), FileError> {
        Ok(())
    }
}

pub(super) enum Files {
    One(Box<LevelOutput>),
    Parts(Box<PartFiles>),
}

impl Files {
    pub fn finish(self, rewrite: &Rewrite, apart: &Same) -> Result<Vec<Notice>, FileError> {
        match self {
            Self::One(output) => output.finish(rewrite),
            Self::Parts(parts) => parts.finish(rewrite, Some(apart)),
        }
    }
}

impl Destination for Files {
    fn observe(&mut self, record: &Record) {
        if let Self::Parts(parts) = self {
            parts.observe(record);
        }
    }

    #[inline]
    fn write(&mut self, part: usize, row: Encoded, bytes: &[u8]) -> Result<Option<Box<Complaint>>, FileError> {
        match self {
            Self::One(output) => output.write(row, bytes),
            Self::Parts(parts) => parts.write(part, row, bytes),
        }
    }

    fn flush(&mut self) -> Result<(), FileError> {
        match self {
            Self::One(output) => output.flush(),
            Self::Parts(parts) => parts.flush(),
        }
    }
}

impl Destination for Vec<ArrowTable> {
    fn write(&mut self, part: usize, row: Encoded, bytes: &[u8]) -> Result<Option<Box<Complaint>>, FileError> {
        let written = row.cells.map_or(Ok(()), |cells| self[part].write_encoded(cells, bytes));
        written.map_err(|error| FileError::Write { name: "the table".into(), error: io::Error::other(error) })?;
        Ok(row.complaint)
    }
}
