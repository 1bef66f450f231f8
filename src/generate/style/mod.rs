//! The looks that a room can have. Each draws floor inside the outer wall.

mod aisles;
mod maze;
mod rooms;

use super::GenerateOptions;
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
    }
}

impl Style {
    /// The version of the style's drawing, which results name in their `source`.
    pub const fn version(self) -> u32 {
        1
    }

    /// The name with the version, such as `rooms-v1`, which means the same drawing in every release.
    pub fn versioned_name(self) -> String {
        format!("{self}-v{}", self.version())
    }

    pub(super) fn draw(self, options: &GenerateOptions, random: &mut Random) -> Plane {
        let (mut floor, interior) = (Plane::new(options.width, options.height), options.interior());
        match self {
            Self::Rooms => rooms::draw(&mut floor, interior, options.boxes, random),
            Self::Scatter => {
                let walls = random.between(14, 30);
                interior.cells().for_each(|cell| floor.set(cell, !random.chance(walls)));
            }
            Self::Maze => maze::draw(&mut floor, interior, random),
            Self::Aisles => aisles::draw(&mut floor, interior, random),
        }
        floor
    }

    /// The most cells that climbing may change, so that the room keeps its look.
    pub(super) fn most_edits(self, interior: Rect) -> usize {
        let percent = match self {
            Self::Rooms | Self::Scatter => 15,
            Self::Maze | Self::Aisles => 8,
        };
        // A small room has little look to lose, and needs more freedom to get deep.
        let leeway = if matches!(self, Self::Rooms | Self::Scatter) { 16 } else { 6 };
        leeway + interior.area() * percent / 100
    }
}
