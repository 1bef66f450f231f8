//! Fills an order: draws, labels and checks levels on every thread, and keeps the new ones in order.

use super::corpus::{Corpus, Offered};
use super::error::BatchError;
use super::label::{Labeller, keep_record};
use super::order::Order;
use super::pipeline::{self, Consumer, Output, Worker};
use super::recorder::Recorder;
use super::runner::Batch;
use super::sink::{Each, Sink};
use super::summary::{Counted, Summary};
use crate::format::Record;
use crate::limits::Cancel;
use crate::solve::Solver;

struct Drawn<T> {
    steps: u64,
    offered: Offered,
    /// What the sink takes, if the level may be kept.
    row: Option<T>,
}

struct Filling<'a, 'order, S> {
    batch: &'a Batch,
    corpus: Corpus<'order>,
    sink: &'a mut S,
}

impl<T, S: Sink<T>> Consumer<Drawn<T>, S::Error> for Filling<'_, '_, S> {
    fn take(&mut self, Drawn { steps, offered, row }: Drawn<T>, bytes: &[u8]) -> Result<(), S::Error> {
        let is_kept = self.corpus.offer(offered, steps);
        row.filter(|_| is_kept).map_or(Ok(()), |row| self.sink.take(row, bytes))
    }

    fn pause(&mut self) -> Result<(), S::Error> {
        self.batch.report(self.corpus.summary.rows);
        self.sink.flush()
    }

    fn demand(&self) -> u64 {
        if self.sink.is_full() { 0 } else { self.corpus.demand() }
    }
}

impl Batch {
    /// Makes the levels of `order`, and gives each to `take` with its labels.
    ///
    /// An order that runs dry is no error: see [`Summary::shortfalls`]. The [module](super) has an example.
    pub fn fill(
        &self,
        order: &Order,
        take: impl FnMut(Record) -> Result<(), BatchError> + Send,
    ) -> Result<Summary, BatchError> {
        self.fill_corpus(Corpus::new(order)?, &keep_record, &mut Each(take))
    }

    /// [`Self::fill`] for a corpus that may have been begun, where `prepare` first turns each record into what the
    /// sink needs, on the thread that made it. That is the place to encode rows.
    ///
    /// `prepare` also sees levels that are then dropped as repeats.
    pub fn fill_with<T: Send, S: Sink<T>>(
        &self,
        corpus: Corpus,
        prepare: impl Fn(Record, &mut Vec<u8>) -> T + Sync,
        sink: &mut S,
    ) -> Result<Summary, S::Error> {
        self.fill_corpus(corpus, &|record, output| prepare(record, &mut output.bytes), sink)
    }

    fn fill_corpus<T: Send, S: Sink<T>>(
        &self,
        corpus: Corpus,
        prepare: &(dyn Fn(Record, &mut Output) -> T + Sync),
        sink: &mut S,
    ) -> Result<Summary, S::Error> {
        let order = corpus.order;
        let solver = Solver::new(order.label.solve.clone());
        let mut filling = Filling { batch: self, corpus, sink };
        while let Some((generator, draws)) = filling.corpus.next_draws() {
            let stage = filling.corpus.stage_number();
            let new_worker = |stop: &Cancel| -> Worker<u64, Drawn<T>, S::Error> {
                let mut generator = generator.obeying(stop);
                let mut recorder = Recorder::new(order, stage, Labeller::new(&solver, &order.label, stop));
                Box::new(move |index, output| {
                    let mut draw = generator.draw(index);
                    let steps = draw.steps;
                    let Some(level) = draw.level.take() else {
                        return Ok(Drawn { steps, offered: Offered::Nothing { too_large: draw.too_large }, row: None });
                    };
                    let id = level.id();
                    let record = recorder.record(index, level, draw)?;
                    if order.exclude.contains_in_run(&record, order.levels.tidy) {
                        return Ok(Drawn { steps, offered: Offered::Excluded, row: None });
                    }
                    let key = order.same.key(&record).unwrap_or(id);
                    let offered = Offered::Level { key, row: Counted::of(&record) };
                    Ok(Drawn { steps, offered, row: Some(prepare(record, output)) })
                })
            };
            pipeline::run(&self.settings, &mut draws.map(Ok), &new_worker, &mut filling)?;
            if self.is_cancelled() || filling.sink.is_full() {
                break;
            }
            filling.corpus.end_stage();
        }
        let mut summary = filling.corpus.summary;
        summary.cancelled = self.is_cancelled();
        Ok(summary)
    }
}
