//! Streaming readers. The format is told from the content.

mod answers;
mod fields;
mod hdu;
mod header;
mod json;
mod leetcode;
mod line_kind;
mod slc;
mod sniff;
mod table;
mod text;
mod xsb;

use std::io::{self, Read};
use std::sync::Arc;

pub use answers::{Answer, Answers};
use text::Text;

use super::board::{self, SymbolSet};
use super::{Format, Invalid, Record, Status};
use crate::level::{Draft, LevelError};

/// Why the rest of a file cannot be read. One bad level is no such error: its [`Record`] holds an [`Invalid`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The bytes could not be read or unpacked.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file as a whole is not what it should be.
    #[error("{0}")]
    Content(String),
    /// The file is broken from this line on.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Syntax {
        /// The line, from 1.
        line: u64,
        /// What is wrong there.
        cause: String,
    },
}

impl ReadError {
    fn at(line: u64, cause: impl ToString) -> Self {
        Self::Syntax { line, cause: cause.to_string() }
    }
}

/// A board as far as its reader has taken it.
#[derive(Debug)]
enum Board {
    Text(String, Option<SymbolSet>),
    Grid(Draft),
    Broken(LevelError),
}

/// A record whose board has not been parsed and checked yet, so that another thread can do it.
#[derive(Debug)]
pub struct Unchecked {
    /// Boxed, since it is moved from queue to queue.
    record: Box<Record>,
    /// `None` once the record is checked.
    board: Option<Board>,
}

impl From<Record> for Unchecked {
    fn from(record: Record) -> Self {
        Self { record: Box::new(record), board: None }
    }
}

impl Unchecked {
    /// Parses and checks the board.
    pub fn check(self) -> Record {
        let Self { mut record, board } = self;
        let Some(board) = board else { return *record };
        record.level = match board {
            Board::Text(text, symbols) => board::parse(&text, symbols).and_then(Draft::check).map_err(|error| {
                Invalid { board: if error == LevelError::TooLarge { String::new() } else { text }, error }
            }),
            Board::Grid(mut draft) => draft.take_level().map_err(|error| Invalid { error, board: draft.board() }),
            Board::Broken(error) => Err(Invalid { error, board: String::new() }),
        };
        if let Err(invalid) = &record.level {
            if record.status != Some(Status::Invalid) || record.detail.is_empty() {
                record.detail = format!("line {}: {invalid}", record.line);
            }
            record.status = Some(Status::Invalid);
        }
        *record
    }
}

/// One format's reader.
trait Parser: Send {
    /// Reads the next level, and writes what else it learns, with the line, into the blank `record`.
    fn next(&mut self, record: &mut Record) -> Result<Option<Board>, ReadError>;
}

/// Reads records one at a time, from a file of any size in any supported format and encoding.
pub struct Reader<'a> {
    parser: Option<Box<dyn Parser + 'a>>,
    format: Format,
    source: Arc<str>,
    count: u64,
}

impl<'a> Reader<'a> {
    /// Starts on `input`. `source` names it in the records; with no `format`, the content decides.
    pub fn new(input: impl Read + Send + 'a, source: &str, format: Option<Format>) -> Result<Self, ReadError> {
        Self::from_text(Text::new(Box::new(input))?, source, format)
    }

    fn from_text(mut text: Text<'a>, source: &str, given: Option<Format>) -> Result<Self, ReadError> {
        let format = sniff::format(&mut text, given)?;
        let parser: Box<dyn Parser> = match format {
            Format::Csv => Box::new(fields::Levels::new(table::Table::new(text, &["board"])?)),
            Format::Jsonl => Box::new(fields::Levels::new(json::Objects::new(text))),
            Format::Slc => Box::new(slc::Slc::new(text)),
            Format::Hdu => Box::new(hdu::Hdu::new(text)?),
            Format::Leetcode => Box::new(leetcode::Grids::new(text)),
            Format::Xsb | Format::Boxoban => Box::new(xsb::Xsb::new(text, given.map(|_| SymbolSet::Xsb))),
            Format::Ragen => Box::new(xsb::Xsb::new(text, Some(SymbolSet::Ragen))),
            Format::ReasoningGym => Box::new(xsb::Xsb::new(text, Some(SymbolSet::ReasoningGym))),
            Format::Judge | Format::Npy => {
                return Err(ReadError::Content(format!("the format {format} can be written but not read")));
            }
        };
        Ok(Self { parser: Some(parser), format, source: source.into(), count: 0 })
    }

    /// Like [`Iterator::next`], but leaves the costly part for [`Unchecked::check`].
    pub fn next_unchecked(&mut self) -> Option<Result<Unchecked, ReadError>> {
        let mut record = Box::new(Record { number: self.count, ..Record::blank(self.count, Arc::clone(&self.source)) });
        let error = match self.parser.as_mut()?.next(&mut record) {
            Ok(Some(board)) => {
                self.count += 1;
                return Some(Ok(Unchecked { record, board: Some(board) }));
            }
            // A table with a header and no rows, or HDU input with no cases, says that it is empty.
            Ok(None) if self.count > 0 || matches!(self.format, Format::Csv | Format::Hdu) => None,
            Ok(None) => Some(ReadError::Content(format!(
                "no level was found, reading it as {}; a table needs a column `board`",
                self.format
            ))),
            Err(error) => Some(error),
        };
        self.parser = None;
        error.map(Err)
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_unchecked()?.map(Unchecked::check))
    }
}

impl std::fmt::Debug for Reader<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Reader").field("source", &self.source).field("format", &self.format).finish_non_exhaustive()
    }
}
