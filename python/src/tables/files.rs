//! `read`.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use pyo3::prelude::*;
use pyo3::types::PyDict;
use sokomill::Objective;
use sokomill::batch::{BatchError, Cancel};
use sokomill::format::{Format, ReadError, ReadOptions, Reader, Record, WriteOptions, Writer, level_files};

use crate::errors::{bad_value, from_batch};
use crate::keywords::Keywords;
use crate::signals;

/// All rows are read before any is written, since a late one may bring a new column.
#[derive(Default)]
struct Table {
    records: Vec<Record>,
    warnings: Vec<String>,
}

#[pyfunction]
pub fn read(py: Python, path: PathBuf, options: &Bound<PyDict>) -> PyResult<super::Made> {
    let keywords = Keywords::new(py, Some(options))?;
    let mut options = ReadOptions::default();
    options.format = keywords.named("format")?;
    options.board_column = keywords.take("board_column", "a name")?;
    options.symbols = keywords.symbols("from_symbols")?;
    keywords.finish()?;
    signals::elsewhere(py, |cancel| {
        let mut table = Table::default();
        let is_folder = path.is_dir();
        let files =
            if is_folder { level_files(&path).map_err(|error| failure(&path, error.into()))? } else { vec![path] };
        for file in files {
            match table.add_file(&file, &options, cancel) {
                Err(BatchError::Read(error)) if is_folder && error.means_no_levels() => {
                    table.warnings.push(format!("passed over {}: {error}", file.display()));
                }
                Err(BatchError::Read(error)) => return Err(failure(&file, error)),
                other => other.map_err(from_batch)?,
            }
        }
        Ok((table.to_parquet(cancel).map_err(from_batch)?, table.warnings))
    })
}

fn failure(path: &Path, error: ReadError) -> PyErr {
    let message = format!("{}: {error}", path.display());
    match error {
        ReadError::Io(error) if error.raw_os_error().is_some() || error.kind() == io::ErrorKind::NotFound => {
            io::Error::new(error.kind(), message).into()
        }
        ReadError::BoardColumn { .. } => bad_value(message + "; name one with `board_column`"),
        _ => bad_value(message),
    }
}

impl Table {
    fn add_file(&mut self, path: &Path, options: &ReadOptions, cancel: &Cancel) -> Result<(), BatchError> {
        let name = path.to_string_lossy();
        for record in Reader::open(path, options)?.take_while(|_| !cancel.is_cancelled()) {
            let mut record = record?;
            let fault = record.level.as_ref().err().map(ToString::to_string).or_else(|| record.replay_solution());
            self.warnings.extend(fault.map(|fault| format!("{name}: level {}: {fault}", record.number + 1)));
            if *record.source == *name {
                record.index = self.records.len() as u64;
            }
            self.records.push(record);
        }
        Ok(())
    }

    fn to_parquet(&self, cancel: &Cancel) -> Result<Vec<u8>, BatchError> {
        let mut columns = WriteOptions::new(Format::Parquet);
        columns.metrics = self.records.iter().any(|record| record.metrics.is_some());
        columns.challenge =
            self.records.iter().filter_map(|record| record.metrics.as_ref()).any(|it| it.challenge.is_some());
        columns.lower_bounds = self.records.iter().any(|record| record.objective == Some(Objective::Any));
        let mut seen = HashSet::new();
        let names = self.records.iter().flat_map(|record| &record.extra).map(|cell| &*cell.name);
        columns.extra = names.filter(|name| seen.insert(*name)).map(String::from).collect();
        let mut writer = Writer::new(Vec::new(), columns)?;
        self.records.iter().take_while(|_| !cancel.is_cancelled()).try_for_each(|record| writer.write(record))?;
        Ok(writer.finish()?)
    }
}
