//! Edits a candidate until it has the depth and the looks that a draw is after.

use super::aim::Aim;
use super::candidate::Candidate;
use crate::generate::draw::drawing::Drawing;

/// The new candidates from which annealing takes the best.
const NEW_CANDIDATES: usize = 8;

/// The mean loss of score, in box changes, that an edit may bring and still be kept.
const TEMPERATURE: f64 = 0.7;

/// A way to make, edit and rate candidates.
pub(super) trait Method {
    fn fresh(&mut self, drawing: &mut Drawing, aim: &Aim) -> Option<Candidate>;

    /// `candidate`, rated for a new aim.
    fn again(&mut self, drawing: &mut Drawing, candidate: Candidate, aim: &Aim) -> Option<Candidate>;

    /// `current` after a random edit, unless it then scores below `least`.
    fn edited(&mut self, drawing: &mut Drawing, current: &Candidate, aim: &Aim, least: f64) -> Option<Candidate>;
}

/// The best of a few new candidates.
pub(super) fn begin(method: &mut dyn Method, drawing: &mut Drawing, aim: &Aim) -> Option<Candidate> {
    let new = |_| if drawing.is_over() { None } else { method.fresh(drawing, aim) };
    (0..NEW_CANDIDATES).filter_map(new).max_by(|one, other| one.score.total_cmp(&other.score))
}

/// The candidate nearest to the aim. An edit that loses a little is often kept, and one that loses much seldom.
pub(super) fn improve(method: &mut dyn Method, drawing: &mut Drawing, mut current: Candidate, aim: &Aim) -> Candidate {
    let mut best = current.clone();
    let mut last_gain = drawing.steps;
    while !aim.is_met(best.miss, drawing.steps) && drawing.steps - last_gain < aim.patience() && !drawing.is_over() {
        drawing.steps += 20;
        let least = current.score + TEMPERATURE * libm::log(drawing.random.fraction());
        current = method.edited(drawing, &current, aim, least).unwrap_or(current);
        if current.miss.total() < best.miss.total() || aim.is_met(current.miss, drawing.steps) {
            (best, last_gain) = (current.clone(), drawing.steps);
        }
    }
    best
}
