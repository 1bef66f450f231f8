//! CSV, as we write it and as spreadsheets save it.

use std::io::BufRead;

use csv::{ReaderBuilder, StringRecord};

use super::board_cell;
use super::error::ReadError;
use super::fields::{Column, Field, MAX_ROW, RowEnd, Rows};
use super::header::Header;
use super::text::Text;
use crate::format::cell_text::unguard;

pub(super) struct Table<'a> {
    csv: csv::Reader<Text<'a>>,
    columns: Vec<Column>,
    row: StringRecord,
    /// The header as it stands in the file.
    names: StringRecord,
    /// The lines above the header.
    caption: u64,
    /// Whether a space follows each separator.
    spaced: bool,
}

impl<'a> Table<'a> {
    /// Starts below the header, which must not name any of `wanted` twice.
    pub fn new(mut text: Text<'a>, Header { offset, separator }: Header, wanted: &[&str]) -> Result<Self, ReadError> {
        text.consume(offset);
        text.consumed = 0;
        text.limit_stretch(MAX_ROW);
        let caption = text.line() - 1;
        let csv = ReaderBuilder::new().delimiter(separator).flexible(true).has_headers(false).from_reader(text);
        let mut table = Self {
            csv,
            columns: Vec::new(),
            row: StringRecord::new(),
            names: StringRecord::new(),
            caption,
            spaced: false,
        };
        table.read()?;
        table.names = table.row.clone();
        table.spaced = table.row.iter().skip(1).all(|name| name.starts_with(' '));
        let names = || table.row.iter().map(|name| unguard(name.trim().trim_matches('"')));
        table.columns = Column::all(names(), |_, own| own.has_decimal_commas = separator == b';');
        if table.row.iter().any(|name| board_cell::holds_board(name, None)) {
            return Err(ReadError::at(caption + 1, "the table has no header; add a first line that names its columns"));
        }
        let named = |name: &str| names().filter(|other| Column::new(other).key == name).count();
        match wanted.iter().find(|name| named(name) > 1) {
            Some(name) => Err(ReadError::at(caption + 1, format!("two columns are called `{name}`; rename one"))),
            None => Ok(table),
        }
    }

    fn read(&mut self) -> Result<bool, ReadError> {
        self.csv.read_record(&mut self.row).map_err(|error| ReadError::Content(error.to_string()))
    }

    /// Blank rows, and the header again where files were joined.
    fn is_filler(&self) -> bool {
        self.row.iter().all(|cell| cell.trim().is_empty()) || self.row == self.names
    }
}

impl Rows for Table<'_> {
    fn header(&self) -> &[Column] {
        &self.columns
    }

    fn next_row(&mut self, take: &mut dyn FnMut(Field)) -> Result<Option<RowEnd>, ReadError> {
        loop {
            if !self.read()? {
                return Ok(None);
            }
            if !self.is_filler() {
                break;
            }
        }
        self.csv.get_mut().progressed();
        let line = self.caption + self.row.position().map_or(0, csv::Position::line);
        // Only quoted text holds a line break. If it runs to the file's end with no quotation mark, it took the rest along.
        if self.row.get(self.row.len() - 1).is_some_and(|cell| cell.trim_end().contains('\n')) {
            let (read, text) = (self.csv.position().byte(), self.csv.get_mut());
            if read == text.consumed && text.last_symbol != b'"' && text.peek(1)?.is_empty() {
                return Err(ReadError::at(line, "a quotation mark is not closed"));
            }
        }
        let (cells, columns) = (self.row.len(), self.columns.len());
        if cells > columns && self.row.iter().skip(columns).any(|cell| !cell.trim().is_empty()) {
            let fault =
                format!("the row has {cells} cells under {columns} columns; quote text that holds the separator");
            return Ok(Some(RowEnd { line, fault: Some(fault) }));
        }
        for (at, column) in self.columns.iter().enumerate() {
            let cell = self.row.get(at).unwrap_or_default();
            let cell = if self.spaced && at > 0 { cell.strip_prefix(' ').unwrap_or(cell) } else { cell };
            // A number of the user's own stays a number in JSON, and an empty cell is null.
            take(Field::new(column, unguard(cell), cell.is_empty() || is_json_number(cell)));
        }
        Ok(Some(RowEnd { line, fault: None }))
    }
}

/// Whether JSON has this number, and its readers keep every digit of it.
fn is_json_number(cell: &str) -> bool {
    let may_be = matches!(cell.as_bytes(), [b'-' | b'0'..=b'9', .., b'0'..=b'9'] | [b'0'..=b'9']);
    may_be
        && serde_json::from_str::<serde_json::Number>(cell)
            .is_ok_and(|number| !number.is_f64() || cell.contains(['.', '-']))
}
