//! The ways to guide a run, and the order in which they take turns.
//!
//! No one of them suits all levels. They also help one another: a run may aim at the best position of the run before it,
//! which came from the other end.

use super::features::Feature::{self, *};

/// What a run heads for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// The other end: the goals, or the start.
    End,
    /// The best position of the other end's latest run.
    Front,
}

pub(super) struct Strategy {
    /// Whether it pushes from the start, and does not pull from the goals.
    pub pushes: bool,
    pub aim: Aim,
    /// Whether it fills the aim's cells by a plan.
    pub plans: bool,
    /// The features that count, the most important first; and how many of them name a queue.
    pub order: &'static [Feature],
    pub grouping: usize,
    /// Its part of the work in a round.
    pub share: u64,
}

const FORWARD: bool = true;
const BACKWARD: bool = false;

const PACK_FIRST: &[Feature] = &[Left, Regions, Doomed, Blocks, Distance];
const OPEN_THEN_PACK: &[Feature] = &[Regions, Left, Doomed, Blocks, Distance];
const OPEN_THEN_FILL: &[Feature] = &[Regions, Left, Blocks, Distance];
const FILL_THEN_OPEN: &[Feature] = &[Left, Regions, Distance];
const FILL_THEN_UNBLOCK: &[Feature] = &[Left, Regions, Blocks, Distance];

const fn packing(pushes: bool, share: u64) -> Strategy {
    Strategy { pushes, aim: Aim::End, plans: true, order: PACK_FIRST, grouping: 3, share }
}

const fn meeting(pushes: bool, order: &'static [Feature]) -> Strategy {
    Strategy { pushes, aim: Aim::Front, plans: false, order, grouping: 2, share: 6 }
}

const fn meeting_by_plan(pushes: bool, order: &'static [Feature]) -> Strategy {
    Strategy { plans: true, share: 4, ..meeting(pushes, order) }
}

pub(super) const ROUND: [Strategy; 11] = [
    packing(FORWARD, 12),
    meeting(BACKWARD, OPEN_THEN_FILL),
    meeting(FORWARD, OPEN_THEN_FILL),
    packing(BACKWARD, 5),
    meeting_by_plan(FORWARD, PACK_FIRST),
    meeting(BACKWARD, FILL_THEN_OPEN),
    meeting(FORWARD, FILL_THEN_UNBLOCK),
    meeting_by_plan(BACKWARD, OPEN_THEN_PACK),
    Strategy { order: OPEN_THEN_PACK, ..packing(FORWARD, 9) },
    meeting(BACKWARD, FILL_THEN_UNBLOCK),
    meeting(FORWARD, FILL_THEN_OPEN),
];

/// Under a ceiling, a wasted push cannot be made up for, so the estimate counts for much.
pub(super) const ROUND_UNDER_A_CEILING: [Strategy; 4] = [
    Strategy { order: &[Left, Estimate, Regions, Doomed], ..packing(FORWARD, 10) },
    Strategy { order: &[Left, Estimate, Regions, Doomed], ..packing(BACKWARD, 5) },
    Strategy { order: &[Estimate, Left, Regions, Doomed], ..packing(FORWARD, 10) },
    Strategy { order: &[Left, Regions, Estimate, Doomed], ..packing(FORWARD, 10) },
];
