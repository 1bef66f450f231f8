//! Where the two ends meet, and the pushes through that place.

use super::queue::NIL;
use super::{BothEnds, FORWARD, Node};
use crate::analysis::board::Board;
use crate::analysis::walk::Push;
use crate::geometry::{Bitboard, Shape};

/// A solution: a node from each end, with the same boxes or one push apart.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub cost: u64,
    nodes: [u32; 2],
}

impl<B: Bitboard> BothEnds<B> {
    /// Joins `near`, which is node `id` or its child, to the other end's nodes from `far` on, by the shortest walks.
    ///
    /// Somewhere a solution passes from the cells of one end to those of the other. If it does so by a step, the
    /// later of the two nodes finds the other when it is expanded; if by a push, its child does.
    #[inline(never)]
    pub(super) fn meet(&mut self, shape: &Shape<B>, end: usize, id: u32, near: Node, mut far: u32) {
        let boxes = self.states.boxes(near.slot);
        while let Some(node) = self.nodes.get(far as usize) {
            let (cost, limit) = (near.cost + node.cost, self.best.map_or(u64::MAX, |best| best.cost));
            let price = if end == FORWARD && node.parent == NIL { 0 } else { self.costs.walk };
            let costs = (0..).map(|steps| cost + steps * price).take_while(|&cost| cost < limit);
            if let Some((cost, _)) =
                costs.zip(shape.rings(near.player, boxes.clone())).find(|at| at.1.contains(node.player))
            {
                self.best = Some(Meeting { cost, nodes: if end == FORWARD { [id, far] } else { [far, id] } });
            }
            far = node.link;
        }
    }

    /// Writes out the pushes between the positions on the way through `meeting`.
    pub(super) fn trace(&self, board: &Board<B>, meeting: Meeting, pushes: &mut Vec<Push>) {
        let node = |id: u32| self.nodes.get(id as usize);
        let [ahead, behind] = meeting.nodes.map(|id| std::iter::successors(node(id), move |child| node(child.parent)));
        let mut way: Vec<_> = ahead.collect();
        way.reverse();
        way.extend(behind);
        way.dedup_by_key(|node| node.slot);
        let boxes = |node: &Node| self.states.boxes(node.slot);
        if self.twins.exist() {
            let spots: Vec<_> = way.iter().map(|node| (boxes(node).clone(), node.player)).collect();
            return self.twins.clone().follow(board, &spots[0], &spots[1..], pushes);
        }
        for pair in way.windows(2) {
            let (before, after) = (boxes(pair[0]), boxes(pair[1]));
            let [from, to] = [before.without(after), after.without(before)].map(|cell| board.shape.cell(cell.first()));
            pushes.push(Push { from, direction: from.toward(to) });
        }
    }
}
