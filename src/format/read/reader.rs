//! The reader of levels.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use arrow_array::RecordBatchReader;
use serde_json::Value;

use super::batches::Batches;
use super::content::Content;
use super::dataset::Dataset;
use super::error::ReadError;
use super::options::ReadOptions;
use super::parser::{Parser, Unchecked};
use super::text::Text;
use super::{board_cell, hdu, json, leetcode, parquet, slc, sniff, table, xsb};
use crate::format::symbols::SymbolSet;
use crate::format::{Format, Layout, Record, Symbols};

/// Reads records one at a time, from a file of any size in any supported format and encoding.
///
/// An input that is slow to come, such as a pipe, may say that it has paused by failing once with
/// [`Interrupted`](std::io::ErrorKind::Interrupted). The reader then gives what it has, and does not wait to see more.
pub struct Reader<'a> {
    parser: Option<Box<dyn Parser + 'a>>,
    format: Format,
    board_column: Option<String>,
    source: Arc<str>,
    count: u64,
}

impl<'a> Reader<'a> {
    /// Starts on `input`. `source` names it in the records; with no `format`, the content decides.
    pub fn new(input: impl Read + Send + 'a, source: &str, format: Option<Format>) -> Result<Self, ReadError> {
        Self::with_options(input, source, &ReadOptions { format, ..ReadOptions::default() }).map_err(
            |error| match error {
                ReadError::BoardColumn { .. } => ReadError::Content(error.to_string()),
                other => other,
            },
        )
    }

    /// [`Self::new`] for files whose boards need more said about them.
    pub fn with_options(input: impl Read + Send + 'a, source: &str, options: &ReadOptions) -> Result<Self, ReadError> {
        Self::from_content(Content::of_stream(Box::new(input))?, source, options)
    }

    /// [`Self::with_options`] for the file at `path`. Parquet is read in place, where a stream of it is first copied.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, ReadError> {
        Self::from_content(Content::of_file(File::open(&path)?)?, &path.as_ref().to_string_lossy(), options)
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
        let schema = batches.schema();
        let stream = batches.map(|batch| Ok(batch.map_err(std::io::Error::other)?));
        Self::of_typed_rows(Batches::new(schema.fields(), Box::new(stream))?, source, options)
    }

    fn of_typed_rows(rows: Batches<'a>, source: &str, options: &ReadOptions) -> Result<Self, ReadError> {
        let dataset = Dataset::new(Box::new(rows), options)?;
        let board_column = Some(dataset.board_column().to_owned());
        Ok(Self {
            parser: Some(Box::new(dataset)),
            format: Format::Parquet,
            board_column,
            source: source.into(),
            count: 0,
        })
    }

    pub(super) fn from_text(mut text: Text<'a>, source: &str, options: &ReadOptions) -> Result<Self, ReadError> {
        let head = text.head(&|head| sniff::is_enough(head, options))?;
        let format = sniff::format(&head, options)?;
        let symbols_or = |set| options.symbols.or(options.format.map(|_| Symbols::known(set)));
        let mut board_column = None;
        let parser: Box<dyn Parser> = match format {
            Format::Csv | Format::Jsonl => {
                let dataset = open_dataset(text, &head, format, options)?;
                board_column = Some(dataset.board_column().to_owned());
                Box::new(dataset)
            }
            Format::Slc => Box::new(slc::Slc::new(text, options.symbols)),
            Format::Hdu => Box::new(hdu::Hdu::new(text)?),
            Format::Leetcode => Box::new(leetcode::Grids::new(text)),
            Format::Xsb | Format::Boxoban => Box::new(xsb::Xsb::new(text, symbols_or(SymbolSet::Xsb))),
            Format::Ragen => Box::new(xsb::Xsb::new(text, symbols_or(SymbolSet::Ragen))),
            Format::ReasoningGym => Box::new(xsb::Xsb::new(text, symbols_or(SymbolSet::ReasoningGym))),
            Format::Parquet => return Err(ReadError::Content("this is no Parquet file".into())),
            Format::Judge | Format::Npy => {
                return Err(ReadError::Content(format!("the format {format} can be written but not read")));
            }
        };
        Ok(Self { parser: Some(parser), format, board_column, source: source.into(), count: 0 })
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
            Ok(None) => Some(ReadError::Content(format!("no level was found, reading it as {}", self.format))),
            Err(error) => Some(error),
        };
        self.parser = None;
        error.map(Err)
    }
}

fn open_dataset<'a>(
    text: Text<'a>,
    head: &str,
    format: Format,
    options: &ReadOptions,
) -> Result<Dataset<'a>, ReadError> {
    let column = options.board_column.as_deref().unwrap_or("board");
    if format == Format::Csv {
        let header =
            sniff::header(head, options).ok_or_else(|| ReadError::Content("no header of a table was found".into()))?;
        return Dataset::new(Box::new(table::Table::new(text, header, &[column])?), options);
    }
    let (key, symbols) = (column.split('.').next().unwrap_or(column).to_owned(), options.symbols);
    let is_row = move |value: &Value| board_cell::is_row(value, &key, symbols);
    Dataset::new(Box::new(json::Objects::new(text, head, Box::new(is_row), column)), options)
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
