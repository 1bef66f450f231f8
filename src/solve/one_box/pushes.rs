//! The fewest pushes for one box.

use super::{NO_PARENT, Node, OneBox};
use crate::geometry::{Cell, Direction, cpu};
use crate::level::Level;
use crate::solve::budget::Budget;
use crate::solve::sides::SideSet;
use crate::solve::{Found, Push};

impl OneBox {
    /// A* under the Manhattan distance. A push changes that by one, so an estimate stays or rises by two,
    /// and two stacks make the priority queue.
    pub fn fewest_pushes(&mut self, level: &Level, budget: &mut Budget, pushes: Option<&mut Vec<Push>>) -> Found {
        cpu::accelerated(
            #[inline(always)]
            || {
                let (floor, width) = (level.floor_plane(), level.width());
                let (start, goal) = (level.box_cells()[0], level.goal_cells()[0]);
                self.reset(level.cells().len());
                self.now.clear();
                self.later.clear();
                let side = self.sides.facing(floor, start, level.player());
                let mut node = Node { cell: start, side, parent: NO_PARENT };
                let mut estimate = start.manhattan(goal) as u64;
                loop {
                    budget.spend(|| self.seen.len() + 5 * self.nodes.len() * size_of::<Node>())?;
                    let groups = self.sides.groups(floor, node.cell);
                    let (group, parent) = (groups.of(node.side), self.nodes.len() as u32);
                    self.seen[node.cell.index(width)] |= group.0;
                    self.nodes.push(node);

                    let (ways, closer) = (group.opposite().0 & groups.open.0, toward(node.cell, goal).0);
                    let child = |way: Direction| Node { cell: node.cell.step(way), side: way.opposite(), parent };
                    self.now.extend(SideSet(ways & closer).iter().map(child));
                    self.later.extend(SideSet(ways & !closer).iter().map(child));

                    node = loop {
                        match self.now.pop() {
                            Some(next) if SideSet(self.seen[next.cell.index(width)]).contains(next.side) => {}
                            Some(next) => break next,
                            None if self.later.is_empty() => return Ok(None),
                            None => {
                                std::mem::swap(&mut self.now, &mut self.later);
                                estimate += 2;
                            }
                        }
                    };
                    if node.cell == goal {
                        if let Some(pushes) = pushes {
                            self.trace(node, pushes);
                        }
                        return Ok(Some(estimate));
                    }
                }
            },
        )
    }
}

/// The directions that lead from `cell` closer to `goal`.
#[inline(always)]
fn toward(cell: Cell, goal: Cell) -> SideSet {
    let closer = [goal.y() < cell.y(), goal.x() > cell.x(), goal.y() > cell.y(), goal.x() < cell.x()];
    SideSet((0..4).fold(0, |set, way| set | u8::from(closer[way]) << way))
}
