//! Operations on the 64 cells of one word.

/// The positions of a word's set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let at = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        at
    })
}

/// `seeds`, which must be in `open`, and the bits of `open` that run on upward from them: by an addition's carry.
#[inline(always)]
pub(super) fn run_upward(seeds: u64, open: u64) -> u64 {
    seeds | open & !open.wrapping_add(seeds)
}

/// `seeds`, and the bits of `open` that run on downward from them: by doubling.
#[inline(always)]
pub(super) fn run_downward(mut seeds: u64, mut open: u64) -> u64 {
    for distance in [1, 2, 4, 8, 16, 32] {
        seeds |= open & seeds >> distance;
        open &= open >> distance;
    }
    seeds
}
