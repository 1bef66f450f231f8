//! The cheapest matching of up to four boxes, in a few vector instructions.
//!
//! A 4x4 matrix of bytes fills one vector: a row for each box, a column for each target. Sums saturate at
//! `NEVER`.

use wide::bytemuck::cast;
use wide::{u8x16, u16x8, u32x4};

use super::distances::FAR;
use crate::analysis::pose::{Moves, Pose, Quad};
use crate::analysis::steps::Steps;
use crate::geometry::{array_of, each_way};

const NEVER: u8 = u8::MAX;

/// The longest distance at which four still add up to less than `NEVER`.
const LONGEST: u8 = 63;

/// The most poses for which sweeping finds distances faster than a search does.
const MOST_POSES: usize = 2048;

/// What a pose has for each target.
#[derive(Clone, Copy)]
struct Row {
    distances: [u8; 4],
    /// The directions that lead nearer, a bit for each.
    ways: [u8; 4],
}

impl Row {
    const LOST: Self = Self { distances: [NEVER; 4], ways: [0; 4] };
}

#[derive(Default)]
pub(crate) struct SmallMatching {
    by_pose: Vec<Row>,
    /// Puts each missing box on a target that only it can have.
    missing: u8x16,
    /// For the state last evaluated: what the other boxes cost if this box takes this target.
    others: [[u8; 4]; 4],
    /// The ways of each box to each target that it has in some cheapest matching.
    best_ways: u8x16,
}

impl SmallMatching {
    /// Measures the way to each target. Returns false if there are too many, or if they are too far.
    #[inline(always)]
    pub fn build(&mut self, onward: &Moves, count: usize, target: impl Fn(usize) -> [Pose; 4]) -> bool {
        if count > 4 || onward.len() > MOST_POSES {
            return false;
        }
        self.missing = array_of::<u8, 16>(|at| if at % 5 == 0 && at / 5 >= count { 0 } else { NEVER }).into();
        self.by_pose.clear();
        self.by_pose.resize(onward.len(), Row::LOST);
        let rows = &mut self.by_pose[..];
        for number in 0..count {
            for pose in target(number) {
                rows[pose.index()].distances[number] = 0;
            }
        }
        rows[Pose::NONE.index()] = Row::LOST;
        // Sweeps go down and up the floor in turn, for all targets at once, until one changes nothing.
        let mut last_first = false;
        loop {
            let mut changes = u8x16::ZERO;
            for at in 0..onward.len() {
                let at = if last_first { onward.len() - 1 - at } else { at };
                let [a, b, c, d] = each_way!(|way| widen(rows[onward[at][way.index()].index()].distances));
                let known = widen(rows[at].distances);
                let least = known.min(a.min(b).min(c.min(d)).saturating_add(u8x16::splat(1)));
                rows[at].distances = narrow(least);
                changes |= least ^ known;
            }
            if narrow(changes) == [0; 4] {
                break;
            }
            last_first = !last_first;
        }
        let mut longest = u8x16::ZERO;
        for at in 0..onward.len() {
            let known = widen(rows[at].distances);
            let [a, b, c, d] = each_way!(|way| {
                let after = widen(rows[onward[at][way.index()].index()].distances);
                known.saturating_sub(after).min(u8x16::splat(1))
            });
            let double = |ways: u8x16| ways + ways;
            rows[at].ways = narrow(a + double(b + double(c + double(d))));
            // `NEVER` wraps to 0.
            longest = longest.max(known + u8x16::splat(1));
        }
        narrow(longest).iter().all(|&distance| distance <= LONGEST + 1)
    }

    /// Appends each pose's distance to its nearest target.
    #[inline(always)]
    pub fn list_nearest(&self, nearest: &mut Vec<u16>) {
        nearest.extend(self.by_pose.iter().map(|row| least(widen(row.distances)).map_or(FAR, |least| least as u16)));
    }

    #[inline(always)]
    pub fn evaluate(&mut self, poses: &Quad) -> Option<u32> {
        let row = |number: usize| self.by_pose[poses[number].index()];
        let [a, b, c, d] = [row(0), row(1), row(2), row(3)];
        let own = self.missing.min(cast([a.distances, b.distances, c.distances, d.distances]));
        // In every lane at once, `at!(i j)` is what another box costs on another target, and a list adds up.
        // The six ways to pair off the three other boxes and targets are the permutations of 1, 2 and 3.
        macro_rules! at {
            ($($i:literal $j:literal),+) => { u8x16::ZERO $(.saturating_add(swapped::<$i, $j>(own)))+ };
        }
        let others = (at!(1 1).saturating_add(at!(2 2, 3 3).min(at!(2 3, 3 2))))
            .min(at!(1 2).saturating_add(at!(2 1, 3 3).min(at!(2 3, 3 1))))
            .min(at!(1 3).saturating_add(at!(2 1, 3 2).min(at!(2 2, 3 1))));
        let totals = own.saturating_add(others);
        let cheapest = least_of_rows(totals);
        self.others = cast(others);
        self.best_ways = totals.simd_eq(cheapest) & cast::<_, u8x16>([a.ways, b.ways, c.ways, d.ways]);
        finite(cheapest)
    }

    #[inline(always)]
    pub fn after(&self, moved: usize, pose: Pose) -> Option<u32> {
        least(widen(self.by_pose[pose.index()].distances).saturating_add(widen(self.others[moved % 4])))
    }

    /// The steps that lower the bound: those that take a box nearer to a target of a cheapest matching.
    #[inline(always)]
    pub fn nearer(&self) -> Steps {
        let pairs = self.best_ways | swapped::<0, 1>(self.best_ways);
        let rows = (pairs | swapped::<0, 2>(pairs)).to_array();
        Steps(u32::from_le_bytes(array_of(|number| rows[4 * number])).into())
    }
}

/// The matrix with each row's number xored with `ROWS`, and each column's with `COLUMNS`.
#[inline(always)]
fn swapped<const ROWS: usize, const COLUMNS: usize>(matrix: u8x16) -> u8x16 {
    let rows = cast::<_, u32x4>(matrix).to_array();
    let mut matrix = u32x4::from_array([rows[ROWS], rows[1 ^ ROWS], rows[2 ^ ROWS], rows[3 ^ ROWS]]);
    if COLUMNS & 2 != 0 {
        matrix = matrix << 16 | matrix >> 16;
    }
    let pairs: u16x8 = cast(matrix);
    cast(if COLUMNS & 1 != 0 { pairs << 8 | pairs >> 8 } else { pairs })
}

/// Each row's least entry, in all four of its lanes.
#[inline(always)]
fn least_of_rows(matrix: u8x16) -> u8x16 {
    let pairs = matrix.min(swapped::<0, 1>(matrix));
    pairs.min(swapped::<0, 2>(pairs))
}

/// The least entry of the first row, unless that is `NEVER`.
#[inline(always)]
fn least(matrix: u8x16) -> Option<u32> {
    finite(least_of_rows(matrix))
}

#[inline(always)]
fn finite(matrix: u8x16) -> Option<u32> {
    let first = matrix.to_array()[0];
    (first != NEVER).then_some(first.into())
}

/// A matrix whose first row is `row`.
#[inline(always)]
fn widen(row: [u8; 4]) -> u8x16 {
    cast(u32x4::from_array([u32::from_ne_bytes(row), 0, 0, 0]))
}

#[inline(always)]
fn narrow(matrix: u8x16) -> [u8; 4] {
    cast::<_, u32x4>(matrix).to_array()[0].to_ne_bytes()
}
