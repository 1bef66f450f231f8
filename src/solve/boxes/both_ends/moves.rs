//! Pushes and pulls from the cells that a round has made ready.

use super::queue::NIL;
use super::{BothEnds, FORWARD, Node};
use crate::analysis::corral::urgent_pushes;
use crate::analysis::pose::Pose;
use crate::analysis::tables::Tables;
use crate::geometry::Bitboard;
use crate::limits::{Budget, Stop};

/// Cells from which the player moves the boxes of a node.
pub(super) struct Ready<B> {
    pub cells: B,
    pub cost: u64,
    pub node: u32,
}

/// A node that may be worth queueing, with its boxes and the pose of the one that moved.
pub(super) struct Child<B> {
    node: Node,
    boxes: B,
    pose: Pose,
}

impl<B: Bitboard> BothEnds<B> {
    /// Lists the positions that a push, or from the back a pull, leads to.
    #[inline(always)]
    pub(super) fn list_children(&mut self, tables: &Tables<B>, end: usize, ready: &Ready<B>) {
        let Node { slot, poses, .. } = self.nodes[ready.node as usize];
        let (boxes, board, shape) = (self.states.boxes(slot), &tables.board, &tables.board.shape);
        let movable = match (end, self.costs.walk) {
            (FORWARD, 0) => urgent_pushes(board, boxes, &ready.cells),
            (FORWARD, _) => board.pushes(&ready.cells, boxes),
            _ => shape.pulls(&ready.cells, boxes),
        };
        let (cost, moves) = (ready.cost + self.costs.push, tables.poses.moves(end == FORWARD));
        for (at, quad) in self.arena[poses as usize..][..tables.start.len()].iter().enumerate() {
            let mut steps = tables.poses.steps(quad, tables.count - 4 * at, &movable);
            while !steps.is_empty() {
                let (number, way) = steps.take();
                let (before, step) = (quad[number % 4].index(), (16 * at + 4 * number + way.index()) as u32);
                let from = tables.poses.bits[before];
                let to = shape.beside(from, way);
                let player = if end == FORWARD { from } else { shape.beside(to, way) };
                let node = Node { cost, slot: NIL, player, parent: ready.node, link: NIL, poses, step };
                let boxes = boxes.moved(from, to);
                if self.pairs.allow(&boxes, to, player) {
                    self.children.push(Child { node, boxes, pose: moves[before][way.index()] });
                }
            }
        }
    }

    /// Queues the listed children that are new and have a bound.
    #[inline(always)]
    pub(super) fn queue_children(&mut self, tables: &mut Tables<B>, end: usize, budget: &Budget) -> Result<(), Stop> {
        let mut children = std::mem::take(&mut self.children);
        if self.twins.exist() {
            for child in &mut children {
                (child.boxes, child.node.player) =
                    self.twins.first(&tables.board.shape, &child.boxes, child.node.player);
            }
        }
        // In a large search nearly every lookup misses the cache. With nothing between them, they overlap.
        for child in &mut children {
            child.node.slot = self.states.find(&child.boxes).unwrap_or(NIL);
        }
        let (mut focus, push) = (NIL, self.costs.push);
        for &Child { node, pose, .. } in &children {
            if node.slot != NIL {
                let visited = self.states.value(node.slot);
                let (is_old, far) = (visited.cells.contains(node.player), visited.latest[1 - end]);
                if far != NIL {
                    self.meet(&tables.board.shape, end, node.parent, node, far);
                }
                if is_old {
                    continue;
                }
            }
            let (ahead, behind) =
                if end == FORWARD { (&mut tables.bound, &mut self.back) } else { (&mut self.back, &mut tables.bound) };
            // The parent has a bound to both ends: it was queued, and it was reached from its own end.
            if std::mem::replace(&mut focus, node.poses) != node.poses {
                ahead.focus(&self.arena[node.poses as usize..], budget)?;
                behind.focus(&self.arena[node.poses as usize..], budget)?;
            }
            if tables.count > 64 {
                budget.check_clock()?;
            }
            if let Some(to_go) = ahead.after(node.step as usize / 4, pose, true) {
                let gone = behind.after(node.step as usize / 4, pose, false).unwrap_or(0);
                self.enqueue(end, 2 * node.cost + u64::from(to_go) * push - u64::from(gone) * push, node);
            }
        }
        children.clear();
        self.children = children;
        Ok(())
    }
}
