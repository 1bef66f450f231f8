//! The streaming, ordered, parallel pipeline.
//!
//! Every thread takes a batch of items from the source, works through it, and files the results under the
//! number of the batch's first item. Whichever thread completes the next batch in order feeds the sink.
//! A thread that can get nothing from the source takes over the tail of another's batch, so one slow item
//! holds up nothing but the writing. What waits to be written is bounded.

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;

/// Batches are sized to take about this long.
const BATCH_TIME: Duration = Duration::from_millis(2);
const MAX_BATCH: usize = 256;
const MAX_WAITING_BYTES: usize = 16 << 20;

/// Takes results in the order of their items.
pub trait Sink<T>: Send {
    /// `bytes` is what the work on this item wrote.
    fn take(&mut self, result: T, bytes: &[u8]) -> Result<()>;

    /// Called when nothing more is ready.
    fn pause(&mut self) -> Result<()>;

    /// How many more items are worth starting. 0 ends the run.
    fn appetite(&self) -> u64 {
        u64::MAX
    }
}

/// Consecutive items, and the number of the first.
struct Batch<I> {
    first: u64,
    items: VecDeque<Result<I>>,
}

struct Finished<T> {
    /// Each with the end of its bytes.
    results: Vec<(Result<T>, usize)>,
    bytes: Vec<u8>,
}

impl<T> Finished<T> {
    fn size(&self) -> usize {
        self.bytes.len() + self.results.len() * (size_of::<T>() + 16)
    }
}

struct Order<T> {
    waiting: BTreeMap<u64, Finished<T>>,
    waiting_bytes: usize,
    /// The items that threads have been allowed to take, and those that the sink has had.
    granted: u64,
    written: u64,
    appetite: u64,
    feeding: bool,
    error: Option<anyhow::Error>,
}

struct Pipeline<'a, I, T, F, S> {
    /// The source, and the number of its next item.
    source: Mutex<(Option<F>, u64)>,
    batches: Vec<Mutex<Batch<I>>>,
    order: Mutex<Order<T>>,
    moved_on: Condvar,
    sink: Mutex<&'a mut S>,
    stopped: AtomicBool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Passes every item of `source` through a worker, one from `new_worker` for each thread, and on to `sink`.
///
/// The first error ends the run, after everything before it has reached the sink.
pub fn run<I: Send, T: Send, W: FnMut(I, &mut Vec<u8>) -> Result<T>>(
    threads: usize,
    source: impl Iterator<Item = Result<I>> + Send,
    new_worker: impl Fn() -> W + Sync,
    sink: &mut impl Sink<T>,
) -> Result<()> {
    let appetite = sink.appetite();
    let order = Order {
        waiting: BTreeMap::new(),
        waiting_bytes: 0,
        granted: 0,
        written: 0,
        appetite,
        feeding: false,
        error: None,
    };
    let pipeline = Pipeline {
        source: Mutex::new((Some(source), 0)),
        batches: (0..threads).map(|_| Mutex::new(Batch { first: 0, items: VecDeque::new() })).collect(),
        order: Mutex::new(order),
        moved_on: Condvar::new(),
        sink: Mutex::new(sink),
        stopped: AtomicBool::new(appetite == 0),
    };
    if threads == 1 {
        pipeline.serve(0, new_worker());
    } else {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        pool.broadcast(|thread| pipeline.serve(thread.index(), new_worker()));
    }
    lock(&pipeline.order).error.take().map_or(Ok(()), Err)
}

impl<I, T, F: Iterator<Item = Result<I>>, S: Sink<T>> Pipeline<'_, I, T, F, S> {
    fn serve(&self, thread: usize, mut work: impl FnMut(I, &mut Vec<u8>) -> Result<T>) {
        let (mut size, mut bytes_before) = (1, 0);
        while let Some(first) = self.refill(thread, size) {
            let started = Instant::now();
            let mut finished = Finished { results: Vec::with_capacity(size), bytes: Vec::with_capacity(bytes_before) };
            while let Some(item) = self.next_item(thread) {
                let result = item.and_then(|item| work(item, &mut finished.bytes));
                finished.results.push((result, finished.bytes.len()));
            }
            let fitting = finished.results.len() as u128 * BATCH_TIME.as_nanos() / started.elapsed().as_nanos().max(1);
            size = fitting.clamp(1, MAX_BATCH.min(2 * size) as u128) as usize;
            bytes_before = finished.bytes.len() * 5 / 4;
            if !finished.results.is_empty() {
                self.file(first, finished);
            }
        }
    }

    fn next_item(&self, thread: usize) -> Option<Result<I>> {
        let mut batch = lock(&self.batches[thread]);
        batch.first += 1;
        batch.items.pop_front().filter(|_| !self.stopped.load(Ordering::Relaxed))
    }

    /// Gives `thread` a new batch, and returns its first number; or `None` if no work is left.
    fn refill(&self, thread: usize, size: usize) -> Option<u64> {
        let mut order = lock(&self.order);
        while !self.stopped.load(Ordering::Relaxed) {
            let room = order.written.saturating_add(order.appetite).saturating_sub(order.granted);
            if room > 0 && order.waiting_bytes < MAX_WAITING_BYTES {
                let count = room.min(size as u64);
                order.granted += count;
                drop(order);
                return self.fetch(thread, count).or_else(|| self.steal(thread));
            }
            if let Some(first) = self.steal(thread) {
                return Some(first);
            }
            order = self.moved_on.wait(order).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }

    fn fetch(&self, thread: usize, count: u64) -> Option<u64> {
        let mut source = lock(&self.source);
        let (first, started) = (source.1, Instant::now());
        let mut items = std::mem::take(&mut lock(&self.batches[thread]).items);
        // The clock keeps a batch of huge levels small.
        while (items.len() as u64) < count && (items.len() % 4 != 1 || started.elapsed() < BATCH_TIME) {
            let item = source.0.as_mut().and_then(Iterator::next);
            let ended = !matches!(item, Some(Ok(_)));
            items.extend(item);
            if ended {
                source.0 = None;
                break;
            }
        }
        let fetched = items.len() as u64;
        source.1 += fetched;
        *lock(&self.batches[thread]) = Batch { first, items };
        drop(source);
        // A waiting thread may now have room to fetch, or something to steal.
        lock(&self.order).granted -= count - fetched;
        self.moved_on.notify_all();
        (fetched > 0).then_some(first)
    }

    /// Takes the later half of what another thread has yet to start.
    fn steal(&self, thread: usize) -> Option<u64> {
        let stolen = self.batches.iter().find_map(|batch| {
            let mut batch = lock(batch);
            let kept = batch.items.len() / 2;
            (!batch.items.is_empty())
                .then(|| Batch { first: batch.first + kept as u64, items: batch.items.split_off(kept) })
        })?;
        let first = stolen.first;
        *lock(&self.batches[thread]) = stolen;
        Some(first)
    }

    fn file(&self, first: u64, finished: Finished<T>) {
        let mut order = lock(&self.order);
        order.waiting_bytes += finished.size();
        order.waiting.insert(first, finished);
        if std::mem::replace(&mut order.feeding, true) {
            return;
        }
        while !self.stopped.load(Ordering::Relaxed) {
            let next = order.written;
            let Some(ready) = order.waiting.remove(&next) else { break };
            let (count, size) = (ready.results.len() as u64, ready.size());
            drop(order);
            let appetite = self.feed(ready);
            order = lock(&self.order);
            order.written += count;
            order.waiting_bytes -= size;
            order.appetite = appetite.unwrap_or_else(|error| {
                order.error = Some(error);
                0
            });
            self.stopped.store(order.appetite == 0, Ordering::Relaxed);
            self.moved_on.notify_all();
        }
        order.feeding = false;
    }

    /// Returns the sink's appetite.
    fn feed(&self, ready: Finished<T>) -> Result<u64> {
        let (mut sink, mut start) = (lock(&self.sink), 0);
        let fed = ready.results.into_iter().try_for_each(|(result, end)| match sink.appetite() {
            0 => Ok(()),
            _ => sink.take(result?, &ready.bytes[std::mem::replace(&mut start, end)..end]),
        });
        let paused = sink.pause();
        fed.and(paused).map(|()| sink.appetite())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU64;

    use super::*;

    struct Collect(Vec<u64>, usize);

    impl Sink<u64> for Collect {
        fn take(&mut self, result: u64, bytes: &[u8]) -> Result<()> {
            assert_eq!(bytes, result.to_le_bytes());
            self.0.push(result);
            Ok(())
        }

        fn pause(&mut self) -> Result<()> {
            Ok(())
        }

        fn appetite(&self) -> u64 {
            (self.1 - self.0.len()) as u64
        }
    }

    fn echo(item: u64, bytes: &mut Vec<u8>) -> Result<u64> {
        bytes.extend(item.to_le_bytes());
        Ok(item)
    }

    #[test]
    fn keeps_the_order_and_stops_when_the_sink_is_full() {
        for (threads, wanted) in [(1, 30_000), (2, 50_000), (7, 30_000), (16, 3)] {
            let mut sink = Collect(Vec::new(), wanted);
            run(threads, (0..40_000).map(Ok), || echo, &mut sink).unwrap();
            assert!(sink.0.into_iter().eq(0..wanted.min(40_000) as u64));
        }
    }

    #[test]
    fn an_error_comes_after_the_items_before_it() {
        let mut sink = Collect(Vec::new(), usize::MAX);
        let source = (0..).map(|item| if item == 5000 { anyhow::bail!("torn") } else { Ok(item) });
        assert_eq!(run(4, source, || echo, &mut sink).unwrap_err().to_string(), "torn");
        assert_eq!(sink.0.len(), 5000);
    }

    #[test]
    fn a_stuck_item_holds_up_no_other() {
        let (done, mut sink) = (AtomicU64::new(0), Collect(Vec::new(), usize::MAX));
        let work = |item: u64, bytes: &mut Vec<u8>| {
            let started = Instant::now();
            while item == 2000 && done.load(Ordering::Relaxed) < 4999 {
                anyhow::ensure!(started.elapsed().as_secs() < 60, "the other items were held up");
                std::thread::yield_now();
            }
            done.fetch_add(1, Ordering::Relaxed);
            echo(item, bytes)
        };
        run(2, (0..5000).map(Ok), || work, &mut sink).unwrap();
        assert!(sink.0.into_iter().eq(0..5000));
    }
}
