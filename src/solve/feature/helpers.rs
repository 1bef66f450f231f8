//! Runs other variants of the feature search on cores that have nothing else to do.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, Scope};

use super::{Turn, portfolio};
use crate::level::{Level, Limit};
use crate::limits::{Budget, Cancel, Core, Limits, SpareCores, Stop};

/// What all helpers on a level share.
struct Task<'a> {
    level: &'a Level,
    /// The bytes that each may take.
    memory: usize,
    /// The variants that have been started. The search that is helped has the first.
    variants: AtomicU64,
    stop: Cancel,
    answers: Sender<Turn>,
}

pub(in crate::solve) struct Helpers<'scope, 'env> {
    scope: &'scope Scope<'scope, 'env>,
    task: &'env Task<'env>,
    spare: Option<&'env SpareCores>,
    answers: Receiver<Turn>,
    cores: Vec<Core<'env>>,
}

/// Runs `work`, and ends the helpers that it has recruited. All of a batch's helpers share a quarter of `memory`.
pub(in crate::solve) fn with_helpers<T>(
    level: &Level,
    spare: Option<&SpareCores>,
    memory: usize,
    work: impl FnOnce(&mut Helpers) -> T,
) -> T {
    let (sender, answers) = channel();
    let memory = memory / 4 / spare.map_or(1, SpareCores::threads);
    let task = Task { level, memory, variants: AtomicU64::new(1), stop: Cancel::new(), answers: sender };
    thread::scope(|scope| work(&mut Helpers { scope, task: &task, spare, answers, cores: Vec::new() }))
}

impl Helpers<'_, '_> {
    /// Puts a spare core to work, if there is one. One at a time, so that several hard levels share them.
    pub fn recruit(&mut self) {
        let (Some(core), task) = (self.spare.and_then(SpareCores::take), self.task) else { return };
        if thread::Builder::new().spawn_scoped(self.scope, || task.help()).is_ok() {
            self.cores.push(core);
        }
    }

    /// The most that the helpers hold.
    pub fn bytes(&self) -> usize {
        self.cores.len() * self.task.memory
    }

    /// A solution or a proof, if a helper has one.
    pub fn answer(&self) -> Option<Turn> {
        self.answers.try_recv().ok()
    }
}

impl Drop for Helpers<'_, '_> {
    fn drop(&mut self) {
        self.task.stop.cancel();
    }
}

impl Task<'_> {
    /// Takes another variant whenever one runs out of memory.
    fn help(&self) {
        let mut limits = Limits::new(None, None, self.memory as u64);
        limits.cancel = self.stop.clone();
        loop {
            match limits.run(&mut (), |(), budget| self.search(budget), |()| {}) {
                (Ok(answer), _) => return answer.into_iter().for_each(|answer| drop(self.answers.send(answer))),
                // With no state expanded, not even the tables fit.
                (Err(Limit::Memory), 1..) => {}
                (Err(_), _) => return,
            }
        }
    }

    fn search(&self, budget: &mut Budget) -> Result<Option<Turn>, Stop> {
        let variant = self.variants.fetch_add(1, Ordering::Relaxed);
        let Some(mut features) = portfolio(self.level, variant, budget)? else { return Ok(None) };
        loop {
            if let answer @ (Turn::Solved(_) | Turn::Unsolvable) = features.turn(budget)? {
                return Ok(Some(answer));
            }
        }
    }
}
