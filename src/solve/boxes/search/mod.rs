//! Best-first search over sets of boxes, forward or from both ends.
//!
//! A node is a set of boxes with a set of player cells. Where walking is free, expanding a node floods its
//! region; elsewhere the cells one step on become a node of their own.
//!
//! Forward alone, this is A*: a node's key is its cost plus the bound to the goals. From both ends it is BAE*
//! (Sadhukhan, 2013): the key also gains what the node's cost exceeds the bound back to its own end by. Then
//! half the sum of the two least keys is a lower bound on every solution not yet found.

mod expand;
mod meeting;

use super::board::Board;
use super::bound::Bound;
use super::poses::{Pose, Poses};
use super::queue::{NIL, Queue};
use crate::geometry::{Bitboard, Cell, Rect, Shape, cpu};
use crate::level::Level;
use crate::solve::budget::{Budget, Stop};
use crate::solve::options::Prices;
use crate::solve::sides::Sides;
use crate::solve::states::States;
use crate::solve::{Found, Push};

const FORWARD: usize = 0;
const BACKWARD: usize = 1;

/// The states after which a search for pushes starts again from both ends. Below it, forward is faster.
const FORWARD_ALONE: u64 = 3000;

/// What is known of one set of boxes, from each end.
struct Visited<B> {
    /// The player cells that have been expanded.
    cells: [B; 2],
    /// The latest of the nodes that expanded them.
    latest: [u32; 2],
}

impl<B: Default> Default for Visited<B> {
    fn default() -> Self {
        Self { cells: Default::default(), latest: [NIL; 2] }
    }
}

struct Node<B> {
    player: B,
    cost: u64,
    /// Forward alone, most nodes never leave the queue, so a node gets its slot only when it does.
    slot: u32,
    parent: u32,
    /// The next node with the same key; once expanded, the previous one with the same boxes.
    link: u32,
    /// Where the boxes' poses start in the arena; until expanded, those of the parent.
    poses: u32,
    /// The box that moved, times four, plus its direction; or `NIL` for a walk or a root.
    step: u32,
}

/// The best solution so far: a node from each end, with the same boxes or one push apart.
struct Meeting {
    cost: u64,
    nodes: [u32; 2],
}

#[derive(Default)]
pub(super) struct Search<B: Bitboard> {
    board: Board<B>,
    sides: Sides,
    poses: Poses,
    /// To the goals, and back to the start.
    bounds: [Bound; 2],
    prices: Prices,
    boxes: usize,
    states: States<B, Visited<B>>,
    nodes: Vec<Node<B>>,
    arena: Vec<Pose>,
    open: [Queue; 2],
    best: Option<Meeting>,
    /// The bytes of the tables, and of whatever bitboards hold on the heap.
    extra_bytes: usize,
}

impl<B: Bitboard> Search<B> {
    pub fn solve(
        &mut self,
        level: &Level,
        bounds: Rect,
        prices: Prices,
        budget: &mut Budget,
        pushes: Option<&mut Vec<Push>>,
    ) -> Found {
        self.prices = prices;
        if !cpu::accelerated(
            #[inline(always)]
            || self.prepare(level, bounds, budget),
        )? {
            return Ok(None);
        }
        if prices.walk != 0 {
            cpu::accelerated(
                #[inline(always)]
                || self.run_from_both_ends::<true>(level, budget),
            )?;
        } else if !cpu::accelerated(
            #[inline(always)]
            || self.run_forward(level, budget),
        )? {
            cpu::accelerated(
                #[inline(always)]
                || self.run_from_both_ends::<false>(level, budget),
            )?;
        }
        if let (Some(best), Some(pushes)) = (&self.best, pushes) {
            self.trace(best, pushes);
        }
        Ok(self.best.as_ref().map(|best| best.cost))
    }

    /// Builds the tables, and puts the start's poses first in the arena. Returns whether a matching exists.
    #[inline(always)]
    fn prepare(&mut self, level: &Level, bounds: Rect, budget: &mut Budget) -> Result<bool, Stop> {
        let floor = level.floor_plane();
        self.boxes = level.box_cells().len();
        self.board.shape = Shape::new(floor, bounds);
        let shape = &self.board.shape;
        self.board.goals = shape.set_of(level.goal_cells());
        budget.pace(self.boxes * self.boxes * self.boxes + B::WORDS.map_or(shape.bit_count() / 4, |_| 0));
        self.extra_bytes = shape.bit_count() * Poses::BYTES_A_BIT;
        budget.reserve(self.extra_bytes)?;
        self.sides.forget();
        self.poses.build(floor, shape, &mut self.sides, budget)?;

        self.extra_bytes += 2 * self.poses.bits.len() * Bound::bytes_a_pose(self.boxes);
        budget.reserve(self.extra_bytes)?;
        let goal = |number: usize| self.poses.at[shape.bit(level.goal_cells()[number]).index()];
        self.bounds[FORWARD].build(&self.poses.pulled, self.boxes, goal, budget)?;
        self.board.mark_live(&self.poses, &self.bounds[FORWARD].live, budget)?;
        self.arena.clear();
        self.add_poses(level, level.box_cells(), level.player(), budget)?;
        Ok(self.bounds[FORWARD].focus(&self.arena, budget)?.is_some())
    }

    /// Returns whether it finished within [`FORWARD_ALONE`] states.
    #[inline(always)]
    fn run_forward(&mut self, level: &Level, budget: &mut Budget) -> Result<bool, Stop> {
        self.start(level);
        while let Some((key, node)) = self.open[FORWARD].peek() {
            // Only the solved position has a bound of 0.
            if key > 0 && key == self.nodes[node as usize].cost {
                self.nodes[node as usize].slot = self.states.slot(self.board.goals.clone());
                let end = self.add_root(self.board.goals.clone(), B::default(), 0);
                self.best = Some(Meeting { cost: key, nodes: [node, end] });
                break;
            }
            if budget.expanded() >= FORWARD_ALONE {
                return Ok(false);
            }
            self.open[FORWARD].pop(key, self.nodes[node as usize].link);
            self.expand::<FORWARD, false, false>(node, key, budget)?;
        }
        Ok(true)
    }

    #[inline(always)]
    fn run_from_both_ends<const WALKS: bool>(&mut self, level: &Level, budget: &mut Budget) -> Result<(), Stop> {
        self.bounds[BACKWARD].build(&self.poses.pushed, self.boxes, |number| [self.arena[number]; 4], budget)?;
        self.start(level);
        for region in self.board.shape.regions(&self.board.goals).collect::<Vec<_>>() {
            let poses = self.arena.len();
            self.add_poses(level, level.goal_cells(), self.board.shape.cell(region.first()), budget)?;
            if self.bounds[BACKWARD].focus(&self.arena[poses..], budget)?.is_some() {
                let root = self.add_root(self.board.goals.clone(), region, poses);
                self.nodes[root as usize].link = self.open[BACKWARD].push(0, root);
            }
        }
        while let (Some(ahead), Some(behind)) = (self.open[FORWARD].peek(), self.open[BACKWARD].peek()) {
            if self.best.as_ref().is_some_and(|best| ahead.0 + behind.0 + 2 * self.prices.grain() > 2 * best.cost) {
                break;
            }
            // Only roots have the key 0. They go first, since the ends meet only at expanded nodes.
            if ahead.0 == 0 || behind.0 != 0 && self.open[FORWARD].len() / 32 <= self.open[BACKWARD].len() / 32 {
                self.open[FORWARD].pop(ahead.0, self.nodes[ahead.1 as usize].link);
                self.expand::<FORWARD, WALKS, true>(ahead.1, ahead.0, budget)?;
            } else {
                self.open[BACKWARD].pop(behind.0, self.nodes[behind.1 as usize].link);
                self.expand::<BACKWARD, WALKS, true>(behind.1, behind.0, budget)?;
            }
        }
        Ok(())
    }

    /// Forgets all nodes, and queues the start.
    #[inline(always)]
    fn start(&mut self, level: &Level) {
        self.states.reset(&self.board.live, self.boxes);
        self.nodes.clear();
        self.arena.truncate(self.boxes);
        self.open.iter_mut().for_each(Queue::clear);
        self.best = None;
        let shape = &self.board.shape;
        let root = self.add_root(shape.set_of(level.box_cells()), B::single(shape.bit(level.player())), 0);
        self.open[FORWARD].push(0, root);
    }

    #[inline(always)]
    fn add_poses(&mut self, level: &Level, boxes: &[Cell], player: Cell, budget: &Budget) -> Result<(), Stop> {
        for &cell in boxes {
            if B::WORDS.is_none() {
                budget.check_clock()?;
            }
            let side = self.sides.facing(level.floor_plane(), cell, player);
            self.arena.push(self.poses.at[self.board.shape.bit(cell).index()][side.index()]);
        }
        Ok(())
    }

    #[inline(always)]
    fn add_root(&mut self, boxes: B, player: B, poses: usize) -> u32 {
        let slot = self.states.slot(boxes);
        self.nodes.push(Node { player, cost: 0, slot, parent: NIL, link: NIL, poses: poses as u32, step: NIL });
        self.nodes.len() as u32 - 1
    }

    fn bytes(&self) -> usize {
        self.extra_bytes + self.states.bytes() + self.nodes.len() * size_of::<Node<B>>() + self.arena.len() * 4
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Packed;
    use crate::solve::budget::Limits;
    use crate::{GenerateOptions, Generator, Objective, Preset, SolveOptions};

    /// Small levels never get past [`FORWARD_ALONE`], so the tests from outside do not reach this on them.
    #[test]
    fn both_ends_find_the_fewest_pushes_too() {
        let (mut search, limits) = (Search::<Packed<1>>::default(), Limits::new(&SolveOptions::default()));
        search.prices = Prices::of(Objective::Pushes);
        for (side, boxes) in [(10, 2), (10, 4), (8, 5), (7, 6)] {
            let options = GenerateOptions { width: side, height: side, boxes, ..Preset::Hdu.into() };
            let mut generator = Generator::new(options, 1).unwrap();
            for draw in (0..200).map(|index| generator.draw(index)).filter(|draw| draw.pushes.is_some()) {
                let level = draw.level.unwrap();
                let work = |search: &mut Search<_>, budget: &mut Budget| {
                    search.prepare(&level, level.floor_plane().bounds(), budget)?;
                    search.run_from_both_ends::<false>(&level, budget)
                };
                limits.run(&mut search, work, |_| {}).0.unwrap();
                assert_eq!(search.best.as_ref().map(|best| best.cost), draw.pushes, "{}", level.board());
            }
        }
    }
}
