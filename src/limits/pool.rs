//! One memory limit for all threads.
//!
//! Any search may use the whole limit, so its outcome does not depend on the others. When searches
//! collide, the first to run short keeps its memory and waits; any other that wants more gives all of
//! its own back and starts again later. Only one search ever waits while holding memory, so none waits for ever.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::{Stop, machine};
use crate::level::Limit;

/// The most that a thread keeps between levels, outside the pool.
const MOST_KEPT: u64 = 32 << 20;

/// The same under a `ulimit`, where all but the smallest searches must ask whether there is room.
const MOST_KEPT_UNDER_ULIMIT: u64 = 1 << 20;

/// Under a `ulimit`, this much is left for all that is not a search.
const RESERVE: u64 = 16 << 20;

pub(super) struct MemoryPool {
    total: u64,
    has_ulimit: bool,
    ledger: Mutex<Ledger>,
    freed: Condvar,
}

#[derive(Default)]
struct Ledger {
    lent: u64,
    holder_waits: bool,
}

impl MemoryPool {
    pub fn new(total: u64) -> Self {
        Self { total, has_ulimit: machine::has_process_limit(), ledger: Mutex::default(), freed: Condvar::new() }
    }

    pub fn total(&self) -> u64 {
        self.total
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What one search has borrowed.
pub(super) struct Lease<'a> {
    pool: &'a MemoryPool,
    threads: u64,
    deadline: Option<Instant>,
    held: u64,
    wanted: u64,
    /// The bytes up to which the process is known to have room.
    checked: u64,
}

impl<'a> Lease<'a> {
    pub fn new(pool: &'a MemoryPool, threads: usize, deadline: Option<Instant>) -> Self {
        Self { pool, threads: threads as u64, deadline, held: 0, wanted: 0, checked: 0 }
    }

    /// Whether the search has outgrown what a thread may keep.
    pub fn is_large(&self) -> bool {
        self.wanted > 0
    }

    /// The bytes that it could hold if there were no other.
    pub fn most(&self) -> u64 {
        self.pool.total()
    }

    #[inline]
    pub fn grow(&mut self, bytes: u64) -> Result<(), Stop> {
        // Small searches skip the lock. Together they add at most an eighth to the limit.
        let kept = if self.pool.has_ulimit { MOST_KEPT_UNDER_ULIMIT } else { MOST_KEPT };
        let small = bytes <= kept && bytes * 8 * self.threads <= self.pool.total;
        match () {
            () if small => Ok(()),
            () if bytes <= self.held => self.check_room(bytes),
            () => self.borrow(bytes),
        }
    }

    #[cold]
    fn borrow(&mut self, bytes: u64) -> Result<(), Stop> {
        self.wanted = bytes;
        if bytes > self.pool.total {
            return Err(Stop::Limit(Limit::Memory));
        }
        let (mut ledger, more) = (self.pool.ledger(), bytes - self.held);
        if ledger.holder_waits {
            return Err(Stop::Crowded);
        }
        if ledger.lent + more > self.pool.total {
            ledger.holder_waits = true;
            ledger = self.wait(ledger, |ledger| ledger.lent + more > self.pool.total);
            ledger.holder_waits = false;
            self.pool.freed.notify_all();
        }
        if !self.take(&mut ledger, more) {
            return Err(Stop::Limit(Limit::Time));
        }
        drop(ledger);
        self.check_room(bytes)
    }

    /// Stops the search before an allocation can fail under a `ulimit`.
    ///
    /// Such a limit also counts what is mapped and unused, such as other threads' heaps, so only the system knows what
    /// is left. Before the next check, any table of any search may double, and a hash table then holds both forms.
    fn check_room(&mut self, bytes: u64) -> Result<(), Stop> {
        if self.pool.has_ulimit && bytes > self.checked {
            let lent = self.pool.ledger().lent;
            if machine::room_left().is_some_and(|room| room < 2 * lent + RESERVE) {
                return Err(Stop::Limit(Limit::Memory));
            }
            self.checked = bytes + bytes / 8;
        }
        Ok(())
    }

    /// Gives everything back, then waits for twice what was refused, so that restarts are few.
    /// Returns false if time runs out first.
    pub fn wait_for_turn(&mut self) -> bool {
        self.release();
        self.checked = 0;
        let bytes = self.pool.total.min(2 * self.wanted);
        let mut ledger =
            self.wait(self.pool.ledger(), |ledger| ledger.holder_waits || ledger.lent + bytes > self.pool.total);
        !ledger.holder_waits && self.take(&mut ledger, bytes)
    }

    fn take(&mut self, ledger: &mut Ledger, more: u64) -> bool {
        let fits = ledger.lent + more <= self.pool.total;
        if fits {
            ledger.lent += more;
            self.held += more;
        }
        fits
    }

    fn wait(&self, ledger: MutexGuard<'a, Ledger>, blocked: impl FnMut(&mut Ledger) -> bool) -> MutexGuard<'a, Ledger> {
        let freed = &self.pool.freed;
        match self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now())) {
            Some(left) => freed.wait_timeout_while(ledger, left, blocked).unwrap_or_else(PoisonError::into_inner).0,
            None => freed.wait_while(ledger, blocked).unwrap_or_else(PoisonError::into_inner),
        }
    }

    fn release(&mut self) {
        if self.held > 0 {
            self.pool.ledger().lent -= std::mem::take(&mut self.held);
            self.pool.freed.notify_all();
        }
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.release();
    }
}
