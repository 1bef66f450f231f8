//! A level as trainers take it: as coordinates in a prompt, as gym-sokoban's room, or among others in one array.

use std::collections::TryReserveError;

use crate::geometry::Cell;
use crate::level::tile::WALL_CODE;
use crate::level::{Level, Tile};

/// The level in lines of text: its size, and then the cells of each kind as `(row, column)` from 0.
pub fn coordinates(level: &Level) -> String {
    let line = |name: &str, kinds: &[Tile]| {
        let cells = level.tiles().enumerate().filter(|(_, tile)| kinds.contains(tile));
        let cells: Vec<_> = cells.map(|(at, _)| format!("({}, {})", at / level.width(), at % level.width())).collect();
        format!("{name}: {}", if cells.is_empty() { "none".into() } else { cells.join(", ") })
    };
    [
        format!("Board size: {} rows, {} columns. A cell is (row, column), from 0.", level.height(), level.width()),
        line("Walls", &[Tile::Wall]),
        line("Targets", &[Tile::Goal, Tile::BoxOnGoal, Tile::PlayerOnGoal]),
        line("Boxes", &[Tile::Box]),
        line("Boxes on targets", &[Tile::BoxOnGoal]),
        line("Player", &[Tile::Player, Tile::PlayerOnGoal]),
    ]
    .join("\n")
}

/// What gym-sokoban's `generate_room` gives. The cells are in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GymRoom {
    /// 0 for a wall or the space outside, 1 for floor and 2 for a goal.
    pub fixed: Vec<u8>,
    /// The same, with 3 for a box on a goal, 4 for another box and 5 for the player.
    pub state: Vec<u8>,
    /// Each goal with a box. A box on a goal goes with that goal; the others are paired in reading order.
    pub box_mapping: Vec<(Cell, Cell)>,
}

impl From<&Level> for GymRoom {
    fn from(level: &Level) -> Self {
        let codes = |(at, tile): (usize, Tile)| match tile {
            Tile::Wall => (0, 0),
            Tile::Empty if !level.is_floor(at % level.width(), at / level.width()) => (0, 0),
            Tile::Empty => (1, 1),
            Tile::Goal => (2, 2),
            Tile::BoxOnGoal => (2, 3),
            Tile::Box => (1, 4),
            Tile::Player => (1, 5),
            Tile::PlayerOnGoal => (2, 5),
        };
        let (fixed, state) = level.tiles().enumerate().map(codes).unzip();
        let (goals, boxes) = (level.goal_cells(), level.box_cells());
        let mut waiting = boxes.iter().filter(|cell| !goals.contains(cell));
        let pair = |goal: &Cell| Some((*goal, *if boxes.contains(goal) { goal } else { waiting.next()? }));
        Self { fixed, state, box_mapping: goals.iter().filter_map(pair).collect() }
    }
}

/// The [channels](Level::channels) of many levels, on their way into one array.
#[derive(Debug, Default)]
pub struct Stack {
    cells: Vec<[u8; 2]>,
    sizes: Vec<[usize; 2]>,
}

impl Stack {
    /// Adds a level.
    pub fn push(&mut self, level: &Level) {
        self.cells.extend(level.channels());
        self.sizes.push([level.width(), level.height()]);
    }

    /// The number of levels.
    pub fn count(&self) -> usize {
        self.sizes.len()
    }

    /// The least width and height that hold each of them.
    pub fn size(&self) -> [usize; 2] {
        self.sizes.iter().fold([0, 0], |most, size| [most[0].max(size[0]), most[1].max(size[1])])
    }

    /// Each level in the top left corner of a walled grid of `size`, which must hold it.
    pub fn padded(self, size @ [width, height]: [usize; 2]) -> Result<Vec<[u8; 2]>, TryReserveError> {
        if self.sizes.iter().all(|&own| own == size) {
            return Ok(self.cells);
        }
        let (mut padded, mut rest) = (Vec::new(), &self.cells[..]);
        padded.try_reserve_exact(self.count().saturating_mul(width).saturating_mul(height))?;
        padded.resize(self.count() * width * height, [WALL_CODE, 0]);
        for (grid, [own_width, own_height]) in padded.chunks_mut(width * height).zip(self.sizes) {
            let own;
            (own, rest) = rest.split_at(own_width * own_height);
            grid.chunks_mut(width)
                .zip(own.chunks(own_width))
                .for_each(|(row, own)| row[..own_width].copy_from_slice(own));
        }
        Ok(padded)
    }
}
