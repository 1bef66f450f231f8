//! One search's account of states, time and memory.

use std::time::Instant;

use super::Stop;
use super::cancel::Cancel;
use super::pool::Lease;
use crate::level::Limit;

/// Searches state their memory as a function of their own counts, never of what an earlier level left
/// allocated. So whether a level reaches the limit does not depend on the thread that gets it.
pub(crate) struct Budget<'a, 'pool> {
    expanded: u64,
    next_check: u64,
    interval: u64,
    /// What other searches of the same level hold.
    beside: usize,
    max_states: u64,
    /// The states after which the search ends. They may be fewer than it plans for.
    last: u64,
    deadline: Option<Instant>,
    cancel: &'a Cancel,
    lease: &'a mut Lease<'pool>,
}

impl<'a, 'pool> Budget<'a, 'pool> {
    pub(super) fn new(
        max_states: u64,
        quota: u64,
        deadline: Option<Instant>,
        cancel: &'a Cancel,
        lease: &'a mut Lease<'pool>,
    ) -> Self {
        let last = max_states.min(quota);
        Self { expanded: 0, next_check: 0, interval: 256, beside: 0, max_states, last, deadline, cancel, lease }
    }

    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    pub fn max_states(&self) -> u64 {
        self.max_states
    }

    /// The most bytes for all searches together.
    pub fn memory(&self) -> u64 {
        self.lease.most()
    }

    /// Says that expanding a state takes about `work` simple steps, so that slow searches check more often.
    pub fn pace(&mut self, work: usize) {
        self.interval = (100_000 / work.max(1) as u64).clamp(1, 256);
    }

    /// Counts one expanded state. Now and then it calls `bytes` for the memory in use.
    #[inline(always)]
    pub fn spend(&mut self, bytes: impl FnOnce() -> usize) -> Result<(), Stop> {
        if self.expanded >= self.next_check {
            if self.expanded >= self.last {
                return Err(Stop::Limit(Limit::States));
            }
            self.reserve(bytes())?;
            self.next_check = self.last.min(self.expanded + self.interval);
        }
        self.expanded += 1;
        Ok(())
    }

    /// Asks for `bytes` in all, and checks the clock.
    pub fn reserve(&mut self, bytes: usize) -> Result<(), Stop> {
        self.check_clock()?;
        self.lease.grow((bytes + self.beside) as u64)
    }

    /// From now on, `bytes` are held besides what a search states.
    pub fn set_beside(&mut self, bytes: usize) {
        self.beside = bytes;
    }

    /// Checks the clock at every 65,536th `step` of a loop that may be long.
    #[inline(always)]
    pub fn tick(&self, step: usize) -> Result<(), Stop> {
        if step & 0xFFFF == 0xFFFF { self.check_clock() } else { Ok(()) }
    }

    /// Stops a search that is out of time or has been cancelled.
    pub fn check_clock(&self) -> Result<(), Stop> {
        match self.deadline {
            _ if self.cancel.is_cancelled() => Err(Stop::Limit(Limit::Cancelled)),
            Some(deadline) if Instant::now() >= deadline => Err(Stop::Limit(Limit::Time)),
            _ => Ok(()),
        }
    }
}
