//! Every solvable start of a layout with its fewest pushes and its fewest box changes, from one backward search.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::generate::draw::layout::{Layout, Start};
use crate::geometry::{Bit, Bitboard, Direction, Family, PerWidth, Shape, Width, cpu, with_width};

const NONE: u32 = u32::MAX;

/// Replaces the `from` of a pull once it is part of a run.
const MADE: u16 = u16::MAX;

/// What is known of a start.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Rated {
    pub pushes: u16,
    /// The fewest runs of pushes on one box.
    pub changes: u16,
    /// The boxes on goals; more than there are if the player could only stand on one.
    pub on_goals: u8,
    /// The share of the free floor that the player can walk on, in percent.
    pub open: u8,
}

/// A pull of the box on `from`, and the start that it leads to.
#[derive(Clone, Copy)]
struct Pull {
    from: u16,
    to: u16,
    start: u32,
}

#[derive(Default)]
struct Graph {
    starts: Vec<Rated>,
    pulls: Vec<Pull>,
    /// Where the pulls of each start begin, and where the last ones end.
    first_pulls: Vec<u32>,
}

struct State<B> {
    boxes: B,
    region: B,
}

#[derive(Default)]
struct States<B> {
    shape: Shape<B>,
    goals: B,
    /// The share of the free floor that one cell is.
    percent_a_cell: f32,
    all: Vec<State<B>>,
    /// A hash table by the boxes: the number of a state, or [`NONE`]. It is never more than a quarter full.
    slots: Vec<u32>,
}

struct AllStates;

impl Family for AllStates {
    type Of<B: Bitboard> = States<B>;
}

#[derive(Default)]
pub(super) struct Runs {
    states: PerWidth<AllStates>,
    width: Width,
    graph: Graph,
    frontier: Vec<u32>,
    pending: Vec<u32>,
}

impl Runs {
    /// Finds the starts and their pushes. Returns whether it found them all, as it stops after about `most`.
    pub(super) fn search(&mut self, layout: &Layout, most: usize) -> bool {
        self.width = Width::for_floor(layout.floor.bounds());
        with_width!(self.width, self.states, |states| states.explore(layout, most, &mut self.graph))
    }

    /// The starts that the last search found, by their pushes.
    pub(super) fn starts(&self) -> &[Rated] {
        &self.graph.starts
    }

    pub(super) fn start(&mut self, number: usize) -> Start {
        with_width!(self.width, self.states, |states| states.start(number))
    }

    /// Gives the starts of a whole search their box changes.
    ///
    /// Each round takes every run that begins at a start which the last round reached first. The lists are written
    /// to whether or not an entry counts, as that could not be predicted.
    pub(super) fn count_changes(&mut self) {
        let Self { graph: Graph { starts, pulls, first_pulls }, frontier, pending, .. } = self;
        let pulls_of = |start: u32| first_pulls[start as usize]..first_pulls[start as usize + 1];
        frontier.resize(starts.len() + 1, 0);
        pending.resize(pulls.len() + 1, 0);
        let solved = starts.iter().take_while(|start| start.pushes == 0).count();
        (0..solved).for_each(|number| frontier[number] = number as u32);
        let (mut round, mut changes) = (0..solved, 0);
        while !round.is_empty() {
            let (mut reached, mut next, mut queued) = (round.end, 0, 0);
            changes += 1;
            for number in frontier[round.clone()].iter().flat_map(|&start| pulls_of(start)) {
                pending[queued] = number;
                queued += usize::from(std::mem::replace(&mut pulls[number as usize].from, MADE) != MADE);
            }
            while next < queued {
                let pull = pulls[pending[next] as usize];
                let start = &mut starts[pull.start as usize];
                let is_new = (start.changes == 0) & (start.pushes > 0);
                start.changes |= changes * u16::from(is_new);
                frontier[reached] = pull.start;
                reached += usize::from(is_new);
                for number in pulls_of(pull.start) {
                    let from = &mut pulls[number as usize].from;
                    let goes_on = *from == pull.to;
                    *from |= MADE * u16::from(goes_on);
                    pending[queued] = number;
                    queued += usize::from(goes_on);
                }
                next += 1;
            }
            round = round.end..reached;
        }
    }
}

impl<B: Bitboard> States<B> {
    /// Pulls breadth-first, and returns whether `most` states held them all.
    fn explore(&mut self, layout: &Layout, most: usize, graph: &mut Graph) -> bool {
        cpu::accelerated_for::<B, _>(
            #[inline(always)]
            || {
                self.shape = Shape::new(&layout.floor, layout.floor.bounds());
                self.goals = self.shape.set_of(&layout.goals);
                self.percent_a_cell = 100.0 / (layout.floor.count() - layout.goals.len()) as f32;
                self.all.clear();
                self.slots.clear();
                self.slots.resize((4 * most + 1024).next_power_of_two(), NONE);
                graph.starts.clear();
                graph.pulls.clear();
                graph.first_pulls.clear();
                for player in self.shape.regions(&self.goals).map(|region| region.first()).collect::<Vec<_>>() {
                    self.number(self.goals.clone(), player, 0, graph);
                }
                let mut next = 0;
                while next < self.all.len() && self.all.len() <= most {
                    let (boxes, pushes) = (self.all[next].boxes.clone(), graph.starts[next].pushes + 1);
                    let pulls = self.shape.pulls(&self.all[next].region, &boxes);
                    graph.first_pulls.push(graph.pulls.len() as u32);
                    for way in Direction::ALL {
                        for from in pulls[way.index()].bits() {
                            let to = self.shape.beside(from, way);
                            let start = self.number(boxes.moved(from, to), self.shape.beside(to, way), pushes, graph);
                            graph.pulls.push(Pull { from: from.0 as u16, to: to.0 as u16, start });
                        }
                    }
                    next += 1;
                }
                graph.first_pulls.push(graph.pulls.len() as u32);
                next == self.all.len()
            },
        )
    }

    /// The number of this state, which is added if it is new.
    #[inline(always)]
    fn number(&mut self, boxes: B, player: Bit, pushes: u16, graph: &mut Graph) -> u32 {
        let mask = self.slots.len() - 1;
        let mut slot = FxBuildHasher.hash_one(&boxes) as usize & mask;
        while let Some(state) = self.all.get(self.slots[slot] as usize) {
            if (state.boxes == boxes) & state.region.contains(player) {
                return self.slots[slot];
            }
            slot = (slot + 1) & mask;
        }
        let region = self.shape.reach(&B::single(player), &boxes);
        let has_place = !region.without(&self.goals).is_empty();
        let on_goals = if has_place { boxes.and(&self.goals).count() as u8 } else { u8::MAX };
        graph.starts.push(Rated {
            pushes,
            changes: 0,
            on_goals,
            open: (region.count() as f32 * self.percent_a_cell) as u8,
        });
        self.slots[slot] = self.all.len() as u32;
        self.all.push(State { boxes, region });
        self.slots[slot]
    }

    fn start(&self, number: usize) -> Start {
        let State { boxes, region, .. } = &self.all[number];
        Start { boxes: boxes.bits().map(|bit| self.shape.cell(bit)).collect(), player: self.shape.cell(region.first()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::bands::DrawBands;
    use crate::generate::random::Random;
    use crate::generate::spec::Spec;
    use crate::generate::styles::rooms;
    use crate::{Analyzer, Outcome, SolveOptions, Solver};

    #[test]
    fn starts_are_rated_as_forward_searches_rate_them() {
        let mut solver = Solver::new(SolveOptions::default());
        let (mut analyzer, mut runs, mut compared) = (Analyzer::new(&solver), Runs::default(), 0);
        for (seed, (width, height, boxes)) in (0..60).zip([(7, 7, 2), (8, 8, 3), (14, 12, 2)].into_iter().cycle()) {
            let spec = Spec {
                width,
                height,
                boxes,
                room: None,
                most_on_goals: boxes,
                grouped_goals: false,
                mirrored: false,
                is_trimmed: false,
                unsolvable: 0.0,
                bands: &DrawBands::default(),
            };
            let random = &mut Random::new(seed, 0);
            let room = Layout::room(&spec, rooms::draw_floor, random);
            let Some(layout) = room.and_then(|room| room.with_goals(&spec, random)) else { continue };
            assert!(runs.search(&layout, 1_000_000));
            runs.count_changes();
            for number in (0..runs.starts().len()).rev().step_by(37).take(6) {
                let (rated, level) = (runs.starts()[number], layout.untrimmed(&runs.start(number), &spec));
                assert_eq!(solver.optimum(&level), Ok(Outcome::Solved(rated.pushes.into())));
                assert_eq!(analyzer.measure(&level).unwrap().box_changes, Some(rated.changes.into()));
                compared += 1;
            }
        }
        assert!(compared > 100);
    }
}
