//! The three textbook searches for one box, over (player, box) states. They are there to compare with.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::{Algorithm, Found};
use crate::analysis::walk::Push;
use crate::geometry::{Cell, Direction};
use crate::level::Level;
use crate::limits::{BigVec, Budget, Stop};

const WALL: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct State {
    player: Cell,
    cargo: Cell,
    pushes: u32,
    parent: u32,
}

/// The states found so far, with a bit for each (player, box) pair.
struct Space {
    width: usize,
    /// For each cell, its number among the floor cells, or `WALL`.
    numbers: Vec<u32>,
    floor: usize,
    visited: BigVec<u64>,
    states: BigVec<State>,
}

pub(super) fn search(
    algorithm: Algorithm,
    level: &Level,
    budget: &mut Budget,
    pushes: Option<&mut Vec<Push>>,
) -> Found {
    let (mut space, goal) = (Space::new(level, budget)?, level.goal_cells()[0]);
    let last = match algorithm {
        Algorithm::Dijkstra => dijkstra(&mut space, goal, budget),
        Algorithm::ZeroOne => zero_one(&mut space, goal, budget),
        _ => nested(&mut space, goal, budget),
    }?;
    if let (Some(last), Some(pushes)) = (last, pushes) {
        space.trace(last, pushes);
    }
    Ok(last.map(|state| state.pushes.into()))
}

/// Takes the state with the fewest pushes from a priority queue.
fn dijkstra(space: &mut Space, goal: Cell, budget: &mut Budget) -> Result<Option<State>, Stop> {
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((_, number))) = queue.pop() {
        let state = space.states[number as usize];
        if state.cargo == goal {
            return Ok(Some(state));
        }
        if space.visit(state) {
            budget.spend(|| space.bytes())?;
            space.step(number, |child, pushes| queue.push(Reverse((pushes, child))));
        }
    }
    Ok(None)
}

/// A walk costs nothing and goes to the front of the queue; a push costs one and goes to the back.
fn zero_one(space: &mut Space, goal: Cell, budget: &mut Budget) -> Result<Option<State>, Stop> {
    let mut queue = VecDeque::from([0]);
    while let Some(number) = queue.pop_front() {
        let state = space.states[number as usize];
        if state.cargo == goal {
            return Ok(Some(state));
        }
        if space.visit(state) {
            budget.spend(|| space.bytes())?;
            space.step(
                number,
                |child, pushes| {
                    if pushes == state.pushes { queue.push_front(child) } else { queue.push_back(child) }
                },
            );
        }
    }
    Ok(None)
}

/// Goes breadth-first over pushes, and searches for each state where the player can walk.
fn nested(space: &mut Space, goal: Cell, budget: &mut Budget) -> Result<Option<State>, Stop> {
    budget.pace(space.floor);
    let (mut walked, mut queue, mut number) = (vec![u32::MAX; space.numbers.len()], Vec::new(), 0);
    while let Some(&state) = space.states.get(number as usize) {
        if state.cargo == goal {
            return Ok(Some(state));
        }
        budget.spend(|| space.bytes())?;
        queue.clear();
        queue.push(state.player);
        walked[state.player.index(space.width)] = number;
        let mut head = 0;
        while let Some(&player) = queue.get(head) {
            head += 1;
            for direction in Direction::ALL {
                let Some(next) = space.moved(State { player, ..state }, number, direction) else { continue };
                if next.cargo != state.cargo {
                    if space.visit(next) {
                        space.states.push(next);
                    }
                } else if std::mem::replace(&mut walked[next.player.index(space.width)], number) != number {
                    queue.push(next.player);
                }
            }
        }
        number += 1;
    }
    Ok(None)
}

impl Space {
    fn new(level: &Level, budget: &mut Budget) -> Result<Self, Stop> {
        let (width, floor) = (level.width(), level.floor());
        let words = floor.saturating_mul(floor).div_ceil(64);
        budget.reserve(8 * words)?;
        let mut numbers = vec![WALL; level.cells().len()];
        (0..).zip(level.floor_plane().cells()).for_each(|(number, cell)| numbers[cell.index(width)] = number);
        let start = State { player: level.player(), cargo: level.box_cells()[0], pushes: 0, parent: 0 };
        Ok(Self { width, numbers, floor, visited: BigVec::filled(0, words), states: BigVec::filled(start, 1) })
    }

    fn bytes(&self) -> usize {
        8 * (self.visited.len() + self.numbers.len()) + self.states.len() * (size_of::<State>() + 8)
    }

    fn number(&self, cell: Cell) -> u32 {
        self.numbers[cell.index(self.width)]
    }

    /// The word and the mask of a state's bit.
    fn place(&self, state: State) -> (usize, u64) {
        let bit = self.number(state.cargo) as usize * self.floor + self.number(state.player) as usize;
        (bit / 64, 1 << (bit % 64))
    }

    /// Marks a state, and says whether it was new.
    fn visit(&mut self, state: State) -> bool {
        let (word, mask) = self.place(state);
        let fresh = self.visited[word] & mask == 0;
        self.visited[word] |= mask;
        fresh
    }

    fn moved(&self, state: State, parent: u32, direction: Direction) -> Option<State> {
        let player = state.player.step(direction);
        let pushing = player == state.cargo;
        let cargo = if pushing { player.step(direction) } else { state.cargo };
        let legal = self.number(player) != WALL && self.number(cargo) != WALL;
        legal.then_some(State { player, cargo, pushes: state.pushes + u32::from(pushing), parent })
    }

    /// Records the unvisited states one move on, and gives `found` the number and the pushes of each.
    fn step(&mut self, number: u32, mut found: impl FnMut(u32, u32)) {
        for direction in Direction::ALL {
            let Some(next) = self.moved(self.states[number as usize], number, direction) else { continue };
            let (word, mask) = self.place(next);
            if self.visited[word] & mask == 0 {
                found(self.states.len() as u32, next.pushes);
                self.states.push(next);
            }
        }
    }

    fn trace(&self, mut state: State, pushes: &mut Vec<Push>) {
        while state.pushes > 0 {
            let parent = self.states[state.parent as usize];
            if parent.cargo != state.cargo {
                pushes.push(Push { from: parent.cargo, direction: parent.cargo.toward(state.cargo) });
            }
            state = parent;
        }
        pushes.reverse();
    }
}
