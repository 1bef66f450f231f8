//! Best-first search forward from the start and backward from the goals, under every objective.
//!
//! This is BAE* (Sadhukhan, 2013). A position's key is its cost plus the bound ahead, plus what its cost exceeds
//! the bound back to its own end by. Half the sum of the two ends' least keys is then a lower bound on every
//! solution not yet found.
//!
//! Only a push or a pull makes a node. Where walking is free, the node's region is flooded. Elsewhere the
//! player's cells spread from it as a front, one step for each rise of the key.
//!
//! On a symmetric level, a search for pushes replaces each position by the first of its [`Twins`].
//!
//! # Why corral pruning stays sound
//!
//! Under `pushes` the forward end makes only the pushes that the corral rule leaves, while the backward end makes
//! every pull. The two ends therefore search different graphs, but BAE* needs only one optimal solution that lies
//! in both. The rule depends on the position alone, and in every position it leaves the first push of some optimal
//! solution. Taking such a push again and again gives an optimal solution that the forward end can follow, and the
//! backward end can follow any.
//!
//! Until that solution or an equally good one is found, each end has one of its positions queued at the true cost,
//! the forward one no later on it than the backward one. Those two keys add up to at most twice the optimum, so the
//! search neither stops nor runs dry. Pruning can make the forward end reach other positions at more than their true
//! cost. That does no harm, since a meeting is always a real solution at the cost recorded for it. The rule is not
//! applied backward: its proof is about pushes, and two pruned graphs might share no optimal solution.

mod expand;
mod meeting;
mod moves;
mod queue;
mod walks;

use meeting::Meeting;
use queue::{NIL, Queue};
use walks::Walks;

use crate::analysis::bound::Bound;
use crate::analysis::pairs::Pairs;
use crate::analysis::pose::Quad;
use crate::analysis::states::States;
use crate::analysis::tables::Tables;
use crate::analysis::twins::Twins;
use crate::analysis::walk::Push;
use crate::geometry::{Bit, Bitboard, Packed};
use crate::limits::{BigVec, Budget, Stop};
use crate::solve::Found;
use crate::solve::options::Costs;

const FORWARD: usize = 0;
const BACKWARD: usize = 1;

/// What is known of one set of boxes.
struct Visited<B> {
    /// The boxes, and the player cells that either end has expanded; the whole floor if the boxes are frozen.
    ///
    /// The other end has no need to expand them again: the ends meet there.
    cells: B,
    /// For each end, the latest node that it expanded.
    latest: [u32; 2],
}

impl<B: Default> Default for Visited<B> {
    fn default() -> Self {
        Self { cells: B::default(), latest: [NIL; 2] }
    }
}

/// The position after a push or a pull, or a root. From a backward root's player, walking is free.
#[derive(Clone, Copy)]
struct Node {
    cost: u64,
    /// Most nodes never leave the queue. So while queued this is `NIL`, unless the boxes had a slot already.
    slot: u32,
    player: Bit,
    parent: u32,
    /// The next node with the same key; once expanded, the previous one with the same boxes.
    link: u32,
    /// Where the boxes' poses start in the arena; until expanded, those of the parent.
    poses: u32,
    /// The box that moved, times four, plus its direction; or `NIL` for a root.
    step: u32,
}

/// What one end has yet to expand.
#[derive(Default)]
struct Open<B> {
    nodes: Queue,
    walks: Walks<B>,
}

impl<B: Bitboard> Open<B> {
    #[inline(always)]
    fn least_key(&mut self) -> Option<u64> {
        match (self.nodes.peek(), self.walks.least_key()) {
            (Some((key, _)), Some(walking)) => Some(key.min(walking)),
            (queued, walking) => queued.map(|(key, _)| key).or(walking),
        }
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.nodes.len() + self.walks.len()
    }
}

#[derive(Default)]
pub(super) struct BothEnds<B: Bitboard> {
    /// Whether the floor is small enough for the table of pairs, and for expanding several nodes at a time.
    is_compact: bool,
    costs: Costs,
    /// The bound on the pushes back to the start.
    back: Bound,
    pairs: Pairs<B>,
    twins: Twins<B>,
    states: States<B, Visited<B>>,
    nodes: BigVec<Node>,
    arena: BigVec<Quad>,
    open: [Open<B>; 2],
    /// The cells from which this round pushes or pulls.
    ready: BigVec<moves::Ready<B>>,
    children: Vec<moves::Child<B>>,
    best: Option<Meeting>,
    /// What the visited cells hold on the heap.
    heap_bytes: usize,
}

impl<B: Bitboard> BothEnds<B> {
    pub fn search(
        &mut self,
        tables: &mut Tables<B>,
        costs: Costs,
        budget: &mut Budget,
        pushes: Option<&mut Vec<Push>>,
    ) -> Found {
        self.restart(tables, costs, budget)?;
        self.finish(tables, budget, pushes)
    }

    /// Searches on to the end.
    pub fn finish(&mut self, tables: &mut Tables<B>, budget: &mut Budget, pushes: Option<&mut Vec<Push>>) -> Found {
        self.advance(tables, usize::MAX, budget)?;
        Ok(self.best(tables, pushes))
    }

    /// Searches on until it has made `nodes` in all. Returns a cost that every solution has, or `None` if it has ended.
    pub fn advance(&mut self, tables: &mut Tables<B>, nodes: usize, budget: &mut Budget) -> Result<Option<u64>, Stop> {
        let costs = self.costs;
        let pairs_pay = if self.is_compact { Pairs::nodes_to_pay(&tables.board) } else { usize::MAX };
        let mut last = None;
        while let (Some(ahead), Some(behind)) = (self.open[FORWARD].least_key(), self.open[BACKWARD].least_key()) {
            if self.best.is_some_and(|best| ahead + behind + 2 * costs.least_difference() > 2 * best.cost) {
                break;
            }
            if self.nodes.len() >= nodes {
                return Ok(Some((ahead + behind).div_ceil(2)));
            }
            if self.nodes.len() > pairs_pay && !self.pairs.is_built() {
                budget.reserve(self.bytes(tables) + Pairs::bytes_for(&tables.board))?;
                self.pairs.build(tables);
            }
            let end = match last {
                // Where steps count, each key has few positions, and only finishing it raises the bound.
                Some((end, key)) if costs.walk != 0 && key == [ahead, behind][end] => end,
                // The ends meet only at expanded nodes, so the roots must go first. The backward ones have
                // the key 0, and after them the forward one is the shorter queue.
                _ if behind != 0 && self.open[FORWARD].len() <= self.open[BACKWARD].len() => FORWARD,
                _ => BACKWARD,
            };
            last = Some((end, [ahead, behind][end]));
            self.round(tables, end, [ahead, behind][end], budget)?;
        }
        Ok(None)
    }

    /// The cost of the best solution so far, whose pushes it adds to `pushes`.
    pub fn best(&self, tables: &Tables<B>, pushes: Option<&mut Vec<Push>>) -> Option<u64> {
        if let (Some(best), Some(pushes)) = (self.best, pushes) {
            self.trace(&tables.board, best, pushes);
        }
        self.best.map(|best| best.cost)
    }

    /// Forgets the last search, and queues the start and each region of the solved position. Returns the start's bound.
    pub fn restart(
        &mut self,
        tables: &mut Tables<B>,
        costs: Costs,
        budget: &Budget,
    ) -> Result<u64, Stop> {
        // The bitboard depends on the processor, so the floor's bounds decide.
        let (floor, is_long) = (tables.board.shape.bounds(), costs.is_long_search(budget));
        self.is_compact = if is_long { Packed::<16>::fits(floor) } else { Packed::<8>::fits(floor) };
        self.costs = costs;
        let key = u64::from(tables.bound.focus(&tables.start, budget)?.unwrap_or(0)) * self.costs.push;
        let Tables { board, poses, start, count, .. } = &*tables;
        self.back.build(&poses.pulled, &poses.pushed, *count, |number| [start.as_flattened()[number]; 4], budget)?;
        self.states.reset(&board.live, *count);
        self.nodes.clear();
        self.pairs.forget();
        match is_long && self.is_compact && costs.walk == 0 {
            true => self.twins.find(tables),
            false => self.twins.forget(),
        }
        for open in &mut self.open {
            open.nodes.clear();
            open.walks.clear();
        }
        self.ready.clear();
        self.children.clear();
        (self.best, self.heap_bytes) = (None, 0);
        self.arena.clear();
        self.arena.extend_from_slice(start);
        self.add_root(FORWARD, key, &tables.boxes, tables.player, 0);
        for region in board.shape.regions(&board.goals) {
            if !region.contains(self.twins.first(&board.shape, &board.goals, region.first()).1) {
                continue;
            }
            let first = self.arena.len();
            poses.place(&board.shape, &board.goals, region.first(), &mut self.arena, budget)?;
            if self.back.focus(&self.arena[first..], budget)?.is_some() {
                self.add_root(BACKWARD, 0, &board.goals, region.first(), first);
            }
        }
        Ok(key)
    }

    fn add_root(&mut self, end: usize, key: u64, boxes: &B, player: Bit, poses: usize) {
        let slot = self.states.slot(boxes.clone());
        self.enqueue(end, key, Node { cost: 0, slot, player, parent: NIL, link: NIL, poses: poses as u32, step: NIL });
    }

    #[inline(always)]
    fn enqueue(&mut self, end: usize, key: u64, node: Node) {
        let link = self.open[end].nodes.push(key, self.nodes.len() as u32);
        self.nodes.push(Node { link, ..node });
    }

    pub fn bytes(&self, tables: &Tables<B>) -> usize {
        let [ahead, behind] = &self.open;
        // A round holds a wave in its old and in its new form, and what it makes ready.
        let walks = 3 * (ahead.walks.bytes() + behind.walks.bytes());
        let nodes = self.nodes.len() * size_of::<Node>() + self.arena.len() * size_of::<Quad>();
        tables.bytes + self.pairs.bytes() + self.states.bytes() + self.heap_bytes + nodes + walks
    }
}
