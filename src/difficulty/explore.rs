//! Builds a level's state graph, breadth-first from the start.

use super::cells::{Cells, Push};
use super::graph::{Edge, Graph, LOST};
use super::tidy::{TidyFloor, TidyView};
use crate::analysis::relaxed::RelaxedBound;
use crate::analysis::states::States;
use crate::geometry::{Bit, Bitboard, Direction, Family, Shape, cpu};
use crate::level::{Level, Limit};
use crate::limits::{BigVec, Budget, Stop};

/// The bytes that the graph and its measures take for a state, for each of its boxes, and for a push.
const STATE_BYTES: usize = 64;
const BOX_BYTES: usize = 16;
const PUSH_BYTES: usize = size_of::<Edge>() + 36;

/// No state has this number.
const NONE: u32 = u32::MAX;

pub(super) struct Explorers;

impl Family for Explorers {
    type Of<B: Bitboard> = Explorer<B>;
}

struct State<B> {
    region: B,
    slot: u32,
    /// The previous state with the same boxes.
    sibling: u32,
}

/// What is known of a set of boxes. One that is found from a plainly lost set is plainly lost too.
struct Set<B> {
    estimate: u32,
    /// Its latest state, if it is not plainly lost.
    latest: u32,
    /// If it is, the regions of its states.
    seen: B,
}

impl<B: Default> Default for Set<B> {
    fn default() -> Self {
        Self { estimate: LOST, latest: NONE, seen: B::default() }
    }
}

#[derive(Default)]
pub(super) struct Explorer<B: Bitboard> {
    relaxed: RelaxedBound<B>,
    sets: States<B, Set<B>>,
    /// The states of the graph, and those that are plainly lost.
    states: BigVec<State<B>>,
    lost: BigVec<State<B>>,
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
                self.state(&shape, start, shape.bit(level.player()), budget)?;
                self.fill(graph, &shape, Some(&goals).filter(|_| !level.has_stranded_piece()), budget)?;
                self.find_lost_states(graph, &shape, budget)?;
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

    /// Adds every state that is not plainly lost to `graph`, with its pushes.
    #[inline(always)]
    fn fill(
        &mut self,
        graph: &mut Graph,
        shape: &Shape<B>,
        solved: Option<&B>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        while let Some(state) = self.states.get(graph.len()) {
            budget.spend(|| self.bytes(graph))?;
            let (boxes, estimate) = (self.sets.boxes(state.slot).clone(), self.sets.get(state.slot).estimate);
            if solved == Some(&boxes) {
                graph.add_state(estimate, true);
                continue;
            }
            let pushes = self.relaxed.pushes(&state.region, &boxes);
            for way in Direction::ALL {
                for from in pushes[way.index()].bits() {
                    let to = shape.beside(from, way);
                    let moved = boxes.moved(from, to);
                    let (before, after) = (boxes.count_below(from) as u16, moved.count_below(to) as u16);
                    let child = self.state(shape, moved, from, budget)?;
                    graph.edges.push(Edge { child, push: Push::new(from, way), before, after });
                }
            }
            graph.add_state(estimate, false);
        }
        graph.add_lost_state();
        Ok(())
    }

    #[inline(always)]
    fn find_lost_states(&mut self, graph: &Graph, shape: &Shape<B>, budget: &mut Budget) -> Result<(), Stop> {
        let mut done = 0;
        while let Some(state) = self.lost.get(done) {
            budget.spend(|| self.bytes(graph))?;
            done += 1;
            let boxes = self.sets.boxes(state.slot).clone();
            let pushes = self.relaxed.pushes(&state.region, &boxes);
            for way in Direction::ALL {
                for from in pushes[way.index()].bits() {
                    let slot = self.sets.slot(boxes.moved(from, shape.beside(from, way)));
                    self.note_lost(shape, slot, from);
                }
            }
        }
        Ok(())
    }

    /// The number of the state with these boxes and this player, which is added if it is new; or `LOST`.
    #[inline(always)]
    fn state(&mut self, shape: &Shape<B>, boxes: B, player: Bit, budget: &Budget) -> Result<u32, Stop> {
        let (fresh, slot) = (self.sets.len() as u32, self.sets.slot(boxes));
        let (boxes, set) = self.sets.entry(slot);
        if slot == fresh {
            set.estimate = self.relaxed.estimate(boxes, budget)?.unwrap_or(LOST);
        }
        if set.estimate == LOST {
            self.note_lost(shape, slot, player);
            return Ok(LOST);
        }
        let mut number = set.latest;
        while number != NONE {
            if self.states[number as usize].region.contains(player) {
                return Ok(number);
            }
            number = self.states[number as usize].sibling;
        }
        let (number, region) = (self.states.len() as u32, shape.reach(&B::single(player), boxes));
        self.extra_bytes += region.heap_bytes();
        self.states.push(State { region, slot, sibling: std::mem::replace(&mut set.latest, number) });
        Ok(number)
    }

    #[inline(always)]
    fn note_lost(&mut self, shape: &Shape<B>, slot: u32, player: Bit) {
        let (boxes, set) = self.sets.entry(slot);
        if !set.seen.contains(player) {
            let region = shape.reach(&B::single(player), boxes);
            self.extra_bytes += region.heap_bytes() + set.seen.add(&region);
            self.lost.push(State { region, slot, sibling: NONE });
        }
    }

    fn bytes(&self, graph: &Graph) -> usize {
        let measured =
            self.states.len() * (STATE_BYTES + graph.start.len() * BOX_BYTES) + graph.edges.len() * PUSH_BYTES;
        self.sets.bytes() + self.extra_bytes + (self.states.len() + self.lost.len()) * size_of::<State<B>>() + measured
    }
}
