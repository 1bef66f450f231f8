//! The style `puzzle`: a small room is annealed until its boxes are in one another's way, and then cut to fit.
//!
//! The measure is box changes: how often even the best solution must leave one box for another.

mod aim;
mod anneal;
mod finish;
mod floor;
mod runs;

use aim::Aim;

use super::rules::Rules;
use crate::generate::draw::drawing::Drawing;
use crate::generate::draw::rating::offer;
use crate::generate::draw::target::Targets;
use crate::generate::limits::MAX_BOXES;

pub(super) static RULES: Rules = Rules {
    name: "puzzle",
    earlier_versions: &[],
    boxes: 2..=MAX_BOXES,
    usual_boxes: 4,
    usual_size: |_| (10, 10),
    fits: |interior, boxes| interior.width.min(interior.height) >= 3 && interior.area() >= 3 * boxes + 6,
    is_crafted: true,
    is_large: false,
    moves_every_box: true,
    check: |_| Ok(()),
    most_pushes: |_| f64::INFINITY,
    draw,
};

/// The chance, in percent, of annealing on from a level that fell short of its bands, and not from a new layout.
const GO_ON: usize = 75;

fn draw(drawing: &mut Drawing, targets: Targets) {
    let mut aim = Aim::new(drawing.spec, &targets, drawing.random);
    let mut earlier = None;
    while !drawing.is_over() {
        let first = match earlier.take() {
            Some(candidate) => anneal::again(drawing, candidate, &aim),
            None => anneal::begin(drawing, &aim),
        };
        let Some(best) = first.map(|first| anneal::improve(drawing, first, &aim)) else { continue };
        let Some(level) = finish::finish(drawing, &best, &aim) else { continue };
        match offer(drawing, level, Some(best.pushes.into()), &targets) {
            Some(fit) if aim.follow(&fit, best.miss == 0.0) && drawing.random.chance(GO_ON) => earlier = Some(best),
            Some(_) => {}
            // It had too many states to be measured.
            None => aim.lower(),
        }
    }
}
