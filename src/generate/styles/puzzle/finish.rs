//! Turns a start into a puzzle with nothing to spare.

use super::candidate::Candidate;
use crate::generate::draw::drawing::Drawing;
use crate::generate::draw::layout::{Layout, Start};
use crate::generate::draw::sketch::Sketch;
use crate::geometry::Cell;
use crate::level::{Level, Outcome};

/// The level without its unused floor, unless that is needed to reach `least_floor`.
///
/// `None` if too many boxes start on goals, or if one that does is not needed.
pub(super) fn finish(drawing: &mut Drawing, candidate: &Candidate, least_floor: f64) -> Option<Level> {
    let is_too_small = (candidate.narrow.layout.floor.count() as f64) < least_floor;
    let sketch @ Sketch { layout, start } = if is_too_small { &candidate.sketch } else { &candidate.narrow };
    let start = layout.with_player_placed(start.clone(), drawing.random)?;
    let mut on_goals = start.boxes.iter().filter(|cell| layout.goals.contains(cell));
    let is_sound = sketch.boxes_on_goals() <= drawing.spec.most_on_goals
        && on_goals.all(|&cell| must_move(drawing, layout, &start, cell, candidate.pushes.into()));
    is_sound.then(|| layout.level(&start, drawing.spec))
}

/// Whether the level takes more than `pushes` when the box on the goal `cell` is a wall.
fn must_move(drawing: &mut Drawing, layout: &Layout, start: &Start, cell: Cell, pushes: u64) -> bool {
    let (mut layout, mut start) = (layout.clone(), start.clone());
    layout.floor.set(cell, false);
    layout.goals.retain(|&goal| goal != cell);
    start.boxes.retain(|&other| other != cell);
    match drawing.search(&layout.untrimmed(&start, drawing.spec)).outcome {
        Outcome::Solved(solution) => solution.pushes() > pushes,
        Outcome::Unsolvable => true,
        Outcome::Limit(_) => false,
    }
}
