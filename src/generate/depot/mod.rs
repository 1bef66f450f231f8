//! The style `depot`: a large level with a goal room, built backward so that no solver is needed.

mod effort;
mod hall;
mod haul;
mod tree;

use haul::Plan;
pub(super) use haul::fits;

use super::drawing::{Drawing, Kept};
use super::layout::{Layout, Start};
use super::target::Targets;
use crate::analysis::relaxed::matching_bound;
use crate::analysis::walk::{Push, Walker};
use crate::geometry::{Direction, Plane};
use crate::level::{Level, Solution};
use crate::limits::Limits;
use crate::verify::verify_letters;

/// For each box up to sixteen: the effort that a depot should take to untangle, and that at which the search ends.
const LEAST_EFFORT: f64 = 4.0;
const ENOUGH_EFFORT: usize = 7;

/// What is left of the wishes for effort and for distance after a layout that cannot meet them.
const LESS_EFFORT: f64 = 0.9;
const LESS_DISTANCE: f64 = 0.998;

pub(super) fn draw(drawing: &mut Drawing, targets: &Targets) {
    let (options, boxes) = (drawing.options, drawing.options.boxes);
    let band = options.pushes.clone().unwrap_or(0..=u64::MAX);
    let usual = 1.4 * (4 * (boxes + 2)).min(options.interior().area() / 3).isqrt() as f64;
    // Most goals lie some way behind the nearest one.
    let distance_for = |pushes: u64| pushes as f64 / boxes as f64 - boxes.isqrt() as f64 / 2.0;
    let mut distance = usual.min(0.8 * distance_for(*band.end())).max(distance_for(*band.start()));
    let mut least_effort = LEAST_EFFORT * boxes.min(16) as f64;
    while !drawing.is_over() && drawing.kept.is_none() {
        drawing.steps += 50 + 4 * drawing.area().min(4096);
        let Some(layout) = new_layout(drawing) else { continue };
        let plan = Plan {
            distance: distance.max(1.0) as usize,
            slope: if *band.end() == u64::MAX { boxes / 12 } else { 0 },
            far_cells: if options.room.is_some() { boxes } else { 2 * boxes },
            most_pushes: *band.end(),
            efforts: (least_effort as usize, ENOUGH_EFFORT * boxes.min(16)),
        };
        let haul = haul::haul(&layout, plan, drawing.random);
        drawing.steps += haul.steps;
        if haul.is_unpacked {
            least_effort *= LESS_EFFORT;
        } else {
            distance *= LESS_DISTANCE;
        }
        let Some((start, pushes)) = haul.found else { continue };
        let Some((level, solution)) = finish(drawing, &layout, start, &pushes) else { continue };
        let bound = matching_bound(&level, &Limits::default()).expect("a solvable level has a matching");
        if bound < *band.start() {
            distance += 0.5;
        } else if targets.fit_of_size(&level).is_in_band() {
            drawing.kept = Some(Kept { level, pushes: None, miss: 0.0, built: Some((solution, bound)) });
        }
    }
}

fn new_layout(drawing: &mut Drawing) -> Option<Layout> {
    let (options, random) = (drawing.options, &mut *drawing.random);
    if options.room.is_none() {
        return hall::draw(options, random);
    }
    Layout { is_grouped: true, ..Layout::room(options, random)? }.with_goals(options, random)
}

/// Places the player, and walls up the floor that lies far from all that the solution does.
fn finish(drawing: &mut Drawing, layout: &Layout, start: Start, pushes: &[Push]) -> Option<(Level, Solution)> {
    let options = drawing.options;
    drawing.steps += 2000 + 10 * pushes.len() as u64;
    let start = layout.with_player_placed(start, drawing.random)?;
    let whole = layout.untrimmed(&start, options);
    let letters = Walker::default().moves_for(&whole, pushes).expect("the player can undo each pull");
    let used = whole.traffic(letters.iter().map(|&letter| Direction::from_valid_letter(letter)));
    let level = layout.narrowed(&rounded(&used), options).level(&start, options);
    let solution = verify_letters(&level, letters).expect("the pushes undo the pulls");
    Some((level, solution))
}

/// `used` with the cells that square its corners off: those that touch two of its cells.
fn rounded(used: &Plane) -> Plane {
    let mut rounded = used.clone();
    used.for_each(|cell| {
        for (way, next) in Direction::ALL.into_iter().zip(Direction::ALL.into_iter().cycle().skip(1)) {
            if used.contains(cell.step(way).step(next)) {
                rounded.set(cell.step(way), true);
                rounded.set(cell.step(next), true);
            }
        }
    });
    rounded
}
