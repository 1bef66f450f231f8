//! A moment at which the process may end: no row is half written, and no result half in place.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// A reader that has stalled keeps a write to its pipe from ever ending, so that is waited for only this long.
const PATIENCE: Duration = Duration::from_secs(1);

static FILES: Mutex<()> = Mutex::new(());
static STREAMS: Mutex<()> = Mutex::new(());

/// Waits for the writes that are under way, and holds up all others while the result lives. It is for a program
/// that is about to end on a signal.
#[must_use]
pub fn pause_writing() -> impl Sized {
    let (files, started) = (writing_files(), Instant::now());
    loop {
        match STREAMS.try_lock() {
            Err(_) if started.elapsed() < PATIENCE => std::thread::sleep(Duration::from_micros(100)),
            streams => return (files, streams.ok()),
        }
    }
}

pub(super) fn writing_files() -> MutexGuard<'static, ()> {
    FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn writing_a_stream() -> MutexGuard<'static, ()> {
    STREAMS.lock().unwrap_or_else(PoisonError::into_inner)
}
