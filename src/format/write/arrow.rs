//! Any table, as Arrow's record batches.

use std::sync::Arc;

use arrow_array::builder::{ArrayBuilder, Float64Builder, Int64Builder, ListBuilder, StringBuilder};
use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, RecordBatch, StringArray, new_null_array};
use arrow_schema::{ArrowError, DataType, Field, FieldRef, SchemaRef};

use super::cells::{Cell, Cells};
use crate::format::{ColumnType, ColumnTypes, Schema};

/// A batch ends once its rows take this much. That bounds the memory, for us and for those who read it.
const BATCH_BYTES: usize = 16 << 20;

/// Collects a table in memory, from rows that were encoded for [`Format::Parquet`](crate::format::Format::Parquet).
#[derive(Debug)]
pub struct ArrowTable {
    builder: BatchBuilder,
    batches: Vec<RecordBatch>,
}

impl ArrowTable {
    /// A table with no rows yet.
    pub fn new<R: 'static>(schema: &Schema<R>) -> Self {
        Self { builder: BatchBuilder::new(schema), batches: Vec::new() }
    }

    /// Adds any number of whole rows, as an encoder gave them.
    pub fn write_encoded(&mut self, cells: Cells, bytes: &[u8]) -> Result<(), ArrowError> {
        self.builder.add(cells, bytes, |batch| {
            self.batches.push(batch);
            Ok(())
        })
    }

    /// Whether a whole batch is waiting.
    pub fn has_a_batch(&self) -> bool {
        !self.batches.is_empty()
    }

    /// Makes room for rows of these types, so that the columns keep their types from one [`Self::take`] to the next.
    pub fn widen(&mut self, types: &ColumnTypes) {
        self.builder.types.unite(types);
    }

    /// The columns, and the rows since the last call.
    pub fn take(&mut self) -> Result<(SchemaRef, Vec<RecordBatch>), ArrowError> {
        self.batches.push(self.builder.take()?);
        let schema = self.builder.final_schema();
        let batches =
            self.batches.drain(..).map(|batch| with_final_types(&batch, &schema)).collect::<Result<_, _>>()?;
        Ok((schema, batches))
    }
}

/// Sorts cells into columns. In its batches, a column whose type is still open holds the text of its cells.
#[derive(Debug)]
pub(super) struct BatchBuilder {
    pub types: ColumnTypes,
    columns: Vec<Builder>,
    held_bytes: usize,
}

#[derive(Debug)]
enum Builder {
    Integers(Int64Builder),
    Floats(Float64Builder),
    Texts(StringBuilder),
    Lists(ListBuilder<Int64Builder>),
    /// Rows picked from the inputs' own arrays. The first array holds one null.
    Picked {
        arrays: Vec<ArrayRef>,
        picks: Vec<(usize, usize)>,
    },
}

impl BatchBuilder {
    pub fn new<R: 'static>(schema: &Schema<R>) -> Self {
        let builder = |column: &crate::format::Column<R>| match (column.column_type(), &column.field) {
            (_, Some(field)) => Builder::Picked { arrays: vec![new_null_array(field.data_type(), 1)], picks: vec![] },
            (ColumnType::Count | ColumnType::Integer, _) => Builder::Integers(Int64Builder::new()),
            (ColumnType::Decimal(_) | ColumnType::Time, _) => Builder::Floats(Float64Builder::new()),
            (ColumnType::Text | ColumnType::Own, _) => Builder::Texts(StringBuilder::new()),
            (ColumnType::Numbers, _) => Builder::Lists(ListBuilder::new(Int64Builder::new()).with_field(Field::new(
                "element",
                DataType::Int64,
                true,
            ))),
        };
        Self { types: ColumnTypes::new(schema), columns: schema.columns().iter().map(builder).collect(), held_bytes: 0 }
    }

    /// Adds whole rows, and gives each batch that they fill to `full`.
    pub fn add(
        &mut self,
        Cells { typed: cells, .. }: Cells,
        mut bytes: &[u8],
        mut full: impl FnMut(RecordBatch) -> Result<(), ArrowError>,
    ) -> Result<(), ArrowError> {
        let mut cells = cells.into_iter();
        while cells.len() > 0 {
            for ((column, shape), cell) in self.columns.iter_mut().zip(&mut self.types.open).zip(&mut cells) {
                let length =
                    if let Cell::Text(length) | Cell::Json(length) | Cell::Numbers(length) = cell { length } else { 0 };
                let contents = bytes.split_off(..length).ok_or_else(|| misfit("its bytes are missing"))?;
                if let (Some(shape), Cell::Text(_) | Cell::Json(_)) = (shape, &cell) {
                    shape.add(text_of(contents)?, matches!(cell, Cell::Json(_)));
                }
                self.held_bytes += size_of::<u64>() + column.add(cell, contents)?;
            }
            if self.held_bytes >= BATCH_BYTES {
                full(self.take()?)?;
            }
        }
        Ok(())
    }

    /// The rows since the last batch.
    pub fn take(&mut self) -> Result<RecordBatch, ArrowError> {
        self.held_bytes = 0;
        let arrays = self.columns.iter_mut().map(Builder::take).collect::<Result<_, _>>()?;
        RecordBatch::try_new(Arc::new(arrow_schema::Schema::new(self.types.stored.clone())), arrays)
    }

    /// The types that hold all rows so far.
    pub fn final_schema(&self) -> SchemaRef {
        Arc::new(arrow_schema::Schema::new(self.types.fields()))
    }
}

impl Builder {
    /// Adds a cell, and says how many bytes that keeps in memory.
    #[inline]
    fn add(&mut self, cell: Cell, contents: &[u8]) -> Result<usize, ArrowError> {
        match (self, cell) {
            (Self::Integers(all), Cell::Count(count)) => {
                all.append_value(count.try_into().map_err(|_| misfit(&format!("{count} is too large")))?);
            }
            (Self::Integers(all), Cell::Integer(integer)) => all.append_value(integer),
            (Self::Floats(all), Cell::Float(float)) => all.append_value(float),
            (Self::Texts(all), Cell::Text(_) | Cell::Json(_)) => all.append_value(text_of(contents)?),
            (Self::Lists(all), Cell::Numbers(_)) => all.append_value(contents.iter().map(|&it| Some(it.into()))),
            (Self::Integers(all), Cell::Missing) => all.append_null(),
            (Self::Floats(all), Cell::Missing) => all.append_null(),
            (Self::Texts(all), Cell::Missing) => all.append_null(),
            (Self::Lists(all), Cell::Missing) => all.append_null(),
            (Self::Picked { picks, .. }, Cell::Missing) => picks.push((0, 0)),
            (Self::Picked { arrays, picks }, cell) => {
                let (array, row) = match cell {
                    Cell::Typed(array, row) => (array, row),
                    // Moves that were turned with their board.
                    _ => (arrow_cast::cast(&StringArray::from(vec![text_of(contents)?]), arrays[0].data_type())?, 0),
                };
                let share = array.get_buffer_memory_size() / array.len();
                if arrays.last().is_none_or(|last| !Arc::ptr_eq(last, &array)) {
                    arrays.push(array);
                }
                picks.push((arrays.len() - 1, row));
                return Ok(share.min(BATCH_BYTES / 64));
            }
            _ => return Err(misfit("it is not of its column's type")),
        }
        Ok(contents.len())
    }

    fn take(&mut self) -> Result<ArrayRef, ArrowError> {
        Ok(match self {
            Self::Integers(all) => ArrayBuilder::finish(all),
            Self::Floats(all) => ArrayBuilder::finish(all),
            Self::Texts(all) => ArrayBuilder::finish(all),
            Self::Lists(all) => ArrayBuilder::finish(all),
            Self::Picked { arrays, picks } => {
                let sources: Vec<_> = arrays.iter().map(AsRef::as_ref).collect();
                let picked = arrow_select::interleave::interleave(&sources, &std::mem::take(picks))?;
                arrays.truncate(1);
                picked
            }
        })
    }
}

/// A builder's `batch`, with its open columns turned from text into their types in `schema`.
pub(super) fn with_final_types(batch: &RecordBatch, schema: &SchemaRef) -> Result<RecordBatch, ArrowError> {
    let typed = |(array, field): (&ArrayRef, &FieldRef)| {
        if array.data_type() == field.data_type() {
            return Ok(Arc::clone(array));
        }
        let builder = arrow_json::ReaderBuilder::new_with_field(Arc::clone(field)).with_allow_non_finite_floats(true);
        let mut decoder = builder.with_batch_size(array.len().max(1)).build_decoder()?;
        for cell in array.as_string::<i32>() {
            decoder.decode(cell.unwrap_or("null").as_bytes())?;
            decoder.decode(b"\n")?;
        }
        Ok(decoder.flush()?.map_or_else(|| new_null_array(field.data_type(), 0), |rows| Arc::clone(rows.column(0))))
    };
    let arrays = batch.columns().iter().zip(schema.fields()).map(typed).collect::<Result<_, ArrowError>>()?;
    RecordBatch::try_new(Arc::clone(schema), arrays)
}

fn text_of(bytes: &[u8]) -> Result<&str, ArrowError> {
    str::from_utf8(bytes).map_err(|_| misfit("its text is not UTF-8"))
}

fn misfit(cause: &str) -> ArrowError {
    ArrowError::InvalidArgumentError(format!("a cell cannot be stored, as {cause}"))
}
