//! Bitboards of a fixed number of words, for floors of up to 1,024 cells.

use std::hash::{Hash, Hasher};

use super::word::{run_downward, run_upward};
use super::{Bit, Bitboard, Direction, Shape, array_of};

/// Rows lie end to end with no gap, so an 8x8 floor fits one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Packed<const N: usize>([u64; N]);

impl<const N: usize> Default for Packed<N> {
    #[inline(always)]
    fn default() -> Self {
        Self([0; N])
    }
}

impl<const N: usize> Hash for Packed<N> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|&word| state.write_u64(word));
    }
}

impl<const N: usize> Packed<N> {
    /// The bits of two sets laid end to end, from bit `start` on, which must lie in the first.
    #[inline(always)]
    fn window([low, high]: [&[u64; N]; 2], start: u32) -> Self {
        let both = [*low, *high];
        let words = &both.as_flattened()[start as usize / 64 % N..][..=N];
        let shift = start % 64;
        Self(array_of(|at| words[at] >> shift | words[at + 1] << 1 << (63 - shift)))
    }

    /// The flood for long rows, where a step at a time is too slow: each round fills whole runs, both ways.
    ///
    /// `rightward` and `leftward` are the open cells that such a step can arrive on.
    #[inline(always)]
    fn flooded_by_runs(&self, open: &Self, rightward: &Self, leftward: &Self, shape: &Shape<Self>) -> Self {
        let mut reach = *self;
        loop {
            let before = reach;
            reach = reach.or(&shape.shift_both(&reach, Direction::Up).and(open));
            let (to_right, to_left) = (reach.raised(1).and(rightward), reach.lowered(1).and(leftward));
            reach = Self(array_of(|at| {
                reach.0[at] | run_upward(to_right.0[at], rightward.0[at]) | run_downward(to_left.0[at], leftward.0[at])
            }));
            if reach.without(&before).is_empty() {
                return reach;
            }
        }
    }
}

impl<const N: usize> Bitboard for Packed<N> {
    const WORDS: Option<usize> = Some(N);
    const LONG_ROWS: bool = N == 16;

    fn stride(width: usize) -> usize {
        width
    }

    #[inline(always)]
    fn add_word(&mut self, start: Bit, word: u64) {
        let (at, spread) = (start.index() / 64, u128::from(word) << (start.0 % 64));
        self.0[at % N] |= spread as u64;
        if at + 1 < N {
            self.0[at + 1] |= (spread >> 64) as u64;
        }
    }

    #[inline(always)]
    fn toggle(&mut self, bit: Bit) {
        self.0[bit.index() / 64 % N] ^= 1 << (bit.0 % 64);
    }

    #[inline(always)]
    fn word(&self, bit: Bit) -> u64 {
        self.0[bit.index() / 64 % N]
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    fn bits(&self) -> impl Iterator<Item = Bit> {
        let (mut at, mut word) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                at += 1;
                word = *self.0.get(at)?;
            }
            let bit = Bit(64 * at as u32 + word.trailing_zeros());
            word &= word - 1;
            Some(bit)
        })
    }

    #[inline(always)]
    fn take_first(&mut self) -> Bit {
        let (mut first, mut looking) = (0, true);
        for word in &mut self.0 {
            first += if looking { word.trailing_zeros() } else { 0 };
            (*word, looking) = (*word & word.wrapping_sub(looking.into()), looking && *word == 0);
        }
        Bit(first)
    }

    #[inline(always)]
    fn and(&self, other: &Self) -> Self {
        Self(array_of(|at| self.0[at] & other.0[at]))
    }

    #[inline(always)]
    fn or(&self, other: &Self) -> Self {
        Self(array_of(|at| self.0[at] | other.0[at]))
    }

    #[inline(always)]
    fn without(&self, other: &Self) -> Self {
        Self(array_of(|at| self.0[at] & !other.0[at]))
    }

    #[inline(always)]
    fn raised(&self, distance: u32) -> Self {
        if Self::LONG_ROWS {
            return Self::window([&[0; N], &self.0], 64 * N as u32 - distance);
        }
        Self(array_of(|at| self.0[at] << distance | if at > 0 { self.0[at - 1] >> (64 - distance) } else { 0 }))
    }

    #[inline(always)]
    fn lowered(&self, distance: u32) -> Self {
        if Self::LONG_ROWS {
            return Self::window([&self.0, &[0; N]], distance);
        }
        Self(array_of(|at| self.0[at] >> distance | if at + 1 < N { self.0[at + 1] << (64 - distance) } else { 0 }))
    }

    #[inline(always)]
    fn flooded(&self, open: &Self, shape: &Shape<Self>) -> Self {
        let (rightward, leftward) =
            (open.and(shape.entered(Direction::Right)), open.and(shape.entered(Direction::Left)));
        if Self::LONG_ROWS {
            return self.flooded_by_runs(open, &rightward, &leftward, shape);
        }
        let grow = |set: &Self| {
            let set = set.or(&shape.shift_both(set, Direction::Up).and(open));
            let entering = set.raised(1).and(&rightward);
            // An addition's carry runs along a row to its end.
            let carried = Self(array_of(|at| rightward.0[at] & !rightward.0[at].wrapping_add(entering.0[at])));
            set.or(&set.lowered(1).and(&leftward)).or(&entering).or(&carried)
        };
        // Several steps between tests: a mispredicted exit costs more than a wasted step.
        let mut reach = grow(self);
        loop {
            let before = grow(&reach);
            reach = grow(&before);
            if reach.without(&before).is_empty() {
                return reach;
            }
        }
    }

    #[inline(always)]
    fn heap_bytes(&self) -> usize {
        0
    }
}
