//! What the eye takes in of a puzzle. Each draw picks its own looks first, and annealing keeps to them.
//!
//! Annealing toward one score would end in one kind of room. The numbers here are set so that the finished
//! levels spread as do Microban, by David Skinner, and Aymeric du Peloux's levels.

use crate::generate::draw::goals::are_grouped;
use crate::generate::draw::layout::Layout;
use crate::generate::draw::target::Targets;
use crate::generate::orbits::is_symmetric;
use crate::generate::random::Random;
use crate::generate::spec::Spec;
use crate::geometry::{Cell, Plane, Rect};

/// By the number of boxes from one: the median floor.
const USUAL_FLOOR: [f64; 10] = [17.0, 22.0, 31.0, 28.0, 39.0, 42.0, 45.0, 48.0, 52.0, 58.0];

/// The most that a floor may be smaller or larger than that, as the logarithm of a factor.
const FLOOR_SPREAD: f64 = 0.55;

/// [`Looks::floor_step`] up to four boxes, and beyond.
const FLOOR_STEP: f64 = 0.08;
const FLOOR_STEP_FOR_MANY: f64 = 0.04;

/// The floor cells that come to one chamber, and to one mass of wall to walk round.
const FLOOR_A_CHAMBER: f64 = 13.5;
const FLOOR_AN_ISLAND: f64 = 19.0;

/// The measures of a floor.
struct Plan {
    cells: f64,
    /// The groups of 2x2 blocks.
    chambers: f64,
    islands: f64,
    /// The share of the cells that are in no such block.
    passages: f64,
    /// The share of its bounds that the floor fills.
    fill: f64,
}

pub(super) struct Looks {
    /// That of the user's own room is not up to the draw.
    plan: Option<Plan>,
    /// The logarithm of the factor in floor that counts as a miss of 1.
    floor_step: f64,
    has_symmetric_goals: bool,
    has_grouped_goals: bool,
    has_symmetric_boxes: bool,
    /// Whether the player can walk on most of the floor at the start.
    is_open: bool,
    on_goals: usize,
}

impl Looks {
    /// `most_floor` is what a solution of the wanted length can make use of.
    pub fn new(spec: &Spec, targets: &Targets, most_floor: f64, random: &mut Random) -> Self {
        let mut about_zero = || random.fraction() - random.fraction();
        let usual = (USUAL_FLOOR[spec.boxes - 1] * libm::exp(FLOOR_SPREAD * about_zero())).min(most_floor);
        let usual = usual.max((2 * spec.boxes + 7) as f64).min(0.75 * spec.interior().area() as f64);
        let cells = targets.on("floor").map_or(usual, |band| {
            let margin = ((band.most - band.least) / 2.0).min(0.1 * usual) * about_zero().abs().sqrt();
            usual.min(band.most - margin).max(band.least + margin)
        });
        let chambers = (cells / FLOOR_A_CHAMBER + 1.5 * about_zero()).round().max(1.0);
        let islands = (cells / FLOOR_AN_ISLAND + 1.5 * about_zero()).round().max(0.0);
        let islands = targets.on("islands").map_or(islands, |band| band.nearest(islands));
        let plan =
            Plan { cells, chambers, islands, passages: 0.36 + 0.25 * about_zero(), fill: 0.63 + 0.15 * about_zero() };

        let is_free = spec.room.is_none();
        let on_goals = if random.chance(80) { random.between(1, spec.boxes / 2).min(spec.boxes / 2) } else { 0 };
        Self {
            plan: is_free.then_some(plan),
            // The more boxes, the harder the search for depth squeezes the floor.
            floor_step: if spec.boxes <= 4 { FLOOR_STEP } else { FLOOR_STEP_FOR_MANY },
            has_symmetric_goals: is_free && random.chance(80),
            has_grouped_goals: is_free && random.chance(if spec.boxes <= 6 { 35 } else { 90 }),
            has_symmetric_boxes: random.chance(if spec.boxes <= 4 { 70 } else { 50 }),
            is_open: random.chance(82),
            on_goals: on_goals.min(spec.most_on_goals),
        }
    }

    /// The floor cells to draw.
    pub fn floor(&self) -> Option<usize> {
        self.plan.as_ref().map(|plan| plan.cells.round() as usize)
    }

    /// Aims at a smaller floor.
    pub fn shrink(&mut self, least: f64) {
        self.plan.iter_mut().for_each(|plan| plan.cells = (0.9 * plan.cells).max(least));
    }

    /// How far `floor` is from the plan. A miss of 1 is just enough to be seen.
    pub fn floor_miss(&self, floor: &Plane) -> f64 {
        let Some(plan) = &self.plan else { return 0.0 };
        let actual = Plan::of(floor);
        libm::log(actual.cells / plan.cells).abs() / self.floor_step
            + 0.8 * (actual.chambers - plan.chambers).abs()
            + (actual.islands - plan.islands).abs()
            + (actual.passages - plan.passages).abs() / 0.15
            + (actual.fill - plan.fill).abs() / 0.12
    }

    /// Whether the goals make the figure that they should.
    pub fn allows_goals(&self, layout: &Layout) -> bool {
        (!self.has_grouped_goals || are_grouped(&layout.goals))
            && (!self.has_symmetric_goals || is_symmetric(&layout.goals))
    }

    pub fn wants_grouped_goals(&self) -> bool {
        self.has_grouped_goals
    }

    /// Gives up on a figure for the goals, where the floor has no room for one.
    pub fn free_the_goals(&mut self) {
        (self.has_symmetric_goals, self.has_grouped_goals) = (false, false);
    }

    /// The miss of a start with so many boxes on goals, whose player can walk on this share of the free floor.
    pub fn start_miss(&self, on_goals: usize, open: f64) -> f64 {
        let closed = if self.is_open { 4.0 * (1.0 - open) } else { 0.0 };
        closed + on_goals.abs_diff(self.on_goals) as f64
    }

    /// The miss of the figure that the boxes make.
    pub fn boxes_miss(&self, boxes: impl FnOnce() -> Vec<Cell>) -> f64 {
        if self.has_symmetric_boxes && !is_symmetric(&boxes()) { 3.5 } else { 0.0 }
    }
}

impl Plan {
    fn of(floor: &Plane) -> Self {
        let (mut corners, mut in_blocks) = (floor.blank(), floor.blank());
        floor.for_each(|cell| {
            let block = Rect { left: cell.x(), top: cell.y(), width: 2, height: 2 };
            if block.cells().all(|cell| floor.contains(cell)) {
                corners.set(cell, true);
                in_blocks.fill(block);
            }
        });
        let mut chambers = 0.0;
        while let Some(corner) = corners.nth(0) {
            corners.region(corner).for_each(|cell| corners.set(cell, false));
            chambers += 1.0;
        }
        let cells = floor.count() as f64;
        Self {
            cells,
            chambers,
            islands: floor.islands() as f64,
            passages: 1.0 - in_blocks.count() as f64 / cells,
            fill: cells / floor.bounds().area() as f64,
        }
    }
}
