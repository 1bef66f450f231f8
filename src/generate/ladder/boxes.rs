//! Pulls several boxes back, over sets of boxes with the player's region.

use std::cmp::Reverse;

use super::Survey;
use crate::generate::random::Random;
use crate::generate::site::{Site, Start};
use crate::geometry::{Bit, Bitboard, Direction, Rect, Shape, cpu, each_way};
use crate::solve::states::States;

/// The states that a beam keeps on each rung.
const BEAM_WIDTH: usize = 12;

#[derive(Clone)]
struct State<B> {
    boxes: B,
    region: B,
}

#[derive(Default)]
pub(super) struct Puller<B: Bitboard> {
    shape: Shape<B>,
    goals: B,
    clear_goals: bool,
    /// The steps that one state counts for. Larger floors take longer to flood.
    weight: u64,
    /// For each set of boxes, the player cells that have been reached.
    seen: States<B, B>,
    states: Vec<State<B>>,
    /// Where each rung starts in `states`, and where the last one ends.
    rungs: Vec<usize>,
}

impl<B: Bitboard> Puller<B> {
    pub fn exact(&mut self, site: &Site, bounds: Rect, clear_goals: bool, highest: usize, most_steps: u64) -> Survey {
        cpu::accelerated(
            #[inline(always)]
            || {
                self.shape = Shape::new(&site.floor, bounds);
                (self.goals, self.clear_goals) = (self.shape.set_of(&site.goals), clear_goals);
                self.weight = match bounds.area() as u64 {
                    area @ ..=512 => area.div_ceil(64),
                    area => 60 + area / 50,
                };
                self.restart();
                let most_states = (most_steps / self.weight) as usize;
                let mut cut_short = false;
                while self.rungs.len() - 2 < highest && !cut_short {
                    for at in self.rungs[self.rungs.len() - 2]..self.states.len() {
                        let State { boxes, region } = self.states[at].clone();
                        each_way!(|way| {
                            for from in self.shape.pulls(&region, &boxes, way).bits() {
                                let (after, player) = self.pull(&boxes, from, way);
                                self.add(after, player);
                            }
                        });
                        // A rung that is cut short still holds only starts of its own depth.
                        cut_short = self.states.len() > most_states;
                        if cut_short {
                            break;
                        }
                    }
                    if !self.end_rung() {
                        break;
                    }
                }
                self.survey(cut_short && self.rungs.len() - 2 < highest, 1)
            },
        )
    }

    /// Keeps the states whose boxes are farthest from the goals, with some noise, until they stop getting farther.
    pub fn beam(&mut self, highest: usize, random: &mut Random) -> Survey {
        self.restart();
        let worth = self.worth_of_cells();
        let (mut candidates, mut best, mut best_rung) = (Vec::new(), 0, 0);
        for rung in 1..=highest {
            for state in &self.states[self.rungs[rung - 1]..] {
                for way in Direction::ALL {
                    for from in self.shape.pulls(&state.region, &state.boxes, way).bits() {
                        let (boxes, player) = self.pull(&state.boxes, from, way);
                        let score = boxes.bits().map(|bit| worth[bit.index()]).sum::<usize>() + random.below(8);
                        candidates.push((score, boxes, player));
                    }
                }
            }
            candidates.sort_by_key(|candidate| Reverse(candidate.0));
            for (score, boxes, player) in candidates.drain(..) {
                if self.states.len() - self.rungs[rung] < BEAM_WIDTH && self.add(boxes, player) && score > best {
                    (best, best_rung) = (score, rung);
                }
            }
            if !self.end_rung() || rung > best_rung + 8 {
                break;
            }
        }
        self.survey(false, 20)
    }

    /// What a box on each cell adds to a beam's score. The first pulls count most, so that every box moves.
    fn worth_of_cells(&self) -> Vec<usize> {
        let mut worth = vec![0; self.shape.bit_count()];
        let (mut ring, mut seen, mut distance) = (self.goals.clone(), self.goals.clone(), 0usize);
        while !ring.is_empty() {
            ring.bits().for_each(|bit| worth[bit.index()] = (300 * distance).isqrt());
            ring = self.shape.pulled(&ring).without(&seen);
            (seen, distance) = (seen.or(&ring), distance + 1);
        }
        worth
    }

    pub fn start(&self, rung: usize, random: &mut Random) -> Option<Start> {
        let usable =
            || self.states[self.rungs[rung]..self.rungs[rung + 1]].iter().filter(|state| self.is_usable(state));
        let on_goals = |state: &State<B>| state.boxes.and(&self.goals).count();
        let fewest = usable().map(on_goals).min()?;
        let best = || usable().filter(|state| on_goals(state) == fewest);
        let state = best().nth(random.below(best().count()))?;
        let boxes = state.boxes.bits().map(|bit| self.shape.cell(bit)).collect();
        Some(Start { boxes, player: self.shape.cell(state.region.first()) })
    }

    /// Makes rung 0: the boxes on the goals, with the player in any region.
    #[inline(always)]
    fn restart(&mut self) {
        self.seen.reset(&self.shape.live(&self.goals), self.goals.count());
        let slot = self.seen.slot(self.goals.clone());
        *self.seen.value(slot) = self.shape.floor().clone();
        self.states.clear();
        self.states.extend(self.shape.regions(&self.goals).map(|region| State { boxes: self.goals.clone(), region }));
        self.rungs.splice(.., [0, self.states.len()]);
    }

    /// The boxes and the player after a pull.
    #[inline(always)]
    fn pull(&self, boxes: &B, from: Bit, way: Direction) -> (B, Bit) {
        let to = self.shape.beside(from, way);
        (boxes.moved(from, to), self.shape.beside(to, way))
    }

    /// Adds a state to the rung being made, and says whether it was new.
    #[inline(always)]
    fn add(&mut self, boxes: B, player: Bit) -> bool {
        let slot = self.seen.slot(boxes.clone());
        let seen = self.seen.value(slot);
        if seen.contains(player) {
            return false;
        }
        let region = self.shape.reach(&B::single(player), &boxes);
        seen.add(&region);
        self.states.push(State { boxes, region });
        true
    }

    /// Says whether the rung has any states.
    fn end_rung(&mut self) -> bool {
        let grew = self.rungs.last() != Some(&self.states.len());
        self.rungs.extend(grew.then_some(self.states.len()));
        grew
    }

    #[inline(always)]
    fn is_usable(&self, state: &State<B>) -> bool {
        !(self.clear_goals && state.boxes.meets(&self.goals) || state.region.without(&self.goals).is_empty())
    }

    fn survey(&self, cut_short: bool, effort: u64) -> Survey {
        let last = self.states.iter().rposition(|state| self.is_usable(state));
        let top = last.map_or(0, |last| self.rungs.partition_point(|&start| start <= last) - 1);
        Survey { top, cut_short, steps: self.states.len() as u64 * self.weight * effort }
    }
}
