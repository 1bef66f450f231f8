//! What depots and patterns share. They are too large for an optimal search, and come with a solution.

use crate::analysis::relaxed::matching_bound;
use crate::analysis::walk::Push;
use crate::generate::draw::drawing::{Drawing, Kept};
use crate::generate::draw::harden::{Climber, Edit};
use crate::generate::draw::sketch::Sketch;
use crate::generate::draw::target::{Target, Targets};
use crate::generate::spec::Spec;
use crate::geometry::Packed;
use crate::level::{Level, Solution};
use crate::limits::Limits;

pub(super) fn check(spec: &Spec) -> Result<(), &'static str> {
    if spec.unsolvable > 0.0 {
        return Err("depots and patterns are too large to be proved unsolvable");
    }
    if spec.bands.moves.is_some() || spec.bands.needs_graph() {
        return Err("depots and patterns are too large for that band; use one on pushes or on effort");
    }
    if spec.room.is_some_and(|room| !Packed::<64>::fits(room.floor.bounds())) {
        return Err("the room of a depot or a pattern may span at most 4,096 cells");
    }
    Ok(())
}

/// The pushes that every solution of a solvable level needs.
pub(super) fn lower_bound(level: &Level) -> u64 {
    matching_bound(level, &Limits::default()).expect("a solvable level has a matching")
}

/// Keeps the level if it lies in the bands on sizes and on pushes.
pub(super) fn offer(drawing: &mut Drawing, level: Level, solution: Solution, targets: &Targets) {
    let (band, bound) = (drawing.spec.bands.pushes.clone().unwrap_or(0..=u64::MAX), lower_bound(&level));
    if bound >= *band.start() && solution.pushes() <= *band.end() && targets.fit_of_size(&level).is_in_band() {
        drawing.kept = Some(Kept { level, pushes: None, miss: 0.0, built: Some((solution, bound)), effort: None });
    }
}

/// Edits a level until its effort lies in the band, and offers it. Gives up when the edits stop helping.
pub(super) fn offer_at_effort(
    drawing: &mut Drawing,
    mut climber: Climber,
    edit: Edit,
    band: &Target,
    targets: &Targets,
) {
    while climber.climb(drawing, band, edit) {
        let Some(effort) = drawing.effort(&climber.level, band) else { return };
        if band.holds(effort) {
            return offer(drawing, climber.level, climber.solution, targets);
        }
        climber.go_on_from(effort, drawing, band, edit);
    }
}

/// Offers a sketch that `pushes` solve, if its effort lies in the band as it is.
pub(super) fn offer_unedited(
    drawing: &mut Drawing,
    sketch: &Sketch,
    pushes: &[Push],
    band: &Target,
    targets: &Targets,
) {
    let level = sketch.level(drawing.spec);
    if let Some(solution) = sketch.replayed(&level, pushes, drawing.spec)
        && let effort @ Some(_) = drawing.effort_within(&level, band)
    {
        offer(drawing, level, solution, targets);
        drawing.kept.iter_mut().for_each(|kept| kept.effort = effort);
    }
}
