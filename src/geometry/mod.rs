//! Directions, cells and sets of cells.

mod bitboard;
mod branchless;
mod cell;
pub(crate) mod cpu;
mod packed;
mod plane;
mod shape;
mod sparse;

pub(crate) use bitboard::{Bit, Bitboard, Family, PerWidth, Width, with_width};
pub(crate) use branchless::Branchless;
pub(crate) use cell::{Cell, Direction, Rect, each_way};
pub(crate) use packed::Packed;
pub(crate) use plane::Plane;
pub(crate) use shape::Shape;
pub(crate) use sparse::Sparse;

/// The positions of a word's set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let at = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        at
    })
}
