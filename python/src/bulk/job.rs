//! Work on a thread of its own, which Python waits for in short turns. So Ctrl-C and progress bars are Python's.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use sokomill::batch::{Batch, Cancel};
use sokomill::files::{Inputs, Notice, Target};
use sokomill::format::ReadOptions;

use super::rows::Table;
use crate::errors::warning;
use crate::input::Source;

/// The longest wait before Python may look at signals.
const TURN: Duration = Duration::from_millis(30);

/// Work that is held up in a source of Python's own cannot be cancelled, and is left behind after this long.
const PATIENCE: Duration = Duration::from_secs(2);

const UNKNOWN: u64 = u64::MAX;

enum Event {
    Rows(Table),
    End(PyResult<()>),
}

#[derive(Default)]
struct Status {
    done: AtomicU64,
    total: AtomicU64,
    /// The first warning, and how many there are.
    warnings: Mutex<(String, u64)>,
}

/// A job as its work sees it.
#[derive(Clone)]
pub struct Work {
    pub batch: Batch,
    /// Whether Python takes rows while the work goes on.
    pub is_stream: bool,
    sender: SyncSender<Event>,
    status: Arc<Status>,
}

impl Work {
    /// Waits until Python has taken the table before. `false` if it wants no more.
    pub fn send(&self, table: Table) -> bool {
        self.sender.send(Event::Rows(table)).is_ok()
    }

    pub fn expect(&self, total: Option<u64>) {
        self.status.total.store(total.unwrap_or(UNKNOWN), Ordering::Relaxed);
    }

    pub fn warn(&self, text: String) {
        self.status.warn(text);
    }

    pub fn notify(&self, notice: Notice) {
        self.status.notify(&notice);
    }

    pub fn open(&self, source: Source, options: &ReadOptions, output: &Target) -> PyResult<Inputs> {
        let status = Arc::clone(&self.status);
        self.expect(source.count());
        source.open(Inputs::new(move |notice| status.notify(&notice)), options, output)
    }
}

impl Status {
    fn notify(&self, notice: &Notice) {
        warning(notice).into_iter().for_each(|text| self.warn(text));
    }

    fn warn(&self, text: String) {
        let (first, count) = &mut *self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
        if *count == 0 {
            *first = text;
        }
        *count += 1;
    }
}

/// Work that has been started.
#[pyclass(frozen, module = "sokomill._core")]
pub struct Job {
    receiver: Mutex<Receiver<Event>>,
    status: Arc<Status>,
    cancel: Cancel,
    process: u32,
    /// What the library was asked for, as JSON.
    #[pyo3(get)]
    pub request: Option<String>,
}

impl Job {
    pub fn start(
        batch: Batch,
        is_stream: bool,
        run: impl FnOnce(&Work) -> PyResult<()> + Send + 'static,
    ) -> PyResult<Self> {
        let ((sender, receiver), cancel) = (sync_channel(1), Cancel::new());
        let status = Arc::new(Status { total: UNKNOWN.into(), ..Status::default() });
        let counted = Arc::clone(&status);
        let batch = batch.cancelled_by(&cancel).on_progress(move |done| counted.done.store(done, Ordering::Relaxed));
        let work = Work { batch, is_stream, sender, status: Arc::clone(&status) };
        std::thread::Builder::new().spawn(move || work.sender.send(Event::End(run(&work))).is_ok())?;
        Ok(Self { receiver: receiver.into(), status, cancel, process: std::process::id(), request: None })
    }

    fn receive(&self) -> Result<Event, RecvTimeoutError> {
        self.receiver.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(TURN)
    }

    /// A fork has no thread that does the work.
    fn is_forked(&self) -> bool {
        self.process != std::process::id()
    }
}

#[pymethods]
impl Job {
    /// Waits a moment. Gives the next table if one has come, and whether the work has ended.
    fn wait(&self, py: Python) -> PyResult<(Option<Table>, bool)> {
        if self.is_forked() {
            return Err(PyRuntimeError::new_err(
                "a stream is read in the process that made it; make one in each worker",
            ));
        }
        match py.detach(|| self.receive()) {
            Ok(Event::Rows(table)) => Ok((Some(table), false)),
            Ok(Event::End(result)) => result.map(|()| (None, true)),
            Err(RecvTimeoutError::Timeout) => Ok((None, false)),
            Err(RecvTimeoutError::Disconnected) => {
                Err(PyRuntimeError::new_err("the work has ended in a fault of sokomill"))
            }
        }
    }

    /// Ends the work, and waits until it has.
    fn stop(&self, py: Python) {
        self.cancel.cancel();
        let since = Instant::now();
        let goes_on = || matches!(self.receive(), Ok(Event::Rows(_)) | Err(RecvTimeoutError::Timeout));
        py.detach(|| while !self.is_forked() && since.elapsed() < PATIENCE && goes_on() {});
    }

    /// The levels done, and all of them if that is known.
    fn progress(&self) -> (u64, Option<u64>) {
        let total = self.status.total.load(Ordering::Relaxed);
        (self.status.done.load(Ordering::Relaxed), (total != UNKNOWN).then_some(total))
    }

    /// The first warning since the last call, and how many there were.
    fn take_warnings(&self) -> (String, u64) {
        std::mem::take(&mut self.status.warnings.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
