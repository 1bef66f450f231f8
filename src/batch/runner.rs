//! The threads, the progress and the cancel switch that every kind of batch has.

use std::fmt;
use std::sync::Arc;

use super::pipeline::{self, Consumer, Settings, Worker};
use super::sink::Sink;
use crate::limits::Cancel;

/// Runs bulk work on all cores, and delivers its rows in order.
///
/// The rows do not depend on the number of threads. Memory stays bounded however long the input is, and a slow level
/// holds up no other. If any closure or iterator panics, the other threads stop and the panic reaches the caller.
#[derive(Clone)]
pub struct Batch {
    pub(super) settings: Settings,
    progress: Option<Arc<dyn Fn(u64) + Send + Sync>>,
}

impl Batch {
    /// A batch with a thread for each core.
    pub fn new() -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Self { settings: Settings { threads, cancel: Cancel::new(), eager: false }, progress: None }
    }

    /// Uses this many threads, and at least one. With one, the work is done on the caller's.
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.threads = threads.clamp(1, rayon::max_num_threads());
        self
    }

    /// Calls `report` with the number of rows delivered so far, every few milliseconds while rows come.
    pub fn on_progress(mut self, report: impl Fn(u64) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(report));
        self
    }

    /// Stops soon after `cancel` is thrown, also in the middle of a search. No row is delivered half done.
    pub fn cancelled_by(mut self, cancel: &Cancel) -> Self {
        self.settings.cancel = cancel.clone();
        self
    }

    /// For input that may keep the batch waiting, such as a pipe: what has come is answered without waiting for more.
    ///
    /// Items are then taken one at a time, and several at once only while the iterator's
    /// [`size_hint`](Iterator::size_hint) promises another.
    pub fn eager(mut self, eager: bool) -> Self {
        self.settings.eager = eager;
        self
    }

    /// Runs work of your own: passes every item through a worker, and gives the results to `sink` in order.
    ///
    /// Each thread calls `new_worker` once, so a worker can keep a [`Solver`](crate::Solver). It may write bytes for
    /// the sink beside its result. The first error ends the run, after the results before it have been delivered.
    pub fn run<I: Send, T: Send, S: Sink<T>, W: FnMut(I, &mut Vec<u8>) -> Result<T, S::Error>>(
        &self,
        items: impl IntoIterator<Item = Result<I, S::Error>, IntoIter: Send>,
        new_worker: impl Fn() -> W + Sync,
        sink: &mut S,
    ) -> Result<(), S::Error> {
        let new_worker = |_: &Cancel| -> Worker<I, T, S::Error> {
            let mut work = new_worker();
            Box::new(move |item, output| work(item, &mut output.bytes))
        };
        pipeline::run(&self.settings, &mut items.into_iter(), &new_worker, &mut Counting::new(self, sink))
    }

    pub(crate) fn report(&self, rows: u64) {
        self.progress.iter().for_each(|report| report(rows));
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.settings.cancel.is_cancelled()
    }
}

/// Passes every result on to a sink, and reports their number.
pub(super) struct Counting<'a, S> {
    batch: &'a Batch,
    results: u64,
    sink: &'a mut S,
}

impl<'a, S> Counting<'a, S> {
    pub fn new(batch: &'a Batch, sink: &'a mut S) -> Self {
        Self { batch, results: 0, sink }
    }
}

impl<T, S: Sink<T>> Consumer<T, S::Error> for Counting<'_, S> {
    fn take(&mut self, result: T, bytes: &[u8]) -> Result<(), S::Error> {
        self.results += 1;
        self.sink.take(result, bytes)
    }

    fn pause(&mut self) -> Result<(), S::Error> {
        self.batch.report(self.results);
        self.sink.flush()
    }

    fn demand(&self) -> u64 {
        if self.sink.is_full() { 0 } else { u64::MAX }
    }
}

impl Default for Batch {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Batch").field("threads", &self.settings.threads).finish_non_exhaustive()
    }
}
