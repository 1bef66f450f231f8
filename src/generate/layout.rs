//! A room with its goals, before boxes and player are placed.

use super::GenerateOptions;
use super::random::Random;
use crate::geometry::{Cell, Direction, Plane};
use crate::level::tile::{BOX, GOAL, PLAYER, WALL};
use crate::level::{Draft, Level};

/// The floor is all one region, and holds the goals.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Layout {
    pub floor: Plane,
    pub goals: Vec<Cell>,
}

/// Boxes, and one cell of the player's region.
pub(super) struct Start {
    pub boxes: Vec<Cell>,
    pub player: Cell,
}

fn random_cell(cells: &Plane, count: usize, random: &mut Random) -> Option<Cell> {
    cells.nth(random.below(count))
}

impl Layout {
    /// A new room in the options' style, unless it came out too small.
    pub fn new(options: &GenerateOptions, random: &mut Random) -> Option<Self> {
        let drawn = options.style.draw(options, random);
        let total = drawn.count();
        let floor = drawn.region(random_cell(&drawn, total, random)?);
        let count = floor.count();
        // In a strip, walls always cut the floor into short pieces.
        let is_strip = options.width.min(options.height) <= 5;
        if 2 * count < total && !is_strip || count <= 2 * options.boxes {
            return None;
        }
        let mut layout = Self { floor, goals: Vec::with_capacity(options.boxes) };
        for _ in 0..options.boxes {
            layout.goals.push(layout.free_goal(count, random)?);
        }
        Some(layout)
    }

    /// A cell that is no goal yet, and that a box can be pushed onto.
    fn free_goal(&self, count: usize, random: &mut Random) -> Option<Cell> {
        let has_run_up =
            |cell: Cell, way| self.floor.contains(cell.step(way)) && self.floor.contains(cell.step(way).step(way));
        (0..20).find_map(|_| {
            random_cell(&self.floor, count, random).filter(|&cell| {
                !self.goals.contains(&cell) && Direction::ALL.into_iter().any(|way| has_run_up(cell, way))
            })
        })
    }

    /// The layout with one goal moved or a wall or two changed, unless that breaks it.
    pub fn edited(&self, options: &GenerateOptions, random: &mut Random) -> Option<Self> {
        let (mut layout, count) = (self.clone(), self.floor.count());
        if random.chance(20) {
            let goal = random.below(layout.goals.len());
            let beside = layout.goals[goal].step(Direction::from_index(random.below(4)));
            let near = random.chance(50) && self.floor.contains(beside) && !self.goals.contains(&beside);
            layout.goals[goal] = if near { beside } else { self.free_goal(count, random)? };
            return Some(layout);
        }
        let mut cell = random_cell(&self.floor, count, random)?;
        for _ in 0..random.between(1, 2) {
            cell = cell.step(Direction::from_index(random.below(4)));
            if !options.interior().contains(cell) || layout.goals.contains(&cell) {
                return None;
            }
            layout.floor.set(cell, !layout.floor.contains(cell));
        }
        layout.floor = layout.floor.region(layout.goals[0]);
        (layout.floor != self.floor && layout.goals.iter().all(|&goal| layout.floor.contains(goal))).then_some(layout)
    }

    /// The level with the player anywhere in the start's region but on a goal, if there is such a cell.
    pub fn level(&self, start: &Start, options: &GenerateOptions, random: &mut Random) -> Option<Level> {
        let mut open = self.floor.clone();
        start.boxes.iter().for_each(|&cell| open.set(cell, false));
        let mut region = open.region(start.player);
        self.goals.iter().for_each(|&goal| region.set(goal, false));
        let player = random_cell(&region, region.count(), random)?;

        let mut draft = Draft::filled(options.width, options.height, WALL).ok()?;
        self.floor.for_each(|cell| draft[cell] = 0);
        for (cells, flag) in [(self.goals.as_slice(), GOAL), (&start.boxes, BOX), (&[player], PLAYER)] {
            cells.iter().for_each(|&cell| draft[cell] |= flag);
        }
        Some(draft.check().expect("a layout is walled in, with a box for each goal"))
    }
}
