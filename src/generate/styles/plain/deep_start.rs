//! A draw with no band: one of the deepest starts of a layout, trying a few layouts if the first are shallow.

use crate::generate::draw::drawing::Drawing;
use crate::generate::draw::layout::{DrawFloor, Layout};
use crate::generate::spec::Spec;

/// The steps of one breadth-first reverse search.
const SEARCH_STEPS: u64 = 20_000;

/// The layouts to try for a deep level, and for any level at all.
const LAYOUTS_FOR_DEPTH: usize = 4;
const MOST_LAYOUTS: usize = 40;

/// The chance, in percent, of taking one pull fewer. That gives every start a chance, which small sizes need.
const STEP_BACK: usize = 25;

/// The same in the user's own room, whose starts are all the variety that there is.
const STEP_BACK_IN_A_ROOM: usize = 75;

/// Keeps no level if no layout offers a start.
pub(super) fn take(drawing: &mut Drawing, draw_floor: DrawFloor) {
    let deep_enough = deep_enough(drawing.spec);
    for attempt in 1..=MOST_LAYOUTS {
        if let Some(layout) = drawing.new_layout(draw_floor) {
            try_layout(drawing, &layout);
        }
        if drawing.kept.is_some() && (attempt >= LAYOUTS_FOR_DEPTH || !drawing.would_keep(miss(deep_enough as u64))) {
            return;
        }
    }
}

/// The pushes at which no further layout need be tried.
pub(super) fn deep_enough(spec: &Spec) -> usize {
    let Spec { width, height, boxes, .. } = *spec;
    if spec.has_fixed_layout() { 0 } else { (width + height - 4) * 2 / 5 + 3 * (boxes - 1) }
}

/// More pushes are better.
fn miss(pushes: u64) -> f64 {
    -(pushes as f64)
}

fn try_layout(drawing: &mut Drawing, layout: &Layout) {
    let Spec { width, height, boxes, .. } = *drawing.spec;
    let mut depths = drawing.pull(layout, usize::MAX, SEARCH_STEPS);
    let exact = !depths.cut_short;
    if !exact {
        let pulls_a_box = ((width + height) / 3).min(20);
        depths = drawing.pull_further(boxes * pulls_a_box);
    }
    let mut depth = depths.deepest;
    let step_back = if drawing.spec.room.is_some() { STEP_BACK_IN_A_ROOM } else { STEP_BACK };
    while depth > 1 && drawing.random.chance(step_back) {
        depth -= 1;
    }
    while depth > 0 && drawing.would_keep(miss(depth as u64)) {
        if let Some(level) = drawing.level(layout, depth)
            && let Some(pushes) = if exact { Some(depth as u64) } else { drawing.pushes(&level) }
        {
            return drawing.keep(level, exact.then_some(pushes), miss(pushes));
        }
        depth = if exact { depth - 1 } else { depth * 2 / 3 };
    }
}
