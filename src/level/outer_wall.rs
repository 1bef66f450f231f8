//! Boxes on goals that stand in for part of the outer wall, as the SOK format allows.

use super::tile::{BOX, GOAL};
use crate::geometry::{Cell, Direction, Plane, Rect};

/// The player's floor if such boxes close it. `cells` are flags in rows of `width`, and `open` holds every cell that is not a wall.
///
/// They are the boxes on goals that touch the outside or the edge, and they can never be pushed. One that could be
/// pushed along the inside would open the wall, so then nothing is closed.
pub(super) fn floor_within(cells: &[u8], width: usize, open: &Plane, player: Cell) -> Option<Plane> {
    let whole = Rect { left: 0, top: 0, width, height: open.height() };
    let interior = Rect { left: 1, top: 1, width: width.checked_sub(2)?, height: whole.height.checked_sub(2)? };
    let is_on_edge = |cell: &Cell| !interior.contains(*cell);
    let placed: Vec<_> = open.cells().filter(|&cell| cells[cell.index(width)] == BOX | GOAL).collect();
    let mut free = open.clone();
    placed.iter().for_each(|&cell| free.set(cell, false));
    let mut edge = free.blank();
    whole.cells().filter(is_on_edge).for_each(|cell| edge.set(cell, free.contains(cell)));
    let outside = free.regions(edge);
    if outside.contains(player) {
        return None;
    }

    let touches_outside =
        |cell: &Cell| is_on_edge(cell) || Direction::ALL.iter().any(|&way| outside.contains(cell.step(way)));
    let in_wall: Vec<_> = placed.into_iter().filter(touches_outside).collect();
    let mut inside = open.clone();
    in_wall.iter().for_each(|&cell| inside.set(cell, false));
    let floor = inside.region(player);
    let is_floor = |cell: Cell| whole.contains(cell) && floor.contains(cell);
    let slides =
        |cell: &Cell| Direction::ALL.iter().any(|&way| is_floor(cell.step(way)) && is_floor(cell.step(way.opposite())));
    (!in_wall.iter().any(slides)).then_some(floor)
}
