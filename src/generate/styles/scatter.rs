//! The style `scatter`: open floor with single walls strewn over it.

use super::plain::{self, Edits};
use super::rules::Rules;
use crate::generate::random::Random;
use crate::generate::spec::Spec;
use crate::geometry::Plane;

pub(super) static RULES: Rules =
    plain::rules("scatter", |drawing, targets| plain::draw(drawing, targets, draw_floor, Edits::MANY));

fn draw_floor(floor: &mut Plane, spec: &Spec, random: &mut Random) {
    let walls = random.between(14, 30);
    spec.interior().cells().for_each(|cell| floor.set(cell, !random.chance(walls)));
}
