//! Holds a search to its limits on states, time and memory.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::memory::{Lease, MemoryPool};
use super::{Limit, SolveOptions};

/// Node numbers are 32 bits wide, and a node takes more than 16 bytes.
const MOST_BYTES: u64 = 1 << 36;

/// Why a search ends early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Limit(Limit),
    /// Other searches hold the memory. This one must free its own and start again.
    Crowded,
}

/// The limits that a solver and its clones share.
#[derive(Clone)]
pub(crate) struct Limits {
    max_states: u64,
    time_limit: Option<Duration>,
    pool: Arc<MemoryPool>,
}

impl Limits {
    pub fn new(options: &SolveOptions) -> Self {
        Self {
            max_states: options.max_states.unwrap_or(u64::MAX),
            time_limit: options.time_limit,
            pool: Arc::new(MemoryPool::new(options.memory.min(MOST_BYTES))),
        }
    }

    /// Runs `work`, again if it is crowded out. Returns its result and the states that it expanded.
    ///
    /// `discard` must free what `work` has grown in `scratch`; it is called after a large search.
    #[inline]
    pub fn run<S, T>(
        &self,
        scratch: &mut S,
        mut work: impl FnMut(&mut S, &mut Budget) -> Result<T, Stop>,
        discard: impl Fn(&mut S),
    ) -> (Result<T, Limit>, u64) {
        let deadline = self.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        let mut lease = Lease::new(&self.pool, Arc::strong_count(&self.pool), deadline);
        loop {
            let max_states = self.max_states;
            let mut budget =
                Budget { expanded: 0, next_check: 0, interval: 256, max_states, deadline, lease: &mut lease };
            let (result, expanded) = (work(scratch, &mut budget), budget.expanded);
            if lease.is_large() {
                discard(scratch);
            }
            match result {
                Ok(value) => return (Ok(value), expanded),
                Err(Stop::Limit(limit)) => return (Err(limit), expanded),
                Err(Stop::Crowded) if lease.wait_for_turn() => {}
                Err(Stop::Crowded) => return (Err(Limit::Time), expanded),
            }
        }
    }
}

/// One search's account.
///
/// Searches state their memory as a function of their own counts, never of what an earlier level left
/// allocated. So whether a level reaches the limit does not depend on the thread that gets it.
pub(crate) struct Budget<'a, 'pool> {
    expanded: u64,
    next_check: u64,
    interval: u64,
    max_states: u64,
    deadline: Option<Instant>,
    lease: &'a mut Lease<'pool>,
}

impl Budget<'_, '_> {
    /// Says that expanding a state takes about `work` simple steps, so that slow searches check more often.
    pub fn pace(&mut self, work: usize) {
        self.interval = (100_000 / work.max(1) as u64).clamp(1, 256);
    }

    /// Counts one expanded state. Now and then it calls `bytes` for the memory in use.
    #[inline(always)]
    pub fn spend(&mut self, bytes: impl FnOnce() -> usize) -> Result<(), Stop> {
        if self.expanded >= self.next_check {
            if self.expanded >= self.max_states {
                return Err(Stop::Limit(Limit::States));
            }
            self.reserve(bytes())?;
            self.next_check = self.max_states.min(self.expanded + self.interval);
        }
        self.expanded += 1;
        Ok(())
    }

    /// Asks for `bytes` in all, and checks the clock.
    pub fn reserve(&mut self, bytes: usize) -> Result<(), Stop> {
        self.check_clock()?;
        self.lease.grow(bytes as u64)
    }

    /// Checks the clock at every 65,536th `step` of a loop that may be long.
    #[inline(always)]
    pub fn tick(&self, step: usize) -> Result<(), Stop> {
        if step & 0xFFFF == 0xFFFF { self.check_clock() } else { Ok(()) }
    }

    pub fn check_clock(&self) -> Result<(), Stop> {
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Stop::Limit(Limit::Time)),
            _ => Ok(()),
        }
    }
}
