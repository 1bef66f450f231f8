//! The style `puzzle`: a small room is annealed until its boxes are in one another's way, and then cut to fit.
//!
//! The measure is box changes: how often even the best solution must leave one box for another.

mod aim;
mod anneal;
mod finish;
mod runs;

use aim::Aim;
pub(super) use runs::Runs;

use super::drawing::Drawing;
use super::rating::offer;
use super::target::Targets;

/// The chance, in percent, of annealing on from a level that fell short of its bands, and not from a new layout.
const GO_ON: usize = 75;

pub(super) fn draw(drawing: &mut Drawing, targets: &Targets) {
    let mut aim = Aim::new(drawing.options, targets, drawing.random);
    let mut earlier = None;
    while !drawing.is_over() {
        let first = match earlier.take() {
            Some(candidate) => anneal::again(drawing, candidate, &aim),
            None => anneal::begin(drawing, &aim),
        };
        let Some(best) = first.map(|first| anneal::improve(drawing, first, &aim)) else { continue };
        let Some(level) = finish::finish(drawing, &best, &aim) else { continue };
        match offer(drawing, level, Some(best.pushes.into()), targets) {
            Some(fit) if aim.follow(&fit, best.miss == 0.0) && drawing.random.chance(GO_ON) => earlier = Some(best),
            Some(_) => {}
            // It had too many states to be measured.
            None => aim.lower(),
        }
    }
}
