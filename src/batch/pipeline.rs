//! The streaming, ordered, parallel pipeline.
//!
//! Every thread takes a chunk of items from the source, works through it, and files the results under the
//! number of the chunk's first item. Whichever thread completes the next chunk in order feeds the consumer.
//! A thread that can get nothing from the source takes over the tail of another's chunk, so one slow item
//! holds up nothing but the writing. What waits to be written is bounded.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::error::BatchError;
use crate::limits::Cancel;

/// Chunks are sized to take about this long.
const CHUNK_TIME: Duration = Duration::from_millis(2);
const MAX_CHUNK: usize = 256;
const MAX_WAITING_BYTES: usize = 16 << 20;

/// Takes results in the order of their items.
pub(super) trait Consumer<T, E>: Send {
    /// `bytes` is what the work on this item wrote.
    fn take(&mut self, result: T, bytes: &[u8]) -> Result<(), E>;

    /// Called when nothing more is ready.
    fn pause(&mut self) -> Result<(), E>;

    /// How many more items are worth starting. 0 ends the run.
    fn demand(&self) -> u64;
}

/// Where the work on an item puts what is not part of its result.
#[derive(Default)]
pub(super) struct Output {
    pub bytes: Vec<u8>,
    /// What the results hold on the heap, where that may be much.
    pub held: usize,
}

pub(super) type Items<'a, I, E> = &'a mut (dyn Iterator<Item = Result<I, E>> + Send);
pub(super) type Worker<'a, I, T, E> = Box<dyn FnMut(I, &mut Output) -> Result<T, E> + 'a>;

/// How a run is to go.
#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub threads: usize,
    pub cancel: Cancel,
    /// Whether a chunk takes only the items that the source says are there.
    pub eager: bool,
}

/// Consecutive items, and the number of the first.
struct Chunk<I, E> {
    first: u64,
    items: VecDeque<Result<I, E>>,
}

struct Finished<T, E> {
    /// Each with the end of its bytes.
    results: Vec<(Result<T, E>, usize)>,
    output: Output,
}

impl<T, E> Finished<T, E> {
    fn size(&self) -> usize {
        self.output.bytes.len() + self.output.held + self.results.len() * size_of::<(Result<T, E>, usize)>()
    }
}

struct Source<'a, I, E> {
    /// `None` after the last item or an error.
    items: Option<Items<'a, I, E>>,
    next_number: u64,
}

/// The results that wait for their turn.
struct Queue<T, E> {
    waiting: BTreeMap<u64, Finished<T, E>>,
    waiting_bytes: usize,
    /// The items that threads have been allowed to take, and those that the consumer has had.
    granted: u64,
    written: u64,
    demand: u64,
    /// Whether some thread is feeding the consumer.
    feeding: bool,
    error: Option<E>,
}

struct Pipeline<'a, I, T, E> {
    source: Mutex<Source<'a, I, E>>,
    chunks: Vec<Mutex<Chunk<I, E>>>,
    queue: Mutex<Queue<T, E>>,
    moved_on: Condvar,
    consumer: Mutex<&'a mut dyn Consumer<T, E>>,
    /// Thrown when the run is over for any reason, so that work in progress ends too.
    stop: &'a Cancel,
    eager: bool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Passes every item through a worker, one from `new_worker` for each thread, and on to `consumer`.
///
/// The first error ends the run, after everything before it has reached the consumer. A worker may return anything
/// once the switch that it was given is thrown: that result is dropped.
pub(super) fn run<'a, I: Send, T: Send, E: From<BatchError> + Send>(
    settings: &Settings,
    items: Items<I, E>,
    new_worker: &(dyn Fn(&Cancel) -> Worker<'a, I, T, E> + Sync),
    consumer: &mut dyn Consumer<T, E>,
) -> Result<(), E> {
    let demand = consumer.demand();
    if demand == 0 {
        return Ok(());
    }
    let queue = Queue {
        waiting: BTreeMap::new(),
        waiting_bytes: 0,
        granted: 0,
        written: 0,
        demand,
        feeding: false,
        error: None,
    };
    let stop = settings.cancel.child();
    let pipeline = Pipeline {
        source: Mutex::new(Source { items: Some(items), next_number: 0 }),
        chunks: (0..settings.threads).map(|_| Mutex::new(Chunk { first: 0, items: VecDeque::new() })).collect(),
        queue: Mutex::new(queue),
        moved_on: Condvar::new(),
        consumer: Mutex::new(consumer),
        stop: &stop,
        eager: settings.eager,
    };
    on_threads(settings.threads, &|thread| {
        let _leaving = Leaving(&pipeline);
        pipeline.serve(thread, new_worker(&stop));
    })?;
    lock(&pipeline.queue).error.take().map_or(Ok(()), Err)
}

/// Calls `serve` with the number of each thread. A panic in one is resumed here once all have ended.
fn on_threads(threads: usize, serve: &(dyn Fn(usize) + Sync)) -> Result<(), BatchError> {
    if threads == 1 {
        serve(0);
    } else {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.map_err(|error| BatchError::Threads(error.to_string()))?.broadcast(|thread| serve(thread.index()));
    }
    Ok(())
}

/// Wakes the other threads when one ends. After a panic or a cancel, the results that they wait for will never come.
struct Leaving<'p, 'a, I, T, E>(&'p Pipeline<'a, I, T, E>);

impl<I, T, E> Drop for Leaving<'_, '_, I, T, E> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.stop.cancel();
        }
        // Under the lock, no thread is between its look at the switch and its wait.
        let _queue = lock(&self.0.queue);
        self.0.moved_on.notify_all();
    }
}

impl<I, T, E> Pipeline<'_, I, T, E> {
    fn serve(&self, thread: usize, mut work: Worker<I, T, E>) {
        let mut size = 1;
        let mut expected_bytes = 0;
        while let Some(first) = self.refill(thread, size) {
            let started = Instant::now();
            let mut results = Vec::with_capacity(size);
            let mut output = Output { bytes: Vec::with_capacity(expected_bytes), held: 0 };
            while let Some(item) = self.next_item(thread) {
                let result = item.and_then(|item| work(item, &mut output));
                if self.stop.is_cancelled() {
                    return;
                }
                results.push((result, output.bytes.len()));
            }
            let fitting = results.len() as u128 * CHUNK_TIME.as_nanos() / started.elapsed().as_nanos().max(1);
            size = fitting.clamp(1, MAX_CHUNK.min(2 * size) as u128) as usize;
            expected_bytes = output.bytes.len() * 5 / 4;
            if !results.is_empty() {
                self.file(first, Finished { results, output });
            }
        }
    }

    fn next_item(&self, thread: usize) -> Option<Result<I, E>> {
        let mut chunk = lock(&self.chunks[thread]);
        chunk.first += 1;
        chunk.items.pop_front()
    }

    /// Gives `thread` a new chunk, and returns its first number; or `None` if no work is left.
    fn refill(&self, thread: usize, size: usize) -> Option<u64> {
        let mut queue = lock(&self.queue);
        while !self.stop.is_cancelled() {
            let room = queue.written.saturating_add(queue.demand).saturating_sub(queue.granted);
            if room > 0 && queue.waiting_bytes < MAX_WAITING_BYTES {
                let count = room.min(size as u64);
                queue.granted += count;
                drop(queue);
                return self.fetch(thread, count).or_else(|| self.steal(thread));
            }
            if let Some(first) = self.steal(thread) {
                return Some(first);
            }
            queue = self.moved_on.wait(queue).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }

    fn fetch(&self, thread: usize, count: u64) -> Option<u64> {
        // A source that has panicked is not asked again.
        let mut source = self.source.lock().ok()?;
        let started = Instant::now();
        let mut items = std::mem::take(&mut lock(&self.chunks[thread]).items);
        // The clock keeps a chunk of huge levels small.
        while (items.len() as u64) < count && (items.len() % 4 != 1 || started.elapsed() < CHUNK_TIME) {
            let item = source.items.as_mut().and_then(Iterator::next);
            let ended = !matches!(item, Some(Ok(_)));
            items.extend(item);
            if ended {
                source.items = None;
                break;
            }
            if self.eager && source.items.as_ref().is_some_and(|items| items.size_hint().0 == 0) {
                break;
            }
        }
        let (first, fetched) = (source.next_number, items.len() as u64);
        source.next_number += fetched;
        *lock(&self.chunks[thread]) = Chunk { first, items };
        drop(source);
        // A waiting thread may now have room to fetch, or something to steal.
        lock(&self.queue).granted -= count - fetched;
        self.moved_on.notify_all();
        (fetched > 0).then_some(first)
    }

    /// Takes the later half of what another thread has yet to start.
    fn steal(&self, thread: usize) -> Option<u64> {
        let stolen = self.chunks.iter().find_map(|chunk| {
            let mut chunk = lock(chunk);
            let kept = chunk.items.len() / 2;
            (!chunk.items.is_empty())
                .then(|| Chunk { first: chunk.first + kept as u64, items: chunk.items.split_off(kept) })
        })?;
        let first = stolen.first;
        *lock(&self.chunks[thread]) = stolen;
        Some(first)
    }

    /// Queues results, and feeds the consumer all that are next in order unless another thread is doing so.
    fn file(&self, first: u64, finished: Finished<T, E>) {
        let mut queue = lock(&self.queue);
        queue.waiting_bytes += finished.size();
        queue.waiting.insert(first, finished);
        if std::mem::replace(&mut queue.feeding, true) {
            return;
        }
        while !self.stop.is_cancelled() {
            let next = queue.written;
            let Some(ready) = queue.waiting.remove(&next) else { break };
            let (count, size) = (ready.results.len() as u64, ready.size());
            drop(queue);
            let demand = self.feed(ready);
            queue = lock(&self.queue);
            queue.written += count;
            queue.waiting_bytes -= size;
            queue.demand = demand.unwrap_or_else(|error| {
                queue.error = Some(error);
                0
            });
            if queue.demand == 0 {
                self.stop.cancel();
            }
            self.moved_on.notify_all();
        }
        queue.feeding = false;
    }

    /// Returns the consumer's demand.
    fn feed(&self, ready: Finished<T, E>) -> Result<u64, E> {
        let mut consumer = lock(&self.consumer);
        let mut start = 0;
        let fed = ready.results.into_iter().try_for_each(|(result, end)| {
            if consumer.demand() == 0 || self.stop.is_cancelled() {
                return Ok(());
            }
            consumer.take(result?, &ready.output.bytes[std::mem::replace(&mut start, end)..end])
        });
        let paused = consumer.pause();
        fed.and(paused).map(|()| consumer.demand())
    }
}
