//! Where goals may go.

use crate::generate::random::Random;
use crate::geometry::{Cell, Direction, Plane};

/// The cells that are tried for one goal.
const TRIES: usize = 20;

/// Whether a box could be pushed onto `cell`.
pub(crate) fn can_be_filled(floor: &Plane, cell: Cell) -> bool {
    Direction::ALL.into_iter().any(|way| floor.contains(cell.step(way)) && floor.contains(cell.step(way).step(way)))
}

/// A cell that is not one of `goals` yet, and that a box can be pushed onto. If `is_grouped`, it touches one of them.
pub(crate) fn free_cell(floor: &Plane, goals: &[Cell], is_grouped: bool, random: &mut Random) -> Option<Cell> {
    let count = floor.count();
    (0..TRIES).find_map(|_| {
        let cell = if is_grouped && !goals.is_empty() {
            random.pick(goals)?.step(Direction::from_index(random.below(4)))
        } else {
            floor.nth(random.below(count))?
        };
        (floor.contains(cell) && !goals.contains(&cell) && can_be_filled(floor, cell)).then_some(cell)
    })
}

/// Whether steps from goal to goal lead to all of them.
pub(crate) fn are_grouped(goals: &[Cell]) -> bool {
    let mut reached: Vec<_> = goals.first().copied().into_iter().collect();
    let mut next = 0;
    while let Some(&from) = reached.get(next) {
        for &goal in goals {
            if goal.manhattan(from) == 1 && !reached.contains(&goal) {
                reached.push(goal);
            }
        }
        next += 1;
    }
    reached.len() == goals.len()
}
