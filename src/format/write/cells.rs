//! The cells of typed rows, on their way from the thread that made them to the one that sorts them into columns.

use std::sync::Arc;

use arrow_array::ArrayRef;

use crate::format::{Column, ColumnType, Value};

/// What a writer needs of encoded rows beside their bytes.
#[derive(Debug, Default)]
#[must_use]
pub struct Cells {
    /// For a typed table.
    pub(super) typed: Vec<Cell>,
    /// For XSB and SLC.
    pub(super) collection_notes: Option<Arc<str>>,
}

/// The text of a cell stands among the encoded bytes, and the cell gives its length.
#[derive(Debug)]
pub(super) enum Cell {
    Missing,
    Count(u64),
    Integer(i64),
    Float(f64),
    Text(usize),
    Json(usize),
    Numbers(usize),
    /// A row of an array that has the column's type.
    Typed(ArrayRef, usize),
}

impl Cells {
    pub(super) fn add_row<R>(&mut self, columns: &[Column<R>], row: &R, out: &mut Vec<u8>) {
        let mut append = |bytes: &[u8]| {
            out.extend_from_slice(bytes);
            bytes.len()
        };
        self.typed.extend(columns.iter().map(|column| match (column.value(row), column.column_type()) {
            (Value::Missing, _) => Cell::Missing,
            (Value::Count(count), _) => Cell::Count(count),
            (Value::Integer(integer), _) => Cell::Integer(integer),
            // The same number as in a table of text.
            (Value::Decimal(decimal), ColumnType::Decimal(decimals)) => {
                Cell::Float(format!("{decimal:.decimals$}").parse().unwrap_or(decimal))
            }
            (Value::Decimal(decimal), _) => Cell::Float(decimal),
            (Value::Time(time), _) => Cell::Float(time.as_nanos() as u64 as f64 / 1e3),
            (Value::Text(text), _) => Cell::Text(append(text.as_bytes())),
            (Value::Numbers(numbers), _) => Cell::Numbers(append(&numbers)),
            (Value::Own(cell), _) => match &cell.array {
                Some((array, row)) if column.field.is_some() => Cell::Typed(Arc::clone(array), *row),
                _ if cell.is_null() => Cell::Missing,
                _ if cell.json => Cell::Json(append(cell.text.as_bytes())),
                _ => Cell::Text(append(cell.text.as_bytes())),
            },
        }));
    }
}
