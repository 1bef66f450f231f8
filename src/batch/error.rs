//! Why a batch does not start, or ends early.

use std::error::Error;
use std::io;

use crate::format::{Format, ReadError, Record, WriteError};
use crate::generate::GenerateError;
use crate::solve::SolveError;

/// An [`Order`](super::Order) that cannot be filled, whatever is drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OrderError {
    /// No level can meet the options.
    #[error(transparent)]
    Levels(#[from] GenerateError),
    /// The algorithm cannot solve such levels.
    #[error(transparent)]
    Search(#[from] SolveError),
    /// The count is no multiple of the curriculum's bands.
    #[error("{count} levels cannot be shared equally among {bands} bands")]
    #[non_exhaustive]
    UnequalBands {
        /// The levels asked for.
        count: u64,
        /// The bands asked for.
        bands: u64,
    },
    /// The band has fewer values than the curriculum has bands, which are this many.
    #[error("the band is too narrow to cut into {0}; widen it")]
    NarrowBand(u64),
    /// A curriculum was asked for, and every band is open.
    #[error("a curriculum needs a band with an upper end to cut")]
    NoBandToCut,
    /// The levels are to differ in this column, which they do not have.
    #[error("the levels have no column `{0}` to tell them apart")]
    NoColumn(Box<str>),
    /// The levels may have this width and height, which the padding cannot hold.
    #[error("the levels may be as large as {0}x{1}, which is more than they are padded to")]
    LargerThanPadding(usize, usize),
    /// The levels may have several boxes, and this format holds one.
    #[error("{0} has room for one box")]
    OneBox(Format),
    /// The levels may not fit the format of Boxoban.
    #[error("boxoban holds 10x10 levels with no box on a goal")]
    NotBoxoban,
    /// The levels may have any size up to this width and height, and the format needs one size.
    #[error("npy holds levels of one size")]
    SizesDiffer(usize, usize),
}

/// Why a batch ended early. The rows before the cause have been delivered.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// Settings do not go together, for this reason.
    #[error("{0}")]
    Options(&'static str),
    /// Results give no model.
    #[error(transparent)]
    Fit(#[from] crate::difficulty::FitError),
    /// The order cannot be filled.
    #[error(transparent)]
    Order(#[from] OrderError),
    /// A level could not be put to the solver, or showed a fault in it.
    #[error("index {}: {error}", record.index)]
    #[non_exhaustive]
    Solve {
        /// The level.
        record: Box<Record>,
        /// What went wrong.
        error: SolveError,
    },
    /// The input could not be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The answers could not be found, or matched to their levels.
    #[error(transparent)]
    Answers(#[from] crate::score::AnswerError),
    /// A row could not be written.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// The system would not start the threads.
    #[error("cannot start the threads: {0}")]
    Threads(String),
    /// An error of the caller's own.
    #[error(transparent)]
    Other(#[from] Box<dyn Error + Send + Sync>),
}

impl From<io::Error> for BatchError {
    fn from(error: io::Error) -> Self {
        Self::Write(error.into())
    }
}
