//! Floors made of small overlapping shapes.

use crate::generate::random::Random;
use crate::geometry::{Cell, Direction, Plane, Rect};

/// The walk's steps, in percent of the level's width and height together.
const STEPS: usize = 215;

/// The chance, in percent, that the walk picks a direction anew before a step.
const TURN: usize = 35;

/// What the walk carves around its own cell: two bars, two corners and a block.
const STAMPS: [&[(isize, isize)]; 5] =
    [&[(-1, 0), (1, 0)], &[(0, -1), (0, 1)], &[(-1, 0), (0, 1)], &[(1, 0), (0, 1)], &[(-1, 0), (0, 1), (-1, 1)]];

/// Boxoban's rooms: a random walk that carves one of five shapes at each step (Racanière and others, 2017).
pub(super) fn draw_walk(floor: &mut Plane, interior: Rect, random: &mut Random) {
    let mut cell = Cell::new(random.between(1, interior.width), random.between(1, interior.height));
    let mut way = Direction::from_index(random.below(4));
    for _ in 0..(interior.width + interior.height + 4) * STEPS / 100 {
        if random.chance(TURN) {
            way = Direction::from_index(random.below(4));
        }
        cell = Some(cell.step(way)).filter(|&next| interior.contains(next)).unwrap_or(cell);
        floor.set(cell, true);
        for &(across, down) in STAMPS[random.below(STAMPS.len())] {
            let near = Cell::new(cell.x().wrapping_add_signed(across), cell.y().wrapping_add_signed(down));
            floor.set(near, interior.contains(near));
        }
    }
}

/// A tight cluster of blocks and bars in the middle, from which a puzzle grows.
pub(super) fn draw_cluster(floor: &mut Plane, interior: Rect, boxes: usize, random: &mut Random) {
    const BLOCKS: [(usize, usize); 7] = [(2, 2), (2, 2), (2, 3), (3, 2), (1, 3), (3, 1), (3, 3)];
    let wanted = (3 * boxes + boxes.min(4) + random.between(6, 10)).min(interior.area());
    let middle = Cell::new(interior.left + interior.width / 2, interior.top + interior.height / 2);
    // A pillar to walk round seldom comes of single edits.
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
