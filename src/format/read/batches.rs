//! The rows of Arrow's record batches.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{Float32Type, Float64Type};
use arrow_array::{Array, ArrayRef, RecordBatch, RecordBatchReader};
use arrow_json::writer::{Encoder, EncoderFactory, EncoderOptions, NullableEncoder, make_encoder};
use arrow_schema::{ArrowError, DataType, FieldRef, Fields};

use super::error::ReadError;
use super::fields::{Column, Field, MAX_ROW, MOST_COLUMNS, RowEnd, Rows};

pub(super) type BatchStream<'a> = Box<dyn Iterator<Item = Result<RecordBatch, ReadError>> + Send + 'a>;

pub(super) struct Batches<'a> {
    stream: BatchStream<'a>,
    columns: Vec<Column>,
    batch: Option<RecordBatch>,
    /// The next row of the batch.
    row: usize,
    /// The rows read. A row's number stands in for its line.
    count: u64,
    options: EncoderOptions,
    json: Vec<u8>,
}

impl<'a> Batches<'a> {
    pub fn new(fields: &Fields, stream: BatchStream<'a>) -> Result<Self, ReadError> {
        if fields.len() > MOST_COLUMNS {
            return Err(ReadError::at(1, format!("the table has more than {MOST_COLUMNS} columns")));
        }
        let names = fields.iter().map(|field| field.name().as_str());
        let columns = Column::all(names, |at, own| own.field = Some(Arc::clone(&fields[at])));
        let options = EncoderOptions::default().with_explicit_nulls(true).with_encoder_factory(Arc::new(BeyondJson));
        Ok(Self { stream, columns, batch: None, row: 0, count: 0, options, json: Vec::new() })
    }

    pub fn of(batches: impl RecordBatchReader + Send + 'a) -> Result<Self, ReadError> {
        let schema = batches.schema();
        Self::new(schema.fields(), Box::new(batches.map(|batch| Ok(batch.map_err(std::io::Error::other)?))))
    }
}

impl Rows for Batches<'_> {
    fn header(&self) -> &[Column] {
        &self.columns
    }

    fn next_row(&mut self, take: &mut dyn FnMut(Field)) -> Result<Option<RowEnd>, ReadError> {
        let batch = loop {
            match &self.batch {
                Some(batch) if self.row < batch.num_rows() => break batch,
                _ => (self.batch, self.row) = (self.stream.next().transpose()?, 0),
            }
            if self.batch.is_none() {
                return Ok(None);
            }
        };
        let (row, line, mut length) = (self.row, self.count + 1, 0);
        for ((column, array), field) in self.columns.iter().zip(batch.columns()).zip(batch.schema_ref().fields()) {
            let unquoted: String;
            let (text, json) = match plain_text(array, row, column) {
                Some(text) => (text, false),
                None => {
                    self.json.clear();
                    let failed = |error| ReadError::at(line, format!("`{:.40}` cannot be read: {error}", column.name));
                    let mut encoder = make_encoder(field, array, &self.options).map_err(failed)?;
                    if !encoder.is_null(row) {
                        encoder.encode(row, &mut self.json);
                    }
                    match str::from_utf8(&self.json).map_err(|error| ReadError::at(line, error))? {
                        "null" => ("", true),
                        json if json.starts_with('"') => {
                            unquoted = serde_json::from_str(json).map_err(|error| ReadError::at(line, error))?;
                            (unquoted.as_str(), false)
                        }
                        json => (json, true),
                    }
                }
            };
            length += text.len();
            if length > MAX_ROW {
                return Err(ReadError::at(line, format!("the row is too large: it takes over {} MB", MAX_ROW >> 20)));
            }
            take(Field { column, text, json, array: Some((array, row)) });
        }
        (self.row, self.count) = (row + 1, line);
        Ok(Some(RowEnd { line, fault: None }))
    }
}

/// The cell, if it is text in one of the usual forms.
fn plain_text<'a>(array: &'a ArrayRef, row: usize, column: &Column) -> Option<&'a str> {
    match array.data_type() {
        _ if array.is_null(row) => None,
        DataType::Utf8 => Some(array.as_string::<i32>().value(row)),
        DataType::LargeUtf8 => Some(array.as_string::<i64>().value(row)),
        DataType::Utf8View => Some(array.as_string_view().value(row)),
        // Some writers do not mark their text as such.
        DataType::Binary if column.ours.is_some() => str::from_utf8(array.as_binary::<i32>().value(row)).ok(),
        _ => None,
    }
}

/// Encoders for the values that Arrow's own would lose or refuse.
#[derive(Debug)]
struct BeyondJson;

impl EncoderFactory for BeyondJson {
    fn make_default_encoder<'a>(
        &self,
        field: &'a FieldRef,
        array: &'a dyn Array,
        options: &'a EncoderOptions,
    ) -> Result<Option<NullableEncoder<'a>>, ArrowError> {
        let encoder: Box<dyn Encoder> = match (array.data_type(), array.as_map_opt()) {
            (DataType::Float32 | DataType::Float64, _) => Box::new(Floats(array)),
            (_, Some(map)) if !map.key_type().is_string() => Box::new(Entries {
                offsets: map.value_offsets(),
                entries: make_encoder(field, map.entries(), options)?,
            }),
            _ => return Ok(None),
        };
        Ok(Some(NullableEncoder::new(encoder, array.nulls().cloned())))
    }
}

/// Writes a map whose keys are not text as the list of its entries.
struct Entries<'a> {
    offsets: &'a [i32],
    entries: NullableEncoder<'a>,
}

impl Encoder for Entries<'_> {
    fn encode(&mut self, row: usize, out: &mut Vec<u8>) {
        out.push(b'[');
        for entry in self.offsets[row]..self.offsets[row + 1] {
            out.extend((entry > self.offsets[row]).then_some(b','));
            self.entries.encode(entry as usize, out);
        }
        out.push(b']');
    }
}

/// Writes an infinite float as a number too large for any float, where Arrow would write `null`.
struct Floats<'a>(&'a dyn Array);

impl Encoder for Floats<'_> {
    fn encode(&mut self, row: usize, out: &mut Vec<u8>) {
        let single = self.0.as_primitive_opt::<Float32Type>().map(|floats| floats.value(row));
        let double = single.map_or_else(|| self.0.as_primitive::<Float64Type>().value(row), f64::from);
        match single {
            _ if double.is_infinite() => out.extend(if double > 0.0 { "1e999" } else { "-1e999" }.bytes()),
            Some(single) => serde_json::to_writer(out, &single).expect("writes to memory"),
            None => serde_json::to_writer(out, &double).expect("writes to memory"),
        }
    }
}
