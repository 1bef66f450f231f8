//! `verify`.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use sokomill::Objective;
use sokomill::files::{FileError, Sourced, Target, open_bytes};
use sokomill::format::{Format, ReadOptions, TableEncoder};
use sokomill::score::{AnswerBook, AnswerPlace, ScoreOptions, Scored};

use super::job::Job;
use super::rows::Rows;
use crate::errors::{bad_value, from_answers, from_file};
use crate::input::Source;
use crate::keywords::Keywords;

#[pyfunction]
pub fn verify(py: Python, levels: Source, answers: Option<Source>, options: &Bound<PyDict>) -> PyResult<Job> {
    let keywords = Keywords::new(py, Some(options))?;
    let mut options = ScoreOptions::default();
    options.objective = keywords.named("objective")?;
    (options.optimal, options.lenient) = (keywords.flag("optimal")?, keywords.flag("lenient")?);
    options.actions = keywords.named("actions")?;
    options.answer_column = keywords.take("answer_column", "a name")?;
    options.match_column = keywords.take("match", "a name")?;
    options.limits = keywords.search(Objective::Pushes)?;
    let (batch, reading) = (keywords.batch()?, keywords.reading()?);
    keywords.finish()?;
    if options.objective == Some(Objective::Any) {
        return Err(bad_value("the objective says what is optimal, so it cannot be any"));
    }
    Job::start(batch, false, move |work| {
        let inputs = work.open(levels, &reading, &Target::new(None))?;
        let (book, layout) = (answers.map(|it| read_book(it, &reading, &options)).transpose()?, inputs.layout.clone());
        let schema = Scored::schema(book.as_ref().map(AnswerBook::own_columns).unwrap_or_default(), layout.own());
        let mut rows = Rows::new(&schema, work);
        let encoder = TableEncoder::new(schema, Format::Parquet).expect("Parquet holds tables");
        let encode = |scored: Vec<Scored>, bytes: &mut Vec<u8>| (Ok(encoder.encode(&scored, bytes)), None);
        let answers = book.as_ref().map_or(AnswerPlace::InRows(&layout), AnswerPlace::InBook);
        let levels = inputs.map(|item| item.map(Sourced));
        work.batch.score(levels, answers, &options, encode, &mut rows).map_err(from_file)?;
        if let Some((count, row)) = book.as_ref().map(AnswerBook::unmatched).transpose()?.flatten() {
            work.warn(format!("{count} of the answers matched no level, the first in row {row}"));
        }
        rows.finish()
    })
}

fn read_book(answers: Source, reading: &ReadOptions, options: &ScoreOptions) -> PyResult<AnswerBook> {
    match answers.batches() {
        Ok(batches) => AnswerBook::of_batches(batches, options).map_err(from_answers),
        Err(files) => {
            let [path] = files.paths() else { return Err(bad_value("the answers must be in one file")) };
            let unread =
                |error: std::io::Error| FileError::Read { name: path.display().to_string(), error: error.into() };
            AnswerBook::read(open_bytes(path).map_err(unread).map_err(from_file)?, reading, options)
                .map_err(from_answers)
        }
    }
}
