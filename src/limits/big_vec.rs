//! A vector for tables that can grow to a good part of the memory limit.

use std::mem::{MaybeUninit, needs_drop};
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
        self.tail(1).push_if(wanted, item);
    }

    /// Makes room for `most` more items, for a loop that adds them with the length in a register.
    #[inline(always)]
    pub fn tail(&mut self, most: usize) -> Tail<'_, T> {
        if self.0.capacity() - self.0.len() < most {
            self.grow(most);
        }
        Tail { room: self.0.spare_capacity_mut().as_mut_ptr(), most, added: 0, owner: self }
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, more: usize) {
        self.0.reserve(more);
    }
}

/// The room at the end of a [`BigVec`]. What is added joins the vector when this is dropped.
pub(crate) struct Tail<'a, T> {
    owner: &'a mut BigVec<T>,
    /// The first of `most` spare places, of which `added` are written.
    room: *mut MaybeUninit<T>,
    most: usize,
    added: usize,
}

impl<T> Tail<'_, T> {
    #[inline(always)]
    pub fn added(&self) -> usize {
        self.added
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        self.push_if(true, item);
    }

    /// It needs room for `item` even if that is not `wanted`.
    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, item: T) {
        assert!(self.added < self.most);
        // What lies in a spare place is never dropped.
        if needs_drop::<T>() && !wanted {
            return;
        }
        // SAFETY: the place is spare, and the owner cannot move its items while it is borrowed.
        unsafe { self.room.add(self.added).write(MaybeUninit::new(item)) };
        self.added += usize::from(wanted);
    }
}

impl<T> Drop for Tail<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: `added` places after the owner's last item are written.
        unsafe { self.owner.0.set_len(self.owner.0.len() + self.added) };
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
    fn a_tail_adds_what_is_wanted_after_what_was_there() {
        let mut numbers = BigVec::filled(7, 1);
        let mut tail = numbers.tail(100);
        (0..100).for_each(|number| tail.push_if(number % 40 == 0, number));
        drop(tail);
        assert_eq!(numbers[..], [7, 0, 40, 80]);
    }

    #[test]
    fn an_unwanted_item_is_dropped() {
        let (item, mut items) = (std::rc::Rc::new(()), BigVec::default());
        items.push_if(false, item.clone());
        items.push_if(true, item.clone());
        assert_eq!((items.len(), std::rc::Rc::strong_count(&item)), (1, 2));
    }

    #[test]
    #[should_panic]
    fn a_tail_takes_no_more_than_it_has_room_for() {
        let mut numbers = BigVec::default();
        let mut tail = numbers.tail(2);
        (0..3).for_each(|number| tail.push(number));
    }

    #[test]
    fn contents_survive_the_move_from_the_heap_to_a_mapping() {
        let mut numbers = BigVec::filled(7u64, 3);
        (0..1_000_000).for_each(|number| numbers.push(number));
        assert!(numbers.iter().copied().eq([7; 3].into_iter().chain(0..1_000_000)));
    }
}
