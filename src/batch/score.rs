//! Scores the answers for a stream of levels.

use std::sync::Arc;

use super::error::BatchError;
use super::input::Input;
use super::pipeline::{self, Output, Worker};
use super::runner::{Batch, Counting};
use super::sink::{Each, Sink};
use crate::format::Record;
use crate::limits::Cancel;
use crate::score::{AnswerBook, Marker, ScoreOptions, Scored};
use crate::solve::Solver;

impl Batch {
    /// Judges each level's `answers`, or with none the answer in its own row, and gives the verdicts to `take` in the
    /// order of the levels. A level with several answers gets a row for each, and one with none gets one.
    ///
    /// ```
    /// use sokomill::batch::Batch;
    /// use sokomill::format::Answers;
    /// use sokomill::score::{AnswerBook, ScoreOptions, Verdict};
    /// use sokomill::Level;
    ///
    /// let levels: Vec<Level> = vec!["######|#@$_.#|######".parse()?];
    /// let book = AnswerBook::new(Answers::new("index,answer\n0,right right\n0,up".as_bytes())?, None)?;
    /// let mut verdicts = Vec::new();
    /// Batch::new().score(levels, Some(&book), &ScoreOptions::default(), |row| {
    ///     verdicts.push(row.judgement.verdict);
    ///     Ok(())
    /// })?;
    /// assert_eq!(verdicts, [Verdict::Ok, Verdict::IllegalSolution]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn score(
        &self,
        levels: impl IntoIterator<Item: Input<BatchError>, IntoIter: Send>,
        answers: Option<&AnswerBook>,
        options: &ScoreOptions,
        mut take: impl FnMut(Scored) -> Result<(), BatchError> + Send,
    ) -> Result<(), BatchError> {
        let keep = |rows: Vec<Scored>, output: &mut Output| {
            output.held += rows.iter().map(|row| size_of::<Scored>() + row.record.heap_bytes()).sum::<usize>();
            rows
        };
        let mut sink = Each(|rows: Vec<Scored>| rows.into_iter().try_for_each(&mut take));
        self.score_all(levels.into_iter(), answers, options, &keep, &mut sink)
    }

    /// [`Self::score`], where `prepare` first turns each level's rows into what the sink needs, on the thread that
    /// judged them. That is the place to encode rows.
    pub fn score_with<T: Send, S: Sink<T>>(
        &self,
        levels: impl IntoIterator<Item: Input<S::Error>, IntoIter: Send>,
        answers: Option<&AnswerBook>,
        options: &ScoreOptions,
        prepare: impl Fn(Vec<Scored>, &mut Vec<u8>) -> T + Sync,
        sink: &mut S,
    ) -> Result<(), S::Error> {
        self.score_all(levels.into_iter(), answers, options, &|rows, output| prepare(rows, &mut output.bytes), sink)
    }

    fn score_all<I: Input<S::Error>, T: Send, S: Sink<T>>(
        &self,
        levels: impl Iterator<Item = I> + Send,
        book: Option<&AnswerBook>,
        options: &ScoreOptions,
        prepare: &(dyn Fn(Vec<Scored>, &mut Output) -> T + Sync),
        sink: &mut S,
    ) -> Result<(), S::Error> {
        book.inspect(|book| book.forget_matches());
        let solver = Solver::new(options.limits.clone());
        let new_worker = |stop: &Cancel| -> Worker<(I, u64), T, S::Error> {
            let mut solver = solver.clone();
            solver.obey(stop);
            let mut marker = Marker::new(options, solver);
            Box::new(move |(input, position), output| {
                let rows = score_level(&mut marker, book, input.into_record(position)?, position)?;
                Ok(prepare(rows, output))
            })
        };
        pipeline::run(&self.settings, &mut levels.zip(0..).map(Ok), &new_worker, &mut Counting::new(self, sink))
    }
}

fn score_level(
    marker: &mut Marker,
    book: Option<&AnswerBook>,
    record: Record,
    position: u64,
) -> Result<Vec<Scored>, BatchError> {
    let answers = book.map(|book| book.take(&record, position)).transpose().map_err(BatchError::Answers)?;
    let record = Arc::new(record);
    marker
        .mark(&record, answers)
        .map_err(|error| BatchError::Solve { record: Box::new(Arc::unwrap_or_clone(record)), error })
}
