//! Where the two ends meet, and the pushes through that place.

use super::{BACKWARD, FORWARD, Meeting, Node, Search};
use crate::geometry::Bitboard;
use crate::solve::Push;
use crate::solve::boxes::queue::NIL;

impl<B: Bitboard> Search<B> {
    /// The child without the cells that either end has expanded, if any are left. Notes where the ends meet.
    #[inline(always)]
    pub(super) fn unseen<const END: usize>(&mut self, mut child: Node<B>) -> Option<Node<B>> {
        let visited = self.states.value(child.slot);
        let (unseen, other) = (child.player.without(&visited.cells[FORWARD].or(&visited.cells[BACKWARD])), 1 - END);
        if child.player.meets(&visited.cells[other]) {
            let latest = visited.latest[other];
            self.meet(END, child.parent, child.cost, &child.player, latest);
        }
        child.player = unseen;
        (!child.player.is_empty()).then_some(child)
    }

    /// Joins `near`, whose child reaches `player` at `cost`, to the other end's nodes from `far` on.
    #[inline(never)]
    fn meet(&mut self, end: usize, near: u32, cost: u64, player: &B, mut far: u32) {
        while let Some(node) = self.nodes.get(far as usize) {
            let cost = cost + node.cost;
            if node.player.meets(player) && self.best.as_ref().is_none_or(|best| cost < best.cost) {
                self.best = Some(Meeting { cost, nodes: if end == FORWARD { [near, far] } else { [far, near] } });
            }
            far = node.link;
        }
    }

    /// Writes out the pushes between the box sets on the way through `meeting`.
    pub(super) fn trace(&self, meeting: &Meeting, pushes: &mut Vec<Push>) {
        let shape = &self.board.shape;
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
