//! Pulls several boxes back, over sets of boxes with the player's region.

use super::layers::Layers;
use crate::analysis::states::States;
use crate::geometry::cpu::shared;
use crate::geometry::{Bit, Bitboard, Cell, Direction, Plane, Rect, Shape, cpu, each_way};

#[derive(Clone)]
pub(crate) struct State<B> {
    pub boxes: B,
    pub region: B,
}

#[derive(Default)]
pub(crate) struct Reverse<B: Bitboard> {
    pub shape: Shape<B>,
    pub goals: B,
    pub layers: Layers<State<B>>,
    /// For each set of boxes, the player cells that have been reached.
    seen: States<B, B>,
}

impl<B: Bitboard> Reverse<B> {
    /// Lists states up to the depth `deepest`. `bounds` are those of `floor`.
    ///
    /// Returns false if it stopped short of that depth because it had more than `most_states`. The last layer may
    /// then lack states, but those that it has are of its own depth.
    pub fn search(&mut self, floor: &Plane, bounds: Rect, goals: &[Cell], deepest: usize, most_states: usize) -> bool {
        cpu::accelerated_for::<B, _>(
            #[inline(always)]
            || {
                self.shape = Shape::new(floor, bounds);
                self.goals = self.shape.set_of(goals);
                self.restart();
                let mut is_full = false;
                while self.layers.depth() < deepest && !is_full {
                    for at in self.layers.frontier() {
                        let State { boxes, region } = self.layers.states()[at].clone();
                        let pulls = self.shape.pulls(&region, &boxes);
                        each_way!(|way| {
                            for from in pulls[way.index()].bits() {
                                let (after, player) = self.pull(&boxes, from, way);
                                self.add(after, player);
                            }
                        });
                        is_full = self.layers.states().len() > most_states;
                        if is_full {
                            break;
                        }
                    }
                    if !self.layers.finish_layer() {
                        break;
                    }
                }
                !is_full || self.layers.depth() == deepest
            },
        )
    }

    /// Keeps only depth 0: the boxes on the goals, with the player in any region.
    #[inline(always)]
    pub fn restart(&mut self) {
        self.seen.reset(&self.shape.live(&self.goals), self.goals.count());
        let slot = self.seen.slot(self.goals.clone());
        *self.seen.value(slot) = self.shape.floor().clone();
        self.layers.restart(self.shape.regions(&self.goals).map(|region| State { boxes: self.goals.clone(), region }));
    }

    /// The boxes and the player after a pull.
    #[inline(always)]
    pub fn pull(&self, boxes: &B, from: Bit, way: Direction) -> (B, Bit) {
        let to = self.shape.beside(from, way);
        (boxes.moved(from, to), self.shape.beside(to, way))
    }

    /// Adds a state to the layer being made, and says whether it was new.
    #[inline(always)]
    pub fn add(&mut self, boxes: B, player: Bit) -> bool {
        shared::<B, _>(
            #[inline(always)]
            || {
                let slot = self.seen.slot(boxes.clone());
                let seen = self.seen.value(slot);
                if seen.contains(player) {
                    return false;
                }
                let region = self.shape.reach(&B::single(player), &boxes);
                seen.add(&region);
                self.layers.push(State { boxes, region });
                true
            },
        )
    }
}
