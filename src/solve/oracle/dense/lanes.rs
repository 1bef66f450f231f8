//! One bit for each of a block of box sets.

use std::array::from_fn;

/// The words of a block. Together they fill one AVX2 register.
pub(super) const WORDS: usize = 4;

/// The box sets of a block.
pub(super) const BLOCK: usize = 64 * WORDS;

/// Unlike a bitboard it is aligned, so that none in a long list straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Lanes(pub [u64; WORDS]);

impl Lanes {
    pub const NONE: Self = Self([0; WORDS]);
    pub const ALL: Self = Self([u64::MAX; WORDS]);

    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] | other.0[at]))
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] & other.0[at]))
    }

    #[inline(always)]
    pub fn xor(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] ^ other.0[at]))
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] & !other.0[at]))
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    /// Adds the box set of this rank, which must belong to this block.
    #[inline(always)]
    pub fn add(&mut self, rank: usize) {
        self.0[rank / 64 % WORDS] |= 1 << (rank % 64);
    }
}
