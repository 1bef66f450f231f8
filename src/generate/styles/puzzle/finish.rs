//! Turns a start into a puzzle with nothing to spare.

use super::aim::Aim;
use super::anneal::Candidate;
use crate::generate::draw::drawing::Drawing;
use crate::generate::draw::layout::{Layout, Start};
use crate::geometry::Cell;
use crate::level::{Level, Outcome};

/// Walls up the floor that a shortest solution does not use. That solution remains, so the fewest pushes stay.
///
/// The floor is left alone if a band needs it. `None` if a box that starts on a goal is not needed.
pub(super) fn finish(drawing: &mut Drawing, candidate: &Candidate, aim: &Aim) -> Option<Level> {
    let Candidate { layout, start, pushes, .. } = candidate;
    let spec = drawing.spec;
    let Outcome::Solved(solution) = drawing.search(&layout.untrimmed(start, spec)).outcome else { return None };

    // The walk to the first push keeps no floor, as the player is placed afterwards.
    let walk = solution.as_str().find(|letter: char| letter.is_ascii_uppercase())?;
    let start = Start { player: solution.directions().take(walk).fold(start.player, Cell::step), ..start.clone() };
    let narrow = layout.narrowed(&layout.untrimmed(&start, spec).traffic(solution.directions().skip(walk)), spec);
    let is_too_small = aim.floor.is_some_and(|band| (narrow.floor.count() as f64) < band.least);
    let narrow = if is_too_small { layout } else { &narrow };
    let start = narrow.with_player_placed(start, drawing.random)?;
    let mut on_goals = start.boxes.iter().filter(|cell| narrow.goals.contains(cell));
    on_goals
        .all(|&cell| must_move(drawing, narrow, &start, cell, u64::from(*pushes)))
        .then(|| narrow.level(&start, spec))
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
