//! Searches for one box. A state is the box's cell and the side that the player is on: 4n states, not n².

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Found;
use super::options::Costs;
use crate::analysis::sides::{SideSet, Sides};
use crate::analysis::walk::{Push, Walker};
use crate::geometry::{Branchless, Cell, Direction, cpu, each_way};
use crate::level::Level;
use crate::limits::{BigVec, Budget};

const NO_PARENT: u32 = u32::MAX;

/// The box on `cell`, with the player on `side`.
#[derive(Clone, Copy)]
struct State {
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
    states: BigVec<State>,
    now: Vec<Choice>,
    later: Vec<Choice>,
}

/// Pushes that can be made from an expanded state: a bit for each direction.
#[derive(Clone, Copy)]
struct Choice {
    cell: Cell,
    directions: u8,
    parent: u32,
}

impl OneBox {
    fn reset(&mut self, cells: usize) {
        self.sides.forget();
        self.seen.clear();
        self.seen.resize(cells, 0);
        self.states.clear();
    }

    /// Writes out the pushes that lead to `last`.
    fn trace(&self, mut last: State, pushes: &mut Vec<Push>) {
        while last.parent != NO_PARENT {
            pushes.push(Push { from: last.cell.step(last.side), direction: last.side.opposite() });
            last = self.states[last.parent as usize];
        }
        pushes.reverse();
    }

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
                let mut state = State { cell: start, side, parent: NO_PARENT };
                let mut estimate = start.manhattan(goal) as u64;
                loop {
                    budget.spend(|| self.seen.len() + 5 * self.states.len() * size_of::<State>())?;
                    let groups = self.sides.groups(floor, state.cell);
                    let (group, parent) = (groups.of(state.side), self.states.len() as u32);
                    self.seen[state.cell.index(width)] |= group.0;
                    self.states.push(state);

                    // The sides from which a push leads to a state that has been expanded.
                    let [a, b, c, d] =
                        each_way!(|side| self.seen[state.cell.step(side.opposite()).index(width)] & 1 << side.index());
                    let (directions, closer) =
                        (SideSet(group.0 & !(a | b | c | d)).opposite().0 & groups.open.0, toward(state.cell, goal).0);
                    for (stack, directions) in
                        [(&mut self.now, directions & closer), (&mut self.later, directions & !closer)]
                    {
                        stack.push_if(directions != 0, Choice { cell: state.cell, directions, parent });
                    }

                    state = loop {
                        if self.now.is_empty() {
                            std::mem::swap(&mut self.now, &mut self.later);
                            estimate += 2;
                        }
                        let Some(choice) = self.now.last_mut() else { return Ok(None) };
                        let direction = Direction::from_index(choice.directions.trailing_zeros() as usize);
                        let next = State {
                            cell: choice.cell.step(direction),
                            side: direction.opposite(),
                            parent: choice.parent,
                        };
                        choice.directions &= choice.directions - 1;
                        let spent = choice.directions == 0;
                        self.now.drop_last_if(spent);
                        if !SideSet(self.seen[next.cell.index(width)]).contains(next.side) {
                            break next;
                        }
                    };
                    if state.cell == goal {
                        if let Some(pushes) = pushes {
                            self.trace(state, pushes);
                        }
                        return Ok(Some(estimate));
                    }
                }
            },
        )
    }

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
        self.states.push(State { cell: start, side, parent: NO_PARENT });
        let mut open = BinaryHeap::from([(Reverse(bound(start)), 0)]);
        while let Some((Reverse(estimate), parent)) = open.pop() {
            let state = self.states[parent as usize];
            if state.cell == goal {
                if let Some(pushes) = pushes {
                    self.trace(state, pushes);
                }
                return Ok(Some(estimate));
            }
            let mut player = level.player();
            if state.parent != NO_PARENT {
                let seen = &mut self.seen[state.cell.index(width)];
                if SideSet(*seen).contains(state.side) {
                    continue;
                }
                *seen |= 1 << state.side.index();
                player = state.cell.step(state.side);
            }
            budget.spend(|| 9 * cells + self.states.len() * (size_of::<State>() + 16))?;

            let groups = self.sides.groups(floor, state.cell);
            walker.set_blocked(state.cell, true);
            let mut walks = walker.start(player);
            for side in SideSet(groups.of(state.side).0 & groups.open.opposite().0).iter() {
                let cell = state.cell.step(Direction::opposite(side));
                if !SideSet(self.seen[cell.index(width)]).contains(side)
                    && let Some(steps) = walks.distance(state.cell.step(side))
                {
                    let cost = estimate - bound(state.cell) + u64::from(steps) * costs.walk + costs.push;
                    open.push((Reverse(cost + bound(cell)), self.states.len() as u32));
                    self.states.push(State { cell, side, parent });
                }
            }
            walker.set_blocked(state.cell, false);
        }
        Ok(None)
    }
}

/// The directions that lead from `cell` closer to `goal`.
#[inline(always)]
fn toward(cell: Cell, goal: Cell) -> SideSet {
    let closer = [goal.y() < cell.y(), goal.x() > cell.x(), goal.y() > cell.y(), goal.x() < cell.x()];
    SideSet((0..4).fold(0, |set, direction| set | u8::from(closer[direction]) << direction))
}
