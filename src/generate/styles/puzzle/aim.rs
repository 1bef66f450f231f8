//! What one puzzle is to be like.

use super::runs::Rated;
use crate::generate::draw::target::{Fit, Target, Targets};
use crate::generate::random::Random;
use crate::generate::spec::Spec;

/// By the number of boxes from two: the box changes that a draw is after if no band says otherwise.
const USUAL_CHANGES: [f64; 7] = [5.0, 10.0, 15.4, 18.0, 20.0, 22.0, 23.0];

/// The pushes, moves and challenge that a puzzle tends to gain with each box change.
const PUSHES_A_CHANGE: f64 = 2.35;
const MOVES_A_CHANGE: f64 = 9.0;
const CHALLENGE_A_CHANGE: f64 = 0.45;

/// The chances, in percent, that a draw groups its goals unasked, and that it lets boxes start on goals.
const GROUPED: usize = 30;
const ON_GOAL: usize = 35;

/// With no band, a draw settles for one box change less after each this many steps.
const SETTLING_STEPS: f64 = 1e6;

pub(super) struct Aim {
    changes: f64,
    /// The fewest that there can be: each box moves.
    fewest_changes: f64,
    /// With no band: the pushes that it should have at least. A start with more, or more box changes, is as good.
    length: Option<f64>,
    pushes: Option<Target>,
    pub floor: Option<Target>,
    /// The masses of wall to walk round that it should have.
    pub islands: usize,
    most_on_goals: usize,
    pub is_grouped: bool,
    /// The steps without a gain after which annealing ends.
    pub patience: u64,
}

impl Aim {
    pub fn new(spec: &Spec, targets: &Targets, random: &mut Random) -> Self {
        let mut about = |value: f64, spread: f64| value * (1.0 + spread * (2.0 * random.fraction() - 1.0));
        // In the user's own room, the depth is all the variety that there is.
        let usual = about(USUAL_CHANGES[spec.boxes - 2], if spec.room.is_some() { 0.7 } else { 0.05 });
        let length = about(usual * PUSHES_A_CHANGE, 0.08).round();
        let implied = [
            targets.pushes.map(|target| target.value / PUSHES_A_CHANGE),
            targets.moves.map(|target| target.value / MOVES_A_CHANGE),
            targets.on("challenge").map(|target| target.value / CHALLENGE_A_CHANGE),
        ];
        let changes = implied.into_iter().flatten().fold(usual, f64::min);
        let changes = targets.on("box_changes").map_or(changes, |target| target.nearest(changes));
        let islands = [0.0, 1.0, 1.0, 1.0, 2.0][random.below(5)];
        let on_goals = if random.chance(ON_GOAL) { spec.boxes / 3 } else { 0 };
        Self {
            changes: changes.max(spec.boxes as f64),
            fewest_changes: spec.boxes as f64,
            length: (spec.bands.is_empty() && spec.room.is_none()).then_some(length),
            pushes: targets.pushes,
            floor: targets.on("floor"),
            islands: targets.on("islands").map_or(islands, |target| target.nearest(islands)) as usize,
            most_on_goals: on_goals.min(spec.most_on_goals),
            is_grouped: random.chance(GROUPED) && spec.room.is_none(),
            patience: if spec.room.is_some() { 300_000 } else { 1_500_000 },
        }
    }

    pub fn allows(&self, start: &Rated) -> bool {
        usize::from(start.on_goals) <= self.most_on_goals
    }

    /// How far a start is from the aim, in box changes.
    pub fn miss(&self, start: &Rated) -> f64 {
        let (lack, pushes) = (self.changes.round() - f64::from(start.changes), f64::from(start.pushes));
        match (self.pushes, self.length) {
            // The pushes are what was asked for. The box changes only keep the boxes in one another's way.
            (Some(target), _) => (target.miss(pushes) + lack.max(0.0)) / 2.0,
            (None, Some(length)) => lack.max(0.0) + 0.3 * (length - pushes).max(0.0),
            (None, None) => lack.abs(),
        }
    }

    /// Whether this miss will do after so many steps.
    pub fn is_met(&self, miss: f64, steps: u64) -> bool {
        miss <= if self.length.is_some() { steps as f64 / SETTLING_STEPS } else { 0.0 }
    }

    /// The number of the best start, at random among equals, and its worth.
    ///
    /// Of two starts that are equally near the aim, the one with more pushes is likelier to improve under edits.
    pub fn best_of(&self, starts: &[Rated], random: &mut Random) -> Option<(usize, f64)> {
        let salt = random.below(1 << 20);
        let (mut best, mut first) = (None, 0);
        for equals in starts.chunk_by(PartialEq::eq) {
            let start = &equals[0];
            let worth = 0.1 * f64::from(start.pushes) - self.miss(start) - 0.3 * f64::from(start.on_goals);
            let beats = |(number, most): (usize, f64)| worth > most || worth == most && first ^ salt > number ^ salt;
            if self.allows(start) && best.is_none_or(beats) {
                best = Some((first + salt % equals.len(), worth));
            }
            first += equals.len();
        }
        best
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
    }
}
