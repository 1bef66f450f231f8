//! Pulls one box back, over (cell, side) states.

use super::layers::Layers;
use crate::analysis::sides::{SideSet, Sides};
use crate::geometry::{Cell, Plane, cpu};

#[derive(Default)]
pub(crate) struct OneBoxReverse {
    sides: Sides,
    /// For each cell, the sides that have been reached.
    seen: Vec<SideSet>,
    /// The box's cell, and the sides that the player can walk to.
    pub layers: Layers<(Cell, SideSet)>,
}

impl OneBoxReverse {
    /// Lists every state up to the depth `deepest`.
    pub fn search(&mut self, floor: &Plane, goal: Cell, deepest: usize) {
        cpu::accelerated(
            #[inline(always)]
            || {
                let width = 64 * floor.row_words();
                self.sides.forget();
                self.seen.clear();
                self.seen.resize(width * floor.height(), SideSet::default());
                let open = self.sides.groups(floor, goal).open;
                self.seen[goal.index(width)] = open;
                self.layers.restart([(goal, open)]);
                while self.layers.depth() < deepest {
                    for at in self.layers.frontier() {
                        let (from, sides) = self.layers.states()[at];
                        for way in sides.iter() {
                            let cell = from.step(way);
                            if floor.contains(cell.step(way)) && !self.seen[cell.index(width)].contains(way) {
                                let group = self.sides.groups(floor, cell).of(way);
                                self.seen[cell.index(width)].0 |= group.0;
                                self.layers.push((cell, group));
                            }
                        }
                    }
                    if !self.layers.finish_layer() {
                        break;
                    }
                }
            },
        );
    }
}
