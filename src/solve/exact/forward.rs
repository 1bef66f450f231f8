//! A* for the fewest pushes, forward from the start: the fastest search while a level is easy.
//!
//! Every push moves a box to a cell of the other chessboard colour, so the estimate (pushes made plus the
//! bound) stays or rises by an even number, and two stacks make the priority queue. They hold sets of pushes
//! not yet made: most are never needed, and so never cost anything.

use super::Stage;
use crate::analysis::corral::urgent_pushes;
use crate::analysis::freeze::is_frozen;
use crate::analysis::pose::{Pose, Quad, with_pose};
use crate::analysis::states::States;
use crate::analysis::steps::Steps;
use crate::analysis::tables::Tables;
use crate::analysis::walk::Push;
use crate::geometry::{Bit, Bitboard, Branchless, Direction, cpu};
use crate::limits::{Budget, Stop};

/// The pushes that are tried before the search from both ends takes over.
///
/// It must be below 60,000, so that no estimate gets to where distances are capped and lose their parity.
const MOST_TRIES: usize = 20_000;

/// A position, and the push that led to it.
#[derive(Clone)]
struct Position<B> {
    boxes: B,
    poses: [Quad; 2],
    /// Where the pushed box stood.
    player: Bit,
    direction: Direction,
    pushes: u32,
    parent: u32,
}

/// Pushes that can be made from a node.
#[derive(Clone, Copy)]
struct Choice {
    node: u32,
    steps: Steps,
}

#[derive(Default)]
pub(super) struct Forward<B> {
    /// For each set of boxes, the player cells that have been expanded.
    states: States<B, B>,
    nodes: Vec<Position<B>>,
    /// Pushes that may keep to the present estimate, and those that exceed it.
    now: Vec<Choice>,
    later: Vec<Choice>,
    /// What the expanded cells and the nodes hold on the heap.
    heap_bytes: usize,
}

impl<B: Bitboard> Forward<B> {
    /// The search stays open if [`MOST_TRIES`] pushes do not settle it.
    pub fn search(
        &mut self,
        tables: &mut Tables<B>,
        budget: &mut Budget,
        pushes: Option<&mut Vec<Push>>,
    ) -> Result<Stage, Stop> {
        cpu::accelerated_for::<B, _>(
            #[inline(always)]
            || {
                let mut node = self.restart(tables);
                let mut estimate = tables.bound.evaluate(&tables.start, budget)?.unwrap_or(0);
                let mut tried = Choice { node: 0, steps: Steps::default() };
                for _ in 0..MOST_TRIES {
                    let slot = self.states.slot(node.boxes.clone());
                    if !self.states.value(slot).contains(node.player) {
                        match tables.bound.evaluate(&node.poses, budget)? {
                            Some(bound) if node.pushes + bound > estimate => self.later.push(tried),
                            Some(0) => {
                                if let Some(pushes) = pushes {
                                    self.trace(tables, &node, pushes);
                                }
                                return Ok(Stage::Ended(Some(estimate.into())));
                            }
                            Some(_) => self.expand(tables, node, slot, budget)?,
                            None => {}
                        }
                    }
                    if self.now.is_empty() {
                        std::mem::swap(&mut self.now, &mut self.later);
                        estimate += 2;
                    }
                    let Some(choice) = self.now.last_mut() else { return Ok(Stage::Ended(None)) };
                    let (moved, direction) = choice.steps.take();
                    tried = Choice { node: choice.node, steps: Steps::single(moved, direction) };
                    let spent = choice.steps.is_empty();
                    self.now.drop_last_if(spent);
                    node = self.child(tables, tried.node, moved, direction);
                }
                Ok(Stage::Open(estimate.into()))
            },
        )
    }

    /// Forgets the last search, and returns the start.
    #[inline(always)]
    fn restart(&mut self, tables: &Tables<B>) -> Position<B> {
        self.states.reset(&tables.board.live, tables.count);
        self.nodes.clear();
        self.now.clear();
        self.later.clear();
        self.heap_bytes = 0;
        let poses = [tables.start[0], tables.start.get(1).copied().unwrap_or([Pose::NONE; 4])];
        Position {
            boxes: tables.boxes.clone(),
            poses,
            player: tables.player,
            direction: Direction::Up,
            pushes: 0,
            parent: 0,
        }
    }

    #[inline(always)]
    fn child(&self, tables: &Tables<B>, parent: u32, moved: usize, direction: Direction) -> Position<B> {
        let Position { ref boxes, ref poses, pushes, .. } = self.nodes[parent as usize];
        let before = poses.as_flattened()[moved].index();
        let (from, after) = (tables.poses.bits[before], tables.poses.pushed[before][direction.index()]);
        let poses = [with_pose(poses[0], moved, after), with_pose(poses[1], moved ^ 4, after)];
        let boxes = boxes.moved(from, tables.board.shape.beside(from, direction));
        Position { boxes, poses, player: from, direction, pushes: pushes + 1, parent }
    }

    /// Stacks the pushes of `node`, which the bound must have evaluated last.
    #[inline(always)]
    fn expand(
        &mut self,
        tables: &mut Tables<B>,
        node: Position<B>,
        slot: u32,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (board, boxes) = (&tables.board, &node.boxes);
        if is_frozen(board, boxes) {
            return Ok(());
        }
        let each = size_of::<Position<B>>() + 4 * Steps::BOXES * size_of::<Choice>();
        budget.spend(|| tables.bytes + self.states.bytes() + self.heap_bytes + self.nodes.len() * each)?;
        let reach = board.shape.reach(&B::single(node.player), boxes);
        self.heap_bytes += self.states.value(slot).add(&reach) + boxes.heap_bytes();

        let movable = urgent_pushes(board, boxes, &reach);
        let mut steps = tables.poses.steps(&node.poses[0], tables.count, &movable);
        if tables.count > 4 {
            steps = steps.then(tables.poses.steps(&node.poses[1], tables.count - 4, &movable));
        }
        let nearer = tables.bound.nearer(steps, &tables.poses.pushed);
        for (stack, steps) in [(&mut self.now, nearer), (&mut self.later, steps.without(nearer))] {
            stack.push_if(!steps.is_empty(), Choice { node: self.nodes.len() as u32, steps });
        }
        self.nodes.push(node);
        Ok(())
    }

    /// Writes out the pushes that lead to `last`.
    #[inline(always)]
    fn trace<'a>(&'a self, tables: &Tables<B>, mut last: &'a Position<B>, pushes: &mut Vec<Push>) {
        while last.pushes > 0 {
            pushes.push(Push { from: tables.board.shape.cell(last.player), direction: last.direction });
            last = &self.nodes[last.parent as usize];
        }
        pushes.reverse();
    }
}
