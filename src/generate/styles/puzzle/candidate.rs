//! A puzzle in the making.

use super::aim::Miss;
use crate::generate::draw::layout::Start;
use crate::generate::draw::sketch::Sketch;
use crate::generate::spec::Spec;
use crate::geometry::Cell;
use crate::level::Solution;

#[derive(Clone)]
pub(super) struct Candidate {
    pub sketch: Sketch,
    /// The same without the floor that a shortest solution leaves unused. That solution remains, so the fewest pushes stay.
    pub narrow: Sketch,
    pub pushes: u16,
    pub miss: Miss,
    /// Higher is better. Beside a small miss, it rewards a small search.
    pub score: f64,
    /// The states that rating it took.
    pub states: usize,
}

/// `sketch` without the floor that its `solution` leaves unused.
pub(super) fn narrowed(sketch: &Sketch, solution: &Solution, spec: &Spec) -> Option<Sketch> {
    let Sketch { layout, start } = sketch;
    // The walk to the first push keeps no floor, as the player is placed afterwards.
    let walk = solution.as_str().find(|letter: char| letter.is_ascii_uppercase())?;
    let start = Start { player: solution.directions().take(walk).fold(start.player, Cell::step), ..start.clone() };
    let used = layout.untrimmed(&start, spec).traffic(solution.directions().skip(walk));
    Some(Sketch { layout: layout.narrowed(&used, spec), start })
}
