//! The size of level that a solver can finish.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::level::Level;

/// The answers in time after which a case may have one more cell.
const ANSWERS_A_CELL: usize = 32;

/// The most cells that a case may have inside its outer wall. It falls at each timeout, and creeps up again.
///
/// Clones share it.
#[derive(Clone, Debug)]
pub struct Ceiling(Arc<AtomicUsize>);

impl Ceiling {
    pub(super) fn none() -> Self {
        Self(Arc::new(AtomicUsize::new(usize::MAX)))
    }

    pub(super) fn cells(&self) -> usize {
        self.0.load(Ordering::Relaxed) / ANSWERS_A_CELL
    }

    /// Says whether the solvers finished `level` in time.
    pub fn note(&self, level: &Level, is_in_time: bool) {
        let lower = ANSWERS_A_CELL * cells_of(level) * 4 / 5;
        let next = |now: usize| if is_in_time { now.saturating_add(1) } else { now.min(lower) };
        self.0.update(Ordering::Relaxed, Ordering::Relaxed, next);
    }
}

pub(super) fn cells_of(level: &Level) -> usize {
    (level.width() - 2) * (level.height() - 2)
}
