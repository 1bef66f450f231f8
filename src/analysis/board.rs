//! What a level's walls and goals decide before the search starts.

use crate::geometry::cpu::shared;
use crate::geometry::{Bitboard, Direction, Shape, each_way};

#[derive(Default)]
pub(crate) struct Board<B> {
    pub shape: Shape<B>,
    pub goals: B,
    /// The cells that a box may stand on in a solution: [`Shape::live`], or more.
    pub live: B,
    /// By direction: the cells from which a push leaves a lone box able to reach a goal.
    ///
    /// Any other push loses under every objective, since other boxes can only be in the way.
    pub pushable: [B; 4],
}

impl<B: Bitboard> Board<B> {
    /// The board of a relaxed game, in which a push is allowed if it ends on a [live](Shape::live) cell.
    #[inline(always)]
    pub fn relaxed(shape: &Shape<B>, goals: &B) -> Self {
        let live = shape.live(goals);
        let pushable = each_way!(|push| shape.step(&live, push.opposite()).and(shape.entered(push)));
        Self { shape: shape.clone(), goals: goals.clone(), live, pushable }
    }

    /// Those of `boxes` that could be pushed in `direction` if no other boxes stood on the board.
    #[inline(always)]
    pub fn unblocked(&self, boxes: &B, direction: Direction) -> B {
        boxes.and(&self.pushable[direction.index()]).without(&self.shape.shift_both(boxes, direction))
    }

    /// By direction, those of `boxes` that a player on one of `player` can push.
    #[inline(always)]
    pub fn pushes(&self, player: &B, boxes: &B) -> [B; 4] {
        shared::<B, _>(
            #[inline(always)]
            || each_way!(|push| self.unblocked(boxes, push).and(&self.shape.shift(player, push))),
        )
    }
}
