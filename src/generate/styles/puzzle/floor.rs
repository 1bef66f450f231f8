//! The floor that annealing starts from.

use crate::generate::random::Random;
use crate::generate::spec::Spec;
use crate::geometry::{Cell, Plane, Rect};

/// A tight cluster of blocks and bars in the middle, from which a puzzle grows.
pub(super) fn draw_floor(floor: &mut Plane, spec: &Spec, random: &mut Random) {
    const BLOCKS: [(usize, usize); 7] = [(2, 2), (2, 2), (2, 3), (3, 2), (1, 3), (3, 1), (3, 3)];
    let (interior, boxes) = (spec.interior(), spec.boxes);
    let wanted = (3 * boxes + boxes.min(4) + random.between(6, 10)).min(interior.area());
    let middle = Cell::new(interior.left + interior.width / 2, interior.top + interior.height / 2);
    // Single edits seldom make a pillar to walk round, so most floors start with one.
    let has_pillar = interior.width.min(interior.height) >= 5 && random.chance(60);
    if has_pillar {
        floor.fill(Rect { left: middle.x() - 1, top: middle.y() - 1, width: 3, height: 3 });
    }
    let mut around = middle;
    while floor.count() < wanted {
        let (width, height) = BLOCKS[random.below(BLOCKS.len())];
        let left = around.x().saturating_sub(random.below(width)).clamp(1, interior.right() - width);
        let top = around.y().saturating_sub(random.below(height)).clamp(1, interior.bottom() - height);
        floor.fill(Rect { left, top, width, height });
        around = floor.nth(random.below(floor.count())).expect("a block is there");
    }
    floor.set(middle, !has_pillar);
}
