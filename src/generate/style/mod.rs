//! The looks that a room can have. Each draws floor inside the outer wall.

mod aisles;
mod maze;
pub(super) mod rooms;
mod stamps;

use std::ops::RangeInclusive;

use super::options::{GenerateOptions, MAX_BOXES};
use super::random::Random;
use crate::geometry::{Plane, Rect};
use crate::names::named_enum;

named_enum! {
    /// How rooms look. What a value draws for a seed never changes; a new version would be a new value.
    #[derive(Default)]
    pub enum Style("style") {
        /// Chambers joined by doors and openings.
        #[default]
        Rooms = "rooms",
        /// Open floor with single walls strewn over it.
        Scatter = "scatter",
        /// Narrow corridors, with enough loops to get round a box.
        Maze = "maze",
        /// Rows of shelves with lanes between them.
        Aisles = "aisles",
        /// Compact, tidy levels of 2 to 8 boxes that are in one another's way. The size is the most that one may have.
        Puzzle = "puzzle",
        /// Chambers and passages with a goal room, for 6 to 64 boxes. The size is the most that one may have.
        Depot = "depot",
        /// Boxoban's method: floor carved by a random walk, and a start found by random pulls.
        Carved = "carved",
    }
}

impl Style {
    /// Every style.
    pub const KNOWN: &'static [Self] = Self::ALL; // REMOVE

    /// The styles that draw only a room, whose deepest starts then make the levels.
    pub(super) const PLAIN: [Self; 4] = [Self::Rooms, Self::Scatter, Self::Maze, Self::Aisles];

    /// The version of the style's drawing, which results name in their `source`.
    pub const fn version(self) -> u32 {
        1
    }

    /// The name with the version, such as `rooms-v1`, which means the same drawing in every release.
    pub fn versioned_name(self) -> String {
        format!("{self}-v{}", self.version())
    }

    /// Whether each level gets a room of its own, cut to fit it.
    pub(crate) fn is_crafted(self) -> bool {
        matches!(self, Self::Puzzle | Self::Depot)
    }

    /// The numbers of boxes that it takes.
    pub(super) fn boxes(self) -> RangeInclusive<usize> {
        match self {
            Self::Puzzle => 2..=MAX_BOXES,
            Self::Depot => 6..=64,
            _ => 1..=MAX_BOXES,
        }
    }

    pub(super) fn usual_boxes(self) -> usize {
        match self {
            Self::Puzzle | Self::Carved => 4,
            Self::Depot => 16,
            _ => 1,
        }
    }

    pub(super) fn usual_size(self, boxes: usize) -> (usize, usize) {
        // A depot's area grows with its boxes.
        let side = |for_sixteen: usize| (for_sixteen * for_sixteen * boxes.clamp(10, 64) / 16).isqrt();
        match self {
            Self::Puzzle | Self::Carved => (10, 10),
            Self::Depot => (side(20), side(14)),
            _ => (12, 12),
        }
    }

    /// Whether `interior` is large enough for the style's look.
    pub(super) fn has_room(self, interior: Rect, boxes: usize) -> bool {
        let (long, short) = (interior.width.max(interior.height), interior.width.min(interior.height));
        match self {
            Self::Puzzle => short >= 3 && interior.area() >= 3 * boxes + 6,
            Self::Depot => short >= 6 && long >= 10 && interior.area() >= 8 * boxes + 20,
            _ => true,
        }
    }

    /// A depot draws its own room, around its goals.
    pub(super) fn draw(self, options: &GenerateOptions, random: &mut Random) -> Plane {
        let (mut floor, interior) = (Plane::new(options.width, options.height), options.interior());
        match self {
            Self::Rooms | Self::Depot => rooms::draw(&mut floor, interior, options.boxes, random),
            Self::Scatter => {
                let walls = random.between(14, 30);
                interior.cells().for_each(|cell| floor.set(cell, !random.chance(walls)));
            }
            Self::Maze => maze::draw(&mut floor, interior, random),
            Self::Aisles => aisles::draw(&mut floor, interior, random),
            Self::Puzzle => stamps::draw_cluster(&mut floor, interior, options.boxes, random),
            Self::Carved => stamps::draw_walk(&mut floor, interior, random),
        }
        floor
    }

    /// The most cells that climbing may change, so that the room keeps its look.
    pub(super) fn most_edits(self, interior: Rect) -> usize {
        let is_regular = matches!(self, Self::Maze | Self::Aisles);
        let percent = if is_regular { 8 } else { 15 };
        // A small room has little look to lose, and needs more freedom to get deep.
        let leeway = if is_regular { 6 } else { 16 };
        leeway + interior.area() * percent / 100
    }
}
