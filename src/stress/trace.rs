//! What happens in the course of a solution.

use std::collections::HashSet;

use super::case::Case;
use crate::level::Solution;

#[derive(Default)]
pub(super) struct Trace {
    /// A box comes back to a cell where it has been.
    pub returns: bool,
    /// A box is pushed off a goal.
    pub leaves_goal: bool,
    /// The player walks onto a goal.
    pub crosses_goal: bool,
}

impl Trace {
    pub fn of(case: &Case, solution: &Solution) -> Self {
        let mut trace = Self::default();
        let mut player = case.pieces[0];
        let mut boxes: Vec<_> = case.boxes().collect();
        let mut visited: HashSet<_> = boxes.iter().copied().enumerate().collect();
        for direction in solution.directions() {
            player = player.step(direction);
            let on_goal = case.goals().any(|goal| goal == player);
            match boxes.iter().position(|&cell| cell == player) {
                Some(pushed) => {
                    boxes[pushed] = player.step(direction);
                    trace.returns |= !visited.insert((pushed, boxes[pushed]));
                    trace.leaves_goal |= on_goal;
                }
                None => trace.crosses_goal |= on_goal,
            }
        }
        trace
    }
}

/// The pushes beyond the boxes' straight way to their nearest goals.
pub(super) fn detour(case: &Case, solution: &Solution) -> u64 {
    let straight = case.boxes().filter_map(|cell| case.goals().map(|goal| cell.manhattan(goal)).min());
    solution.pushes().saturating_sub(straight.sum::<usize>() as u64)
}
