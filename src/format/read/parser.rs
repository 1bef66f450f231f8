//! What each format's reader gives, and how that becomes a record.

use super::error::ReadError;
use crate::format::{Invalid, Layout, Record, Status, Symbols, board, notes};
use crate::level::{Draft, Level, LevelError};
use crate::verify::verify;

/// One format's reader.
pub(super) trait Parser: Send {
    /// Reads the next level, and writes what else it learns, with the line, into the blank `record`.
    ///
    /// `moves` is for sets of moves of which only the level can tell whether they are its solution.
    fn next(&mut self, record: &mut Record, moves: &mut Vec<Moves>) -> Result<Option<Board>, ReadError>;

    /// The columns that the rows seen so far need.
    fn layout(&self) -> Layout {
        Layout::default()
    }

    /// Passes over all rows that are left, for the sake of [`Self::layout`].
    fn survey(&mut self) -> Result<(), ReadError> {
        Ok(())
    }
}

/// A set of moves under a board.
#[derive(Clone, Debug)]
pub(super) struct Moves {
    pub lurd: String,
    /// Whether its heading calls it a solution.
    pub is_claimed: bool,
    /// Its heading, if that says more.
    pub heading: String,
}

/// A board as far as its reader has taken it.
#[derive(Debug)]
pub(super) enum Board {
    /// Rows joined by `|`.
    Text(String, Option<Symbols>),
    Grid(Draft),
    Broken(LevelError),
}

impl Board {
    pub fn check(self) -> Result<Level, Invalid> {
        match self {
            Self::Text(text, symbols) => board::parse(&text, symbols).and_then(Draft::check).map_err(|error| Invalid {
                board: if error == LevelError::TooLarge { String::new() } else { text },
                error,
            }),
            Self::Grid(mut draft) => draft.take_level().map_err(|error| Invalid { error, board: draft.board() }),
            Self::Broken(error) => Err(Invalid { error, board: String::new() }),
        }
    }
}

/// A record whose board has not been parsed and checked yet, so that another thread can do it.
#[derive(Debug)]
pub struct Unchecked {
    /// Boxed, since it is moved from queue to queue.
    pub(super) record: Box<Record>,
    /// `None` once the record is checked.
    pub(super) board: Option<Board>,
    pub(super) moves: Vec<Moves>,
}

impl From<Record> for Unchecked {
    fn from(record: Record) -> Self {
        Self { record: Box::new(record), board: None, moves: Vec::new() }
    }
}

impl Unchecked {
    /// Parses and checks the board.
    pub fn check(self) -> Record {
        let Self { mut record, board, moves } = self;
        let Some(board) = board else { return *record };
        record.level = board.check();
        let has_stored_cause = record.status == Some(Status::Invalid) && !record.detail.is_empty();
        record.void_stale_labels();
        if let Err(invalid) = &record.level {
            if !has_stored_cause {
                record.detail = format!("line {}: {invalid}", record.line);
            }
            record.drop_claims();
            record.status = Some(Status::Invalid);
        }
        if !moves.is_empty() {
            file_moves(moves, &mut record);
        }
        *record
    }
}

/// Takes the solution from `sets`, and keeps the other sets among the notes.
fn file_moves(sets: Vec<Moves>, record: &mut Record) {
    let solution = solution_among(&sets, record.level.as_ref().ok());
    for (at, Moves { lurd, heading, .. }) in sets.into_iter().enumerate() {
        if !heading.is_empty() {
            notes::add(&mut record.notes, &heading);
        }
        if Some(at) == solution {
            record.solution = Some(lurd);
        } else {
            notes::add(&mut record.notes, &lurd);
        }
    }
}

/// The first set of moves that solves the level. If none does, the first that was called a solution, to be refuted.
fn solution_among(sets: &[Moves], level: Option<&Level>) -> Option<usize> {
    if matches!(sets, [only] if only.is_claimed) {
        return Some(0);
    }
    let solves = |moves: &Moves| level.is_some_and(|level| verify(level, &moves.lurd).is_ok());
    sets.iter().position(solves).or_else(|| sets.iter().position(|moves| moves.is_claimed && !moves.lurd.is_empty()))
}
