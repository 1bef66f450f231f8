//! Work in bulk. Each table comes back as the bytes of the Parquet file that the command would write, with warnings.

mod files;

pub use files::read;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use sokomill::batch::{BatchError, Corpus, LabelOptions, Order, Shard, Shortage, Shortfall, Sink};
use sokomill::format::{Encoder, Format, Record, TableWriter, WriteError, WriteOptions, Writer};
use sokomill::learn::{Along, LevelStates, State, StatesOptions};

use crate::errors::{bad_value, from_batch, keyword_of};
use crate::keywords::Keywords;
use crate::level::parse_all;
use crate::{shape, signals};

type Made = (Vec<u8>, Vec<String>);

struct Rows(Writer<Vec<u8>>);

/// A row is refused if its level does not fit `pad` or `to_symbols`.
type Encoded = Result<(), WriteError>;

impl Sink<Encoded> for Rows {
    type Error = BatchError;

    fn take(&mut self, encoded: Encoded, bytes: &[u8]) -> Result<(), BatchError> {
        Ok(encoded.and_then(|()| self.0.write_encoded(bytes))?)
    }
}

/// What encodes levels for [`Rows`] with the same columns.
fn encoder(columns: &WriteOptions) -> impl Fn(Record, &mut Vec<u8>) -> Encoded + Sync + use<> {
    let encoder = Encoder::new(columns.clone());
    move |record, bytes| encoder.encode(&record, bytes)
}

#[pyfunction]
pub fn generate(py: Python, options: &Bound<PyDict>) -> PyResult<Made> {
    let keywords = Keywords::new(py, Some(options))?;
    let required = |name| keywords.count(name)?.ok_or_else(|| bad_value(format!("`{name}` must be a whole number")));
    let mut levels = shape::levels(&keywords)?;
    levels.unsolvable = keywords.take("unsolvable", "a share from 0 to 1")?.unwrap_or(0.0);
    let mut order = Order::new(levels, required("n")?, required("seed")?);
    let mut columns = keywords.label(&mut order.label)?;
    order.same = keywords.parsed("same", "\"level\", \"room\" or a column")?.unwrap_or(order.same);
    order.exclude = keywords.excluded(&order.same)?;
    order.curriculum = keywords.count("curriculum")?;
    columns.extra.extend(order.curriculum.map(|_| Order::STAGE.into()));
    order.first_draw = keywords.count("first_draw")?.unwrap_or(0);
    if let Some([part, parts]) = keywords.take::<[u32; 2]>("shard", "a part and the number of parts, such as (2, 8)")? {
        order.shard = Shard::new(part, parts)
            .ok_or_else(|| bad_value("the part of a `shard` counts from 1 to the number of parts"))?;
    }
    let batch = keywords.batch()?;
    keywords.finish()?;
    signals::elsewhere(py, |cancel| {
        let corpus = Corpus::new(&order).map_err(bad_value)?;
        let (encode, mut rows) = (encoder(&columns), Rows(Writer::new(Vec::new(), columns)?));
        let summary = batch.cancelled_by(cancel).fill_with(corpus, encode, &mut rows).map_err(from_batch)?;
        Ok((rows.0.finish()?, summary.shortfalls.iter().map(explain).collect()))
    })
}

fn explain(shortfall: &Shortfall) -> String {
    let cause = match shortfall.cause {
        Shortage::Repeats => "nearly every draw repeats a level",
        Shortage::TooLargeToMeasure => "such levels are too large to measure",
        _ => "the options are out of reach",
    };
    format!("only {} of {} levels were found: {cause}", shortfall.found, shortfall.wanted)
}

#[pyfunction]
pub fn solve(py: Python, boards: Vec<String>, options: &Bound<PyDict>) -> PyResult<Made> {
    let keywords = Keywords::new(py, Some(options))?;
    let mut label = LabelOptions::default();
    let (columns, batch) = (keywords.label(&mut label)?, keywords.batch()?);
    keywords.finish()?;
    let levels = parse_all(py, boards)?;
    signals::elsewhere(py, |cancel| {
        let (encode, mut rows) = (encoder(&columns), Rows(Writer::new(Vec::new(), columns)?));
        batch.cancelled_by(cancel).label_with(levels, &label, encode, &mut rows).map_err(from_batch)?;
        Ok((rows.0.finish()?, Vec::new()))
    })
}

#[pyfunction]
pub fn states(py: Python, boards: Vec<String>, options: &Bound<PyDict>) -> PyResult<Made> {
    let keywords = Keywords::new(py, Some(options))?;
    let mut options = StatesOptions::default();
    options.along = keywords.named("along")?.unwrap_or_default();
    options.detours = keywords.count("detours")?.unwrap_or(0);
    options.detour_length = keywords.count("detour_length")?.unwrap_or(options.detour_length);
    options.seed = keywords.count("seed")?.unwrap_or(0);
    options.solve = keywords.distances()?;
    let batch = keywords.batch()?;
    keywords.finish()?;
    if options.detours > 0 && options.along == Along::All {
        return Err(bad_value("along=\"all\" has every position; leave out `detours`"));
    }
    let levels = parse_all(py, boards)?;
    signals::elsewhere(py, |cancel| {
        let (mut table, mut warnings) = (TableWriter::new(Vec::new(), State::schema(), Format::Parquet)?, Vec::new());
        let take = |level: LevelStates| {
            warnings.extend(level.limit.map(|limit| {
                format!(
                    "board {}: not every position is labelled, as {limit}; raise {}",
                    level.record.index,
                    keyword_of(limit)
                )
            }));
            Ok(level.states().take_while(|_| !cancel.is_cancelled()).try_for_each(|state| table.write(&state))?)
        };
        batch.cancelled_by(cancel).states(levels, &options, take).map_err(from_batch)?;
        Ok((table.finish()?, warnings))
    })
}
