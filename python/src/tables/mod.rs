//! Work in bulk. Each call gives the table that the command would write, with warnings.

mod input;
mod output;

pub use input::Input;
use output::{Encoded, Rows, Table};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use sokomill::batch::{Corpus, LabelOptions, Sink};
use sokomill::format::{Encoder, Format, Record, TableEncoder, WriteOptions};
use sokomill::learn::{Along, LevelStates, State, StatesOptions};

use crate::errors::{bad_value, from_batch, keyword_of};
use crate::keywords::Keywords;
use crate::{shape, signals};

type Made = (Table, Vec<String>);

/// What encodes levels for [`Rows`] with the same columns.
fn encoder(columns: &WriteOptions) -> impl Fn(Record, &mut Vec<u8>) -> Encoded + Sync + use<> {
    let encoder = Encoder::new(columns.clone());
    move |record, bytes| encoder.encode(&record, bytes)
}

#[pyfunction]
pub fn generate(py: Python, options: &Bound<PyDict>) -> PyResult<Made> {
    let keywords = Keywords::new(py, Some(options))?;
    let (order, columns) = shape::order(&keywords)?;
    let batch = keywords.batch()?;
    keywords.finish()?;
    signals::elsewhere(py, |cancel| {
        let corpus = Corpus::new(&order).map_err(bad_value)?;
        let (encode, mut rows) = (encoder(&columns), Rows::new(&columns.schema()));
        let summary = batch.cancelled_by(cancel).fill_with(corpus, encode, &mut rows).map_err(from_batch)?;
        Ok((rows.finish()?, summary.shortfalls.iter().map(shape::explain).collect()))
    })
}

#[pyfunction]
pub fn solve(py: Python, levels: &Bound<PyAny>, options: &Bound<PyDict>) -> PyResult<Made> {
    let keywords = Keywords::new(py, Some(options))?;
    let mut label = LabelOptions::default();
    let (mut columns, batch, reading) = (keywords.label(&mut label)?, keywords.batch()?, keywords.reading()?);
    keywords.finish()?;
    let Input { layout, records, warnings } = Input::new(levels, &reading)?;
    columns.layout.join(&layout.only_own());
    columns.layout.renew_solutions();
    signals::elsewhere(py, |cancel| {
        let (encode, mut rows) = (encoder(&columns), Rows::new(&columns.schema()));
        batch.cancelled_by(cancel).label_with(records, &label, encode, &mut rows).map_err(from_batch)?;
        Ok((rows.finish()?, warnings))
    })
}

#[pyfunction]
pub fn states(py: Python, levels: &Bound<PyAny>, options: &Bound<PyDict>) -> PyResult<Made> {
    let keywords = Keywords::new(py, Some(options))?;
    let mut options = StatesOptions::default();
    options.along = keywords.named("along")?.unwrap_or_default();
    options.detours = keywords.count("detours")?.unwrap_or(0);
    options.detour_length = keywords.count("detour_length")?.unwrap_or(options.detour_length);
    options.seed = keywords.count("seed")?.unwrap_or(0);
    options.solve = keywords.distances()?;
    let (batch, reading) = (keywords.batch()?, keywords.reading()?);
    keywords.finish()?;
    if options.detours > 0 && options.along == Along::All {
        return Err(bad_value("along=\"all\" has every position; leave out `detours`"));
    }
    let Input { records, mut warnings, .. } = Input::new(levels, &reading)?;
    signals::elsewhere(py, |cancel| {
        let encoder = TableEncoder::new(State::schema(), Format::Parquet).expect("Parquet holds tables");
        let (mut table, mut bytes) = (Rows::new(&State::schema()), Vec::new());
        let take = |level: LevelStates| {
            warnings.extend(level.limit.map(|limit| {
                format!(
                    "board {}: not every position is labelled, as {limit}; raise {}",
                    level.record.index,
                    keyword_of(limit)
                )
            }));
            level.states().take_while(|_| !cancel.is_cancelled()).try_for_each(|state| {
                bytes.clear();
                table.take(Ok(encoder.encode([state], &mut bytes)), &bytes)
            })
        };
        batch.cancelled_by(cancel).states(records, &options, take).map_err(from_batch)?;
        Ok((table.finish()?, warnings))
    })
}

#[pyfunction]
pub fn read(py: Python, levels: &Bound<PyAny>, options: &Bound<PyDict>) -> PyResult<Made> {
    let keywords = Keywords::new(py, Some(options))?;
    let reading = keywords.reading()?;
    keywords.finish()?;
    let Input { layout, records, mut warnings } = Input::new(levels, &reading)?;
    let mut columns = WriteOptions::new(Format::Parquet);
    columns.layout = layout;
    signals::elsewhere(py, |cancel| {
        let (encode, mut rows, mut bytes) = (encoder(&columns), Rows::new(&columns.schema()), Vec::new());
        for mut record in records.into_iter().take_while(|_| !cancel.is_cancelled()) {
            warnings.extend(record.replay_solution().map(|fault| format!("level {}: {fault}", record.number + 1)));
            bytes.clear();
            rows.take(encode(record, &mut bytes), &bytes).map_err(from_batch)?;
        }
        Ok((rows.finish()?, warnings))
    })
}
