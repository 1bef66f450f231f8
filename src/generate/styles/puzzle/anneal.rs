//! Edits a small layout until one of its starts has the box changes that a draw is after.

use rustc_hash::FxHashMap;

use super::aim::Aim;
use super::floor::draw_floor;
use super::runs::Runs;
use crate::generate::draw::drawing::Drawing;
use crate::generate::draw::layout::{Layout, Start};
use crate::level::fill_nooks;

/// The new layouts from which annealing takes the best.
const NEW_LAYOUTS: usize = 20;

/// The starts that a new layout of up to four boxes may have. Each further box doubles them.
const FIRST_STARTS: usize = 1500;

/// The starts beyond which no edit may take a layout, and those that the user's own room may have.
const MOST_STARTS: usize = 60_000;
const MOST_STARTS_IN_A_ROOM: usize = 500_000;

/// What a start of the backward search is charged.
const STEPS_A_START: u64 = 3;

/// The mean loss of score, in box changes, that an edit may bring and still be kept.
const TEMPERATURE: f64 = 0.7;

/// What a layout's score loses, in box changes, for having twice the starts and for each island that it lacks.
const DOUBLE_STARTS_COST: f64 = 0.3;
const MISSING_ISLAND_COST: f64 = 1.0;

/// A layout with its best start.
#[derive(Clone)]
pub(super) struct Candidate {
    pub layout: Layout,
    pub start: Start,
    pub pushes: u16,
    /// How far that start is from the aim, in box changes.
    pub miss: f64,
    /// Higher is better. Beside the miss, it rewards islands and a small search.
    score: f64,
    starts: usize,
}

/// The best of a few new layouts.
pub(super) fn begin(drawing: &mut Drawing, aim: &Aim) -> Option<Candidate> {
    let spec = drawing.spec;
    let most = if spec.room.is_some() { MOST_STARTS_IN_A_ROOM } else { FIRST_STARTS << spec.boxes.saturating_sub(4) };
    let mut best: Option<Candidate> = None;
    for _ in 0..if spec.has_fixed_layout() { 1 } else { NEW_LAYOUTS } {
        drawing.steps += 50;
        let Some(mut room) = Layout::room(spec, draw_floor, drawing.random).filter(|_| !drawing.is_over()) else {
            continue;
        };
        room.is_grouped |= aim.is_grouped;
        let Some(layout) = room.with_goals(spec, drawing.random) else { continue };
        let new = rate(drawing, without_nooks(layout, drawing), aim, most, 0);
        best = new.filter(|new| best.as_ref().is_none_or(|best| new.score > best.score)).or(best);
    }
    best
}

/// `candidate`, rated for a new aim.
pub(super) fn again(drawing: &mut Drawing, candidate: Candidate, aim: &Aim) -> Option<Candidate> {
    rate(drawing, candidate.layout, aim, candidate.starts, 0)
}

/// The candidate nearest to the aim. An edit that loses a little is often kept, and one that loses much seldom.
pub(super) fn improve(drawing: &mut Drawing, mut current: Candidate, aim: &Aim) -> Candidate {
    let mut best = current.clone();
    // Annealing comes back to the same layouts often.
    let mut scores = FxHashMap::default();
    let mut last_gain = drawing.steps;
    while !aim.is_met(best.miss, drawing.steps) && drawing.steps - last_gain < aim.patience && !drawing.is_over() {
        if drawing.spec.has_fixed_layout() {
            break;
        }
        drawing.steps += 12;
        let Some(layout) = edit(drawing, &current.layout) else { continue };
        let least = current.score + TEMPERATURE * libm::log(drawing.random.fraction());
        if scores.get(&layout).is_some_and(|&score| score < least) {
            continue;
        }
        let most = (current.starts * 3 / 2 + 100).min(MOST_STARTS.max(current.starts));
        // A layout that has lost much of its depth is not worth the count of its box changes.
        let edited = rate(drawing, layout.clone(), aim, most, current.pushes - current.pushes / 5);
        scores.insert(layout, edited.as_ref().map_or(f64::MIN, |edited| edited.score));
        current = edited.filter(|edited| edited.score >= least).unwrap_or(current);
        if current.miss < best.miss {
            (best, last_gain) = (current.clone(), drawing.steps);
        }
    }
    best
}

/// Moves a goal, or changes up to three cells in a chain.
fn edit(drawing: &mut Drawing, layout: &Layout) -> Option<Layout> {
    let (spec, random) = (drawing.spec, &mut *drawing.random);
    let edited = if spec.room.is_some() || random.chance(20) {
        layout.with_a_goal_moved(spec, random)?
    } else {
        layout.with_walls_changed(3, spec, random)?
    };
    Some(without_nooks(edited, drawing)).filter(|edited| edited != layout && edited.can_be_filled())
}

fn without_nooks(mut layout: Layout, drawing: &Drawing) -> Layout {
    let Layout { floor, goals, mirror, .. } = &mut layout;
    if drawing.spec.room.is_none() {
        fill_nooks(floor, |cell| goals.contains(&cell) || mirror.is_some_and(|it| goals.contains(&it.image(cell))));
    }
    layout
}

/// `None` if the layout has more than `most` starts, or none with `fewest_pushes`.
fn rate(drawing: &mut Drawing, layout: Layout, aim: &Aim, most: usize, fewest_pushes: u16) -> Option<Candidate> {
    let runs = drawing.tools.tables::<Runs>();
    let is_whole = runs.search(&layout, most);
    let starts = runs.starts().len();
    drawing.steps += 20 + STEPS_A_START * starts as u64 * (layout.floor.bounds().area() as u64).div_ceil(128);
    if most == MOST_STARTS_IN_A_ROOM {
        drawing.count_measurement(is_whole);
    }
    let runs = drawing.tools.tables::<Runs>();
    runs.starts().iter().rfind(|start| aim.allows(start)).filter(|it| is_whole && it.pushes >= fewest_pushes)?;
    runs.count_changes();
    let (number, worth) = aim.best_of(runs.starts(), drawing.random)?;

    let rated = runs.starts()[number];
    let floor_miss = aim.floor.map_or(0.0, |target| 0.1 * target.miss(layout.floor.count() as f64));
    let missing_islands = aim.islands.saturating_sub(layout.floor.islands());
    let score = worth
        - floor_miss
        - MISSING_ISLAND_COST * missing_islands as f64
        - DOUBLE_STARTS_COST * libm::log2(starts as f64);
    let miss = aim.miss(&rated) + floor_miss;
    Some(Candidate { start: runs.start(number), pushes: rated.pushes, miss, layout, score, starts })
}
