//! The style `aisles`: shelves in rows, with lanes between them and gangways across.

use std::ops::Range;

use super::plain::{self, Edits};
use super::rules::Rules;
use crate::generate::random::Random;
use crate::generate::spec::Spec;
use crate::geometry::{Cell, Plane, Rect};

pub(super) static RULES: Rules =
    plain::rules("aisles", |drawing, targets| plain::draw(drawing, targets, draw_floor, Edits::FEW));

fn draw_floor(floor: &mut Plane, spec: &Spec, random: &mut Random) {
    let interior = spec.interior();
    floor.fill(interior);
    let upright = random.below(interior.width + interior.height) >= interior.width;
    let (length, breadth) = if upright { (interior.height, interior.width) } else { (interior.width, interior.height) };
    let longest = (3 + length / 6).min(12);
    let bays = stripes(length, (longest.div_ceil(2), longest), random);
    for row in stripes(breadth, (1, if breadth > 9 { 2 } else { 1 }), random) {
        let mut reach = None;
        for bay in &bays {
            // Now and then a shelf runs on across the gangway, or is missing.
            let start = reach.filter(|_| random.chance(20)).unwrap_or(bay.start);
            reach = (!random.chance(6)).then_some(bay.end);
            let shelf =
                Rect { left: start, top: row.start, width: reach.map_or(0, |end| end - start), height: row.len() };
            shelf.cells().for_each(|cell| floor.set(if upright { Cell::new(cell.y(), cell.x()) } else { cell }, false));
        }
    }
    // A few single walls break the pattern.
    for _ in 0..random.below(3 + interior.area() / 40) {
        floor.set(Cell::new(1 + random.below(interior.width), 1 + random.below(interior.height)), false);
    }
}

/// Spans within `1..=length` whose sizes lie in `size`, with one or two free cells around each.
fn stripes(length: usize, size: (usize, usize), random: &mut Random) -> Vec<Range<usize>> {
    let (mut spans, mut end) = (Vec::new(), 1);
    loop {
        let start = end + 1 + usize::from(random.chance(35));
        end = (start + random.between(size.0, size.1)).min(length);
        if start >= end {
            return spans;
        }
        spans.push(start..end);
    }
}
