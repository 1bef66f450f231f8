//! The calls that search: `generate`, `solve` and `states`.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use sokomill::Objective;
use sokomill::batch::{Corpus, LabelOptions, Sink};
use sokomill::files::{FileError, Inputs, Sourced, Target, Task, describe};
use sokomill::format::{ColumnTypes, Encoder, Format, Group, Record, Schema, TableEncoder, WriteOptions};
use sokomill::learn::{LevelStates, State, StatesOptions};

use super::job::Job;
use super::rows::{Encoded, Rows};
use crate::errors::{bad_value, from_file, keyword_of};
use crate::input::Source;
use crate::keywords::Keywords;
use crate::shape;

fn encoder(columns: &WriteOptions) -> impl Fn(Record, &mut Vec<u8>) -> Encoded + Sync + use<> {
    let encoder = Encoder::new(columns.clone());
    move |record, bytes| (encoder.encode(&record, bytes), complaint(&record))
}

fn complaint(record: &Record) -> Option<String> {
    let fault = record.level.as_ref().err().map(ToString::to_string).or(record.fault.as_deref().map(String::from))?;
    Some(format!("{}: {fault}", describe(&record.source, record)))
}

#[pyfunction]
pub fn generate(py: Python, options: &Bound<PyDict>) -> PyResult<Job> {
    let keywords = Keywords::new(py, Some(options))?;
    let (order, columns) = shape::order(&keywords)?;
    let (batch, is_stream) = (keywords.batch()?, keywords.flag("stream")?);
    keywords.finish()?;
    let request = serde_json::to_string(&order).ok();
    let mut job = Job::start(batch, is_stream, move |work| {
        let corpus = Corpus::new(&order).map_err(bad_value)?;
        work.expect(Some(corpus.wanted()));
        let mut rows = Rows::new(&columns.schema(), work);
        let summary = work.batch.fill_with(corpus, encoder(&columns), &mut rows).map_err(from_file)?;
        summary.shortfalls.iter().for_each(|shortfall| work.warn(shape::explain(shortfall)));
        rows.finish()
    })?;
    job.request = request;
    Ok(job)
}

#[pyfunction]
pub fn solve(py: Python, levels: Source, options: &Bound<PyDict>, shorten: bool) -> PyResult<Job> {
    let keywords = Keywords::new(py, Some(options))?;
    let mut label = LabelOptions::default();
    label.shorten = shorten;
    label.keep_proofs = shorten;
    if shorten {
        label.solve.objective = Objective::PushesMoves;
        label.keep_fewest_moves = options.get_item("objective")?.is_none_or(|objective| objective.is_none());
    }
    let (mut columns, reading) = (keywords.label(&mut label)?, keywords.reading()?);
    let (batch, is_stream) = (keywords.batch()?, keywords.flag("stream")?);
    keywords.finish()?;
    if shorten && label.solve.objective == Objective::Any {
        return Err(bad_value("the objective says what to shorten, so it cannot be any"));
    }
    Job::start(batch, is_stream, move |work| {
        // Nothing else would remember where a table's rows came from.
        let keeps_source = levels.paths().is_empty();
        let inputs = work.open(levels, &reading, &Target::new(None))?;
        columns.layout = label.layout_over(&inputs.layout).with(Group::Timing, columns.layout.has(Group::Timing));
        let mut rows = Rows::new(&columns.schema(), work);
        if is_stream {
            rows.widen(&survey(&inputs, &columns.schema()));
        }
        let tasks = inputs.map(|item| item.map(|item| Task { item, keeps_source }));
        work.batch.label_with(tasks, &label, encoder(&columns), &mut rows).map_err(from_file)?;
        rows.finish()
    })
}

/// The types of the columns over all rows. A stream must state them before its first row, and text files have none.
fn survey(inputs: &Inputs, schema: &Schema<Record>) -> ColumnTypes {
    let mut types = ColumnTypes::new(schema);
    let again = inputs.again().filter(|_| types.has_open_columns());
    again.into_iter().flatten().flatten().for_each(|item| types.add(schema, &item.check().0));
    types
}

struct Positions<'a> {
    rows: Rows<'a>,
    encoder: TableEncoder<State>,
    bytes: Vec<u8>,
}

impl Sink<LevelStates> for Positions<'_> {
    type Error = FileError;

    fn take(&mut self, level: LevelStates, _: &[u8]) -> Result<(), FileError> {
        let place = || describe(&level.record.source, &level.record);
        let unlabelled =
            |limit| format!("{}: not every position is labelled, as {limit}; raise {}", place(), keyword_of(limit));
        let mut warning = complaint(&level.record).or_else(|| level.limit.map(unlabelled));
        let mut states = level.states().peekable();
        // Even a level with no position has its warning passed on.
        while (warning.is_some() || states.peek().is_some()) && !self.is_full() {
            self.bytes.clear();
            let cells = self.encoder.encode(states.by_ref().take(1024), &mut self.bytes);
            self.rows.take((Ok(cells), warning.take()), &self.bytes)?;
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), FileError> {
        self.rows.flush()
    }

    fn is_full(&self) -> bool {
        self.rows.is_full()
    }
}

#[pyfunction]
pub fn states(py: Python, levels: Source, options: &Bound<PyDict>) -> PyResult<Job> {
    let keywords = Keywords::new(py, Some(options))?;
    let mut options = StatesOptions::default();
    options.along = keywords.named("along")?.unwrap_or_default();
    options.detours = keywords.count("detours")?.unwrap_or(0);
    options.detour_length = keywords.count("detour_length")?.unwrap_or(options.detour_length);
    options.lost = keywords.take("lost", "a share from 0 to 0.99")?;
    options.seed = keywords.count("seed")?.unwrap_or(0);
    options.solve = keywords.distances()?;
    let (batch, is_stream, reading) = (keywords.batch()?, keywords.flag("stream")?, keywords.reading()?);
    keywords.finish()?;
    options.check().map_err(bad_value)?;
    Job::start(batch, is_stream, move |work| {
        let levels = work.open(levels, &reading, &Target::new(None))?.map(|item| item.map(Sourced));
        let encoder = TableEncoder::new(State::schema(), Format::Parquet).expect("Parquet holds tables");
        let mut positions = Positions { rows: Rows::new(&State::schema(), work), encoder, bytes: Vec::new() };
        work.batch.states_with(levels, &options, &mut positions).map_err(from_file)?;
        positions.rows.finish()
    })
}
