//! Levels as Python gives them.

use std::ffi::CStr;
use std::path::PathBuf;

use arrow_array::ffi_stream::{FFI_ArrowArrayStream, RecordBatchStreamReader};
use arrow_array::{RecordBatch, RecordBatchIterator, RecordBatchReader};
use arrow_schema::SchemaRef;
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyList};
use sokomill::files::{FileError, Inputs, Target};
use sokomill::format::{Group, Layout, ReadOptions, Reader, Record};

use crate::errors::{bad_value, from_file};
use crate::level::parse_all;

/// The name of the capsule in Arrow's C stream interface.
pub const STREAM: &CStr = c"arrow_array_stream";

/// What messages and the column `source` call a table.
const TABLE: &str = "table";

pub type Batches = Box<dyn RecordBatchReader + Send>;

/// What `as_input` in the package gives.
pub enum Source {
    Boards(Vec<sokomill::Level>),
    Paths(Vec<PathBuf>),
    Table(SchemaRef, Vec<RecordBatch>),
    /// Batches that are made as they are read.
    Stream(RecordBatchStreamReader),
}

impl<'py> FromPyObject<'_, 'py> for Source {
    type Error = PyErr;

    fn extract(levels: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if levels.is_instance_of::<PyList>() {
            return parse_all(levels.py(), levels.extract()?).map(Self::Boards);
        }
        if !levels.hasattr("__arrow_c_stream__")? {
            return levels.extract().map(Self::Paths);
        }
        let capsule = levels.call_method0("__arrow_c_stream__")?.cast_into::<PyCapsule>()?;
        let stream = capsule.pointer_checked(Some(STREAM))?.cast::<FFI_ArrowArrayStream>();
        // SAFETY: a capsule of this name holds such a stream, and its owner frees only one that has not been moved out.
        let stream = unsafe { RecordBatchStreamReader::from_raw(stream.as_ptr()) }.map_err(bad_value)?;
        if levels.hasattr("read_next_batch")? {
            return Ok(Self::Stream(stream));
        }
        Ok(Self::Table(stream.schema(), levels.py().detach(|| stream.collect::<Result<_, _>>()).map_err(bad_value)?))
    }
}

impl Source {
    /// Adds the levels to `inputs`. Refuses files that writing `output` would destroy.
    pub fn open(self, inputs: Inputs, options: &ReadOptions, output: &Target) -> PyResult<Inputs> {
        let opened = match self {
            Self::Boards(levels) => {
                let record = |(level, at)| {
                    let mut record = Record::new(at, "".into(), level);
                    record.number = at;
                    record
                };
                let layout = Layout::default().with(Group::Timing, false);
                Ok(inputs.with_records("", &layout, levels.into_iter().zip(0..).map(record).collect()))
            }
            Self::Paths(paths) => inputs.with_files(&paths, options, output),
            Self::Table(schema, batches) => {
                let options = options.clone();
                inputs.with_table(TABLE, move || Reader::of_batches(held(&schema, &batches), TABLE, &options))
            }
            Self::Stream(stream) => Reader::of_batches(stream, TABLE, options)
                .map_err(|error| FileError::Read { name: TABLE.into(), error })
                .and_then(|reader| inputs.with_stream(TABLE, reader)),
        };
        opened.map_err(from_file)
    }

    /// Opens levels of which none may be passed over.
    pub fn open_whole(self) -> PyResult<Inputs> {
        match self {
            Self::Paths(paths) => Inputs::new(drop).with_every_file(&paths, &Target::new(None)).map_err(from_file),
            other => other.open(Inputs::new(drop), &ReadOptions::default(), &Target::new(None)),
        }
    }

    /// The rows, if this is a table.
    pub fn batches(self) -> Result<Batches, Self> {
        match self {
            Self::Table(schema, batches) => Ok(held(&schema, &batches)),
            Self::Stream(stream) => Ok(Box::new(stream)),
            other => Err(other),
        }
    }

    pub fn paths(&self) -> &[PathBuf] {
        if let Self::Paths(paths) = self { paths } else { &[] }
    }

    /// The number of rows, if that is known without reading them.
    pub fn count(&self) -> Option<u64> {
        match self {
            Self::Boards(levels) => Some(levels.len() as u64),
            Self::Table(_, batches) => Some(batches.iter().map(|batch| batch.num_rows() as u64).sum()),
            Self::Paths(_) | Self::Stream(_) => None,
        }
    }
}

pub fn held(schema: &SchemaRef, batches: &[RecordBatch]) -> Batches {
    let batches: Vec<_> = batches.iter().cloned().map(Ok).collect();
    Box::new(RecordBatchIterator::new(batches, schema.clone()))
}

/// The boards of levels that are to be kept out, for an object that must be picklable.
#[pyfunction]
pub fn boards_to_exclude(py: Python, levels: Source) -> PyResult<Vec<String>> {
    py.detach(|| Ok(levels.open_whole()?.levels_to_exclude().map_err(from_file)?.iter().map(|it| it.board()).collect()))
}

/// The rooms in a table or in files.
#[pyfunction]
pub fn outlines(py: Python, rooms: Source) -> PyResult<Vec<String>> {
    py.detach(|| {
        let inputs = rooms.open(Inputs::new(drop), &ReadOptions::default(), &Target::new(None))?;
        Ok(inputs.outlines().map_err(from_file)?.iter().map(ToString::to_string).collect())
    })
}
