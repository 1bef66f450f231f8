//! The columns of a table of levels.

use super::options::WriteOptions;
use crate::format::{ColumnType, Extra, Record, Schema, Value};
use crate::level::{Level, Measure, Metrics};

impl WriteOptions {
    /// The columns that a table with these options has.
    pub fn schema(&self) -> Schema<Record> {
        let mut schema = Schema::<Record>::new()
            .count("index", |record| Some(record.index))
            .text("id", |record| Some(record.level.as_ref().ok()?.id().text().into()))
            .text("source", |record| Some((*record.source).into()))
            .text("title", |record| Some(record.title.as_str().into()))
            .count("width", |record| size(record, Level::width))
            .count("height", |record| size(record, Level::height))
            .count("boxes", |record| size(record, Level::boxes))
            .count("floor", |record| size(record, Level::floor))
            .text("status", |record| Some(record.status?.name().into()))
            .text("objective", |record| Some(record.objective?.name().into()))
            .count("pushes", |record| record.pushes)
            .count("moves", |record| record.moves);
        if self.lower_bounds {
            schema = schema.count("lower_bound", |record| record.lower_bound);
        }
        schema = schema
            .text("solution", |record| record.solution.as_deref().map(Into::into))
            .count("expanded", |record| record.expanded);
        if self.timings {
            schema = schema.time("solve_us", |record| record.elapsed);
        }
        let symbols = self.symbols;
        schema = schema
            .with("board", ColumnType::Text, move |record| match (&record.level, symbols) {
                (Ok(level), None) => Value::Text(level.board().into()),
                (Ok(level), Some(set)) => set.spell(level, '|').map_or(Value::Missing, |rows| Value::Text(rows.into())),
                (Err(invalid), _) => Value::Text(invalid.board.as_str().into()),
            })
            .text("detail", |record| Some(record.detail.as_str().into()));
        let (first_measures, last_measures) = Metrics::COLUMNS.split_at(Metrics::FIRST_COLUMNS);
        if self.metrics {
            schema = with_measures(schema, first_measures);
        }
        if let Some(client) = self.actions {
            schema = schema.with("actions", ColumnType::Numbers, move |record| {
                record.solution.as_ref().map_or(Value::Missing, |moves| Value::Numbers(client.numbers(moves).collect()))
            });
        }
        let last = if self.challenge { last_measures } else { &[] };
        with_measures(schema.with_own_before(last, &self.extra, |record| &record.extra), last)
    }
}

fn size(record: &Record, measure: fn(&Level) -> usize) -> Option<u64> {
    record.level.as_ref().ok().map(|level| measure(level) as u64)
}

fn with_measures(schema: Schema<Record>, measures: &'static [Measure]) -> Schema<Record> {
    measures.iter().fold(schema, |schema, measure| {
        let value = move |record: &Record| (measure.value)(record.metrics.as_deref()?);
        match measure.decimals {
            0 => schema.with(measure.name, ColumnType::Count, move |record| {
                value(record).map_or(Value::Missing, |count| Value::Count(count as u64))
            }),
            decimals => schema.with(measure.name, ColumnType::Decimal(decimals), move |record| {
                value(record).map_or(Value::Missing, Value::Decimal)
            }),
        }
    })
}

impl<R: 'static> Schema<R> {
    /// Adds the user's own columns, whose cells are found by name among a row's `cells`.
    ///
    /// One whose name is taken gets `original_` in front.
    pub(crate) fn with_own(self, names: &[String], cells: fn(&R) -> &[Extra]) -> Self {
        self.with_own_before(&[], names, cells)
    }

    /// [`Self::with_own`], where the names of the measures that are to `follow` are taken too.
    fn with_own_before(self, follow: &[Measure], names: &[String], cells: fn(&R) -> &[Extra]) -> Self {
        names.iter().fold(self, |schema, name| {
            let wanted = name.clone();
            let mut name = name.clone();
            while follow.iter().any(|measure| measure.name.eq_ignore_ascii_case(&name))
                || schema.columns().iter().any(|column| {
                    column.column_type() != ColumnType::Own && column.name().eq_ignore_ascii_case(&name)
                        || column.name() == name
                })
            {
                name.insert_str(0, "original_");
            }
            schema.with(&name, ColumnType::Own, move |row| match cells(row).iter().find(|cell| *cell.name == *wanted) {
                Some(cell) if cell.json && cell.text.is_empty() => Value::Missing,
                Some(cell) if cell.json => Value::Json(&cell.text),
                Some(cell) => Value::Text(cell.text.as_str().into()),
                None => Value::Missing,
            })
        })
    }
}
