//! What happens in the course of a solution.

use std::collections::HashSet;

use super::case::Case;
use crate::level::Solution;

#[derive(Default)]
pub(super) struct Trace {
    /// A box comes back to a cell where it has been.
    pub returns: bool,
    /// How often a box is pushed off a goal.
    pub goals_left: u64,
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
                    trace.goals_left += u64::from(on_goal);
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

/// The pushes after which the player cannot reach all of the free floor.
pub(super) fn corral_pushes(case: &Case, solution: &Solution) -> u64 {
    let Some(level) = case.level(true) else { return 0 };
    let (mut free, mut player, mut count) = (level.floor_plane().clone(), level.player(), 0);
    case.boxes().for_each(|cell| free.set(cell, false));
    for direction in solution.directions() {
        player = player.step(direction);
        if !free.contains(player) {
            free.set(player, true);
            free.set(player.step(direction), false);
            count += u64::from(free.region(player).count() < free.count());
        }
    }
    count
}
