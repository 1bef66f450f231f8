//! Edits a large level until it takes a solver the effort that a draw is after.
//!
//! The effort of one orientation varies fifteen-fold by luck, so a climb on it would learn that luck. An edit is
//! therefore kept only if it holds up in several, picked at random.

use super::drawing::Drawing;
use super::sketch::Sketch;
use super::target::Target;
use crate::analysis::walk::{Push, pushes_of};
use crate::difficulty::effort::{effort_of, states_of};
use crate::generate::random::Random;
use crate::generate::spec::Spec;
use crate::geometry::Symmetry;
use crate::level::{Level, Outcome, Solution};

/// By how much an edit may be further from the target after one, two and three orientations, in powers of ten.
const TOLERANCES: [f64; 3] = [0.2, 0.05, 0.0];

/// A search is followed this far beyond the present effort, and at least to the second number.
const HEADROOM: (f64, f64) = (0.7, 3.3);

/// The present level is tried in one more orientation after this many edits have failed.
const FAILURES_A_SECOND_LOOK: usize = 4;

/// The failed edits in a row after which a climb ends.
const PATIENCE: usize = 120;

/// From this effort on, a search is so dear that a try is up to this many edits at once.
const BOLD: (f64, usize) = (3.7, 4);

/// An edited sketch, with the pushes that lead from its start to the old one.
pub(crate) type Edited = (Sketch, Vec<Push>);

pub(crate) type Edit<'a> = &'a dyn Fn(&Sketch, &Spec, &mut Random) -> Option<Edited>;

/// A solvable sketch, and what is known of its effort.
pub(crate) struct Climber {
    sketch: Sketch,
    pub level: Level,
    pub solution: Solution,
    /// Those of the orientations that have been tried.
    efforts: Vec<f64>,
    untried: Vec<Symmetry>,
}

impl Climber {
    /// `None` unless the `known` pushes solve the sketch, or a search of this much effort does.
    pub fn new(drawing: &mut Drawing, sketch: Sketch, known: Option<&[Push]>, most: f64) -> Option<Self> {
        let level = sketch.level(drawing.spec);
        let mut untried = Symmetry::ALL.to_vec();
        drawing.random.shuffle(&mut untried);
        let (effort, found) = try_turned(drawing, &level, untried.pop()?, most);
        let solution = found.or_else(|| sketch.replayed(&level, known?, drawing.spec))?;
        Some(Self { sketch, level, solution, efforts: vec![effort], untried })
    }

    fn effort(&self) -> f64 {
        self.efforts.iter().sum::<f64>() / self.efforts.len() as f64
    }

    fn headroom(&self) -> f64 {
        (self.effort() + HEADROOM.0).max(HEADROOM.1)
    }

    fn look_again(&mut self, drawing: &mut Drawing, most: f64) {
        if let Some(symmetry) = self.untried.pop() {
            self.efforts.push(try_turned(drawing, &self.level, symmetry, most).0);
        }
    }

    /// Climbs until the effort seems to be on target, and says whether it got there.
    pub fn climb(&mut self, drawing: &mut Drawing, target: &Target, edit: Edit) -> bool {
        let mut failures = 0;
        while !drawing.is_over() && failures < PATIENCE {
            if target.is_near(self.effort()) {
                if self.efforts.len() >= TOLERANCES.len() {
                    return true;
                }
                self.look_again(drawing, self.headroom());
                continue;
            }
            failures += 1;
            if self.step(drawing, target, edit) {
                failures = 0;
            } else if failures % FAILURES_A_SECOND_LOOK == 0 {
                self.look_again(drawing, self.headroom());
            }
        }
        false
    }

    /// Replaces the estimate by the true effort, and makes one more edit that holds up.
    pub fn go_on_from(&mut self, effort: f64, drawing: &mut Drawing, target: &Target, edit: Edit) {
        (self.efforts, self.untried) = (vec![effort; Symmetry::ALL.len()], Vec::new());
        (0..PATIENCE).any(|_| drawing.is_over() || self.step(drawing, target, edit));
    }

    fn edited(&self, drawing: &mut Drawing, target: &Target, edit: Edit) -> Option<Edited> {
        let is_bold = (BOLD.0..target.least).contains(&self.effort());
        let count = if is_bold { drawing.random.between(1, BOLD.1) } else { 1 };
        (0..count).try_fold((self.sketch.clone(), Vec::new()), |(sketch, later_pushes), _| {
            let (edited, pushes) = (0..20).find_map(|_| edit(&sketch, drawing.spec, drawing.random))?;
            Some((edited, [pushes, later_pushes].concat()))
        })
    }

    /// Tries one edit, and says whether it is kept.
    fn step(&mut self, drawing: &mut Drawing, target: &Target, edit: Edit) -> bool {
        drawing.steps += 100;
        let Some((sketch, mut pushes)) = self.edited(drawing, target, edit) else { return false };
        pushes.extend(pushes_of(self.sketch.start.player, &self.solution));
        let (most, gap) = (self.headroom(), |effort: f64| (effort - target.nearest(effort)).abs());
        let Some(mut edited) = Self::new(drawing, sketch, Some(&pushes), most) else { return false };
        for (tried, tolerance) in TOLERANCES.into_iter().enumerate() {
            if tried > 0 {
                edited.look_again(drawing, most);
            }
            if gap(edited.effort()) > gap(self.effort()) + tolerance {
                return false;
            }
        }
        // An edit that changes nothing for the solver would only fray the walls.
        let is_idle = edited.efforts.iter().all(|effort| self.efforts.contains(effort));
        if !is_idle {
            *self = edited;
        }
        !is_idle
    }
}

/// The effort of one orientation, up to `most`, and the solution that the search found.
fn try_turned(drawing: &mut Drawing, level: &Level, symmetry: Symmetry, most: f64) -> (f64, Option<Solution>) {
    let search = drawing.probe(&level.transformed(symmetry), states_of(most));
    let solution = match search.outcome {
        Outcome::Solved(solution) => Some(solution.transformed(symmetry.inverse())),
        Outcome::Unsolvable | Outcome::Limit(_) => None,
    };
    (effort_of(search.expanded), solution)
}
