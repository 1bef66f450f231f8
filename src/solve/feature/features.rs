//! The counts that tell how promising a position is, and the keys that they make.

/// Less is better in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Feature {
    /// The steps of the plan that are still to do; with no plan, the cells of the aim that have no box.
    Left,
    /// The separate regions of floor.
    Regions,
    /// The Euler number of the free floor. It rises when a box shuts a passage, even if there is a way round.
    Blocks,
    /// The boxes that coming steps of the plan would cut off.
    Doomed,
    /// The matching bound to the aim.
    Distance,
    /// That bound, plus the pushes so far.
    Estimate,
}

const COUNT: usize = 6;

/// By feature: its bits in a key, and what is added to make it positive.
const BITS: [u32; COUNT] = [9, 7, 9, 6, 15, 13];
const OFFSETS: [i32; COUNT] = [0, 0, 256, 0, 0, 0];

pub(super) const KEY_BITS: u32 = 54;

/// A distance beyond all real ones.
pub(super) const FAR: i32 = 30_000;

#[derive(Clone, Copy, Default)]
pub(super) struct Features([i32; COUNT]);

impl std::ops::Index<Feature> for Features {
    type Output = i32;

    #[inline(always)]
    fn index(&self, feature: Feature) -> &i32 {
        &self.0[feature as usize]
    }
}

impl std::ops::IndexMut<Feature> for Features {
    #[inline(always)]
    fn index_mut(&mut self, feature: Feature) -> &mut i32 {
        &mut self.0[feature as usize]
    }
}

impl Features {
    /// How much more there is of each than in `other`.
    #[inline(always)]
    pub fn less(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] - other.0[at]))
    }
}

/// Packs features into one number, so that the first of an order counts most.
pub(super) struct Ranking {
    /// By feature, the worth of one in a key; 0 if it does not count.
    worths: [u64; COUNT],
    group_shift: u32,
}

impl Ranking {
    /// The first `grouping` features of `order` name a position's queue.
    pub fn new(order: &[Feature], grouping: usize) -> Self {
        let shift = |count: usize| KEY_BITS - order[..count].iter().map(|&feature| BITS[feature as usize]).sum::<u32>();
        let mut worths = [0; COUNT];
        order.iter().enumerate().for_each(|(at, &feature)| worths[feature as usize] = 1 << shift(at + 1));
        Self { worths, group_shift: shift(grouping) }
    }

    #[inline(always)]
    pub fn key(&self, features: &Features) -> u64 {
        let part = |at: usize| (features.0[at] + OFFSETS[at]).clamp(0, (1 << BITS[at]) - 1) as u64 * self.worths[at];
        (0..COUNT).map(part).sum()
    }

    #[inline(always)]
    pub fn group(&self, key: u64) -> u64 {
        key >> self.group_shift
    }
}
