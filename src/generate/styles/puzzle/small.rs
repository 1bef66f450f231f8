//! Puzzles with few states. Only the layout is edited: one backward search rates all of its starts, and the best is taken.

use rustc_hash::FxHashMap;

use super::aim::{Aim, Miss};
use super::anneal::Method;
use super::candidate::{Candidate, narrowed};
use super::floor;
use super::runs::Runs;
use crate::generate::draw::drawing::Drawing;
use crate::generate::draw::layout::Layout;
use crate::generate::draw::sketch::Sketch;
use crate::level::{Outcome, fill_nooks};

/// The starts that a new layout of up to four boxes may have. Each further box doubles them.
const FIRST_STARTS: usize = 3000;

/// The starts beyond which no edit may take a layout, and those that the user's own room may have.
const MOST_STARTS: usize = 60_000;
const MOST_STARTS_IN_A_ROOM: usize = 500_000;

/// What a start of the backward search is charged.
const STEPS_A_START: u64 = 3;

/// What a layout's score loses, in box changes, for having twice the starts.
const DOUBLE_STARTS_COST: f64 = 0.5;

/// The miss in looks by which an edited floor may be worse than the present one. Beyond it no search is made.
const WORSE_LOOKS: f64 = 2.5;

#[derive(Default)]
pub(super) struct Small {
    /// For each layout that has been rated, a score that it does not exceed. Annealing comes back to them often.
    scores: FxHashMap<Layout, f64>,
}

impl Method for Small {
    fn fresh(&mut self, drawing: &mut Drawing, aim: &Aim) -> Option<Candidate> {
        let spec = drawing.spec;
        drawing.steps += 30 * floor::SHAPING_EDITS as u64;
        let layout = without_nooks(floor::draw(spec, &aim.looks, drawing.random)?, drawing);
        if self.scores.insert(layout.clone(), f64::MAX).is_some() {
            return None;
        }
        let most =
            if spec.room.is_some() { MOST_STARTS_IN_A_ROOM } else { FIRST_STARTS << spec.boxes.saturating_sub(4) };
        rate(drawing, layout, aim, (most, 0), f64::MIN).ok()
    }

    fn again(&mut self, drawing: &mut Drawing, candidate: Candidate, aim: &Aim) -> Option<Candidate> {
        rate(drawing, candidate.sketch.layout, aim, (candidate.states, 0), f64::MIN).ok()
    }

    fn edited(&mut self, drawing: &mut Drawing, current: &Candidate, aim: &Aim, least: f64) -> Option<Candidate> {
        let layout = edit(drawing, &current.sketch.layout, aim)?;
        let looks = |layout: &Layout| aim.looks.floor_miss(&layout.floor);
        if self.scores.get(&layout).is_some_and(|&score| score < least)
            || looks(&layout) > looks(&current.sketch.layout) + WORSE_LOOKS
        {
            return None;
        }
        let most = (current.states * 3 / 2 + 100).min(MOST_STARTS.max(current.states));
        // A layout that has lost much of its depth is not worth the count of its box changes.
        let rated = rate(drawing, layout.clone(), aim, (most, current.pushes - current.pushes / 5), least);
        self.scores.insert(layout, rated.as_ref().map_or_else(|&most| most, |edited| edited.score));
        rated.ok().filter(|edited| edited.score >= least)
    }
}

/// Moves goals, or changes up to three cells in a chain.
fn edit(drawing: &mut Drawing, layout: &Layout, aim: &Aim) -> Option<Layout> {
    let (spec, random) = (drawing.spec, &mut *drawing.random);
    let edited = if spec.room.is_some() || random.chance(20) {
        floor::with_goals_moved(layout, spec, &aim.looks, random)?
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

/// The layout with its best start, if it has at most so many starts and one of at least so many pushes.
///
/// Otherwise, or as soon as it is plain that it scores below `least`, gives a score that it does not exceed.
fn rate(
    drawing: &mut Drawing,
    layout: Layout,
    aim: &Aim,
    (most, fewest_pushes): (usize, u16),
    least: f64,
) -> Result<Candidate, f64> {
    let runs = drawing.tools.tables::<Runs>();
    let is_whole = runs.search(&layout, most);
    let states = runs.starts().len();
    drawing.steps += 20 + STEPS_A_START * states as u64 * (layout.floor.bounds().area() as u64).div_ceil(128);
    if most == MOST_STARTS_IN_A_ROOM {
        drawing.count_measurement(is_whole);
    }
    let salt = drawing.random.below(states);
    let runs = drawing.tools.tables::<Runs>();
    let deepest = runs.starts().iter().rfind(|start| aim.allows(start));
    deepest.filter(|start| is_whole && start.pushes >= fewest_pushes.max(1)).ok_or(f64::MIN)?;
    runs.count_changes();
    let (number, miss) = best_start(runs, aim, salt).ok_or(f64::MIN)?;
    let (pushes, sketch) = (runs.starts()[number].pushes, Sketch { layout, start: runs.start(number) });

    let score = |miss: Miss| worth(pushes, miss) - DOUBLE_STARTS_COST * libm::log2(states as f64);
    if score(miss) < least {
        return Err(score(miss));
    }
    let spec = drawing.spec;
    let Outcome::Solved(solution) = drawing.search(&sketch.layout.untrimmed(&sketch.start, spec)).outcome else {
        return Err(f64::MIN);
    };
    let narrow = narrowed(&sketch, &solution, spec).ok_or(f64::MIN)?;
    let miss = aim.with_floor(miss, &narrow.layout.floor);
    Ok(Candidate { sketch, narrow, pushes, miss, score: score(miss), states })
}

/// Of two starts that are equally near the aim, the one with more pushes is likelier to improve under edits.
fn worth(pushes: u16, miss: Miss) -> f64 {
    0.05 * f64::from(pushes) - miss.total()
}

/// The number and the miss of the start that is worth most. Among equals it is the first below `salt`, going round.
fn best_start(runs: &mut Runs, aim: &Aim, salt: usize) -> Option<(usize, Miss)> {
    let (mut best, mut most) = (None, f64::MIN);
    for number in (salt..runs.starts().len()).chain(0..salt).rev() {
        let start = runs.starts()[number];
        let mut miss = aim.miss(&start);
        if worth(start.pushes, miss) > most && start.pushes > 0 && aim.allows(&start) {
            miss.looks += aim.looks.boxes_miss(|| runs.start(number).boxes);
            if worth(start.pushes, miss) > most {
                (best, most) = (Some((number, miss)), worth(start.pushes, miss));
            }
        }
    }
    best
}
