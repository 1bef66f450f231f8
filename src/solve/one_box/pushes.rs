//! The fewest pushes for one box.

use super::{NO_PARENT, Node, OneBox};
use crate::analysis::sides::SideSet;
use crate::analysis::walk::Push;
use crate::geometry::{Branchless, Cell, Direction, cpu, each_way};
use crate::level::Level;
use crate::limits::Budget;
use crate::solve::Found;

/// Pushes that can be made from an expanded state: a bit for each direction.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    cell: Cell,
    ways: u8,
    parent: u32,
}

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

                    // The sides from which a push leads to a state that has been expanded.
                    let [a, b, c, d] =
                        each_way!(|side| self.seen[node.cell.step(side.opposite()).index(width)] & 1 << side.index());
                    let (ways, closer) =
                        (SideSet(group.0 & !(a | b | c | d)).opposite().0 & groups.open.0, toward(node.cell, goal).0);
                    for (stack, ways) in [(&mut self.now, ways & closer), (&mut self.later, ways & !closer)] {
                        stack.push_if(ways != 0, Choice { cell: node.cell, ways, parent });
                    }

                    node = loop {
                        if self.now.is_empty() {
                            std::mem::swap(&mut self.now, &mut self.later);
                            estimate += 2;
                        }
                        let Some(choice) = self.now.last_mut() else { return Ok(None) };
                        let way = Direction::from_index(choice.ways.trailing_zeros() as usize);
                        let next = Node { cell: choice.cell.step(way), side: way.opposite(), parent: choice.parent };
                        choice.ways &= choice.ways - 1;
                        let spent = choice.ways == 0;
                        self.now.drop_last_if(spent);
                        if !SideSet(self.seen[next.cell.index(width)]).contains(next.side) {
                            break next;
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
