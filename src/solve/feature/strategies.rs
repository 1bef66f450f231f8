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
    /// Away from its own end. That opens a crowded start or goal room, for the other end to aim at.
    Away,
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
    /// Whether each feature names a child to go first. Otherwise only the key does.
    pub asks_each: bool,
    /// Its part of the work in a round.
    pub share: u64,
}

const FORWARD: bool = true;
const BACKWARD: bool = false;

const PACK_FIRST: &[Feature] = &[Left, Regions, Doomed, Blocks, Hotspots, Distance];
const PACK_AND_UNTANGLE: &[Feature] = &[Left, Stuck, Regions, Doomed, Hotspots, Distance];
const OPEN_THEN_PACK: &[Feature] = &[Regions, Left, Doomed, Blocks, Hotspots, Distance];
const OPEN_THEN_FILL: &[Feature] = &[Regions, Left, Blocks, Distance];
const FILL_THEN_OPEN: &[Feature] = &[Left, Regions, Distance];
const FILL_THEN_UNBLOCK: &[Feature] = &[Left, Regions, Blocks, Distance];
const UNTANGLE_THEN_FILL: &[Feature] = &[Regions, Stuck, Left, Distance];

const fn packing(pushes: bool, share: u64) -> Strategy {
    Strategy { pushes, aim: Aim::End, plans: true, order: PACK_FIRST, grouping: 3, asks_each: true, share }
}

const fn meeting(pushes: bool, order: &'static [Feature]) -> Strategy {
    Strategy { pushes, aim: Aim::Front, plans: false, order, grouping: 2, asks_each: false, share: 6 }
}

const fn meeting_by_plan(pushes: bool, order: &'static [Feature]) -> Strategy {
    Strategy { plans: true, share: 4, ..meeting(pushes, order) }
}

const fn leaving(pushes: bool) -> Strategy {
    Strategy { aim: Aim::Away, share: 3, ..meeting(pushes, &[Regions, Blocks, Distance]) }
}

pub(super) const ROUND: [Strategy; 15] = [
    packing(FORWARD, 12),
    meeting(BACKWARD, OPEN_THEN_FILL),
    meeting(FORWARD, OPEN_THEN_FILL),
    packing(BACKWARD, 5),
    meeting_by_plan(FORWARD, PACK_FIRST),
    meeting(BACKWARD, FILL_THEN_OPEN),
    meeting(FORWARD, FILL_THEN_UNBLOCK),
    meeting_by_plan(BACKWARD, OPEN_THEN_PACK),
    Strategy { order: PACK_AND_UNTANGLE, ..packing(FORWARD, 9) },
    leaving(FORWARD),
    meeting(BACKWARD, FILL_THEN_UNBLOCK),
    leaving(BACKWARD),
    meeting(FORWARD, FILL_THEN_OPEN),
    meeting(BACKWARD, UNTANGLE_THEN_FILL),
    meeting(FORWARD, UNTANGLE_THEN_FILL),
];

/// Under a ceiling, a wasted push cannot be made up for, so the estimate counts for much.
pub(super) const ROUND_UNDER_A_CEILING: [Strategy; 4] = [
    Strategy { order: &[Left, Estimate, Regions, Doomed, Hotspots], ..packing(FORWARD, 10) },
    Strategy { order: &[Left, Estimate, Regions, Doomed, Hotspots], ..packing(BACKWARD, 5) },
    Strategy { order: &[Estimate, Left, Regions, Doomed, Hotspots], ..packing(FORWARD, 10) },
    Strategy { order: &[Left, Stuck, Estimate, Regions], ..packing(FORWARD, 10) },
];
