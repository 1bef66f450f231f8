//! Named cells, from a table or from JSON, and their places in a record.

use std::sync::Arc;
use std::time::Duration;

use super::{Board, Parser, ReadError};
use crate::format::{Extra, Record, Status, board};
use crate::level::{Id, LevelError, Metrics};

/// The most text that a row may take. Its cells' positions take eight times as much.
pub(super) const MAX_ROW: usize = 12 << 20;

/// A column's name as the file spells it, and in the form that is compared.
#[derive(Clone)]
pub(super) struct Column {
    pub name: Arc<str>,
    pub key: String,
}

impl Column {
    pub fn new(name: &str) -> Self {
        Self { name: name.trim().into(), key: name.trim().to_ascii_lowercase().replace([' ', '-'], "_") }
    }
}

pub(super) struct Field<'a> {
    pub column: &'a Column,
    pub text: &'a str,
    /// Whether `text` is JSON other than a string.
    pub json: bool,
}

/// A row's line, and what is wrong with it, if anything.
pub(super) struct RowEnd {
    pub line: u64,
    pub fault: Option<String>,
}

/// A file of rows with named cells.
pub(super) trait Rows: Send {
    /// Gives each cell of the next row to `take`.
    fn next_row(&mut self, take: &mut dyn FnMut(Field)) -> Result<Option<RowEnd>, ReadError>;
}

/// Reads rows that have a board.
pub(super) struct Levels<R>(R);

impl<R: Rows> Levels<R> {
    pub fn new(rows: R) -> Self {
        Self(rows)
    }
}

impl<R: Rows> Parser for Levels<R> {
    fn next(&mut self, record: &mut Record) -> Result<Option<Board>, ReadError> {
        let mut rows = String::new();
        let end = self.0.next_row(&mut |field| match field.column.key.as_str() {
            "board" if field.json => {
                rows = serde_json::from_str::<Vec<String>>(field.text).unwrap_or_default().join("|")
            }
            "board" => rows = board::join_lines(field.text),
            _ => store(record, &field),
        })?;
        let Some(RowEnd { line, fault }) = end else { return Ok(None) };
        record.line = line;
        if record.status != Some(Status::Solved) && record.pushes.is_none() {
            record.solution.take_if(|solution| solution.is_empty());
        }
        let fault = fault.or_else(|| rows.trim().is_empty().then(|| "the row has no board".to_owned()));
        Ok(Some(fault.map_or(Board::Text(rows, None), |cause| Board::Broken(LevelError::Syntax(cause)))))
    }
}

/// A whole number, also as a spreadsheet or pandas writes one: `12.0`, `1.2E+3`.
pub(super) fn count(text: &str) -> Option<u64> {
    // `1.000` is 1 or a thousand, depending on the country.
    let grouped = text.rsplit_once(['.', ',']).is_some_and(|(_, tail)| tail.len() == 3);
    let whole = || number(text).filter(|number| *number >= 0.0 && number.fract() == 0.0 && !grouped);
    text.parse().ok().or_else(|| whole().map(|number| number as u64))
}

/// A number with a decimal point or a decimal comma.
fn number(text: &str) -> Option<f64> {
    text.parse().or_else(|_| text.replace(',', ".").parse()).ok().filter(|number: &f64| number.is_finite())
}

/// Puts a cell in its place, or among the extras if it has none or does not fit there.
fn store(record: &mut Record, field: &Field) {
    let (key, text) = (field.column.key.as_str(), field.text.trim());
    let missing =
        text.is_empty() || ["na", "n/a", "nan", "null", "none"].iter().any(|word| text.eq_ignore_ascii_case(word));
    let fitted = match key {
        "title" => return field.text.clone_into(&mut record.title),
        "detail" => return field.text.clone_into(&mut record.detail),
        "source" if text.is_empty() => return,
        "source" => return record.source = field.text.into(),
        "solution" => return record.solution = Some(if missing { "" } else { text }.to_owned()),
        // These follow from the board.
        "width" | "height" | "boxes" | "floor" => count(text).map(drop),
        "id" => text.parse::<Id>().ok().map(drop),
        "index" => count(text).map(|index| record.index = index),
        "status" => text.parse().ok().map(|status| record.status = Some(status)),
        "objective" => text.parse().ok().map(|objective| record.objective = Some(objective)),
        "pushes" | "moves" if text == "-1" => return record.status = Some(Status::Unsolvable),
        "pushes" => count(text).map(|pushes| record.pushes = Some(pushes)),
        "moves" => count(text).map(|moves| record.moves = Some(moves)),
        "expanded" => count(text).map(|expanded| record.expanded = Some(expanded)),
        "solve_us" => number(text)
            .filter(|&micros| micros >= 0.0)
            .map(|micros| record.elapsed = Some(Duration::from_nanos((micros * 1e3).round() as u64))),
        _ => match Metrics::COLUMNS.iter().find(|column| column.name == key) {
            Some(measure) => {
                let value = if measure.decimals == 0 { count(text).map(|count| count as f64) } else { number(text) };
                if value.is_some() || missing {
                    let metrics = record.metrics.get_or_insert_default();
                    value.inspect(|&value| metrics.set(key, value));
                }
                // A difficulty that comes without our other measures may be the user's own rating.
                let is_ours =
                    key != "difficulty" || record.metrics.as_ref().is_some_and(|metrics| metrics.states.is_some());
                value.filter(|_| is_ours).map(drop)
            }
            None if key.is_empty() && missing => return,
            None => return keep(record, Arc::clone(&field.column.name), field),
        },
    };
    if fitted.is_none() && !missing {
        keep(record, format!("original_{key}").into(), field);
    }
}

fn keep(record: &mut Record, name: Arc<str>, field: &Field) {
    record.extra.push(Extra { name, text: field.text.to_owned(), json: field.json });
}
