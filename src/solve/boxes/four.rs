//! The cheapest matching of up to four boxes, in a few vector instructions.
//!
//! Boxes 0 and 1 take one of the six pairs of targets, either way round, and boxes 2 and 3 take the rest.
//! A vector has a lane for each pair.

use wide::i16x8;

use super::bound::{Distances, FAR};
use super::poses::Pose;

const NEVER: i16 = 8000;

/// A box's distance to the first and to the second target of each pair.
#[derive(Clone, Copy, Default)]
struct Row(i16x8, i16x8);

impl Row {
    /// Swapping a vector's halves turns each pair into its complement. Two lanes are repeats.
    #[inline(always)]
    fn new([a, b, c, d]: [i16; 4]) -> Self {
        Self([a, a, a, a, c, b, b, b].into(), [b, c, d, d, d, d, c, c].into())
    }

    /// What this box and another cost on each pair.
    #[inline(always)]
    fn with(self, other: Self) -> i16x8 {
        (self.0 + other.1).min(self.1 + other.0)
    }
}

#[derive(Default)]
pub(super) struct Four {
    by_pose: Vec<Row>,
    /// The boxes in focus. A missing box sits on a target that only it can have.
    boxes: [Row; 4],
    /// For boxes 0 and 1, then 2 and 3: what the other two cost on the complement of each pair.
    others: [i16x8; 2],
}

impl Four {
    /// The longest distance at which four still add up to less than `NEVER`.
    pub const LONGEST: u16 = (NEVER as u16 - 1) / 4;

    #[inline(always)]
    pub fn build(&mut self, distances: &Distances) {
        let clamped = |distance: u16| distance.min(NEVER as u16) as i16;
        self.by_pose.clear();
        for row in distances.rows() {
            self.by_pose.push(Row::new(match *row {
                [a, b, c, d] => [clamped(a), clamped(b), clamped(c), clamped(d)],
                _ => std::array::from_fn(|target| clamped(row.get(target).copied().unwrap_or(FAR))),
            }));
        }
        self.boxes[1] = Row::new([NEVER, 0, NEVER, NEVER]);
        self.boxes[2] = Row::new([NEVER, NEVER, 0, NEVER]);
        self.boxes[3] = Row::new([NEVER, NEVER, NEVER, 0]);
    }

    #[inline(always)]
    pub fn focus(&mut self, poses: &[Pose]) -> Option<u32> {
        for at in 0..4 {
            if let Some(pose) = poses.get(at) {
                self.boxes[at] = self.by_pose[pose.index()];
            }
        }
        let (first, second) = (self.boxes[0].with(self.boxes[1]), self.boxes[2].with(self.boxes[3]));
        self.others = [complement(second), complement(first)];
        least(first + self.others[0])
    }

    #[inline(always)]
    pub fn after(&self, moved: usize, pose: Pose) -> Option<u32> {
        least(self.by_pose[pose.index()].with(self.boxes[(moved ^ 1) & 3]) + self.others[moved >> 1 & 1])
    }
}

#[inline(always)]
fn complement(costs: i16x8) -> i16x8 {
    let [low, high]: [u64; 2] = wide::bytemuck::cast(costs);
    wide::bytemuck::cast([high, low])
}

#[inline(always)]
fn least(costs: i16x8) -> Option<u32> {
    let least = costs.reduce_min();
    (least < NEVER).then_some(least as u32)
}
