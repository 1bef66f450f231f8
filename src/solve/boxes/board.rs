//! What a level's walls and goals decide before the search starts.

use super::poses::Poses;
use crate::geometry::{Bitboard, Direction, Shape};
use crate::solve::budget::{Budget, Stop};

#[derive(Default)]
pub(super) struct Board<B> {
    pub shape: Shape<B>,
    pub goals: B,
    /// The cells from which a lone box can reach a goal.
    pub live: B,
    /// By direction: the cells from which a push leaves a lone box able to reach a goal.
    ///
    /// Any other push loses under every objective, since other boxes can only be in the way.
    pub pushable: [B; 4],
}

impl<B: Bitboard> Board<B> {
    /// Fills in `live` and `pushable` from the poses that can reach a goal.
    #[inline(always)]
    pub fn mark_live(&mut self, poses: &Poses, live: &[bool], budget: &Budget) -> Result<(), Stop> {
        let mut by_side: [B; 4] = Default::default();
        for (step, bit) in self.shape.floor().bits().enumerate() {
            if B::WORDS.is_none() {
                budget.tick(step)?;
            }
            for (cells, pose) in by_side.iter_mut().zip(poses.at[bit.index()]) {
                cells.add_if(bit, live[pose.index()]);
            }
        }
        self.live = B::union(&by_side);
        for push in Direction::ALL {
            let behind = push.opposite();
            self.pushable[push.index()] =
                self.shape.step(&by_side[behind.index()], behind).and(self.shape.entered(push));
        }
        Ok(())
    }

    /// Those of `boxes` that could be pushed in `direction` if no other boxes stood on the board.
    #[inline(always)]
    pub fn unblocked(&self, boxes: &B, direction: Direction) -> B {
        boxes.and(&self.pushable[direction.index()]).without(&self.shape.along(boxes, direction))
    }
}
