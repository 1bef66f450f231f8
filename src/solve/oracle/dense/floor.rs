//! The cells of a small floor, numbered so that a set of boxes is one word.

use crate::analysis::binomials::sets_of;
use crate::geometry::{Cell, Direction, Plane, Rect};
use crate::level::Level;

/// The whole table is built before the first answer, so this bounds the wait and the memory.
const MOST_SETS: u64 = 1 << 17;

/// The number that stands for every wall. No box and no player is ever there.
pub(super) const WALL: u8 = 63;

/// A table with an entry for each cell's number.
pub(super) type ByCell<T> = [T; WALL as usize + 1];

/// The live cells have the first numbers, so that a box set never needs the others.
pub(super) struct Floor {
    bounds: Rect,
    /// By place within the bounds.
    numbers: Vec<u8>,
    pub live: usize,
    pub boxes: usize,
    /// The ways to place the boxes on the live cells.
    pub sets: usize,
    /// By number, the neighbour in each direction. Bytes would be slower to load.
    pub neighbours: Vec<[u32; 4]>,
}

/// A player on `player` steps to `behind`, and the box on `from` follows.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub(super) struct Pull {
    pub from: u8,
    pub player: u8,
    pub behind: u8,
}

impl Floor {
    /// `None` if the floor has more cells than there are numbers, or more than [`MOST_SETS`].
    pub fn new(room: &Level, live: &Plane) -> Option<Self> {
        let (plane, bounds) = (room.floor_plane(), room.bounds());
        if plane.count() > WALL.into() {
            return None;
        }
        let (live, dead): (Vec<_>, Vec<_>) = plane.cells().partition(|&cell| live.contains(cell));
        let boxes = room.goal_cells().len();
        let sets = sets_of(boxes, live.len(), MOST_SETS)?;
        let mut floor =
            Self { bounds, numbers: vec![WALL; bounds.area()], live: live.len(), boxes, sets, neighbours: Vec::new() };
        let cells = [live, dead].concat();
        for (&cell, number) in cells.iter().zip(0..) {
            let place = floor.place(cell);
            floor.numbers[place] = number;
        }
        let number = |cell| if plane.contains(cell) { floor.number(cell) } else { WALL };
        floor.neighbours = cells.iter().map(|cell| Direction::ALL.map(|way| number(cell.step(way)).into())).collect();
        Some(floor)
    }

    pub fn cells(&self) -> usize {
        self.neighbours.len()
    }

    pub fn bytes(&self) -> usize {
        self.numbers.len() + size_of_val(&self.neighbours[..])
    }

    /// `cell` must be floor.
    pub fn number(&self, cell: Cell) -> u8 {
        self.numbers[self.place(cell)]
    }

    fn place(&self, cell: Cell) -> usize {
        (cell.y() - self.bounds.top) * self.bounds.width + cell.x() - self.bounds.left
    }

    pub fn set_of(&self, cells: &[Cell]) -> u64 {
        cells.iter().fold(0, |set, &cell| set | 1 << self.number(cell))
    }

    /// Every pull that the walls allow. A box that is pulled from a live cell comes to a live cell.
    pub fn pulls(&self) -> Vec<Pull> {
        let of_cell = |(around, player): (&[u32; 4], u8)| {
            let around = around.map(|number| number as u8);
            Direction::ALL.map(|way| Pull { from: around[way.opposite().index()], player, behind: around[way.index()] })
        };
        let all = self.neighbours.iter().zip(0..).flat_map(of_cell);
        all.filter(|pull| usize::from(pull.from) < self.live && pull.behind != WALL).collect()
    }
}
