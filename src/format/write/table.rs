//! The rows of any table, as bytes.

use std::borrow::Borrow;
use std::io::Write;

use wide::u8x16;

use super::cells::Cells;
use crate::format::cell_text::is_signed_number;
use crate::format::{Column, ColumnType, Format, Schema, Value, guard_formula};

/// Prepares the rows of a table on any thread, for [`TableWriter::write_encoded`](super::TableWriter::write_encoded).
pub struct TableEncoder<R> {
    pub(super) schema: Schema<R>,
    pub(super) format: Format,
    /// In JSONL, what comes before each column's value.
    keys: Vec<Vec<u8>>,
}

impl<R: 'static> TableEncoder<R> {
    /// `None` if the format holds no tables.
    pub fn new(schema: Schema<R>, format: Format) -> Option<Self> {
        let key = |(at, column): (usize, &Column<R>)| {
            let mut key = vec![if at == 0 { b'{' } else { b',' }];
            json_string(column.name(), &mut key);
            key.push(b':');
            key
        };
        let keys = schema.columns().iter().enumerate().map(key).collect();
        format.holds_tables().then_some(Self { schema, format, keys })
    }

    /// What stands before the first row, in CSV.
    pub(crate) fn header(&self) -> Vec<u8> {
        let mut out = Vec::new();
        if self.format == Format::Csv {
            for column in self.schema.columns() {
                csv_text(&guard_formula(column.name()), &mut out);
                out.push(b',');
            }
            end_csv_row(&mut out);
        }
        out
    }

    /// Appends `rows` to `out`. In CSV and JSONL that is all there is to them. A typed table needs the cells too.
    pub fn encode(&self, rows: impl IntoIterator<Item: Borrow<R>>, out: &mut Vec<u8>) -> Cells {
        let (columns, mut cells) = (self.schema.columns(), Cells::default());
        for row in rows {
            let row = row.borrow();
            if self.format == Format::Parquet {
                cells.add_row(columns, row, out);
            } else if self.format == Format::Jsonl {
                for (column, key) in columns.iter().zip(&self.keys) {
                    out.extend_from_slice(key);
                    json_value(&column.value(row), column.column_type(), out);
                }
                out.extend_from_slice(b"}\n");
            } else {
                for column in columns {
                    csv_value(&column.value(row), column.column_type(), out);
                    out.push(b',');
                }
                end_csv_row(out);
            }
        }
        cells
    }
}

fn end_csv_row(out: &mut Vec<u8>) {
    out.pop_if(|last| *last == b',');
    out.push(b'\n');
}

#[inline]
fn csv_value(value: &Value, kind: ColumnType, out: &mut Vec<u8>) {
    match value {
        Value::Missing => {}
        Value::Text(text) => csv_text(&guard_formula(text), out),
        Value::Own(cell) if cell.json || is_signed_number(&cell.text) => csv_text(&cell.text, out),
        Value::Own(cell) => csv_text(&guard_formula(&cell.text), out),
        Value::Numbers(numbers) => csv_text(&list(numbers), out),
        _ => number(value, kind, out),
    }
}

fn json_value(value: &Value, kind: ColumnType, out: &mut Vec<u8>) {
    match value {
        Value::Missing => out.extend_from_slice(b"null"),
        Value::Text(text) => json_string(text, out),
        Value::Own(cell) if cell.is_null() => out.extend_from_slice(b"null"),
        Value::Own(cell) if cell.json => out.extend(cell.text.bytes().filter(|byte| !b"\r\n".contains(byte))),
        Value::Own(cell) => json_string(&cell.text, out),
        Value::Numbers(numbers) => out.extend_from_slice(list(numbers).as_bytes()),
        _ => number(value, kind, out),
    }
}

/// Numbers are written alike in both formats.
#[inline]
fn number(value: &Value, kind: ColumnType, out: &mut Vec<u8>) {
    let mut digits = itoa::Buffer::new();
    match (value, kind) {
        (&Value::Count(count @ 0..10), _) => out.push(b'0' + count as u8),
        (&Value::Count(count @ 10..100), _) => {
            out.push(b'0' + count as u8 / 10);
            out.push(b'0' + count as u8 % 10);
        }
        (&Value::Count(count), _) => out.extend_from_slice(digits.format(count).as_bytes()),
        (&Value::Integer(integer), _) => out.extend_from_slice(digits.format(integer).as_bytes()),
        (Value::Time(time), _) => {
            let nanos = time.as_nanos() as u64;
            let digit = |unit: u64| b'0' + (nanos / unit % 10) as u8;
            out.extend_from_slice(digits.format(nanos / 1000).as_bytes());
            out.extend([b'.', digit(100), digit(10), digit(1)]);
        }
        (Value::Decimal(decimal), ColumnType::Decimal(decimals)) => {
            write!(out, "{decimal:.decimals$}").expect("writes to memory");
        }
        _ => unreachable!("a schema's columns give values of their own type"),
    }
}

fn list(numbers: &[u8]) -> String {
    serde_json::to_string(numbers).expect("numbers are JSON")
}

/// Semicolons and tabs are quoted too, for spreadsheets that split on them.
#[inline]
fn csv_text(text: &str, out: &mut Vec<u8>) {
    if !needs_quotes(text.as_bytes()) {
        return out.extend_from_slice(text.as_bytes());
    }
    let start = out.len() + 1;
    out.resize(start + 2 * text.len() + 1, b'"');
    let (_, _, length) = csv_core::quote(text.as_bytes(), &mut out[start..], b'"', b'"', true);
    out.truncate(start + length);
    out.push(b'"');
}

#[inline]
fn needs_quotes(text: &[u8]) -> bool {
    let is_special = |byte: u8| (byte == b',') | (byte == b'"') | (byte == b';') | (byte < b' ');
    let specials = |block: &[u8; 16]| {
        let block = u8x16::from_array(*block);
        let equal = |byte: u8| block.simd_eq(u8x16::splat(byte));
        equal(b',') | equal(b'"') | equal(b';') | block.simd_eq(block.min(u8x16::splat(b' ' - 1)))
    };
    match text.last_chunk() {
        // The last block may overlap the one before it.
        Some(last) => text.as_chunks().0.iter().fold(specials(last), |found, block| found | specials(block)).any(),
        None => text.iter().any(|&byte| is_special(byte)),
    }
}

fn json_string(text: &str, out: &mut Vec<u8>) {
    serde_json::to_writer(out, text).expect("writes to memory");
}

impl<R> Clone for TableEncoder<R> {
    fn clone(&self) -> Self {
        Self { schema: self.schema.clone(), format: self.format, keys: self.keys.clone() }
    }
}

impl<R> std::fmt::Debug for TableEncoder<R> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("TableEncoder").field("schema", &self.schema).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_special_byte_in_any_place_needs_quotes() {
        for (length, byte) in (1..50).flat_map(|length| (0..=u8::MAX).map(move |byte| (length, byte))) {
            for at in 0..length {
                let mut text = vec![b'#'; length];
                text[at] = byte;
                assert_eq!(super::needs_quotes(&text), byte < 32 || b",;\"".contains(&byte), "{text:?}");
            }
        }
    }
}
