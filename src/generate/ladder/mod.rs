//! Solvable starts for a site, in rungs by the pulls that lead to them from the solved position.
//!
//! Pulling breadth-first makes a rung's number the exact fewest pushes of its starts. Where there are too
//! many states for that, a beam pulls further, and a rung's number is only an upper bound.

mod boxes;
mod one_box;

use super::random::Random;
use super::site::{Site, Start};
use crate::geometry::{Bitboard, Family, PerWidth, Width, with_width};

struct Pullers;

impl Family for Pullers {
    type Of<B: Bitboard> = boxes::Puller<B>;
}

/// What a search found.
#[derive(Clone, Copy)]
pub(super) struct Survey {
    /// The highest rung with a start that may be used, or 0.
    pub top: usize,
    /// Whether the search stopped for want of states, with rungs still to come.
    pub cut_short: bool,
    pub steps: u64,
}

#[derive(Default)]
pub(super) struct Ladder {
    one_box: one_box::Puller,
    boxes: PerWidth<Pullers>,
    /// Which of `boxes` holds the rungs; `None` for one box.
    width: Option<Width>,
}

impl Ladder {
    /// Pulls breadth-first up to rung `highest`, or until about `most_steps` are spent on several boxes.
    pub fn exact(&mut self, site: &Site, clear_goals: bool, highest: usize, most_steps: u64) -> Survey {
        if site.goals.len() == 1 {
            self.width = None;
            return self.one_box.exact(site, highest);
        }
        let bounds = site.floor.bounds();
        let width = *self.width.insert(Width::for_floor(bounds));
        with_width!(width, self.boxes, |puller| puller.exact(site, bounds, clear_goals, highest, most_steps))
    }

    /// Replaces rungs that were cut short by a beam's.
    pub fn beam(&mut self, highest: usize, random: &mut Random) -> Survey {
        let width = self.width.expect("only several boxes are cut short");
        with_width!(width, self.boxes, |puller| puller.beam(highest, random))
    }

    /// A random start on `rung`, of those with the fewest boxes on goals.
    pub fn start(&mut self, rung: usize, random: &mut Random) -> Option<Start> {
        match self.width {
            None => self.one_box.start(rung, random),
            Some(width) => with_width!(width, self.boxes, |puller| puller.start(rung, random)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Plane, Rect};

    /// Climbing can wall off everything else.
    #[test]
    fn a_floor_that_is_all_goals_has_no_rungs() {
        for width in 1..=3 {
            let (mut floor, row) = (Plane::new(5, 3), Rect { left: 1, top: 1, width, height: 1 });
            floor.fill(row);
            let site = Site { floor, goals: row.cells().collect() };
            assert_eq!(Ladder::default().exact(&site, false, 9, 1000).top, 0);
        }
    }
}
