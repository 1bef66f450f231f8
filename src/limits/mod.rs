//! Holds searches to their limits on states, time and memory.

mod big_vec;
mod budget;
mod cancel;
mod machine;
mod pages;
mod pool;
mod spare;

use std::sync::Arc;
use std::time::{Duration, Instant};

pub(crate) use big_vec::BigVec;
pub(crate) use budget::Budget;
pub use cancel::Cancel;
#[cfg(all(feature = "cli", target_os = "linux", target_env = "gnu"))]
pub(crate) use machine::has_address_limit;
pub(crate) use machine::{default_memory, within_ulimit};
pub(crate) use pages::Pages;
use pool::{Lease, MemoryPool};
pub(crate) use spare::{Core, SpareCores};

use crate::level::Limit;

/// The memory for searches on a machine that has enough. Work whose result must not depend on the machine names this.
pub(crate) const STANDARD_MEMORY: u64 = 2 << 30;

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
    pub max_states: u64,
    /// Ends a search as `max_states` does, but has no say in the methods that it chooses.
    pub quota: u64,
    time_limit: Option<Duration>,
    pool: Arc<MemoryPool>,
    pub cancel: Cancel,
}

impl Default for Limits {
    fn default() -> Self {
        Self::new(None, None, STANDARD_MEMORY)
    }
}

impl Limits {
    pub fn new(max_states: Option<u64>, time_limit: Option<Duration>, memory: u64) -> Self {
        Self {
            max_states: max_states.unwrap_or(u64::MAX),
            quota: u64::MAX,
            time_limit,
            pool: Arc::new(MemoryPool::new(memory.min(MOST_BYTES))),
            cancel: Cancel::new(),
        }
    }

    /// What is left of them after this many states and this much time.
    pub fn after(&self, states: u64, time: Duration) -> Self {
        let time_limit = self.time_limit.map(|limit| limit.saturating_sub(time));
        Self { max_states: self.max_states.saturating_sub(states), time_limit, ..self.clone() }
    }

    pub fn with_any_number_of_states(&self) -> Self {
        Self { max_states: u64::MAX, ..self.clone() }
    }

    /// The most bytes for all searches together.
    pub fn memory(&self) -> usize {
        self.pool.total().try_into().unwrap_or(usize::MAX)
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
            let mut budget = Budget::new(self.max_states, self.quota, deadline, &self.cancel, &mut lease);
            let result = work(scratch, &mut budget);
            let expanded = budget.expanded();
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
