//! Takes a node from the queue, and queues its successors.
//!
//! `END` is the end that the node belongs to, `WALKS` whether steps cost, and `BOTH` whether both ends search.

use super::{BACKWARD, FORWARD, Node, Search};
use crate::geometry::{Bitboard, Direction, each_way, ones};
use crate::solve::boxes::poses::Pose;
use crate::solve::boxes::queue::NIL;
use crate::solve::boxes::{corral, freeze};
use crate::solve::budget::{Budget, Stop};

impl<B: Bitboard> Search<B> {
    /// Records that node `id` is the cheapest way from `end` to the player cells `player`.
    #[inline(always)]
    fn close(&mut self, id: u32, end: usize, player: B) {
        let node = &mut self.nodes[id as usize];
        let visited = self.states.value(node.slot);
        self.extra_bytes += 2 * player.heap_bytes();
        visited.cells[end] = visited.cells[end].or(&player);
        node.link = std::mem::replace(&mut visited.latest[end], id);
        node.player = player;
    }

    #[inline(always)]
    pub(super) fn expand<const END: usize, const WALKS: bool, const BOTH: bool>(
        &mut self,
        id: u32,
        key: u64,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let Node { ref player, cost, mut slot, parent, step, poses, .. } = self.nodes[id as usize];
        if !BOTH && step != NIL {
            let (from, way) = (player.first(), Direction::from_index(step as usize));
            let boxes =
                self.states.boxes(self.nodes[parent as usize].slot).moved(from, self.board.shape.beside(from, way));
            slot = self.states.slot(boxes);
        }
        let visited = self.states.value(slot);
        let mut player = player.without(&visited.cells[FORWARD].or(&visited.cells[BACKWARD]));
        if player.is_empty() {
            return Ok(());
        }
        let first_visit = visited.latest[END] == NIL;
        let boxes = self.states.boxes(slot).clone();
        if END == FORWARD && first_visit && freeze::is_frozen(&self.board, &boxes) {
            self.extra_bytes += self.board.shape.floor().heap_bytes();
            self.states.value(slot).cells[FORWARD] = self.board.shape.floor().clone();
            return Ok(());
        }
        budget.spend(|| self.bytes())?;
        if !WALKS {
            player = self.board.shape.reach(&player, &boxes);
        }
        self.nodes[id as usize].slot = slot;
        self.close(id, END, player.clone());
        let poses = if step == NIL { poses } else { self.apply::<END>(poses, step) };
        self.nodes[id as usize].poses = poses;

        let shape = &self.board.shape;
        let movable = if END == FORWARD {
            let chosen = if WALKS { boxes.clone() } else { corral::urgent_boxes(&self.board, &boxes, &player) };
            each_way!(|way| shape.pushes(&player, &boxes, &self.board.pushable[way.index()], way).and(&chosen))
        } else {
            each_way!(|way| shape.pulls(&player, &boxes, way))
        };
        if WALKS {
            let next = shape.around(&player).without(&boxes);
            let child =
                Node { player: next, cost: cost + self.prices.walk, slot, parent: id, link: NIL, poses, step: NIL };
            if let Some(child) = self.unseen::<END>(child) {
                let key = if key == 0 { self.root_key::<END>(poses, budget)? } else { key };
                self.enqueue::<END>(child, key + 2 * self.prices.walk);
            }
        }
        if B::union(&movable).is_empty() {
            return Ok(());
        }
        self.move_boxes::<END, BOTH>(id, &boxes, &movable, budget)
    }

    /// Queues the states that pushing, or from the back pulling, the `movable` boxes leads to.
    #[inline(always)]
    fn move_boxes<const END: usize, const BOTH: bool>(
        &mut self,
        parent: u32,
        boxes: &B,
        movable: &[B; 4],
        budget: &Budget,
    ) -> Result<(), Stop> {
        let Node { cost, poses, .. } = self.nodes[parent as usize];
        let (cost, range) = (cost + self.prices.push, poses as usize..poses as usize + self.boxes);
        let mut focused = false;
        // One loop over a word of (box, direction) bits mispredicts less than a loop for each direction.
        for first in (0..self.boxes).step_by(16) {
            let group = &self.arena[range.start + first..range.end.min(range.start + first + 16)];
            let mut steps = 0;
            for (number, pose) in group.iter().enumerate() {
                let bit = self.poses.bits[pose.index()];
                let [a, b, c, d] = each_way!(|way| u64::from(movable[way.index()].contains(bit)) << way.index());
                steps |= (a | b | c | d) << (4 * number);
            }
            for step in ones(steps).map(|step| 4 * first + step) {
                let (moved, way) = (step / 4, Direction::from_index(step));
                let before = self.arena[range.start + moved];
                let (from, shape) = (self.poses.bits[before.index()], &self.board.shape);
                let to = shape.beside(from, way);
                let player = B::single(if END == FORWARD { from } else { shape.beside(to, way) });
                let mut child = Node { player, cost, slot: NIL, parent, link: NIL, poses, step: step as u32 };
                if BOTH {
                    child.slot = self.states.slot(boxes.moved(from, to));
                    let Some(unseen) = self.unseen::<END>(child) else { continue };
                    child = unseen;
                }
                if !std::mem::replace(&mut focused, true) {
                    for bound in &mut self.bounds[..if BOTH { 2 } else { 1 }] {
                        bound.focus(&self.arena[range.clone()], budget)?;
                    }
                }
                if self.boxes > 64 {
                    budget.check_clock()?;
                }
                let pose = self.moves::<END>()[before.index()][way.index()];
                let Some(ahead) = self.bounds[END].after(moved, pose, true) else { continue };
                let mut key = cost + u64::from(ahead) * self.prices.push;
                if BOTH {
                    let behind = self.bounds[1 - END].after(moved, pose, false).unwrap_or(0);
                    key += cost - u64::from(behind) * self.prices.push;
                }
                self.enqueue::<END>(child, key);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn moves<const END: usize>(&self) -> &[[Pose; 4]] {
        if END == FORWARD { &self.poses.pushed } else { &self.poses.pulled }
    }

    /// Copies the poses at `poses` with `step` made, and returns where the copy starts.
    #[inline(always)]
    fn apply<const END: usize>(&mut self, poses: u32, step: u32) -> u32 {
        let (from, start, moved) = (poses as usize, self.arena.len(), step as usize / 4);
        if self.boxes == 4 {
            self.arena.extend_from_within(from..from + 4);
        } else {
            self.arena.extend_from_within(from..from + self.boxes);
        }
        self.arena[start + moved] = self.moves::<END>()[self.arena[from + moved].index()][step as usize % 4];
        start as u32
    }

    /// The true key of a root, which is queued under 0.
    #[inline(never)]
    fn root_key<const END: usize>(&mut self, poses: u32, budget: &Budget) -> Result<u64, Stop> {
        let bound = self.bounds[END].focus(&self.arena[poses as usize..][..self.boxes], budget)?;
        Ok(u64::from(bound.unwrap_or(0)) * self.prices.push)
    }

    #[inline(always)]
    fn enqueue<const END: usize>(&mut self, mut child: Node<B>, key: u64) {
        child.link = self.open[END].push(key, self.nodes.len() as u32);
        self.extra_bytes += child.player.heap_bytes();
        self.nodes.push(child);
    }
}
