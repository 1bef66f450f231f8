//! Pulls one box back, over (cell, side) states.

use super::Survey;
use crate::generate::random::Random;
use crate::generate::site::{Site, Start};
use crate::geometry::{Cell, Direction, cpu};
use crate::solve::sides::{SideSet, Sides};

#[derive(Default)]
pub(super) struct Puller {
    sides: Sides,
    /// For each cell, the sides that have been reached.
    seen: Vec<SideSet>,
    /// The box's cell and the player's sides, rung after rung.
    states: Vec<(Cell, SideSet)>,
    /// Where each rung starts in `states`, and where the last one ends.
    rungs: Vec<usize>,
}

impl Puller {
    pub fn exact(&mut self, site: &Site, highest: usize) -> Survey {
        cpu::accelerated(
            #[inline(always)]
            || {
                let (floor, goal, width) = (&site.floor, site.goals[0], 64 * site.floor.row_words());
                self.sides.forget();
                self.seen.clear();
                self.seen.resize(width * floor.height(), SideSet::default());
                let open = self.sides.groups(floor, goal).open;
                self.seen[goal.index(width)] = open;
                self.states.splice(.., [(goal, open)]);
                self.rungs.splice(.., [0, 1]);
                while self.rungs.len() - 2 < highest {
                    for at in self.rungs[self.rungs.len() - 2]..self.states.len() {
                        let (from, sides) = self.states[at];
                        for way in sides.iter() {
                            let cell = from.step(way);
                            if floor.contains(cell.step(way)) && !self.seen[cell.index(width)].contains(way) {
                                let group = self.sides.groups(floor, cell).of(way);
                                self.seen[cell.index(width)].0 |= group.0;
                                self.states.push((cell, group));
                            }
                        }
                    }
                    if self.rungs.last() == Some(&self.states.len()) {
                        break;
                    }
                    self.rungs.push(self.states.len());
                }
                Survey { top: self.rungs.len() - 2, cut_short: false, steps: self.states.len() as u64 }
            },
        )
    }

    pub fn start(&self, rung: usize, random: &mut Random) -> Option<Start> {
        let (cell, sides) = random.pick(&self.states[self.rungs[rung]..self.rungs[rung + 1]])?;
        let side: Direction = sides.iter().next()?;
        Some(Start { boxes: vec![cell], player: cell.step(side) })
    }
}
