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

#[derive(Default)]
pub(super) struct Explorer<B: Bitboard> {
    relaxed: RelaxedBound<B>,
    /// For each set of boxes, its latest state plus one.
    sets: States<B, u32>,
    states: BigVec<State<B>>,
    extra_bytes: usize,
    tidy: TidyFloor<B>,
}

impl<B: Bitboard> Explorer<B> {
    pub fn explore(&mut self, level: &Level, graph: &mut Graph, budget: &mut Budget) -> Result<(), Stop> {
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
                self.state(&shape, start, shape.bit(level.player()));
                while let Some(state) = self.states.get(graph.len()) {
                    budget.spend(|| {
                        let states = self.states.len() * (size_of::<State<B>>() + STATE_BYTES + count * BOX_BYTES);
                        self.sets.bytes() + self.extra_bytes + states + graph.edges.len() * PUSH_BYTES
                    })?;
                    let (boxes, region) = (self.sets.boxes(state.slot).clone(), state.region.clone());
                    let estimate = match graph.estimates.get(state.sibling as usize) {
                        Some(&estimate) => estimate,
                        None => self.relaxed.estimate(&boxes, budget)?.unwrap_or(LOST),
                    };
                    if boxes == goals && !level.has_stranded_piece() {
                        graph.add_state(estimate, true);
                        continue;
                    }
                    let pushes = self.relaxed.pushes(&region, &boxes);
                    for way in Direction::ALL {
                        for from in pushes[way.index()].bits() {
                            let to = shape.beside(from, way);
                            let moved = boxes.moved(from, to);
                            let (before, after) = (boxes.count_below(from) as u16, moved.count_below(to) as u16);
                            let child = self.state(&shape, moved, from);
                            graph
                                .edges
                                .push_if(estimate != LOST, Edge { child, push: Push::new(from, way), before, after });
                        }
                    }
                    graph.add_state(estimate, false);
                }
                Ok(())
            },
        )
    }

    /// Returns whether `level`, which was explored last, looks different without its nooks.
    pub fn prepare_tidy_view(&mut self, level: &Level, budget: &mut Budget) -> Result<bool, Stop> {
        self.tidy.prepare(level, &self.relaxed, budget)
    }

    pub fn tidy_view<'a>(&'a mut self, budget: &'a Budget) -> TidyView<'a> {
        let (sets, states) = (&self.sets, &self.states);
        self.tidy.view(states.len(), move |state| sets.boxes(states[state].slot), budget)
    }

    /// The number of the state with these boxes and this player, which is added if it is new.
    #[inline(always)]
    fn state(&mut self, shape: &Shape<B>, boxes: B, player: Bit) -> u32 {
        let slot = self.sets.slot(boxes);
        let latest = self.sets.value(slot).wrapping_sub(1);
        let mut number = latest;
        while number != NONE {
            if self.states[number as usize].region.contains(player) {
                return number;
            }
            number = self.states[number as usize].sibling;
        }
        let (number, region) = (self.states.len() as u32, shape.reach(&B::single(player), self.sets.boxes(slot)));
        *self.sets.value(slot) = number + 1;
        self.extra_bytes += region.heap_bytes();
        self.states.push(State { region, slot, sibling: latest });
        number
    }
}
