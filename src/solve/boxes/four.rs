//! The cheapest matching of up to four boxes, in a few vector instructions.
//!
//! Boxes 0 and 1 take one of the six pairs of targets, either way round, and boxes 2 and 3 take the rest.
//! A vector has a lane for each pair.

use wide::i16x8;

use super::bound::{Distances, FAR};
use super::poses::Pose;

/// Swapping the vector's halves turns each pair into its complement. Two lanes are repeats.
const PAIRS: [(usize, usize); 8] = [(0, 1), (0, 2), (0, 3), (0, 3), (2, 3), (1, 3), (1, 2), (1, 2)];
const NEVER: i16 = 8000;

/// A box's distance to the first and to the second target of each pair.
#[derive(Clone, Copy, Default)]
struct Row(i16x8, i16x8);

impl Row {
    #[inline(always)]
    fn new(distances: [i16; 4]) -> Self {
        Self(PAIRS.map(|pair| distances[pair.0]).into(), PAIRS.map(|pair| distances[pair.1]).into())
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
        self.by_pose.clear();
        self.by_pose.extend(distances.rows().map(|row| {
            Row::new([0, 1, 2, 3].map(|target| row.get(target).map_or(FAR, |&far| far).min(NEVER as u16) as i16))
        }));
        self.boxes = [0, 1, 2, 3].map(|own| Row::new([0, 1, 2, 3].map(|target| if target == own { 0 } else { NEVER })));
    }

    #[inline(always)]
    pub fn focus(&mut self, poses: &[Pose]) -> Option<u32> {
        self.boxes.iter_mut().zip(poses).for_each(|(row, pose)| *row = self.by_pose[pose.index()]);
        let complement = |costs: i16x8| i16x8::from([4, 5, 6, 7, 0, 1, 2, 3].map(|lane| costs.to_array()[lane]));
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
fn least(costs: i16x8) -> Option<u32> {
    // As unsigned numbers, the minimum of the lanes is one instruction.
    let least = costs.to_array().into_iter().fold(u16::MAX, |least, cost| least.min(cost as u16));
    (least < NEVER as u16).then_some(least.into())
}
