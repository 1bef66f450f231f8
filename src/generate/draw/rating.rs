//! Rates a layout by how near its starts come to a draw's targets, and keeps the best start.

use super::drawing::Drawing;
use super::layout::Layout;
use super::target::{Fit, Targets};
use crate::level::Level;

/// The steps of a full breadth-first reverse search. Only after a full one does a beam pull further.
pub(crate) const FULL_SEARCH: u64 = 400_000;

const DEEPEST_BEAM: usize = 400;

/// What a layout's score loses, in pushes, when rating it takes twice the work.
const DOUBLE_WORK_COST: f64 = 2.5;

/// The steps that a draw may always take to get nearer its targets, once it has a level to give.
const POLISH_STEPS: u64 = 30_000;

/// The miss, in pushes, of a level whose size is outside its bands. Such a level is not measured any further.
const WRONG_SIZE: f64 = 1e6;

#[derive(Clone, Copy)]
pub(crate) struct Rating {
    /// Higher is nearer to the targets.
    pub score: f64,
    /// What the layout's breadth-first search took.
    pub steps: u64,
}

pub(crate) fn rate(drawing: &mut Drawing, layout: &Layout, targets: &Targets, most_steps: u64) -> Rating {
    let steps_before = drawing.steps;
    let mut depths = drawing.pull(layout, targets.greatest_depth(), most_steps);
    let exact = !depths.cut_short;
    let steps = depths.steps;
    if !exact && most_steps < FULL_SEARCH {
        return Rating { score: f64::MIN, steps };
    }
    if !exact {
        depths = drawing.pull_further(targets.greatest_depth().saturating_mul(2).min(DEEPEST_BEAM));
    }
    // The measures tend to grow with the depth, so halve the range, starting at its deep end.
    let (mut low, mut high) = (1, depths.deepest);
    let mut depth = high;
    let mut miss = f64::MAX;
    while low <= high {
        let fit = probe(drawing, layout, depth, exact, targets);
        miss = miss.min(fit.map_or(f64::MAX, |fit| fit.miss()));
        match fit {
            Some(fit) if fit.short + fit.beyond == 0.0 || exact && targets.is_on_pushes_alone() => break,
            Some(fit) if fit.short > 0.0 && !fit.above_band => low = depth + 1,
            _ => high = depth - 1,
        }
        depth = (low + high) / 2;
    }
    // Of two layouts that are as near, the one with fewer states is quicker to work on.
    Rating { score: -miss - DOUBLE_WORK_COST * libm::log2((drawing.steps - steps_before) as f64), steps }
}

/// Measures a start of this depth, and keeps it if it is the best in the bands.
fn probe(drawing: &mut Drawing, layout: &Layout, depth: usize, exact: bool, targets: &Targets) -> Option<Fit> {
    if let Some(target) = targets.pushes.filter(|_| exact && targets.is_on_pushes_alone()) {
        let mut fit = Fit::default();
        fit.add(&target, depth as f64);
        if fit.below_band {
            return Some(fit);
        }
    }
    let level = drawing.level(layout, depth)?;
    offer(drawing, level, exact.then_some(depth as u64), targets)
}

/// Measures a level, and keeps it if it is the best in the bands. `pushes` are its fewest, if they are known.
pub(crate) fn offer(drawing: &mut Drawing, level: Level, pushes: Option<u64>, targets: &Targets) -> Option<Fit> {
    let fit = measure(drawing, &level, pushes, targets)?;
    if fit.is_in_band() {
        // Once there is a level to give, getting nearer the targets may take about as much work again, at most.
        let is_near = fit.short == 0.0 && (fit.beyond <= 1.0 || targets.is_on_pushes_alone()) || fit.miss() < 0.5;
        let more = POLISH_STEPS + if targets.is_open() { drawing.steps / 8 } else { drawing.steps };
        drawing.deadline = drawing.deadline.min(if is_near { 0 } else { drawing.steps + more });
        drawing.keep(level, pushes, fit.miss());
    }
    Some(fit)
}

/// `None` if a measure costs too much to find.
fn measure(drawing: &mut Drawing, level: &Level, pushes: Option<u64>, targets: &Targets) -> Option<Fit> {
    let mut fit = targets.fit_of_size(level);
    if fit.outside > 0.0 {
        fit.outside += WRONG_SIZE;
        return Some(fit);
    }
    if let Some(target) = &targets.pushes {
        fit.add(target, pushes.or_else(|| drawing.pushes(level))? as f64);
    }
    if let Some(target) = &targets.moves {
        fit.add(target, drawing.moves(level)? as f64);
    }
    if let Some(target) = targets.on("effort") {
        fit.add(&target, drawing.effort(level, &target)?);
    }
    if drawing.spec.bands.needs_graph() {
        let metrics = drawing.metrics(level)?;
        for (band, target) in targets.others.iter().filter(|other| other.0.needs_graph()) {
            fit.add_for(band, target, band.of_metrics(&metrics)?);
        }
    }
    Some(fit)
}
