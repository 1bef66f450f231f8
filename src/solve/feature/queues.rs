//! A queue for each combination of a few counts of progress. The best gets every second turn, and all share the rest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The counts that name a queue. Less is better.
pub(super) type Group = u64;

pub(super) struct Queues<T> {
    /// The best group first. None is empty.
    all: Vec<(Group, BinaryHeap<Reverse<T>>)>,
    next: usize,
    turns: usize,
    entries: usize,
}

impl<T: Ord> Queues<T> {
    pub fn new() -> Self {
        Self { all: Vec::new(), next: 0, turns: 0, entries: 0 }
    }

    pub fn bytes(&self) -> usize {
        2 * self.entries * size_of::<T>()
    }

    #[inline(always)]
    pub fn push(&mut self, group: Group, entry: T) {
        let at = self.all.binary_search_by_key(&group, |queue| queue.0).unwrap_or_else(|at| {
            self.all.insert(at, (group, BinaryHeap::new()));
            at
        });
        self.all[at].1.push(Reverse(entry));
        self.entries += 1;
    }

    /// Gives the next turn to the best queue.
    pub fn favour_best(&mut self) {
        self.turns = 1;
    }

    /// The least entry of the queue whose turn it is.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Group, T)> {
        self.turns += 1;
        let at = if self.turns.is_multiple_of(2) {
            0
        } else {
            self.next = if self.next + 1 < self.all.len() { self.next + 1 } else { 0 };
            self.next
        };
        let (group, queue) = self.all.get_mut(at)?;
        let popped = (*group, queue.pop()?.0);
        if queue.is_empty() {
            self.all.remove(at);
        }
        self.entries -= 1;
        Some(popped)
    }
}
