//! PI-corral pruning: when an area is fenced off, deal with the fence first.
//!
//! Take an area that the player cannot enter, and a fence: some boxes, among them all that touch the area.
//! Suppose that a fence box is off the goals or the area holds a goal, so that every solution pushes a fence
//! box. Suppose also that, with all other boxes gone, every push of a fence box that does not lose goes
//! into the area, and that the player can make each of them now.
//!
//! Then a solution's first push of the fence can be moved to its front. The pushes that it overtakes all
//! happen outside the area, and it only frees a cell for them. So some push-optimal solution starts with a
//! push of the fence, and if there is no such push the state is lost. The new order may need longer walks:
//! this is not sound for any objective that counts moves.

use super::board::Board;
use crate::geometry::cpu::shared;
use crate::geometry::{Bitboard, each_way};

/// By direction, the boxes that a push-optimal search needs to push next: those of a fence, or else all that can be.
#[inline(always)]
pub(crate) fn urgent_pushes<B: Bitboard>(board: &Board<B>, boxes: &B, reach: &B) -> [B; 4] {
    shared::<B, _>(
        #[inline(always)]
        || {
            let shape = &board.shape;
            let pushes = board.pushes(reach, boxes);
            let shut_off = shape.floor().without(boxes).without(reach);
            // A box that can be pushed about in the player's region is on no fence.
            let loose = B::union(&each_way!(|push| pushes[push.index()].and(&shape.shift(reach, push.opposite()))));
            let spoiled = shape.around(&loose);
            let mut untried = shut_off.without(&spoiled);
            while !untried.is_empty() {
                let area = B::single(untried.first()).flooded(&shut_off, shape);
                untried = untried.without(&area);
                if !area.meets(&spoiled)
                    && let Some(fence) = fence_of(board, boxes, reach, &shut_off, area)
                {
                    return each_way!(|push| pushes[push.index()].and(&fence));
                }
            }
            pushes
        },
    )
}

/// Grows `area` and its fence by whatever stands in the way of the fence's pushes, until the rule holds or cannot.
#[inline(always)]
fn fence_of<B: Bitboard>(board: &Board<B>, boxes: &B, reach: &B, shut_off: &B, mut area: B) -> Option<B> {
    let shape = &board.shape;
    let mut fence = shape.around(&area).and(boxes);
    loop {
        let possible = each_way!(|push| board.unblocked(&fence, push).without(&shape.shift(&area, push)));
        let ready = each_way!(|push| possible[push.index()].and(&shape.shift(reach, push)));
        let outward = each_way!(|push| ready[push.index()].and(&shape.shift(reach, push.opposite())));
        if !B::union(&outward).is_empty() {
            return None;
        }
        let obstacles = B::union(&each_way!(|push| {
            let inward = ready[push.index()].and(&shape.shift(&area, push.opposite()));
            shape.shift_both(&possible[push.index()].without(&inward), push)
        }));
        if obstacles.is_empty() {
            let unfinished = fence.without(&board.goals).or(&area.and(&board.goals));
            return (!unfinished.is_empty()).then_some(fence);
        }
        area = area.or(&obstacles.and(shut_off).flooded(shut_off, shape));
        fence = fence.or(&obstacles.or(&shape.around(&area)).and(boxes));
    }
}
