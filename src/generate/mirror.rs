//! An axis about which walls mirror.

use super::random::Random;
use crate::geometry::{Cell, Plane, Rect};

/// An axis, given by the sum of a cell's coordinate and its image's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Mirror {
    LeftRight(usize),
    TopBottom(usize),
}

impl Mirror {
    /// The two axes of `rect`.
    pub fn both(rect: Rect) -> [Self; 2] {
        [Self::LeftRight(rect.left + rect.right() - 1), Self::TopBottom(rect.top + rect.bottom() - 1)]
    }

    /// Either axis of `rect`.
    pub fn random(rect: Rect, random: &mut Random) -> Self {
        Self::both(rect)[random.below(2)]
    }

    /// The image of a cell of that rectangle.
    pub fn image(self, cell: Cell) -> Cell {
        match self {
            Self::LeftRight(sum) => Cell::new(sum - cell.x(), cell.y()),
            Self::TopBottom(sum) => Cell::new(cell.x(), sum - cell.y()),
        }
    }

    pub fn holds(self, cells: &Plane) -> bool {
        cells.cells().all(|cell| cells.contains(self.image(cell)))
    }

    /// `cells` together with their images.
    pub fn doubled(self, cells: &Plane) -> Plane {
        let mut both = cells.clone();
        cells.for_each(|cell| both.set(self.image(cell), true));
        both
    }

    /// The fuller half of `cells` together with its image.
    pub fn folded(self, cells: &Plane) -> Plane {
        let half = |is_first: bool| {
            let mut half = cells.blank();
            let is_inside = |cell, image| cell == image || (cell < image) == is_first;
            cells.for_each(|cell| half.set(cell, is_inside(cell, self.image(cell))));
            half
        };
        self.doubled(&std::cmp::max_by_key(half(true), half(false), Plane::count))
    }
}
