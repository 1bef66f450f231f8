//! The set operations that searches are written in.

use std::hash::Hash;

use super::Shape;
use super::cpu::Compiled;

/// A cell's position within a bitboard. [`Shape`] converts to and from cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bit(pub u32);

impl Bit {
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A bitboard of a fixed size.
pub(crate) trait Fixed: Bitboard + Copy {}

impl<B: Bitboard + Copy> Fixed for B {}

/// A set of cells, laid out in rows of some stride. The default is empty.
pub(crate) trait Bitboard: Clone + Default + Eq + Hash + Compiled {
    /// The words in a set, or `None` where that depends on the set.
    const WORDS: Option<usize>;

    /// Whether rows may be 64 cells long, or longer.
    const LONG_ROWS: bool;

    /// The distance in bits between rows, for a floor `width` cells wide.
    fn stride(width: usize) -> usize;
    /// Adds those of the 64 cells from `start` that are set in `word`.
    fn add_word(&mut self, start: Bit, word: u64);
    fn toggle(&mut self, bit: Bit);
    /// The aligned 64 cells that `bit` is among.
    fn word(&self, bit: Bit) -> u64;
    fn is_empty(&self) -> bool;
    fn count(&self) -> usize;
    /// The number of its bits that are less than `bit`.
    fn count_below(&self, bit: Bit) -> usize;
    /// The members in rising order.
    fn bits(&self) -> impl Iterator<Item = Bit>;
    fn and(&self, other: &Self) -> Self;
    fn or(&self, other: &Self) -> Self;
    fn without(&self, other: &Self) -> Self;
    /// Adds `distance`, which is 1 or the stride, to every member.
    fn raised(&self, distance: u32) -> Self;
    /// Takes `distance`, which is 1 or the stride, from every member.
    fn lowered(&self, distance: u32) -> Self;
    /// The cells joined to this set by steps within `open`, which must hold it.
    fn flooded(&self, open: &Self, shape: &Shape<Self>) -> Self;
    /// The memory that the set holds beyond its own size.
    fn heap_bytes(&self) -> usize;

    #[inline(always)]
    fn single(bit: Bit) -> Self {
        let mut set = Self::default();
        set.toggle(bit);
        set
    }

    #[inline(always)]
    fn contains(&self, bit: Bit) -> bool {
        self.word(bit) >> (bit.0 % 64) & 1 == 1
    }

    /// Adds the members of `other`, and returns by how much that raised [`Self::heap_bytes`].
    #[inline(always)]
    fn add(&mut self, other: &Self) -> usize {
        *self = self.or(other);
        0
    }

    /// Adds `bit`, which must not be a member yet, if `wanted`.
    #[inline(always)]
    fn add_if(&mut self, bit: Bit, wanted: bool) {
        if Self::WORDS.is_some() {
            self.add_word(bit, u64::from(wanted));
        } else if wanted {
            self.toggle(bit);
        }
    }

    #[inline(always)]
    fn union([a, b, c, d]: &[Self; 4]) -> Self {
        a.or(b).or(&c.or(d))
    }

    /// The lowest member. The set must not be empty.
    #[inline(always)]
    fn first(&self) -> Bit {
        self.bits().next().unwrap_or_default()
    }

    /// Removes the lowest member, and returns it. The set must not be empty.
    #[inline(always)]
    fn take_first(&mut self) -> Bit {
        let first = self.first();
        self.toggle(first);
        first
    }

    #[inline(always)]
    fn meets(&self, other: &Self) -> bool {
        !self.and(other).is_empty()
    }

    /// The set with one member moved to an empty place.
    #[inline(always)]
    fn moved(&self, from: Bit, to: Bit) -> Self {
        let mut set = self.clone();
        set.toggle(from);
        set.toggle(to);
        set
    }
}
