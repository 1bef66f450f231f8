//! How each tile looks. Every piece has a shape of its own, so that no colour is needed to tell them apart.

use crate::level::{Level, Tile};

pub(super) type Colour = [u8; 3];

pub(super) const PAPER: Colour = [255, 255, 255];
pub(super) const INK: Colour = [40, 44, 56];
const FLOOR: Colour = [240, 235, 224];
const WALL: Colour = [72, 80, 98];
const MORTAR: Colour = [58, 64, 80];
const GOAL: Colour = [200, 60, 60];
const CRATE: Colour = [232, 168, 72];
const CRATE_EDGE: Colour = [134, 84, 26];
const DONE: Colour = [44, 128, 88];
const PLAYER: Colour = [36, 98, 200];

/// A sprite is this many units a side.
pub(super) const UNITS: f32 = 16.0;

#[derive(Clone, Copy)]
pub(super) enum Shape {
    /// Left, top, width and height.
    Rect([f32; 4]),
    /// Around the middle, by radius.
    Disc(f32),
    Diamond(f32),
}

impl Shape {
    pub fn covers(self, x: f32, y: f32) -> bool {
        let (across, down) = (x - UNITS / 2.0, y - UNITS / 2.0);
        match self {
            Self::Rect([left, top, width, height]) => {
                (left..left + width).contains(&x) && (top..top + height).contains(&y)
            }
            Self::Disc(radius) => across * across + down * down <= radius * radius,
            Self::Diamond(radius) => across.abs() + down.abs() <= radius,
        }
    }
}

const fn square(inset: f32) -> Shape {
    Shape::Rect([inset, inset, UNITS - 2.0 * inset, UNITS - 2.0 * inset])
}

const GROUND: (Shape, Colour) = (square(0.0), FLOOR);

/// Each tile's shapes, from the bottom up.
pub(super) const SPRITES: [(Tile, &[(Shape, Colour)]); 7] = [
    (Tile::Empty, &[GROUND]),
    (
        Tile::Wall,
        &[
            (square(0.0), MORTAR),
            (Shape::Rect([0.0, 0.0, 15.0, 7.0]), WALL),
            (Shape::Rect([0.0, 8.0, 7.0, 7.0]), WALL),
            (Shape::Rect([8.0, 8.0, 8.0, 7.0]), WALL),
        ],
    ),
    (Tile::Goal, &[GROUND, (Shape::Diamond(5.0), GOAL), (Shape::Diamond(2.6), FLOOR)]),
    (
        Tile::Box,
        &[GROUND, (square(1.5), CRATE_EDGE), (square(3.0), CRATE), (Shape::Rect([3.0, 7.4, 10.0, 1.2]), CRATE_EDGE)],
    ),
    (Tile::BoxOnGoal, &[GROUND, (square(1.5), DONE), (Shape::Diamond(4.5), PAPER)]),
    (Tile::Player, &[GROUND, (Shape::Disc(6.2), PLAYER), (Shape::Disc(2.0), PAPER)]),
    (
        Tile::PlayerOnGoal,
        &[GROUND, (Shape::Disc(6.2), PLAYER), (Shape::Diamond(4.8), PAPER), (Shape::Diamond(2.6), GOAL)],
    ),
];

/// The place of a tile in [`SPRITES`]. The space outside the walls has none.
pub(super) fn sprite(tile: Tile, is_floor: bool) -> Option<usize> {
    SPRITES.iter().position(|sprite| sprite.0 == tile).filter(|_| tile != Tile::Empty || is_floor)
}

/// The column, the row and the [`sprite`] of every cell that has one.
pub(super) fn cells(level: &Level) -> impl Iterator<Item = (usize, usize, usize)> {
    level.tiles().enumerate().filter_map(|(at, tile)| {
        let (x, y) = (at % level.width(), at / level.width());
        Some((x, y, sprite(tile, level.is_floor(x, y))?))
    })
}
