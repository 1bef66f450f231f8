//! Every state that pushes can reach, and the pushes between them.
//!
//! A state is a set of boxes with the region that the player can walk. Pushes onto dead cells are left out,
//! and solved states have no successors. Nothing else is pruned: the measures count lost states too.

use std::ops::Range;

use crate::geometry::{Bit, Bitboard, Direction, Family, Shape, cpu};
use crate::level::Level;
use crate::solve::Glance;
use crate::solve::budget::{Budget, Stop};
use crate::solve::states::States;

const LOST: u32 = u32::MAX;

/// The bytes that the graph and its measures take for a state and for a push.
const STATE_BYTES: usize = 72;
const PUSH_BYTES: usize = size_of::<Edge>() + 56;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub child: u32,
    pub from: Bit,
    pub to: Bit,
    pub way: Direction,
}

/// States are numbered breadth-first from the start, which is 0.
#[derive(Default)]
pub(super) struct Graph {
    /// Where each state's pushes start in `edges`, and where the last state's end.
    first_edge: Vec<u32>,
    pub edges: Vec<Edge>,
    /// The states that can still be solved, by rising distance from a solution.
    live: Vec<u32>,
    left: Vec<u32>,
    /// For each state, [`Glance::estimate`], or `LOST`.
    estimates: Vec<u32>,
    /// For each bit, [`Glance::nearest`].
    nearest: Vec<u16>,
}

impl Graph {
    pub fn len(&self) -> usize {
        self.first_edge.len() - 1
    }

    #[inline(always)]
    pub fn edge_numbers(&self, state: u32) -> Range<usize> {
        self.first_edge[state as usize] as usize..self.first_edge[state as usize + 1] as usize
    }

    #[inline(always)]
    pub fn pushes(&self, state: u32) -> &[Edge] {
        &self.edges[self.edge_numbers(state)]
    }

    pub fn live(&self) -> &[u32] {
        &self.live
    }

    /// The fewest pushes that solve `state`.
    #[inline(always)]
    pub fn left(&self, state: u32) -> Option<u32> {
        Some(self.left[state as usize]).filter(|&left| left != LOST)
    }

    /// The pushes that `state` seems to need, unless it is plainly lost.
    #[inline(always)]
    pub fn estimate(&self, state: u32) -> Option<u32> {
        Some(self.estimates[state as usize]).filter(|&estimate| estimate != LOST)
    }

    /// The pushes that a lone box on `bit` is from the nearest goal.
    #[inline(always)]
    pub fn nearest(&self, bit: Bit) -> u16 {
        self.nearest[bit.index()]
    }

    pub fn live_cells(&self) -> usize {
        self.nearest.iter().filter(|&&distance| distance != u16::MAX).count()
    }

    /// Searches back from the solved states, which `live` holds.
    pub fn find_distances(&mut self) {
        let mut ends = vec![0u32; self.len() + 1];
        self.edges.iter().for_each(|edge| ends[edge.child as usize + 1] += 1);
        (1..ends.len()).for_each(|at| ends[at] += ends[at - 1]);
        let mut parents = vec![0; self.edges.len()];
        for state in 0..self.len() as u32 {
            for edge in self.pushes(state) {
                parents[ends[edge.child as usize] as usize] = state;
                ends[edge.child as usize] += 1;
            }
        }
        self.left.clear();
        self.left.resize(self.len(), LOST);
        self.live.iter().for_each(|&solved| self.left[solved as usize] = 0);
        let mut head = 0;
        while let Some(state) = self.live.get(head).map(|&state| state as usize) {
            head += 1;
            let start = state.checked_sub(1).map_or(0, |before| ends[before]);
            for &parent in &parents[start as usize..ends[state] as usize] {
                if self.left[parent as usize] == LOST {
                    self.left[parent as usize] = self.left[state] + 1;
                    self.live.push(parent);
                }
            }
        }
    }
}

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
    glance: Glance<B>,
    /// For each set of boxes, its latest state.
    sets: States<B, Option<u32>>,
    states: Vec<State<B>>,
    extra_bytes: usize,
}

impl<B: Bitboard> Explorer<B> {
    pub fn explore(&mut self, level: &Level, graph: &mut Graph, budget: &mut Budget) -> Result<(), Stop> {
        cpu::accelerated(
            #[inline(always)]
            || {
                let shape = Shape::<B>::new(level.floor_plane(), level.bounds());
                let (start, goals) = (shape.set_of(level.box_cells()), shape.set_of(level.goal_cells()));
                budget.pace(start.count() * B::WORDS.unwrap_or(shape.bit_count() / 4));
                let tables = self.glance.prepare(&shape, &goals, budget)?;
                graph.nearest.clear();
                graph.nearest.extend(self.glance.nearest());
                self.sets.reset(&self.glance.live().or(&start), start.count());
                self.states.clear();
                self.extra_bytes = tables;
                graph.first_edge.clear();
                graph.edges.clear();
                graph.live.clear();
                graph.estimates.clear();
                self.state(&shape, start, shape.bit(level.player()));
                while let Some(state) = self.states.get(graph.first_edge.len()) {
                    budget.spend(|| {
                        let states = self.states.len() * (size_of::<State<B>>() + STATE_BYTES);
                        self.sets.bytes() + self.extra_bytes + states + graph.edges.len() * PUSH_BYTES
                    })?;
                    let (boxes, region) = (self.sets.boxes(state.slot).clone(), state.region.clone());
                    graph.first_edge.push(graph.edges.len() as u32);
                    graph.estimates.push(self.glance.estimate(&boxes, budget)?.unwrap_or(LOST));
                    if boxes == goals && !level.has_stranded_piece() {
                        graph.live.push(graph.first_edge.len() as u32 - 1);
                        continue;
                    }
                    let pushes = self.glance.pushes(&region, &boxes);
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
                }
                graph.first_edge.push(graph.edges.len() as u32);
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
