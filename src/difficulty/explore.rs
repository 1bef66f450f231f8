//! Builds a level's state graph, breadth-first from the start.
//!
//! It works on a batch of pushes at a time, in short loops: list them, look up their sets of boxes, open the new
//! sets, and name the children. The processor can then overlap the lookups, which seldom hit its nearest cache.

use std::hint::select_unpredictable;

use super::cells::{Cells, Push};
use super::forecast::Forecast;
use super::graph::{Edge, Graph, LOST};
use super::tidy::{TidyFloor, TidyView};
use crate::analysis::relaxed::RelaxedBound;
use crate::analysis::states::{Claims, States};
use crate::geometry::{Bit, Bitboard, Direction, Family, Shape, cpu, each_way};
use crate::level::{Level, Limit};
use crate::limits::{BigVec, Budget, Stop};

/// The bytes that the graph and its measures take for a state, for each of its boxes, and for a push.
const STATE_BYTES: usize = 64;
const BOX_BYTES: usize = 16;
const PUSH_BYTES: usize = 48;

/// A batch takes further states until it has so many pushes.
const BATCH: usize = 192;

/// No state has this number.
const NONE: u32 = u32::MAX;

pub(super) struct Explorers;

impl Family for Explorers {
    type Of<B: Bitboard> = Explorer<B>;
}

struct State<B> {
    region: B,
    slot: u32,
    /// The next state with the same boxes.
    sibling: u32,
}

/// What is known of a set of boxes. One that is found from a plainly lost set is plainly lost too.
struct Set<B> {
    estimate: u32,
    /// Its first state, or `LOST`.
    first: u32,
    /// The region of that state. A plainly lost set has the regions of all its states.
    region: B,
}

impl<B: Default> Default for Set<B> {
    fn default() -> Self {
        Self { estimate: LOST, first: LOST, region: B::default() }
    }
}

#[derive(Default)]
pub(super) struct Explorer<B: Bitboard> {
    relaxed: RelaxedBound<B>,
    sets: States<B, Set<B>>,
    /// The states of the graph, and those that are plainly lost.
    states: BigVec<State<B>>,
    lost: BigVec<State<B>>,
    /// The boxes after each push of the batch, and their slots.
    moved: BigVec<B>,
    claims: Claims,
    /// The pushes of the batch that lead outside the first region of their set.
    elsewhere: BigVec<u32>,
    extra_bytes: usize,
    tidy: TidyFloor<B>,
}

impl<B: Bitboard> Explorer<B> {
    /// Returns the number of states, with the plainly lost ones.
    pub fn explore(&mut self, level: &Level, graph: &mut Graph, budget: &mut Budget) -> Result<u64, Stop> {
        let count = level.box_cells().len();
        // The matching of so many would take more than 8 GB.
        u16::try_from(count).map_err(|_| Stop::Limit(Limit::Memory))?;
        cpu::accelerated_for::<B, _>(
            #[inline(always)]
            || {
                let shape = Shape::<B>::new(level.floor_plane(), level.bounds());
                let (start, goals) = (shape.set_of(level.box_cells()), shape.set_of(level.goal_cells()));
                budget.pace(count * B::WORDS.unwrap_or(shape.bit_count() / 4));
                self.extra_bytes = self.relaxed.prepare(&shape, &goals, budget)? + Cells::BYTES * shape.bit_count();
                graph.cells.reset(&self.relaxed, shape.stride());
                graph.reset(start.bits());
                self.sets.reset(&self.relaxed.live().or(&start), count);
                self.states.clear();
                self.lost.clear();
                self.moved.clear();
                let slot = self.sets.slot(start);
                self.open(&shape, slot, shape.bit(level.player()), true, budget)?;
                self.fill(graph, &shape, Some(&goals).filter(|_| !level.has_stranded_piece()), budget)?;
                graph.bytes = self.bytes(graph);
                Ok((self.states.len() + self.lost.len()) as u64)
            },
        )
    }

    /// Returns whether `level`, which was explored last, looks different without its nooks.
    pub fn prepare_tidy_view(&mut self, level: &Level, budget: &mut Budget) -> Result<bool, Stop> {
        self.tidy.prepare(level, &self.relaxed, budget)
    }

    pub fn tidy_view<'a>(&'a mut self, budget: &'a Budget) -> TidyView<'a> {
        let (sets, states) = (&self.sets, &self.states);
        let all = states.iter().chain(self.lost.iter()).map(|state| sets.boxes(state.slot));
        self.tidy.view(all, states.len(), move |state| sets.boxes(states[state].slot), budget)
    }

    /// Adds every state that is not plainly lost to `graph`, with its pushes. Then finds the other states.
    #[inline(always)]
    fn fill(
        &mut self,
        graph: &mut Graph,
        shape: &Shape<B>,
        solved: Option<&B>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (mut lost_done, mut forecast) = (0, Forecast::default());
        while graph.len() < self.states.len() || lost_done < self.lost.len() {
            if forecast.is_hopeless(graph, self.states.len(), || self.bytes(graph), budget.memory()) {
                return Err(Stop::Limit(Limit::Memory));
            }
            let (first_edge, in_graph) = (graph.edges.len(), graph.len() < self.states.len());
            while self.moved.len() < BATCH {
                let next = if in_graph { self.states.get(graph.len()) } else { self.lost.get(lost_done) };
                let Some(state) = next else { break };
                budget.spend(|| self.bytes(graph))?;
                let boxes = self.sets.boxes(state.slot);
                let is_solved = solved == Some(boxes);
                if !is_solved {
                    let pushes = self.relaxed.pushes(&state.region, boxes);
                    list_pushes(
                        shape,
                        self.relaxed.goals().clone(),
                        boxes.clone(),
                        &pushes,
                        &mut graph.edges,
                        &mut self.moved,
                    );
                }
                match in_graph {
                    true => graph.add_state(self.sets.get(state.slot).estimate, is_solved),
                    false => lost_done += 1,
                }
            }
            self.find_children(shape, &graph.edges[first_edge..], &mut graph.children, in_graph, budget)?;
            if !in_graph {
                graph.edges.truncate(first_edge);
                graph.children.truncate(first_edge);
            }
        }
        graph.add_lost_state();
        Ok(())
    }

    /// Adds the state that each of the batch's `edges` leads to, or `LOST`, to `children`.
    #[inline(always)]
    fn find_children(
        &mut self,
        shape: &Shape<B>,
        edges: &[Edge],
        children: &mut BigVec<u32>,
        may_live: bool,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let mut claims = std::mem::take(&mut self.claims);
        self.sets.claim_all(&mut self.moved, &mut claims);
        let slots = &claims.slots[..edges.len()];
        for new in claims.fresh.iter() {
            self.open(shape, slots[new.at as usize], edges[new.at as usize].push.from(), may_live, budget)?;
        }
        // Most pushes lead to the first region of their set.
        let start = children.len();
        children.resize(start + edges.len(), LOST);
        self.elsewhere.clear();
        cpu::accelerated_for::<B, _>(
            #[inline(always)]
            || try_first_states(self.sets.entries(), slots, edges, &mut children[start..], &mut self.elsewhere),
        );
        for number in 0..self.elsewhere.len() {
            let at = self.elsewhere[number] as usize;
            children[start + at] = self.later_state(shape, slots[at], edges[at].push.from());
        }
        self.claims = claims;
        Ok(())
    }

    /// Gives a new set its estimate, if it `may_live`, and its first state.
    #[inline(always)]
    fn open(&mut self, shape: &Shape<B>, slot: u32, player: Bit, may_live: bool, budget: &Budget) -> Result<(), Stop> {
        let (boxes, set) = self.sets.entry(slot);
        let region = shape.reach(&B::single(player), boxes);
        self.extra_bytes += 2 * region.heap_bytes();
        set.region = region.clone();
        let state = State { region, slot, sibling: NONE };
        match if may_live { self.relaxed.estimate(boxes, budget)? } else { None } {
            Some(estimate) => {
                (set.estimate, set.first) = (estimate, self.states.len() as u32);
                self.states.push(state);
            }
            None => self.lost.push(state),
        }
        Ok(())
    }

    /// The state of a set whose player is outside its first region, which is added if it is new; or `LOST`.
    #[inline(always)]
    fn later_state(&mut self, shape: &Shape<B>, slot: u32, player: Bit) -> u32 {
        let (boxes, set) = self.sets.entry(slot);
        let mut last = set.first;
        if last == LOST && set.region.contains(player) {
            return LOST;
        }
        while let Some(next) = self.states.get(last as usize).map(|state| state.sibling).filter(|&next| next != NONE) {
            if self.states[next as usize].region.contains(player) {
                return next;
            }
            last = next;
        }
        let state = State { region: shape.reach(&B::single(player), boxes), slot, sibling: NONE };
        self.extra_bytes += state.region.heap_bytes();
        if last == LOST {
            self.extra_bytes += set.region.add(&state.region);
            self.lost.push(state);
            return LOST;
        }
        let number = self.states.len() as u32;
        self.states[last as usize].sibling = number;
        self.states.push(state);
        number
    }

    fn bytes(&self, graph: &Graph) -> usize {
        let measured =
            self.states.len() * (STATE_BYTES + graph.start.len() * BOX_BYTES) + graph.edges.len() * PUSH_BYTES;
        self.sets.bytes() + self.extra_bytes + (self.states.len() + self.lost.len()) * size_of::<State<B>>() + measured
    }
}

/// Gives each edge the first state of its slot's set, and lists those that lead outside its region.
#[inline(always)]
fn try_first_states<B: Bitboard>(
    sets: &[(B, Set<B>)],
    slots: &[u32],
    edges: &[Edge],
    children: &mut [u32],
    elsewhere: &mut BigVec<u32>,
) {
    let mut elsewhere = elsewhere.tail(edges.len());
    for (at, ((&slot, edge), child)) in slots.iter().zip(edges).zip(children).enumerate() {
        let set = &sets[slot as usize].1;
        *child = set.first;
        elsewhere.push_if(!set.region.contains(edge.push.from()), at as u32);
    }
}

/// Adds an edge for each of `pushes`, which are by direction, and the boxes after it.
#[inline(always)]
fn list_pushes<B: Bitboard>(
    shape: &Shape<B>,
    goals: B,
    boxes: B,
    pushes: &[B; 4],
    edges: &mut BigVec<Edge>,
    moved: &mut BigVec<B>,
) {
    let count = boxes.count();
    let (mut edges, mut moved) = (edges.tail(4 * count), moved.tail(4 * count));
    each_way!(|way| {
        for from in pushes[way.index()].bits() {
            let to = shape.beside(from, way);
            let (next, before) = (boxes.moved(from, to), boxes.count_below(from));
            let passes_none = matches!(way, Direction::Left | Direction::Right);
            let after = if passes_none { before } else { next.count_below(to) };
            let after = select_unpredictable(goals.contains(to), count, after);
            edges.push(Edge { push: Push::new(from, way), before: before as u16, after: after as u16 });
            moved.push(next);
        }
    });
}
