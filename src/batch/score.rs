//! Scores the answers for a stream of levels.

use std::sync::Arc;

use super::error::BatchError;
use super::input::Input;
use super::pipeline::{self, Worker};
use super::runner::{Batch, Counting};
use super::sink::Sink;
use crate::format::Record;
use crate::limits::Cancel;
use crate::score::{AnswerBook, AnswerPlace, Marker, ScoreOptions, Scored};
use crate::solve::Solver;

impl Batch {
    /// Judges each level's `answers`. A level with several gets a row for each, and one with none gets one.
    ///
    /// `prepare` turns each level's rows into what the sink needs, on the thread that judged them. That is the place to
    /// encode rows. The sink gets them in the order of the levels.
    pub fn score<I: Input<S::Error>, T: Send, S: Sink<T>>(
        &self,
        levels: impl IntoIterator<Item = I, IntoIter: Send>,
        answers: AnswerPlace,
        options: &ScoreOptions,
        prepare: impl Fn(Vec<Scored>, &mut Vec<u8>) -> T + Sync,
        sink: &mut S,
    ) -> Result<(), S::Error> {
        let (book, columns) = match answers {
            AnswerPlace::InRows(layout) => (None, layout.own()),
            AnswerPlace::InBook(book) => (Some(book), book.own_columns()),
        };
        let has_answers = options.answer_column_in(columns).map_err(BatchError::Answers)?.is_some();
        book.inspect(|book| book.forget_matches());
        let (solver, prepare) = (Solver::new(options.limits.clone()), &prepare);
        let new_worker = |stop: &Cancel| -> Worker<(I, u64), T, S::Error> {
            let mut marker = Marker::new(options, has_answers, solver.clone().cancelled_by(stop));
            Box::new(move |(input, position), output| {
                let rows = score_level(&mut marker, book, input.into_record(position)?, position)?;
                Ok(prepare(rows, &mut output.bytes))
            })
        };
        let mut levels = levels.into_iter().zip(0..).map(Ok);
        pipeline::run(&self.settings, &mut levels, &new_worker, &mut Counting::new(self, sink))
    }
}

fn score_level(
    marker: &mut Marker,
    book: Option<&AnswerBook>,
    record: Record,
    position: u64,
) -> Result<Vec<Scored>, BatchError> {
    let answers = book.map(|book| book.take(&record, position)).transpose()?;
    let record = Arc::new(record);
    marker
        .mark(&record, answers)
        .map_err(|error| BatchError::Solve { record: Box::new(Arc::unwrap_or_clone(record)), error })
}
