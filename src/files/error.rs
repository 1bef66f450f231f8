//! Why files cannot be read or written, and what can be wrong with one level in them.

use std::io;
use std::path::{Path, PathBuf};

use crate::bands::BandError;
use crate::batch::BatchError;
use crate::format::{Format, ReadError};
use crate::generate::OutlineError;
use crate::level::LevelError;

/// Why work on files does not start, or ends early. An older output is then as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// An input cannot be read.
    #[error("{name}: {error}")]
    Read {
        /// The input.
        name: String,
        /// Why not.
        error: ReadError,
    },
    /// An output cannot be written.
    #[error("cannot write {name}: {error}")]
    Write {
        /// The output.
        name: String,
        /// Why not.
        error: io::Error,
    },
    /// The output is a file that the run reads.
    #[error("writing {output} would destroy the input {}; name another output", input.display())]
    WouldDestroy {
        /// The output.
        output: String,
        /// The input.
        input: PathBuf,
    },
    /// A file is to be rewritten in place, and the new one would hold less.
    #[error("{} is left as it is, since rewriting it would lose {what}; name another output", path.display())]
    WouldLose {
        /// The file.
        path: PathBuf,
        /// The first thing that would be lost.
        what: String,
    },
    /// The output has the extension of a format that is not written.
    #[error("nothing can be written as .{0}; name a .csv, .jsonl or .parquet file, with .gz to compress it")]
    Extension(String),
    /// Rows other than levels are to be written in a format that holds no tables.
    #[error("these rows are written as csv, jsonl or parquet, not as {0}")]
    NoTable(Format),
    /// The format has refused every level.
    #[error("the format can express none of the levels, so nothing was written")]
    NothingExpressed,
    /// The output is of a kind that cannot be added to.
    #[error("only a csv or jsonl file that is not compressed can be resumed")]
    NotResumable,
    /// An earlier run on the output was not this one.
    #[error("cannot resume {}: {cause}", path.display())]
    OtherRun {
        /// The output.
        path: PathBuf,
        /// How it differs.
        cause: String,
    },
    /// A level that the run cannot do without is at fault.
    #[error(transparent)]
    Level(#[from] Complaint),
    /// The work on the levels has failed.
    #[error(transparent)]
    Batch(#[from] BatchError),
}

impl FileError {
    pub(super) fn reading<E: Into<ReadError>>(path: &Path) -> impl Fn(E) -> Self {
        let name = if path == Path::new("-") { "standard input".into() } else { path.to_string_lossy() };
        move |error| Self::Read { name: name.to_string(), error: error.into() }
    }

    /// What turns an error on the way to `path` into one of these.
    pub fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| Self::Write { name: path.display().to_string(), error }
    }
}

/// What is wrong with one level, and where that is.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{place}: {fault}")]
#[non_exhaustive]
pub struct Complaint {
    /// The file and the level, as [`describe`](super::describe) names them.
    pub place: String,
    /// What is wrong.
    pub fault: Fault,
}

/// What can be wrong with one level of a file.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The board is no level.
    #[error(transparent)]
    Invalid(LevelError),
    /// The board is to be excluded, and is no level.
    #[error("it cannot be excluded, as {0}")]
    NotExcluded(LevelError),
    /// The board is no outline of a room.
    #[error(transparent)]
    Outline(OutlineError),
    /// Its cell is empty in the column that levels are compared by.
    #[error("it has no `{0}` to be compared by")]
    NoKey(String),
    /// It cannot be held to a band.
    #[error(transparent)]
    Band(BandError),
    /// Its size is not that of the other levels of an array.
    #[error("{0}")]
    UnequalSize(String),
    /// The level, or a part of its row, is left out of the output.
    #[error("{0}")]
    LeftOut(String),
}
