//! A table on its way to Python.

use std::ffi::CStr;
use std::io;

use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{RecordBatch, RecordBatchIterator};
use arrow_schema::SchemaRef;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use sokomill::batch::{BatchError, Sink};
use sokomill::format::{ArrowTable, Cells, Schema, WriteError};

use crate::errors::bad_value;

/// The name of the capsule in Arrow's C stream interface.
pub const STREAM: &CStr = c"arrow_array_stream";

/// A finished table, which `pyarrow.table` takes without a copy.
#[pyclass(frozen, module = "sokomill._core")]
pub struct Table {
    schema: SchemaRef,
    batches: Vec<RecordBatch>,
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
        let batches = RecordBatchIterator::new(self.batches.clone().into_iter().map(Ok), self.schema.clone());
        PyCapsule::new_with_value(py, FFI_ArrowArrayStream::new(Box::new(batches)), STREAM)
    }
}

/// Collects encoded rows.
pub struct Rows(ArrowTable);

/// A row is refused if its level does not fit `pad` or `to_symbols`.
pub type Encoded = Result<Cells, WriteError>;

impl Rows {
    pub fn new<R: 'static>(schema: &Schema<R>) -> Self {
        Self(ArrowTable::new(schema))
    }

    pub fn finish(self) -> PyResult<Table> {
        let (schema, batches) = self.0.finish().map_err(bad_value)?;
        Ok(Table { schema, batches })
    }
}

impl Sink<Encoded> for Rows {
    type Error = BatchError;

    fn take(&mut self, encoded: Encoded, bytes: &[u8]) -> Result<(), BatchError> {
        Ok(self.0.write_encoded(encoded?, bytes).map_err(io::Error::other)?)
    }
}
