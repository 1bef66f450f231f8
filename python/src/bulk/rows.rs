//! Rows on their way to Python.

use std::io;
use std::time::{Duration, Instant};

use arrow_array::RecordBatch;
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_schema::SchemaRef;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use sokomill::batch::{BatchError, Sink};
use sokomill::files::FileError;
use sokomill::format::{ArrowTable, Cells, ColumnTypes, Schema, WriteError};

use super::job::Work;
use crate::errors::from_file;
use crate::input::{STREAM, held};

/// A stream's rows wait no longer than this for their batch to fill.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// Rows that `pyarrow.table` takes without a copy.
#[pyclass(frozen, module = "sokomill._core")]
pub struct Table {
    schema: SchemaRef,
    batches: Vec<RecordBatch>,
}

impl Table {
    pub fn take_from(table: &mut ArrowTable) -> Result<Self, FileError> {
        let (schema, batches) = table.take().map_err(unwritten)?;
        Ok(Self { schema, batches })
    }
}

#[pymethods]
impl Table {
    #[pyo3(signature = (requested_schema = None))]
    fn __arrow_c_stream__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        // The interface leaves it to the consumer to cast.
        drop(requested_schema);
        PyCapsule::new_with_value(py, FFI_ArrowArrayStream::new(held(&self.schema, &self.batches)), STREAM)
    }
}

/// Encoded rows, with a warning about them. A row is refused if its level does not fit `pad` or `to_symbols`.
pub type Encoded = (Result<Cells, WriteError>, Option<String>);

/// Collects encoded rows, and sends them on: batch by batch in a stream, and otherwise at the end.
pub struct Rows<'a> {
    table: ArrowTable,
    work: &'a Work,
    /// Since when rows have been waiting.
    waiting: Option<Instant>,
    is_unwanted: bool,
}

impl<'a> Rows<'a> {
    pub fn new<R: 'static>(schema: &Schema<R>, work: &'a Work) -> Self {
        Self { table: ArrowTable::new(schema), work, waiting: None, is_unwanted: false }
    }

    pub fn widen(&mut self, types: &ColumnTypes) {
        self.table.widen(types);
    }

    pub fn finish(mut self) -> PyResult<()> {
        self.send().map_err(from_file)
    }

    fn send(&mut self) -> Result<(), FileError> {
        self.waiting = None;
        self.is_unwanted = !self.work.send(Table::take_from(&mut self.table)?);
        Ok(())
    }
}

impl Sink<Encoded> for Rows<'_> {
    type Error = FileError;

    fn take(&mut self, (cells, warning): Encoded, bytes: &[u8]) -> Result<(), FileError> {
        warning.into_iter().for_each(|warning| self.work.warn(warning));
        self.table.write_encoded(cells.map_err(BatchError::Write)?, bytes).map_err(unwritten)?;
        self.waiting.get_or_insert_with(Instant::now);
        if self.work.is_stream && self.table.has_a_batch() { self.send() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<(), FileError> {
        let is_due = self.work.is_stream && self.waiting.is_some_and(|since| since.elapsed() >= LONGEST_WAIT);
        if is_due { self.send() } else { Ok(()) }
    }

    fn is_full(&self) -> bool {
        self.is_unwanted
    }
}

fn unwritten(error: arrow_schema::ArrowError) -> FileError {
    FileError::Write { name: "the table".into(), error: io::Error::other(error) }
}
