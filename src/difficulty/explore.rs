//! Builds a level's state graph, breadth-first from the start.

use super::graph::{Edge, Graph};
use crate::analysis::relaxed::RelaxedBound;
use crate::analysis::states::States;
use crate::geometry::{Bit, Bitboard, Direction, Family, Shape, cpu};
use crate::level::Level;
use crate::limits::{BigVec, Budget, Stop};

/// The bytes that the graph and its measures take for a state and for a push.
const STATE_BYTES: usize = 72;
const PUSH_BYTES: usize = size_of::<Edge>() + 56;

pub(super) struct Explorers;

impl Family for Explorers {
    type Of<B: Bitboard> = Explorer<B>;
}

struct State<B> {
    region: B,
    slot: u32,
    /// The previous state with the same boxes.
    sibling: Option<u32>,
}

#[derive(Default)]
pub(super) struct Explorer<B: Bitboard> {
    relaxed: RelaxedBound<B>,
    /// For each set of boxes, its latest state.
    sets: States<B, Option<u32>>,
    states: BigVec<State<B>>,
    extra_bytes: usize,
}

impl<B: Bitboard> Explorer<B> {
    pub fn explore(&mut self, level: &Level, graph: &mut Graph, budget: &mut Budget) -> Result<(), Stop> {
        cpu::accelerated_for::<B, _>(
            #[inline(always)]
            || {
                let shape = Shape::<B>::new(level.floor_plane(), level.bounds());
                let (start, goals) = (shape.set_of(level.box_cells()), shape.set_of(level.goal_cells()));
                budget.pace(start.count() * B::WORDS.unwrap_or(shape.bit_count() / 4));
                let tables = self.relaxed.prepare(&shape, &goals, budget)?;
                graph.reset(self.relaxed.nearest());
                self.sets.reset(&self.relaxed.live().or(&start), start.count());
                self.states.clear();
                self.extra_bytes = tables;
                self.state(&shape, start, shape.bit(level.player()));
                while let Some(state) = self.states.get(graph.len()) {
                    budget.spend(|| {
                        let states = self.states.len() * (size_of::<State<B>>() + STATE_BYTES);
                        self.sets.bytes() + self.extra_bytes + states + graph.edges.len() * PUSH_BYTES
                    })?;
                    let (boxes, region) = (self.sets.boxes(state.slot).clone(), state.region.clone());
                    let estimate = self.relaxed.estimate(&boxes, budget)?;
                    if boxes == goals && !level.has_stranded_piece() {
                        graph.add_state(estimate, true);
                        continue;
                    }
                    let pushes = self.relaxed.pushes(&region, &boxes);
                    for way in Direction::ALL {
                        for from in pushes[way.index()].bits() {
                            let to = shape.beside(from, way);
                            graph.edges.push(Edge {
                                child: self.state(&shape, boxes.moved(from, to), from),
                                from,
                                to,
                                way,
                            });
                        }
                    }
                    graph.add_state(estimate, false);
                }
                Ok(())
            },
        )
    }

    /// The number of the state with these boxes and this player, which is added if it is new.
    #[inline(always)]
    fn state(&mut self, shape: &Shape<B>, boxes: B, player: Bit) -> u32 {
        let slot = self.sets.slot(boxes);
        let latest = *self.sets.value(slot);
        let mut next = latest;
        while let Some(number) = next {
            if self.states[number as usize].region.contains(player) {
                return number;
            }
            next = self.states[number as usize].sibling;
        }
        let (number, region) = (self.states.len() as u32, shape.reach(&B::single(player), self.sets.boxes(slot)));
        *self.sets.value(slot) = Some(number);
        self.extra_bytes += region.heap_bytes();
        self.states.push(State { region, slot, sibling: latest });
        number
    }
}
