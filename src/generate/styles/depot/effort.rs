//! How much search it takes to untangle a depot's boxes.
//!
//! A box that can be pushed to any goal is taken off the board. When none can, the search first tries the pushes that
//! join regions of floor, as people and good solvers do. It proves nothing: it only counts.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use crate::analysis::board::Board;
use crate::analysis::corral::urgent_pushes;
use crate::analysis::macro_moves::Mover;
use crate::analysis::rules::Rules;
use crate::geometry::{Bit, Fixed, Shape};

/// A macro push that is still to be tried.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Untried {
    /// Less is tried first. It is the regions of floor after the push, plus twice the boxes and twice the penalty.
    rank: u32,
    /// The sum along the path of 1 for each single push that joins no regions, and 2 for each longer one.
    penalty: u32,
    /// The place of its boxes in [`EffortSearch::positions`].
    position: u32,
    from: u32,
    to: u32,
    player: u32,
}

pub(super) struct EffortSearch<B> {
    board: Board<B>,
    rules: Rules<B>,
    mover: Mover<B>,
    positions: Vec<B>,
    seen: FxHashSet<(B, u32)>,
    queue: BinaryHeap<Reverse<Untried>>,
    /// The pushes of the position being expanded. Until they are queued, a rank is 4 plus the regions that a push adds.
    pushes: Vec<Untried>,
    pub steps: u64,
}

impl<B: Fixed> EffortSearch<B> {
    #[inline(always)]
    pub fn new(shape: &Shape<B>, goals: &B) -> Self {
        let board = Board::relaxed(shape, goals);
        Self {
            rules: Rules::pushes_on(&board),
            mover: Mover::new(shape),
            board,
            positions: Vec::new(),
            seen: FxHashSet::default(),
            queue: BinaryHeap::new(),
            pushes: Vec::new(),
            steps: 0,
        }
    }

    /// The positions that are expanded before the board is clear, up to `most`.
    #[inline(always)]
    pub fn effort(&mut self, mut boxes: B, mut player: Bit, most: usize) -> usize {
        self.positions.clear();
        self.seen.clear();
        self.queue.clear();
        let mut penalty = 0;
        while !self.expand(boxes, player, penalty) && self.positions.len() < most {
            let Some(Reverse(push)) = self.queue.pop() else { break };
            boxes = self.positions[push.position as usize];
            boxes = if push.from == push.to { boxes } else { boxes.moved(Bit(push.from), Bit(push.to)) };
            (player, penalty) = (Bit(push.player), push.penalty);
        }
        self.positions.len()
    }

    /// Takes off the boxes that can go, and queues the pushes of the rest. Returns whether the board is clear.
    #[inline(always)]
    fn expand(&mut self, mut boxes: B, player: Bit, penalty: u32) -> bool {
        self.steps += 10;
        let mut reach = self.rules.shape.reach(&B::single(player), &boxes);
        if !self.seen.insert((boxes, reach.first().0)) || self.rules.is_frozen(&boxes) {
            return false;
        }
        while self.deliver_or_list(&mut boxes, &mut reach, penalty) {}
        if boxes.is_empty() {
            return true;
        }
        let regions = self.rules.shape.regions(&boxes).count();
        self.steps += 4 * regions as u64;
        let rank = |push: &Untried| push.rank + (regions + 2 * boxes.count()) as u32 + 2 * push.penalty;
        self.queue.extend(self.pushes.iter().map(|push| Reverse(Untried { rank: rank(push), ..*push })));
        self.positions.push(boxes);
        false
    }

    /// Returns whether it took a box off. If not, it has listed the pushes.
    #[inline(always)]
    fn deliver_or_list(&mut self, boxes: &mut B, reach: &mut B, penalty: u32) -> bool {
        let (before, goals, position) = (*boxes, &self.board.goals, self.positions.len() as u32);
        self.pushes.clear();
        for from in B::union(&urgent_pushes(&self.board, boxes, reach)).bits() {
            let stands = self.mover.stands_until(&self.rules, boxes, reach, from, |bit| goals.contains(bit));
            self.steps += 10 + stands.len() as u64;
            let Some((own, others)) = stands.split_first() else { continue };
            if others.last().is_some_and(|last| goals.contains(last.bit)) {
                boxes.toggle(from);
                *reach = self.rules.shape.reach(reach, boxes);
                continue;
            }
            let mut fewest = own.groups;
            for stand in others {
                let penalty = penalty + if stand.groups < fewest { 0 } else { stand.length.min(2).into() };
                fewest = fewest.min(stand.groups);
                let (rank, player) = (u32::from(4 + stand.groups - own.groups), stand.player(&self.rules.shape).0);
                self.pushes.push(Untried { rank, penalty, position, from: from.0, to: stand.bit.0, player });
            }
        }
        *boxes != before
    }
}
