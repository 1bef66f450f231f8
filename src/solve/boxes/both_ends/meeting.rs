//! Where the two ends meet, and the pushes through that place.

use super::queue::NIL;
use super::{BothEnds, FORWARD, Node};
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

    /// Writes out the pushes between the box sets on the way through `meeting`.
    pub(super) fn trace(&self, shape: &Shape<B>, meeting: Meeting, pushes: &mut Vec<Push>) {
        let boxes = |node: u32| self.states.boxes(self.nodes[node as usize].slot);
        let push = |before: &B, after: &B| {
            let from = shape.cell(before.without(after).bits().next()?);
            Some(Push { from, direction: from.toward(shape.cell(after.without(before).first())) })
        };
        let edges = |node: u32| {
            let edge = |node: u32| Some((node, self.nodes[node as usize].parent)).filter(|edge| edge.1 != NIL);
            std::iter::successors(edge(node), move |&(_, parent)| edge(parent))
        };
        let [ahead, behind] = meeting.nodes;
        pushes.extend(edges(ahead).filter_map(|(node, parent)| push(boxes(parent), boxes(node))));
        pushes.reverse();
        pushes.extend(push(boxes(ahead), boxes(behind)));
        pushes.extend(edges(behind).filter_map(|(node, parent)| push(boxes(node), boxes(parent))));
    }
}
