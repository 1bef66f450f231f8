//! CSV, as we write it and as spreadsheets save it.

use std::borrow::Cow;
use std::io::BufRead;

use csv_core::ReadRecordResult;

use super::board_cell;
use super::error::ReadError;
use super::fields::{Column, Field, MAX_ROW, MOST_COLUMNS, RowEnd, Rows};
use super::header::Header;
use super::text::Text;
use crate::format::cell_text::unguard;

pub(super) struct Table<'a> {
    records: Records<'a>,
    columns: Vec<Column>,
    /// The header's cells, one after another.
    names: String,
    /// Whether a space follows each separator.
    spaced: bool,
}

impl<'a> Table<'a> {
    /// Starts below the header, which must not name any of `wanted` twice.
    pub fn new(text: Text<'a>, header: Header, wanted: &[&str]) -> Result<Self, ReadError> {
        let mut records = Records::new(text, header)?;
        let names = records.next()?.unwrap_or_default();
        let refuse = |cause: &str| Err(ReadError::at(names.line, cause));
        if names.ends.len() > MOST_COLUMNS {
            return refuse(&format!("the table has more than {MOST_COLUMNS} columns"));
        }
        if names.cells().any(|name| board_cell::holds_board(name, None)) {
            return refuse("the table has no header; add a first line that names its columns");
        }
        let spaced = names.cells().skip(1).all(|name| name.starts_with(' '));
        // After a space, quotation marks are not taken off by the parser.
        let bare = || names.cells().map(|name| unguard(if spaced { name.trim().trim_matches('"') } else { name }));
        let is_repeated = |name: &str| bare().filter(|other| Column::new(other).key == name).count() > 1;
        if let Some(name) = wanted.iter().find(|name| is_repeated(name)) {
            return refuse(&format!("two columns are called `{name}`; rename one"));
        }
        let columns = Column::all(bare(), |_, own| own.has_decimal_commas = header.separator == b';');
        let names = names.text.into_owned();
        Ok(Self { records, columns, names, spaced })
    }
}

impl Rows for Table<'_> {
    fn header(&self) -> &[Column] {
        &self.columns
    }

    fn next_row(&mut self, take: &mut dyn FnMut(Field)) -> Result<Option<RowEnd>, ReadError> {
        let row = loop {
            let Some(row) = self.records.next()? else { return Ok(None) };
            // Rows may be blank, and where files were joined the header comes again.
            if !row.text.trim_start().is_empty() && row.text.trim_start_matches('\u{FEFF}') != self.names {
                break row;
            }
        };
        let (line, cells, columns) = (row.line, row.ends.len(), self.columns.len());
        let fault = (cells > columns && row.cells().skip(columns).any(|cell| !cell.trim().is_empty()))
            .then(|| format!("the row has {cells} cells under {columns} columns; quote text that holds the separator"));
        if fault.is_none() {
            let mut cells = row.cells();
            for (at, column) in self.columns.iter().enumerate() {
                let cell = cells.next().unwrap_or_default();
                let cell = if self.spaced && at > 0 { cell.strip_prefix(' ').unwrap_or(cell) } else { cell };
                // A number of the user's own stays a number in JSON, and an empty cell is null.
                take(Field::new(column, unguard(cell), cell.is_empty() || is_json_number(cell)));
            }
        }
        self.records.text.progressed();
        Ok(Some(RowEnd { line, fault }))
    }
}

/// Whether JSON has this number, and its readers keep every digit of it.
fn is_json_number(cell: &str) -> bool {
    let may_be = matches!(cell.as_bytes(), [b'-' | b'0'..=b'9', .., b'0'..=b'9'] | [b'0'..=b'9']);
    may_be
        && serde_json::from_str::<serde_json::Number>(cell)
            .is_ok_and(|number| !number.is_f64() || cell.contains(['.', '-']))
}

/// The rows as cells. The `csv` crate's own reader miscounts lines that end in CR, and accepts a quotation mark that is
/// never closed, so this drives its parser directly.
struct Records<'a> {
    text: Text<'a>,
    parser: Box<csv_core::Reader>,
    /// Room for a row's cells, one after another, and for where each ends.
    bytes: Vec<u8>,
    ends: Vec<usize>,
    is_after_cr: bool,
}

#[derive(Default)]
struct Row<'a> {
    line: u64,
    text: Cow<'a, str>,
    ends: &'a [usize],
}

impl Row<'_> {
    fn cells(&self) -> impl Iterator<Item = &str> {
        let (text, mut start) = (&*self.text, 0);
        self.ends.iter().map(move |&end| &text[std::mem::replace(&mut start, end)..end])
    }
}

impl<'a> Records<'a> {
    /// Starts at the header.
    fn new(mut text: Text<'a>, header: Header) -> Result<Self, ReadError> {
        text.limit_stretch(MAX_ROW);
        let parser = Box::new(csv_core::ReaderBuilder::new().delimiter(header.separator).build());
        let mut records = Self { text, parser, bytes: vec![0; 1024], ends: vec![0; 64], is_after_cr: false };
        while records.text.line() <= header.lines_above
            && let Some(byte) = records.text.peek()?
        {
            records.pass(byte);
        }
        Ok(records)
    }

    /// Passes over the next byte, and counts LF, CR and CRLF as one line end each.
    fn pass(&mut self, byte: u8) {
        self.text.skip(1, u64::from(byte == b'\r' || byte == b'\n' && !self.is_after_cr));
        self.is_after_cr = byte == b'\r';
    }

    fn next(&mut self) -> Result<Option<Row<'_>>, ReadError> {
        loop {
            match self.text.peek()? {
                Some(byte @ (b'\n' | b'\r')) => self.pass(byte),
                Some(_) => break,
                None => return Ok(None),
            }
        }
        let (line, mut length, mut cells) = (self.text.line(), 0, 0);
        loop {
            let (ahead, lines_before) = (self.text.fill_buf()?, self.parser.line());
            let is_at_end = ahead.is_empty();
            let input = if is_at_end { b"\n" } else { ahead };
            let (result, read, written, ended) =
                self.parser.read_record(input, &mut self.bytes[length..], &mut self.ends[cells..]);
            (length, cells) = (length + written, cells + ended);
            self.is_after_cr = result == ReadRecordResult::Record && input[..read].ends_with(b"\r");
            if !is_at_end {
                self.text.skip(read, self.parser.line() - lines_before + u64::from(self.is_after_cr));
            }
            match result {
                ReadRecordResult::Record | ReadRecordResult::End => return Ok(Some(self.row(line, length, cells))),
                ReadRecordResult::InputEmpty if is_at_end => {
                    return Err(ReadError::at(line, "a quotation mark is not closed"));
                }
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::OutputFull => self.bytes.resize(2 * self.bytes.len(), 0),
                ReadRecordResult::OutputEndsFull => self.ends.resize(2 * self.ends.len(), 0),
            }
        }
    }

    /// The row that has just been parsed, as text.
    fn row(&mut self, line: u64, length: usize, cells: usize) -> Row<'_> {
        let (bytes, ends, garbled) = (&self.bytes[..length], &mut self.ends[..cells], &self.text.garbled);
        let text = match garbled.text(bytes, line) {
            Cow::Borrowed(text) if ends.iter().all(|&end| text.is_char_boundary(end)) => text.into(),
            // Replacing bad bytes moves the cells' ends.
            _ => {
                let (mut text, mut start) = (String::new(), 0);
                for end in ends.iter_mut() {
                    text.push_str(&garbled.text(&bytes[start..*end], line));
                    start = std::mem::replace(end, text.len());
                }
                text.into()
            }
        };
        Row { line, text, ends }
    }
}
