//! One round of the search: the positions of one end that have the least key, taken in passes.
//!
//! Each pass is a short loop of its own, which the processor predicts and overlaps far better than one long one.

use super::moves::Ready;
use super::queue::NIL;
use super::walks::{Front, Wave};
use super::{BothEnds, FORWARD, Node};
use crate::analysis::board::Board;
use crate::analysis::freeze::is_frozen;
use crate::analysis::pose::{Pose, with_pose};
use crate::analysis::tables::Tables;
use crate::geometry::cpu::{accelerated_for, shared};
use crate::geometry::{Bit, Bitboard, Direction, each_way};
use crate::limits::{Budget, Stop};

/// The most nodes in a round.
const MOST_NODES: usize = 64;

/// The children that are queued together. They stay in the first-level cache.
const MOST_CHILDREN: usize = 128;

impl<B: Bitboard> BothEnds<B> {
    #[inline(always)]
    pub(super) fn round(
        &mut self,
        tables: &mut Tables<B>,
        end: usize,
        key: u64,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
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
            if self.twins.exist() {
                boxes = self.twins.first(&board.shape, &boxes, from).0;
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
            _ if self.twins.exist() && self.may_be_turned(tables, &node) => {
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

    /// Whether a twin may have taken the place of the position that the step of `node` led to.
    #[inline(never)]
    fn may_be_turned(&mut self, tables: &Tables<B>, node: &Node) -> bool {
        let (boxes, _) = self.boxes_after(tables, node);
        boxes != *self.states.boxes(node.slot) || self.twins.is_own_twin(&boxes)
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
}

/// The cells from which one of `boxes` can be pushed, or from the back pulled.
#[inline(always)]
fn approaches<B: Bitboard>(board: &Board<B>, end: usize, boxes: &B) -> B {
    shared::<B, _>(
        #[inline(always)]
        || {
            let shape = &board.shape;
            B::union(&if end == FORWARD {
                each_way!(|way| shape.shift(&board.unblocked(boxes, way), way.opposite()))
            } else {
                let pulls = shape.pulls(&shape.around(boxes).without(boxes), boxes);
                each_way!(|way| shape.shift(&pulls[way.index()], way))
            })
        },
    )
}
