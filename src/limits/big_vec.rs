//! A vector for tables that can grow to a good part of the memory limit.

use std::ops::{Deref, DerefMut};

use allocator_api2::vec::Vec;

use super::pages::Pages;

/// A vector whose memory comes from [`Pages`].
pub(crate) struct BigVec<T>(Vec<T, Pages>);

impl<T> BigVec<T> {
    /// Keeps the growing out of line, which the inner vector does not.
    #[inline(always)]
    pub fn push(&mut self, item: T) {
        if self.0.len() == self.0.capacity() {
            self.grow(1);
        }
        let is_pushed = self.0.push_within_capacity(item).is_ok();
        debug_assert!(is_pushed);
    }

    /// [`Branchless::push_if`](crate::geometry::Branchless::push_if).
    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, item: T) {
        let length = self.0.len() + usize::from(wanted);
        self.push(item);
        self.0.truncate(length);
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, more: usize) {
        self.0.reserve(more);
    }
}

impl<T: Clone> BigVec<T> {
    pub fn filled(value: T, length: usize) -> Self {
        let mut all = Self::default();
        all.refill(value, length);
        all
    }

    /// Replaces the contents by `length` copies of `value`.
    #[inline]
    pub fn refill(&mut self, value: T, length: usize) {
        self.0.clear();
        if length > self.0.capacity() {
            self.grow(length);
        }
        self.0.resize(length, value);
    }
}

impl<T> Default for BigVec<T> {
    fn default() -> Self {
        Self(Vec::new_in(Pages))
    }
}

impl<T> Deref for BigVec<T> {
    type Target = Vec<T, Pages>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> DerefMut for BigVec<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn contents_survive_the_move_from_the_heap_to_a_mapping() {
        let mut numbers = BigVec::filled(7u64, 3);
        (0..1_000_000).for_each(|number| numbers.push(number));
        assert!(numbers.iter().copied().eq([7; 3].into_iter().chain(0..1_000_000)));
    }
}
