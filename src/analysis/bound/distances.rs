//! The pushes that a lone box needs, for any number of targets.

use crate::analysis::pose::{Moves, Pose};
use crate::limits::{BigVec, Budget, Stop};

/// The distance of a pose that cannot get to a target.
pub(crate) const FAR: u16 = u16::MAX;

/// Rows are filled up with [`FAR`] to a multiple of this, so that vectors can read them.
pub(crate) const LANES: usize = 8;

/// For each pose, the pushes between it and each target.
#[derive(Default)]
pub(crate) struct Distances {
    /// The vectors in a row.
    width: usize,
    table: BigVec<[u16; LANES]>,
    queue: BigVec<(Pose, u32)>,
}

impl Distances {
    /// Measures along `outward` from each of `count` targets, which is any of four poses.
    pub fn build(
        &mut self,
        outward: &Moves,
        count: usize,
        target: &dyn Fn(usize) -> [Pose; 4],
        budget: &Budget,
    ) -> Result<(), Stop> {
        self.width = count.div_ceil(LANES);
        self.table.refill([FAR; LANES], outward.len() * self.width);
        self.queue.resize(4 * outward.len() + 1, (Pose::NONE, 0));
        // Capping distances keeps sums small, and a capped bound is still consistent.
        let cap = ((1 << 24) / count).min(usize::from(FAR) - 2) as u16;
        let (table, stride, queue) = (self.table.as_flattened_mut(), self.width * LANES, &mut self.queue[..]);
        table[..count].fill(0);
        // Four searches share a queue, so that the processor overlaps their steps.
        for first in (0..count).step_by(4) {
            if outward.len() > 1000 {
                budget.check_clock()?;
            }
            let (mut head, mut tail) = (0, 0);
            for column in first..count.min(first + 4) {
                tail = reach(table, stride, queue, tail, target(column), column, 0);
            }
            while head < tail {
                budget.tick(head)?;
                let (pose, column) = (queue[head].0, queue[head].1 as usize);
                let distance = cap.min(table[pose.index() * stride + column] + 1);
                tail = reach(table, stride, queue, tail, outward[pose.index()], column, distance);
                head += 1;
            }
        }
        table[..count].fill(FAR);
        Ok(())
    }

    #[inline(always)]
    pub fn row(&self, pose: Pose) -> &[[u16; LANES]] {
        &self.table[pose.index() * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn between(&self, pose: Pose, target: usize) -> u16 {
        self.table[pose.index() * self.width + target / LANES][target % LANES]
    }
}

/// Gives `distance` to those of `poses` that have none, queues them, and returns the queue's new end.
#[inline(always)]
fn reach(
    table: &mut [u16],
    stride: usize,
    queue: &mut [(Pose, u32)],
    mut tail: usize,
    poses: [Pose; 4],
    column: usize,
    distance: u16,
) -> usize {
    for pose in poses {
        let known = &mut table[pose.index() * stride + column];
        queue[tail] = (pose, column as u32);
        tail += usize::from(*known == FAR);
        *known = distance.min(*known);
    }
    tail
}
