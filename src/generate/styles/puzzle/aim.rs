//! What one puzzle is to be like.

use super::looks::Looks;
use super::runs::Rated;
use crate::generate::draw::target::{Fit, Target, Targets};
use crate::generate::random::Random;
use crate::generate::spec::Spec;
use crate::geometry::Plane;

/// By the number of boxes from one: the box changes that a draw is after if no band says otherwise.
const USUAL_CHANGES: [f64; 10] = [5.0, 5.0, 9.5, 15.9, 15.5, 18.0, 20.0, 21.0, 22.0, 23.0];

/// The pushes, moves and challenge that a puzzle tends to gain with each box change.
const PUSHES_A_CHANGE: f64 = 2.35;
const MOVES_A_CHANGE: f64 = 9.0;
const CHALLENGE_A_CHANGE: f64 = 0.45;

/// With no band, and by the number of boxes from one: the pushes that a puzzle should have for each floor cell.
const PUSHES_A_CELL: [f64; 10] = [0.7, 1.0, 0.9, 1.45, 0.9, 0.9, 1.1, 1.2, 1.2, 1.2];

/// The floor that a solution makes use of: so many cells for each box, and for each box change.
const FLOOR_IN_USE: (f64, f64) = (4.5, 2.6);

/// What each cell costs by which the floor lies outside its band.
const CELL_COST: f64 = 0.5;

/// With no band, a draw settles for one box change less after each this many steps.
const SETTLING_STEPS: f64 = 3e6;

/// The miss in looks that will do at once, and the steps after which one more will.
const LOOKS_TOLERANCE: (f64, f64) = (2.5, 0.8e6);

/// A roomy puzzle is rated by a longer search, so it gets this many times the steps.
const ROOMY_PATIENCE: u64 = 4;

pub(super) struct Aim {
    changes: f64,
    /// The fewest that there can be: each box moves.
    fewest_changes: f64,
    /// With no band on how hard it is: the pushes that it should have at least. More, or more box changes, is as good.
    length: Option<f64>,
    pushes: Option<Target>,
    pub floor: Option<Target>,
    pub looks: Looks,
    most_on_goals: usize,
    patience: u64,
    /// Whether its states are too many to list.
    pub is_roomy: bool,
}

/// How far a candidate is from the aim.
#[derive(Clone, Copy)]
pub(super) struct Miss {
    /// In box changes.
    pub depth: f64,
    pub looks: f64,
}

impl Miss {
    /// Both in box changes.
    pub fn total(self) -> f64 {
        self.depth + 0.7 * self.looks
    }
}

impl Aim {
    pub fn new(spec: &Spec, targets: &Targets, random: &mut Random) -> Self {
        let mut about = |value: f64, spread: f64| value * (1.0 + spread * (2.0 * random.fraction() - 1.0));
        // In the user's own room, the depth is all the variety that there is.
        let usual = about(USUAL_CHANGES[spec.boxes - 1], if spec.room.is_some() { 0.7 } else { 0.05 });
        let implied = [
            targets.pushes.map(|target| target.value / PUSHES_A_CHANGE),
            targets.moves.map(|target| target.value / MOVES_A_CHANGE),
            targets.on("challenge").map(|target| target.value / CHALLENGE_A_CHANGE),
        ];
        let changes = implied.into_iter().flatten().fold(usual, f64::min);
        let changes =
            targets.on("box_changes").filter(|_| spec.boxes > 1).map_or(changes, |target| target.nearest(changes));
        let looks = Looks::new(spec, targets, FLOOR_IN_USE.0 * spec.boxes as f64 + FLOOR_IN_USE.1 * changes, random);
        let density = PUSHES_A_CELL[spec.boxes - 1];
        Self {
            changes: changes.max(spec.boxes as f64),
            fewest_changes: spec.boxes as f64,
            length: looks.floor().filter(|_| !targets.bounds_depth()).map(|cells| (density * cells as f64).round()),
            pushes: targets.pushes,
            floor: targets.on("floor"),
            looks,
            most_on_goals: spec.most_on_goals.min(spec.boxes / 2),
            patience: if spec.room.is_some() { 300_000 } else { 2_500_000 },
            is_roomy: false,
        }
    }

    /// The steps without a gain after which annealing ends.
    pub fn patience(&self) -> u64 {
        self.patience * self.slowness()
    }

    fn slowness(&self) -> u64 {
        if self.is_roomy { ROOMY_PATIENCE } else { 1 }
    }

    /// Whether no band says how hard it is to be.
    pub fn is_free(&self) -> bool {
        self.length.is_some()
    }

    pub fn allows(&self, start: &Rated) -> bool {
        self.too_many_on_goals(start) == 0
    }

    pub fn too_many_on_goals(&self, start: &Rated) -> usize {
        usize::from(start.on_goals).saturating_sub(self.most_on_goals)
    }

    /// The miss of a start, without those of its floor and of the figure that its boxes make.
    pub fn miss(&self, start: &Rated) -> Miss {
        let pushes = f64::from(start.pushes);
        // A lone box never changes, so its pushes stand in.
        let changes =
            if self.fewest_changes == 1.0 { (pushes / PUSHES_A_CHANGE).round() } else { start.changes.into() };
        let lack = self.changes.round() - changes;
        let depth = match (self.pushes, self.length) {
            // The pushes are what was asked for. The box changes only keep the boxes in one another's way.
            (Some(target), _) => (target.miss(pushes) + lack.max(0.0)) / 2.0,
            (None, Some(length)) => lack.max(0.0) + 0.45 * (length - pushes).max(0.0),
            (None, None) => lack.abs(),
        };
        Miss { depth, looks: self.looks.start_miss(start.on_goals.into(), f64::from(start.open) / 100.0) }
    }

    /// `miss` together with that of the floor that is left once the unused cells are walled up.
    pub fn with_floor(&self, miss: Miss, floor: &Plane) -> Miss {
        let cells = floor.count() as f64;
        let outside = self.floor.map_or(0.0, |band| (cells - band.nearest(cells)).abs());
        Miss { depth: miss.depth + CELL_COST * outside, looks: miss.looks + self.looks.floor_miss(floor) }
    }

    /// Whether this miss will do after so many steps.
    pub fn is_met(&self, miss: Miss, steps: u64) -> bool {
        miss.depth <= if self.length.is_some() { steps as f64 / SETTLING_STEPS } else { 0.0 }
            && miss.looks <= LOOKS_TOLERANCE.0 + (steps / self.slowness()) as f64 / LOOKS_TOLERANCE.1
    }

    /// Moves the aim by what a level lacked in the other measures, as those tend to grow with the box changes.
    ///
    /// Returns whether it fell short. An aim that annealing did not reach is not raised.
    pub fn follow(&mut self, fit: &Fit, was_reached: bool) -> bool {
        let lack = (fit.short - fit.beyond) / PUSHES_A_CHANGE;
        if self.pushes.is_none() && (lack < 0.0 || was_reached) {
            self.changes = (self.changes + (0.6 * lack).clamp(-4.0, 4.0)).max(self.fewest_changes);
        }
        lack > 0.0
    }

    /// Aims at a smaller level.
    pub fn lower(&mut self) {
        self.changes = (0.8 * self.changes).max(self.fewest_changes);
        self.looks.shrink(self.floor.map_or(0.0, |band| band.least).max(2.0 * self.fewest_changes + 7.0));
    }
}
