//! Best-first search forward from the start and backward from the goals, under every objective.
//!
//! This is BAE* (Sadhukhan, 2013). A position's key is its cost plus the bound ahead, plus what its cost exceeds
//! the bound back to its own end by. Half the sum of the two ends' least keys is then a lower bound on every
//! solution not yet found.
//!
//! Only a push or a pull makes a node. Where walking is free, the node's region is flooded. Elsewhere the
//! player's cells spread from it as a front, one step for each rise of the key.
//!
//! On a symmetric level, a search for pushes replaces each position by its canonical image under the [`Symmetries`].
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

use super::pairs::Pairs;
use super::queue::{NIL, Queue};
use super::symmetries::Symmetries;
use super::walks::{Front, Walks, Wave};
use crate::analysis::board::Board;
use crate::analysis::bound::Bound;
use crate::analysis::corral::urgent_pushes;
use crate::analysis::freeze::is_frozen;
use crate::analysis::pose::{Pose, Quad, with_pose};
use crate::analysis::states::States;
use crate::analysis::tables::Tables;
use crate::analysis::walk::Push;
use crate::geometry::cpu::{accelerated_for, shared};
use crate::geometry::{Bit, Bitboard, Direction, Packed, Shape, each_way};
use crate::limits::{BigVec, Budget, Stop};
use crate::solve::Found;
use crate::solve::options::Costs;

const FORWARD: usize = 0;
const BACKWARD: usize = 1;

/// The most nodes in a round.
const MOST_NODES: usize = 64;

/// The children that are queued together. They stay in the first-level cache.
const MOST_CHILDREN: usize = 128;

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
    symmetries: Symmetries<B>,
    states: States<B, Visited<B>>,
    nodes: BigVec<Node>,
    arena: BigVec<Quad>,
    open: [Open<B>; 2],
    /// The cells from which this round pushes or pulls.
    ready: BigVec<Ready<B>>,
    children: Vec<Child<B>>,
    best: Option<Meeting>,
    /// What the visited cells hold on the heap.
    heap_bytes: usize,
}

/// Cells from which the player moves the boxes of a node.
struct Ready<B> {
    cells: B,
    cost: u64,
    node: u32,
}

/// A node that may be worth queueing, with its boxes and the pose of the one that moved.
struct Child<B> {
    node: Node,
    boxes: B,
    pose: Pose,
}

/// A solution: a node from each end, with the same boxes or one push apart.
#[derive(Clone, Copy)]
struct Meeting {
    cost: u64,
    nodes: [u32; 2],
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
    pub fn restart(&mut self, tables: &mut Tables<B>, costs: Costs, budget: &Budget) -> Result<u64, Stop> {
        // The bitboard depends on the processor, so the floor's bounds decide.
        let (floor, is_long) = (tables.board.shape.bounds(), costs.is_long_search(budget));
        self.is_compact = if is_long { Packed::<16>::fits(floor) } else { Packed::<8>::fits(floor) };
        self.costs = costs;
        let key = u64::from(tables.bound.evaluate(&tables.start, budget)?.unwrap_or(0)) * self.costs.push;
        let Tables { board, poses, start, count, .. } = &*tables;
        self.back.build(&poses.pulled, &poses.pushed, *count, |number| [start.as_flattened()[number]; 4], budget)?;
        self.states.reset(&board.live, *count);
        self.nodes.clear();
        self.pairs.forget();
        match is_long && self.is_compact && costs.walk == 0 {
            true => self.symmetries.find(tables),
            false => self.symmetries.forget(),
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
            if !region.contains(self.symmetries.canonical(&board.shape, &board.goals, region.first()).1) {
                continue;
            }
            let first = self.arena.len();
            poses.place(&board.shape, &board.goals, region.first(), &mut self.arena, budget)?;
            if self.back.evaluate(&self.arena[first..], budget)?.is_some() {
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

    /// Expands the positions of one end that have the least key.
    ///
    /// It goes in passes, each a short loop, which the processor predicts and overlaps far better than one long one.
    #[inline(always)]
    fn round(&mut self, tables: &mut Tables<B>, end: usize, key: u64, budget: &mut Budget) -> Result<(), Stop> {
        let mut wave = self.open[end].walks.take(key);
        // Where walking is free, one node at a time follows a promising line to its end. More at a time pay only
        // once the states no longer fit the cache, and on huge floors not at all.
        let most = match (self.costs.walk, self.is_compact) {
            (0, false) => 1,
            (0, true) => (self.states.len() / 1024).clamp(1, MOST_NODES),
            _ => MOST_NODES,
        };
        accelerated_for::<B, _>(
            #[inline(always)]
            || {
                for _ in 0..most {
                    let Some((_, id)) = self.open[end].nodes.peek().filter(|least| least.0 == key) else { break };
                    self.open[end].nodes.pop(key, self.nodes[id as usize].link);
                    self.admit(tables, end, id, &mut wave, budget)?;
                }
                self.spread(tables, &mut wave, budget)
            },
        )?;
        self.open[end].walks.put(key + 2 * self.costs.walk, wave);
        // On huge floors, many rounds of walking may pass between two states.
        if B::WORDS.is_none() {
            budget.reserve(self.bytes(tables))?;
        }
        accelerated_for::<B, _>(
            #[inline(always)]
            || {
                while let Some(ready) = self.ready.pop() {
                    budget.spend(|| self.bytes(tables))?;
                    self.list_children(tables, end, &ready);
                    if self.ready.is_empty() || self.children.len() >= MOST_CHILDREN || !self.is_compact {
                        self.queue_children(tables, end, budget)?;
                    }
                }
                Ok(())
            },
        )
    }

    /// Makes node `id` ready, or starts its front, unless it has been expanded or is lost.
    #[inline(always)]
    fn admit(
        &mut self,
        tables: &Tables<B>,
        end: usize,
        id: u32,
        wave: &mut Wave<B>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (mut node, board) = (self.nodes[id as usize], &tables.board);
        if node.slot == NIL {
            let (mut boxes, from) = self.boxes_after(tables, &node);
            if self.symmetries.exist() {
                boxes = self.symmetries.canonical(&board.shape, &boxes, from).0;
            }
            node.slot = self.states.slot(boxes);
        }
        let (boxes, visited) = self.states.entry(node.slot);
        if visited.cells.contains(node.player) {
            return Ok(());
        }
        let boxes = boxes.clone();
        if visited.latest == [NIL; 2] {
            let lost = end == FORWARD && is_frozen(board, &boxes);
            self.heap_bytes += visited.cells.add(if lost { board.shape.floor() } else { &boxes });
            if lost {
                return Ok(());
            }
        }
        let (link, far) = (std::mem::replace(&mut visited.latest[end], id), visited.latest[1 - end]);
        let mut cells = B::single(node.player);
        if self.costs.walk == 0 || end != FORWARD && node.step == NIL {
            cells = board.shape.reach(&cells, &boxes);
            self.heap_bytes += visited.cells.add(&cells);
            self.ready.push(Ready { cells, cost: node.cost, node: id });
        } else {
            wave.push(Front {
                cells,
                approaches: approaches(board, end, &boxes),
                cost: node.cost,
                slot: node.slot,
                node: id,
            });
            if far != NIL {
                self.meet(&board.shape, end, id, node, far);
            }
        }
        let poses = match node.step {
            NIL => node.poses,
            _ if self.symmetries.exist() && self.may_be_turned(tables, &node) => {
                self.fresh_poses(tables, node.slot, node.player, budget)?
            }
            _ => self.own_poses(tables, end, &node),
        };
        self.nodes[id as usize] = Node { link, poses, ..node };
        Ok(())
    }

    /// Takes each front one step on, and makes ready the approaches that it stands on.
    ///
    /// A front ends once all its approaches are visited. That loses no solution: a walk only leads to an approach, or
    /// to a node of the other end, and [`Self::meet`] measures the latter for itself.
    #[inline(always)]
    fn spread(&mut self, tables: &Tables<B>, wave: &mut Wave<B>, budget: &Budget) -> Result<(), Stop> {
        let (mut kept, mut ready, fronts) = (0, std::mem::take(&mut self.ready), wave.as_mut_slice());
        for at in 0..fronts.len() {
            let Front { ref cells, ref approaches, cost, slot, node } = fronts[at];
            let visited = self.states.value(slot);
            let cells = cells.without(&visited.cells);
            self.heap_bytes += visited.cells.add(&cells);
            let (next, held) = (tables.board.shape.around(&cells).without(&visited.cells), cells.and(approaches));
            let approaches = approaches.without(&visited.cells);
            ready.push_if(!held.is_empty(), Ready { cells: held, cost, node });
            let ended = next.is_empty() | approaches.is_empty();
            fronts[kept] = Front { cells: next, approaches, cost: cost + self.costs.walk, slot, node };
            kept += usize::from(!ended);
            if B::WORDS.is_none() {
                budget.check_clock()?;
            }
        }
        wave.truncate(kept);
        self.ready = ready;
        Ok(())
    }

    /// The parent's boxes with the step of `node` made, and the cell that the box has left.
    #[inline(always)]
    fn boxes_after(&self, tables: &Tables<B>, node: &Node) -> (B, Bit) {
        let from = tables.poses.bits[self.pose_before(node).index()];
        let to = tables.board.shape.beside(from, Direction::from_index(node.step as usize));
        (self.states.boxes(self.nodes[node.parent as usize].slot).moved(from, to), from)
    }

    /// Whether a mirror image may have taken the place of the position that the step of `node` led to.
    #[inline(never)]
    fn may_be_turned(&mut self, tables: &Tables<B>, node: &Node) -> bool {
        let (boxes, _) = self.boxes_after(tables, node);
        boxes != *self.states.boxes(node.slot) || self.symmetries.keep(&boxes)
    }

    /// The pose from which a box moved to make `node`.
    #[inline(always)]
    fn pose_before(&self, node: &Node) -> Pose {
        self.arena[node.poses as usize + node.step as usize / 16][node.step as usize / 4 % 4]
    }

    /// Copies the parent's poses with the node's step made, and returns where the copy starts.
    #[inline(always)]
    fn own_poses(&mut self, tables: &Tables<B>, end: usize, node: &Node) -> u32 {
        let after = tables.poses.moves(end == FORWARD)[self.pose_before(node).index()][node.step as usize % 4];
        let (start, moved) = (self.arena.len(), node.step as usize / 4);
        for quad in 0..tables.start.len() {
            self.arena.push(with_pose(self.arena[node.poses as usize + quad], moved ^ (4 * quad), after));
        }
        start as u32
    }

    /// [`Self::own_poses`] for a turned node. Its boxes get new numbers, which costs the matchings more.
    #[inline(never)]
    fn fresh_poses(&mut self, tables: &Tables<B>, slot: u32, player: Bit, budget: &Budget) -> Result<u32, Stop> {
        let start = self.arena.len();
        tables.poses.place(&tables.board.shape, self.states.boxes(slot), player, &mut self.arena, budget)?;
        Ok(start as u32)
    }

    /// Lists the positions that a push, or from the back a pull, leads to.
    #[inline(always)]
    fn list_children(&mut self, tables: &Tables<B>, end: usize, ready: &Ready<B>) {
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
                let (number, direction) = steps.take();
                let (before, step) = (quad[number % 4].index(), (16 * at + 4 * number + direction.index()) as u32);
                let from = tables.poses.bits[before];
                let to = shape.beside(from, direction);
                let player = if end == FORWARD { from } else { shape.beside(to, direction) };
                let node = Node { cost, slot: NIL, player, parent: ready.node, link: NIL, poses, step };
                let boxes = boxes.moved(from, to);
                if self.pairs.allow(&boxes, to, player) {
                    self.children.push(Child { node, boxes, pose: moves[before][direction.index()] });
                }
            }
        }
    }

    /// Queues the listed children that are new and have a bound.
    #[inline(always)]
    fn queue_children(&mut self, tables: &mut Tables<B>, end: usize, budget: &Budget) -> Result<(), Stop> {
        let mut children = std::mem::take(&mut self.children);
        if self.symmetries.exist() {
            for child in &mut children {
                (child.boxes, child.node.player) =
                    self.symmetries.canonical(&tables.board.shape, &child.boxes, child.node.player);
            }
        }
        // In a large search nearly every lookup misses the cache. With nothing between them, they overlap.
        for child in &mut children {
            child.node.slot = self.states.find(&child.boxes).unwrap_or(NIL);
        }
        let (mut evaluated, push) = (NIL, self.costs.push);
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
            if std::mem::replace(&mut evaluated, node.poses) != node.poses {
                ahead.evaluate(&self.arena[node.poses as usize..], budget)?;
                behind.evaluate(&self.arena[node.poses as usize..], budget)?;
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

    /// Joins `near`, which is node `id` or its child, to the other end's nodes from `far` on, by the shortest walks.
    ///
    /// Somewhere a solution passes from the cells of one end to those of the other. If it does so by a step, the
    /// later of the two nodes finds the other when it is expanded; if by a push, its child does.
    #[inline(never)]
    fn meet(&mut self, shape: &Shape<B>, end: usize, id: u32, near: Node, mut far: u32) {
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
    fn trace(&self, board: &Board<B>, meeting: Meeting, pushes: &mut Vec<Push>) {
        let node = |id: u32| self.nodes.get(id as usize);
        let [ahead, behind] = meeting.nodes.map(|id| std::iter::successors(node(id), move |child| node(child.parent)));
        let mut line: Vec<_> = ahead.collect();
        line.reverse();
        line.extend(behind);
        line.dedup_by_key(|node| node.slot);
        let boxes = |node: &Node| self.states.boxes(node.slot);
        if self.symmetries.exist() {
            let positions: Vec<_> = line.iter().map(|node| (boxes(node).clone(), node.player)).collect();
            return self.symmetries.clone().follow(board, &positions[0], &positions[1..], pushes);
        }
        for pair in line.windows(2) {
            let (before, after) = (boxes(pair[0]), boxes(pair[1]));
            let [from, to] = [before.without(after), after.without(before)].map(|cell| board.shape.cell(cell.first()));
            pushes.push(Push { from, direction: from.toward(to) });
        }
    }
}

/// The cells from which one of `boxes` can be pushed, or from the back pulled.
#[inline(always)]
fn approaches<B: Bitboard>(board: &Board<B>, end: usize, boxes: &B) -> B {
    shared::<B, _>(
        #[inline(always)]
        || {
            let shape = &board.shape;
            B::union(&if end == FORWARD {
                each_way!(|direction| shape.shift(&board.unblocked(boxes, direction), direction.opposite()))
            } else {
                let pulls = shape.pulls(&shape.around(boxes).without(boxes), boxes);
                each_way!(|direction| shape.shift(&pulls[direction.index()], direction))
            })
        },
    )
}
