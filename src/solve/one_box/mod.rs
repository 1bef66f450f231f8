//! Searches for one box. A state is the box's cell and the side that the player is on: 4n states, not n².

mod cheapest;
mod pushes;

use crate::analysis::sides::Sides;
use crate::analysis::walk::Push;
use crate::geometry::{Cell, Direction};
use crate::limits::BigVec;

const NO_PARENT: u32 = u32::MAX;

/// The box on `cell`, with the player on `side`.
#[derive(Clone, Copy)]
struct Node {
    cell: Cell,
    side: Direction,
    parent: u32,
}

/// Tables for both searches.
#[derive(Default)]
pub(super) struct OneBox {
    sides: Sides,
    /// For each cell, the sides that have been expanded.
    seen: Vec<u8>,
    /// The expanded states.
    nodes: BigVec<Node>,
    now: Vec<pushes::Choice>,
    later: Vec<pushes::Choice>,
}

impl OneBox {
    fn reset(&mut self, cells: usize) {
        self.sides.forget();
        self.seen.clear();
        self.seen.resize(cells, 0);
        self.nodes.clear();
    }

    /// Writes out the pushes that lead to `last`.
    fn trace(&self, mut last: Node, pushes: &mut Vec<Push>) {
        while last.parent != NO_PARENT {
            pushes.push(Push { from: last.cell.step(last.side), direction: last.side.opposite() });
            last = self.nodes[last.parent as usize];
        }
        pushes.reverse();
    }
}
