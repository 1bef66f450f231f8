//! Hill climbing toward the bands: edits a layout, keeps what is not much worse, and restarts when that stops helping.

use rustc_hash::FxHashMap;

use crate::generate::draw::drawing::Drawing;
use crate::generate::draw::layout::{DrawFloor, Layout};
use crate::generate::draw::rating::{FULL_SEARCH, Rating, rate};
use crate::generate::draw::target::Targets;

/// The new layouts from which each climb takes the best.
const LAYOUTS_A_CLIMB: usize = 8;

/// The edits for each cell that a climb tries after its last gain.
const PATIENCE: usize = 8;

/// In pushes: the most that one edit may lose.
const TOLERANCE: f64 = 3.0;

/// The cells of all the layouts whose ratings a climb remembers.
const MOST_REMEMBERED: usize = 1 << 24;

/// An edit may make the reverse search twice as large, and this many steps more.
const SPARE_STEPS: u64 = 500;

/// `most_edits` bounds the cells in which a floor may come to differ from the drawn one.
pub(super) fn climb(drawing: &mut Drawing, targets: &Targets, draw_floor: DrawFloor, most_edits: usize) {
    while !drawing.is_over() {
        if let Some((layout, rating)) = best_new_layout(drawing, targets, draw_floor) {
            improve(drawing, layout, rating, targets, most_edits);
        }
    }
}

fn best_new_layout(drawing: &mut Drawing, targets: &Targets, draw_floor: DrawFloor) -> Option<(Layout, Rating)> {
    let mut best: Option<(Layout, Rating)> = None;
    for _ in 0..LAYOUTS_A_CLIMB {
        if drawing.is_over() {
            break;
        }
        let Some(layout) = drawing.new_layout(draw_floor) else { continue };
        let rating = rate(drawing, &layout, targets, FULL_SEARCH);
        best = best.filter(|best| best.1.score >= rating.score).or(Some((layout, rating)));
    }
    best
}

fn improve(drawing: &mut Drawing, mut layout: Layout, mut rating: Rating, targets: &Targets, most_edits: usize) {
    let interior = drawing.spec.interior();
    if drawing.spec.has_fixed_layout() {
        return;
    }
    let original = layout.floor.clone();
    let mut best_score = rating.score;
    let mut stalled = 0;
    // A climb comes back to the same layouts often.
    let mut rated = FxHashMap::default();
    while stalled < PATIENCE * interior.area() && !drawing.is_over() {
        stalled += 1;
        let Some(edited) = drawing.edit(&layout).filter(|edited| edited.floor.distance(&original) <= most_edits) else {
            continue;
        };
        if rated.len() * interior.area() > MOST_REMEMBERED {
            rated.clear();
        }
        let most_steps = FULL_SEARCH.min(SPARE_STEPS + 2 * rating.steps);
        let new = *rated.entry(edited.clone()).or_insert_with(|| rate(drawing, &edited, targets, most_steps));
        let allowed_loss = TOLERANCE * drawing.random.fraction() * drawing.random.fraction();
        if new.score >= rating.score - allowed_loss {
            (layout, rating) = (edited, new);
        }
        if rating.score > best_score {
            best_score = rating.score;
            stalled = 0;
        }
    }
}
