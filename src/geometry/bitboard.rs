//! The set operations that searches are written in, and the choice of a representation.

use std::hash::Hash;

use super::{Packed, Rect, Shape, Sparse};

/// A cell's position within a bitboard. [`Shape`] converts to and from cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bit(pub u32);

impl Bit {
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A set of cells, laid out in rows of some stride. The default is empty.
pub(crate) trait Bitboard: Clone + Default + Eq + Hash {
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

/// The smallest representation that holds a floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Width {
    One,
    Two,
    Four,
    Eight,
    Sixteen,
    Any,
}

impl Width {
    pub fn for_floor(bounds: Rect) -> Self {
        match bounds.area() {
            1025.. => Self::Any,
            _ if bounds.width >= 1024 => Self::Any,
            // Only the largest packed board shifts by more than a word.
            _ if bounds.width >= 64 => Self::Sixteen,
            0..=64 => Self::One,
            65..=128 => Self::Two,
            129..=256 => Self::Four,
            257..=512 => Self::Eight,
            _ => Self::Sixteen,
        }
    }
}

/// A family of scratch types, one for each bitboard.
pub(crate) trait Family {
    type Of<B: Bitboard>: Default;
}

/// Scratch space for each representation, reached through [`with_width`].
pub(crate) struct PerWidth<F: Family> {
    pub one: F::Of<Packed<1>>,
    pub two: F::Of<Packed<2>>,
    pub four: F::Of<Packed<4>>,
    pub eight: F::Of<Packed<8>>,
    pub sixteen: F::Of<Packed<16>>,
    pub any: F::Of<Sparse>,
}

impl<F: Family> Default for PerWidth<F> {
    fn default() -> Self {
        Self {
            one: Default::default(),
            two: Default::default(),
            four: Default::default(),
            eight: Default::default(),
            sixteen: Default::default(),
            any: Default::default(),
        }
    }
}

/// Evaluates generic code on the member of a [`PerWidth`] that a [`Width`] names.
macro_rules! with_width {
    ($width:expr, $all:expr, |$one:ident| $body:expr) => {
        match $width {
            $crate::geometry::Width::One => {
                let $one = &mut $all.one;
                $body
            }
            $crate::geometry::Width::Two => {
                let $one = &mut $all.two;
                $body
            }
            $crate::geometry::Width::Four => {
                let $one = &mut $all.four;
                $body
            }
            $crate::geometry::Width::Eight => {
                let $one = &mut $all.eight;
                $body
            }
            $crate::geometry::Width::Sixteen => {
                let $one = &mut $all.sixteen;
                $body
            }
            $crate::geometry::Width::Any => {
                let $one = &mut $all.any;
                $body
            }
        }
    };
}
pub(crate) use with_width;
