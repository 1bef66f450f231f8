//! Takes a close look at a run's best position once it has stopped improving.
//!
//! A greedy run often packs many boxes while a few others are already lost. Without a proof of that, it would spend
//! all its time there, and so would every later run.

use super::positions::Number;
use super::world::{End, World};
use crate::geometry::Fixed;
use crate::limits::Budget;

/// A position is looked at when it has been the best for this many steps.
const PATIENCE: u64 = 20_000;

/// After a look, the run gets this many times its steps before the next.
const REST: u64 = 2;

/// A search for a lost subset may take a position for this many of the run's steps, and at least so many positions.
const STEPS_A_POSITION: u64 = 40_000;
const FEWEST_POSITIONS: u64 = 20;

/// This many positions are marked in a step.
const MARKS_A_STEP: usize = 8;

pub(super) struct Review {
    most: usize,
    /// The world's work at which to look next.
    due: u64,
    /// The best position when that was set, and the last that was looked at.
    suspect: Option<Number>,
    examined: Option<Number>,
}

impl Review {
    /// For a run of `work` steps.
    pub fn new(work: u64) -> Self {
        Self { most: FEWEST_POSITIONS.max(work / STEPS_A_POSITION) as usize, due: 0, suspect: None, examined: None }
    }

    /// Whether a look is due, and proves `best` lost.
    #[inline(always)]
    pub fn finds_lost<B: Fixed>(&mut self, world: &mut World<B>, best: Option<Number>, budget: &Budget) -> bool {
        let before = world.work();
        if before <= self.due {
            return false;
        }
        let is_stale = self.suspect == best && std::mem::replace(&mut self.examined, best) != best;
        let is_lost = is_stale && best.is_some_and(|best| self.examine(world, best, budget));
        self.suspect = best.filter(|_| !is_lost);
        self.due = world.work() + PATIENCE + REST * (world.work() - before);
        is_lost
    }

    /// Goes back through the position's parents for as long as they prove lost too.
    fn examine<B: Fixed>(&self, world: &mut World<B>, number: Number, budget: &Budget) -> bool {
        let (mut next, mut first_lost) = (Some(number), Number::MAX);
        while let Some(number) =
            next.filter(|&number| world.is_lost(number) || self.has_lost_subset(world, number, budget))
        {
            world.positions[number].is_lost = true;
            first_lost = first_lost.min(number);
            next = world.positions.parent(number);
        }
        world.steps += (world.positions.lose_children_from(first_lost) / MARKS_A_STEP) as u64;
        world.positions[number].is_lost
    }

    fn has_lost_subset<B: Fixed>(&self, world: &mut World<B>, number: Number, budget: &Budget) -> bool {
        let position = &world.positions[number];
        let End { rules, deadlocks, .. } = &mut world.ends[usize::from(position.pushed)];
        deadlocks.has_lost_subset(rules, &mut world.mover, (&position.boxes, position.player()), self.most, budget)
    }
}
