//! Cells that a group of symmetries maps onto one another.

use smallvec::SmallVec;

use crate::geometry::{Cell, Plane, Rect, Symmetry};

/// A cell with its images.
pub(super) type Orbit = SmallVec<[Cell; 8]>;

/// A group of symmetries of a rectangle.
#[derive(Clone)]
pub(super) struct Orbits {
    pub frame: Rect,
    /// All but the identity.
    pub symmetries: Vec<Symmetry>,
}

impl Orbits {
    /// Each cell is an orbit by itself.
    pub fn single(frame: Rect) -> Self {
        Self { frame, symmetries: Vec::new() }
    }

    /// The symmetries that leave both `floor` and `goals` as they are.
    pub fn of_room(floor: &Plane, goals: &[Cell]) -> Self {
        let (frame, cells): (_, Vec<_>) = (floor.bounds(), floor.cells().collect());
        let holds = |&symmetry: &Symmetry| keeps(symmetry, frame, &cells) && keeps(symmetry, frame, goals);
        Self { frame, symmetries: Symmetry::ALL.into_iter().skip(1).filter(holds).collect() }
    }

    /// The size of the largest orbits.
    pub fn order(&self) -> usize {
        self.symmetries.len() + 1
    }

    /// `cell` must lie in the frame.
    pub fn of(&self, cell: Cell) -> Orbit {
        let mut orbit: Orbit = self.symmetries.iter().map(|&symmetry| image(symmetry, self.frame, cell)).collect();
        orbit.push(cell);
        orbit.sort_unstable();
        orbit.dedup();
        orbit
    }
}

fn image(symmetry: Symmetry, frame: Rect, cell: Cell) -> Cell {
    let image = symmetry.cell(Cell::new(cell.x() - frame.left, cell.y() - frame.top), frame.width, frame.height);
    Cell::new(frame.left + image.x(), frame.top + image.y())
}

fn keeps(symmetry: Symmetry, frame: Rect, cells: &[Cell]) -> bool {
    symmetry.size(frame.width, frame.height) == (frame.width, frame.height)
        && cells.iter().all(|&cell| cells.contains(&image(symmetry, frame, cell)))
}

/// Whether a turn or a mirror leaves the figure that `cells` make as it is, wherever it lies.
pub(super) fn is_symmetric(cells: &[Cell]) -> bool {
    let Some(first) = cells.first() else { return true };
    let frame =
        cells.iter().copied().fold(Rect { left: first.x(), top: first.y(), width: 1, height: 1 }, Rect::including);
    Symmetry::ALL.into_iter().skip(1).any(|symmetry| keeps(symmetry, frame, cells))
}
