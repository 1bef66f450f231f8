//! The policy: how likely each macro move of a position is to be the next of a solution.
//!
//! It is a network with one hidden layer. Each of a move's [`cues`] picks a row of weights, and the rows add up to the
//! layer. All is in whole numbers or exact steps, so every machine rates alike. It only orders the search.
//!
//! `weights.bin` holds the rows for pulling and then those for pushing, a signed byte for each weight.

mod cues;
#[cfg(feature = "fit")]
mod examples;
#[cfg(feature = "fit")]
mod fit;

pub(super) use cues::{CUES, Cues, Observer};
#[cfg(feature = "fit")]
pub use fit::fit_policy;
use wide::{i8x16, i16x16};

/// The units of the hidden layer.
const UNITS: usize = 16;

/// The values that a cue can have.
const VALUES: usize = 256;

/// What stands for one bit in a weight, a score or a surprise: for a move that is twice or half as likely.
pub(super) const BIT: i32 = 32;

static WEIGHTS: &[u8; 2 * CUES * VALUES * UNITS] = include_bytes!("weights.bin");

/// The value from which each unit counts. The first counts always, and so is a linear model beside the others.
const THRESHOLDS: [i16; UNITS] = [i16::MIN, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

/// Half of the units speak for a move, and half against it.
const SIGNS: [i16; UNITS] = [1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1];

/// The logarithm of a move's odds, in [`BIT`]s. Only differences within a position mean anything.
#[inline(always)]
pub(super) fn score(pushes: bool, cues: &Cues) -> i32 {
    let tables = WEIGHTS.as_chunks::<UNITS>().0.as_chunks::<VALUES>().0.as_chunks::<CUES>().0;
    let mut layer = i16x16::ZERO;
    for (table, &value) in tables[usize::from(pushes)].iter().zip(cues) {
        layer += i16x16::from_i8x16(i8x16::from_array(table[usize::from(value)].map(u8::cast_signed)));
    }
    layer.max(THRESHOLDS.into()).dot(SIGNS.into()).reduce_add()
}

/// The score of all of a position's moves together. A move's surprise is this, less its own score.
#[inline(always)]
pub(super) fn total(scores: impl Iterator<Item = i32>) -> i32 {
    // A float's bits are nearly its logarithm.
    const STEP: i32 = (1 << (f32::MANTISSA_DIGITS - 1)) / BIT;
    const ONE: i32 = 1_f32.to_bits().cast_signed();
    let odds = |score: i32| f32::from_bits((ONE + score.clamp(-100 * BIT, 100 * BIT) * STEP).cast_unsigned());
    (scores.map(odds).fold(0_f32, |sum, odds| sum + odds).to_bits().cast_signed() - ONE) / STEP
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_total_is_near_the_logarithm_of_the_summed_odds() {
        for scores in [vec![0], vec![-700, -700], vec![45; 300], vec![300, 17, -90, 288]] {
            let odds = scores.iter().map(|&score| (f64::from(score) / f64::from(BIT)).exp2());
            let error = f64::from(total(scores.iter().copied())) / f64::from(BIT) - odds.sum::<f64>().log2();
            assert!(error.abs() < 0.15, "{error} for {scores:?}");
        }
        assert!(total(std::iter::empty()) < -100 * BIT);
    }
}
