//! One box under the objectives that count the player's steps.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{NO_PARENT, Node, OneBox};
use crate::analysis::sides::SideSet;
use crate::analysis::walk::{Push, Walker};
use crate::geometry::{Cell, Direction};
use crate::level::Level;
use crate::limits::Budget;
use crate::solve::Found;
use crate::solve::options::Costs;

impl OneBox {
    /// A* in which an edge is the shortest walk to a side and the push from there.
    pub fn cheapest(
        &mut self,
        level: &Level,
        costs: Costs,
        walker: &mut Walker,
        budget: &mut Budget,
        pushes: Option<&mut Vec<Push>>,
    ) -> Found {
        let (floor, width, cells) = (level.floor_plane(), level.width(), level.cells().len());
        let (start, goal) = (level.box_cells()[0], level.goal_cells()[0]);
        let bound = |cell: Cell| cell.manhattan(goal) as u64 * costs.push;
        budget.pace(cells / 16);
        self.reset(cells);
        walker.load(level);
        walker.set_blocked(start, false);
        let side = self.sides.facing(floor, start, level.player());
        self.nodes.push(Node { cell: start, side, parent: NO_PARENT });
        let mut open = BinaryHeap::from([(Reverse(bound(start)), 0)]);
        while let Some((Reverse(estimate), parent)) = open.pop() {
            let node = self.nodes[parent as usize];
            if node.cell == goal {
                if let Some(pushes) = pushes {
                    self.trace(node, pushes);
                }
                return Ok(Some(estimate));
            }
            let mut player = level.player();
            if node.parent != NO_PARENT {
                let seen = &mut self.seen[node.cell.index(width)];
                if SideSet(*seen).contains(node.side) {
                    continue;
                }
                *seen |= 1 << node.side.index();
                player = node.cell.step(node.side);
            }
            budget.spend(|| 9 * cells + self.nodes.len() * (size_of::<Node>() + 16))?;

            let groups = self.sides.groups(floor, node.cell);
            walker.set_blocked(node.cell, true);
            let mut walks = walker.start(player);
            for side in SideSet(groups.of(node.side).0 & groups.open.opposite().0).iter() {
                let cell = node.cell.step(Direction::opposite(side));
                if !SideSet(self.seen[cell.index(width)]).contains(side)
                    && let Some(steps) = walks.distance(node.cell.step(side))
                {
                    let cost = estimate - bound(node.cell) + u64::from(steps) * costs.walk + costs.push;
                    open.push((Reverse(cost + bound(cell)), self.nodes.len() as u32));
                    self.nodes.push(Node { cell, side, parent });
                }
            }
            walker.set_blocked(node.cell, false);
        }
        Ok(None)
    }
}
