//! Levels as Python gives them.

use std::io;
use std::path::{Path, PathBuf};

use arrow_array::ffi_stream::{FFI_ArrowArrayStream, RecordBatchStreamReader};
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyList};
use sokomill::batch::Cancel;
use sokomill::format::{Layout, ReadError, ReadOptions, Reader, Record, level_files};

use super::output::STREAM;
use crate::errors::bad_value;
use crate::level::parse_all;
use crate::signals;

/// Levels, with all that their table or file holds.
#[derive(Default)]
pub struct Input {
    pub layout: Layout,
    pub records: Vec<Record>,
    /// One for each invalid level, and for each file that was passed over.
    pub warnings: Vec<String>,
}

impl Input {
    /// `levels` is what `as_input` in the package gives: a list of boards, an Arrow stream or a path.
    pub fn new(levels: &Bound<PyAny>, options: &ReadOptions) -> PyResult<Self> {
        let py = levels.py();
        if levels.is_instance_of::<PyList>() {
            let levels = parse_all(py, levels.extract()?)?;
            let records = levels.into_iter().zip(0..).map(|(level, at)| Record::new(at, "".into(), level)).collect();
            return Ok(Self { records, ..Self::default() });
        }
        let mut input = Self::default();
        if levels.hasattr("__arrow_c_stream__")? {
            let stream = stream_of(levels)?;
            let read = |cancel: &Cancel| input.add(Reader::of_batches(stream, "", options)?, "", cancel);
            signals::elsewhere(py, |cancel| read(cancel).map_err(|error| failure(Path::new("the table"), error)))?;
        } else {
            let path: PathBuf = levels.extract()?;
            signals::elsewhere(py, |cancel| input.add_path(&path, options, cancel))?;
        }
        Ok(input)
    }

    fn add_path(&mut self, path: &Path, options: &ReadOptions, cancel: &Cancel) -> PyResult<()> {
        let is_folder = path.is_dir();
        let files =
            if is_folder { level_files(path).map_err(|error| failure(path, error.into()))? } else { vec![path.into()] };
        for file in files {
            match Reader::open(&file, options).and_then(|reader| self.add(reader, &file.to_string_lossy(), cancel)) {
                Err(error) if is_folder && error.means_no_levels() => {
                    self.warnings.push(format!("passed over {}: {error}", file.display()));
                }
                other => other.map_err(|error| failure(&file, error))?,
            }
        }
        Ok(())
    }

    fn add(&mut self, reader: Reader, name: &str, cancel: &Cancel) -> Result<(), ReadError> {
        if self.records.is_empty() {
            self.layout = reader.layout();
        }
        self.layout.join(&reader.layout());
        for record in reader.take_while(|_| !cancel.is_cancelled()) {
            let mut record = record?;
            self.warnings.extend(
                record.level.as_ref().err().map(|invalid| format!("{name}: level {}: {invalid}", record.number + 1)),
            );
            if *record.source == *name {
                record.index = self.records.len() as u64;
            }
            self.records.push(record);
        }
        Ok(())
    }
}

/// Takes over the stream that `table` exports.
fn stream_of(table: &Bound<PyAny>) -> PyResult<RecordBatchStreamReader> {
    let capsule = table.call_method0("__arrow_c_stream__")?.cast_into::<PyCapsule>()?;
    let stream = capsule.pointer_checked(Some(STREAM))?.cast::<FFI_ArrowArrayStream>();
    // SAFETY: a capsule of this name holds such a stream, and its owner frees only one that has not been moved out.
    unsafe { RecordBatchStreamReader::from_raw(stream.as_ptr()) }.map_err(bad_value)
}

fn failure(path: &Path, error: ReadError) -> PyErr {
    let message = format!("{}: {error}", path.display());
    match error {
        ReadError::Io(error) if error.raw_os_error().is_some() || error.kind() == io::ErrorKind::NotFound => {
            io::Error::new(error.kind(), message).into()
        }
        ReadError::BoardColumn { .. } => bad_value(message + "; name one with `board_column`"),
        ReadError::UnknownSymbol { .. } => bad_value(message + "; name the symbols with `from_symbols`"),
        ReadError::NotText => bad_value(message + "; if it is text, give `encoding`"),
        _ => bad_value(message),
    }
}
