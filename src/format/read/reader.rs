//! The reader of levels.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use arrow_array::RecordBatchReader;

use super::batches::Batches;
use super::content::Content;
use super::dataset::Dataset;
use super::encoding::Garbled;
use super::error::ReadError;
use super::fields::Rows;
use super::options::ReadOptions;
use super::parser::{Parser, Unchecked};
use super::text::Text;
use super::{hdu, json, leetcode, parquet, pddl, slc, sniff, table, uva, xsb};
use crate::format::symbols::SymbolSet;
use crate::format::{Format, Layout, Record, Symbols};

/// Reads records one at a time, from a file of any size in any supported format and encoding.
///
/// A row of a table or of JSON is given as soon as it has come, so a pipe may stay open.
pub struct Reader<'a> {
    parser: Option<Box<dyn Parser + 'a>>,
    format: Format,
    board_column: Option<String>,
    source: Arc<str>,
    count: u64,
    garbled: Garbled,
    /// The first lines of text and the symbols to read them in, to say why there is no level.
    head: String,
    symbols: Option<Symbols>,
}

impl<'a> Reader<'a> {
    /// Starts on `input`, which `source` names in the records.
    pub fn new(input: impl Read + Send + 'a, source: &str, options: &ReadOptions) -> Result<Self, ReadError> {
        Self::from_content(Content::of_stream(Box::new(input), options.encoding)?, source, options)
    }

    /// Starts on the file at `path`. Parquet is read in place, where a stream of it is first copied.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, ReadError> {
        let content = Content::of_file(File::open(&path)?, options.encoding)?;
        Self::from_content(content, &path.as_ref().to_string_lossy(), options)
    }

    fn from_content(content: Content<'a>, source: &str, options: &ReadOptions) -> Result<Self, ReadError> {
        let file = match (content, options.format) {
            (Content::Text(text), _) => return Self::from_text(text, source, options),
            (Content::Parquet(file), None | Some(Format::Parquet)) => file,
            (Content::Parquet(_), Some(other)) => {
                return Err(ReadError::Content(format!("this is a Parquet file, and not {other}")));
            }
        };
        Self::of_typed_rows(parquet::rows(file)?, source, options)
    }

    /// Starts on a table in Arrow's form, as a data frame gives it.
    pub fn of_batches(
        batches: impl RecordBatchReader + Send + 'a,
        source: &str,
        options: &ReadOptions,
    ) -> Result<Self, ReadError> {
        Self::of_typed_rows(Batches::of(batches)?, source, options)
    }

    fn of_typed_rows(rows: Batches<'a>, source: &str, options: &ReadOptions) -> Result<Self, ReadError> {
        Self::of_rows(Box::new(rows), Format::Parquet, source, options)
    }

    fn of_rows(
        rows: Box<dyn Rows + 'a>,
        format: Format,
        source: &str,
        options: &ReadOptions,
    ) -> Result<Self, ReadError> {
        let dataset = Dataset::new(rows, options)?;
        let board_column = Some(dataset.board_column().to_owned());
        Ok(Self { board_column, ..Self::of_parser(Box::new(dataset), format, source) })
    }

    fn of_parser(parser: Box<dyn Parser + 'a>, format: Format, source: &str) -> Self {
        Self {
            parser: Some(parser),
            format,
            board_column: None,
            source: source.into(),
            count: 0,
            garbled: Garbled::default(),
            head: String::new(),
            symbols: None,
        }
    }

    pub(super) fn from_text(mut text: Text<'a>, source: &str, options: &ReadOptions) -> Result<Self, ReadError> {
        let (head, garbled) = (sniff::head(&mut text, options)?, text.garbled.clone());
        let format = sniff::format(&head, options)?;
        let column = [options.board_column.as_deref().unwrap_or("board")];
        let reader = match format {
            Format::Csv => {
                let missing = || ReadError::Content("no header of a table was found".into());
                let table = table::Table::new(text, sniff::header(&head, options).ok_or_else(missing)?, &column)?;
                Self::of_rows(Box::new(table), format, source, options)?
            }
            Format::Jsonl => {
                Self::of_rows(Box::new(json::Objects::new(text, &column, options.symbols)), format, source, options)?
            }
            _ => Self::of_parser(drawing_parser(text.into_plain(), &head, format, options)?, format, source),
        };
        Ok(Self { garbled, head, symbols: options.symbols, ..reader })
    }

    /// The first line so far that is not in the file's [encoding](ReadOptions::encoding). Its bad bytes have been read
    /// as U+FFFD, so writing the file anew would lose them.
    pub fn garbled_line(&self) -> Option<u64> {
        self.garbled.first_line()
    }

    /// For a table or JSON, the column that the boards are read from.
    pub fn board_column(&self) -> Option<&str> {
        self.board_column.as_deref()
    }

    /// The columns that the first row needs, and so most likely all of them. Ask before reading on.
    pub fn layout(&self) -> Layout {
        self.parser.as_ref().map_or_else(Layout::default, |parser| parser.layout())
    }

    /// The columns that all rows need. For a table, this reads to the end.
    ///
    /// A later row of JSON may have other keys than the first, and a later row of any table may lack our id.
    pub fn survey(mut self) -> Result<Layout, ReadError> {
        self.parser.iter_mut().try_for_each(|parser| parser.survey())?;
        Ok(self.layout())
    }

    /// The format that is read.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Like [`Iterator::next`], but leaves the costly part for [`Unchecked::check`].
    pub fn next_unchecked(&mut self) -> Option<Result<Unchecked, ReadError>> {
        let mut record = Box::new(Record { number: self.count, ..Record::blank(self.count, Arc::clone(&self.source)) });
        let mut moves = Vec::new();
        let error = match self.parser.as_mut()?.next(&mut record, &mut moves) {
            Ok(Some(board)) => {
                self.count += 1;
                return Some(Ok(Unchecked { record, board: Some(board), moves }));
            }
            // A table with a header and no rows, or HDU input with no cases, says that it is empty.
            Ok(None) if self.count > 0 || matches!(self.format, Format::Csv | Format::Parquet | Format::Hdu) => None,
            Ok(None) => Some(sniff::no_level(&self.head, self.format, self.symbols)),
            Err(error) => Some(error),
        };
        self.parser = None;
        error.map(Err)
    }
}

/// The parser for a format that is no table. `head` is the start of `text`.
fn drawing_parser<'a>(
    text: Text<'a>,
    head: &str,
    format: Format,
    options: &ReadOptions,
) -> Result<Box<dyn Parser + 'a>, ReadError> {
    let symbols_or = |set| options.symbols.or(options.format.map(|_| Symbols::known(set)));
    Ok(match format {
        Format::Slc => Box::new(slc::Slc::new(text, options.symbols)),
        Format::Hdu if uva::starts(head) => Box::new(uva::Uva::new(text)),
        Format::Hdu => Box::new(hdu::Hdu::new(text, head)?),
        Format::Pddl => Box::new(pddl::Pddl::new(text)),
        Format::Leetcode => Box::new(leetcode::Grids::new(text)),
        Format::Xsb | Format::Boxoban => Box::new(xsb::Xsb::new(text, symbols_or(SymbolSet::Xsb))),
        Format::Ragen => Box::new(xsb::Xsb::new(text, symbols_or(SymbolSet::Ragen))),
        Format::ReasoningGym => Box::new(xsb::Xsb::new(text, symbols_or(SymbolSet::ReasoningGym))),
        Format::Judge | Format::Npy => {
            return Err(ReadError::Content(format!("the format {format} can be written but not read")));
        }
        Format::Csv | Format::Jsonl | Format::Parquet => {
            return Err(ReadError::Content(format!("this is no {format} file")));
        }
    })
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
