//! Bitboards of a fixed number of words.

use std::hash::{Hash, Hasher};

use super::cpu::{Compiled, Forms, accelerated, shared};
use super::word::{run_downward, run_upward};
use super::{Bit, Bitboard, Direction, Rect, Shape, array_of};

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

/// A processor without AVX2 takes the next size that it can run, or a sparse set.
impl<const N: usize> Compiled for Packed<N> {
    const FORMS: Forms = match N {
        2 => Forms::Both,
        64 => Forms::Portable,
        _ => Forms::Tuned,
    };
    const IS_BULKY: bool = N > 2;
}

impl<const N: usize> Packed<N> {
    pub fn fits(bounds: Rect) -> bool {
        bounds.area() <= 64 * N && (Self::LONG_ROWS || bounds.width < 64)
    }

    /// Whether it fits, and this processor can run it.
    pub fn serves(bounds: Rect) -> bool {
        Self::fits(bounds) && Self::FORMS.run_here()
    }

    /// The set with these words. Above 16 of them each operation is one function, which all its callers share.
    #[inline(always)]
    fn of_words(word: impl Fn(usize) -> u64) -> Self {
        if const { N > 16 } {
            accelerated(
                #[inline(always)]
                || Self(array_of(word)),
            )
        } else {
            Self(array_of(word))
        }
    }

    /// The set with every word moved `words` places up, or down if that is negative.
    #[inline(always)]
    fn by_words(&self, words: isize) -> Self {
        // With a constant, the words stay in registers.
        match words {
            0 => *self,
            _ if const { N > 16 } => self.by_many_words(words),
            1 => Self(array_of(|at| if at > 0 { self.0[at - 1] } else { 0 })),
            -1 => Self(array_of(|at| if at + 1 < N { self.0[at + 1] } else { 0 })),
            _ => self.by_many_words(words),
        }
    }

    #[inline(never)]
    fn by_many_words(&self, words: isize) -> Self {
        Self(array_of(|at| *self.0.get(at.wrapping_sub(words as usize)).unwrap_or(&0)))
    }

    #[inline(always)]
    fn flooded_by_steps(&self, open: &Self, shape: &Shape<Self>) -> Self {
        let (rightward, leftward) =
            (open.and(shape.entered(Direction::Right)), open.and(shape.entered(Direction::Left)));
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

    /// The flood for long rows, where a step at a time is too slow: each round fills whole runs, both ways.
    #[inline(always)]
    fn flooded_by_runs(&self, open: &Self, shape: &Shape<Self>) -> Self {
        let rightward = &open.and(shape.entered(Direction::Right));
        let leftward = &open.and(shape.entered(Direction::Left));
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
    const LONG_ROWS: bool = N >= 16;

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
    fn count_below(&self, bit: Bit) -> usize {
        let whole = |at: usize| if at < bit.index() / 64 % N { self.0[at].count_ones() } else { 0 };
        ((0..N).map(whole).sum::<u32>() + (self.word(bit) & ((1 << (bit.0 % 64)) - 1)).count_ones()) as usize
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
        Self::of_words(|at| self.0[at] & other.0[at])
    }

    #[inline(always)]
    fn or(&self, other: &Self) -> Self {
        Self::of_words(|at| self.0[at] | other.0[at])
    }

    #[inline(always)]
    fn without(&self, other: &Self) -> Self {
        Self::of_words(|at| self.0[at] & !other.0[at])
    }

    #[inline(always)]
    fn raised(&self, distance: u32) -> Self {
        if const { Self::LONG_ROWS } {
            let (Self(words), bits) = (self.by_words(distance as isize / 64), distance % 64);
            return Self::of_words(|at| words[at] << bits | if at > 0 { words[at - 1] >> 1 >> (63 - bits) } else { 0 });
        }
        Self::of_words(|at| self.0[at] << distance | if at > 0 { self.0[at - 1] >> (64 - distance) } else { 0 })
    }

    #[inline(always)]
    fn lowered(&self, distance: u32) -> Self {
        if const { Self::LONG_ROWS } {
            let (Self(words), bits) = (self.by_words(-(distance as isize / 64)), distance % 64);
            return Self::of_words(|at| {
                words[at] >> bits | if at + 1 < N { words[at + 1] << 1 << (63 - bits) } else { 0 }
            });
        }
        Self::of_words(|at| self.0[at] >> distance | if at + 1 < N { self.0[at + 1] << (64 - distance) } else { 0 })
    }

    #[inline(always)]
    fn flooded(&self, open: &Self, shape: &Shape<Self>) -> Self {
        shared::<Self, _>(
            #[inline(always)]
            || {
                if const { Self::LONG_ROWS } {
                    self.flooded_by_runs(open, shape)
                } else {
                    self.flooded_by_steps(open, shape)
                }
            },
        )
    }

    #[inline(always)]
    fn heap_bytes(&self) -> usize {
        0
    }
}
