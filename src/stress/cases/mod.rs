//! The levels of a stress run, and the turns that their kinds take.

mod kinds;

use std::sync::Arc;

use kinds::{KINDS, Kind};
use rand::rngs::ChaCha8Rng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::case::Case;
use super::ceiling::{Ceiling, cells_of};
use super::crowding::CROWDINGS;
use super::evolve::{Evolver, Merit};
use super::strain::STRAINS;
use super::tight::Tightener;
use crate::bench::Protocol;
use crate::generate::{GenerateError, GenerateOptions};
use crate::level::{Level, Objective, Outcome};
use crate::solve::{SolveOptions, Solver};

/// The numbers of boxes with which every second case is a tight one.
const TIGHT_BOXES: std::ops::RangeInclusive<usize> = 3..=16;

/// The failed tries after which a case becomes a tight one, and those after which it may lack boxes.
const TRIES: (usize, usize) = (3, 100);

/// The edits of a user's level that are tried for one case.
const EDITS: usize = 12;

/// The cases over which sizes grow from the smallest to the largest.
const RAMP: u64 = 240;

/// A case must be decided within this many states, so that its answer is known.
const MOST_STATES: u64 = 20_000;

/// Where an input may have several cases, the levels take turns at coming after so many earlier ones.
const EARLIER_CASES: [usize; 16] = [0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 5, 0, 0, 0, usize::MAX];

/// What the solvers under test ask of the levels that they are sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Demands {
    /// The protocol whose limits the levels keep to.
    pub protocol: Protocol,
    /// Whether to leave the unsolvable levels out.
    pub solvable_only: bool,
    /// Whether a solver promises an optimum. With several boxes, every second level then strains a search for it.
    pub optimal: bool,
    /// The fewest boxes that a level may have.
    pub least_boxes: usize,
}

/// Levels that start tiny and grow, of kinds that solvers tend to get wrong. Many are unsolvable.
///
/// Case `i` depends on the arguments of [`Cases::new`] and on `i` alone, until a timeout lowers the [`Ceiling`].
#[derive(Clone)]
pub struct Cases {
    options: GenerateOptions,
    seed: u64,
    count: u64,
    pub(super) demands: Demands,
    evolver: Evolver,
    ceiling: Ceiling,
    /// The user's levels to start from.
    own: Arc<[Level]>,
}

impl Cases {
    /// `options` give the largest size and the most boxes, which a run of `count` cases gets to in time.
    pub fn new(options: &GenerateOptions, seed: u64, count: u64, demands: Demands) -> Result<Self, GenerateError> {
        options.check()?;
        let objective = if options.may_be_large() { Objective::Any } else { Objective::Pushes };
        let max_states = (options.most_boxes() > 1).then_some(MOST_STATES);
        let solver = Solver::new(SolveOptions { objective, max_states, ..SolveOptions::default() });
        let stacking = demands.protocol.takes_any_level() && options.most_on_goals() > 0;
        let evolver = Evolver { solver, random: ChaCha8Rng::seed_from_u64(seed), stacking };
        Ok(Self { options: options.clone(), seed, count, demands, evolver, ceiling: Ceiling::none(), own: [].into() })
    }

    /// Gives these levels first, and then edits of them. They must suit the protocol.
    #[must_use]
    pub fn starting_from(mut self, levels: Vec<Level>) -> Self {
        let limits =
            SolveOptions { objective: Objective::Any, max_states: Some(MOST_STATES), ..SolveOptions::default() };
        self.evolver.solver = Solver::new(limits);
        Self { own: levels.into(), ..self }
    }

    /// Whether the optimum of a case may be out of reach.
    pub fn may_be_large(&self) -> bool {
        self.options.may_be_large() || !self.own.is_empty()
    }

    /// What keeps the cases of this and of its clones to a size that the solvers can finish.
    pub fn ceiling(&self) -> Ceiling {
        self.ceiling.clone()
    }

    /// The input that ends with case number `index`. Where the protocol allows, earlier cases sometimes come before it,
    /// which catches a solver that does not clear its tables.
    pub fn input(&mut self, index: u64) -> Vec<Level> {
        let earlier = EARLIER_CASES[index as usize % EARLIER_CASES.len()].min(self.demands.protocol.most_cases() - 1);
        (index.saturating_sub(earlier as u64)..=index).map(|index| self.case(index)).collect()
    }

    fn case(&mut self, index: u64) -> Level {
        *self.random() = ChaCha8Rng::seed_from_u64(self.seed);
        self.random().set_stream(index);
        if let Some(level) = self.own_level(index).or_else(|| self.edit(index)) {
            return level;
        }
        let growth = ((index as f64 + 1.0) / RAMP.min(self.count / 3 + 1) as f64).min(1.0);
        let (least, most) = (self.demands.least_boxes.clamp(1, self.options.most_boxes()), self.options.most_boxes());
        let mut boxes = self.random().random_range(least..=least + ((most - least) as f64 * growth).round() as usize);
        // Tight cases take every second turn, and the other kinds share the rest.
        let has_tight_turns = most >= *TIGHT_BOXES.start() && least <= *TIGHT_BOXES.end();
        let turn = if has_tight_turns { index / 2 } else { index };
        for tries in 0.. {
            let least = if tries < TRIES.1 { least } else { 1 };
            let is_tight = has_tight_turns && (index % 2 == 1 || tries >= TRIES.0) && tries < TRIES.1;
            let case = if is_tight { self.tight(turn, least, most) } else { self.roomy(turn, growth, boxes) };
            if let Some(level) = case.and_then(|case| self.sendable(&case)).filter(|level| level.boxes() >= least) {
                return level;
            }
            boxes = (boxes - 1).max(least);
        }
        unreachable!("the tries never end")
    }

    /// The level, if its answer is known and the solvers can give it.
    fn sendable(&mut self, case: &Case) -> Option<Level> {
        self.evolver.decide(case).filter(|it| !self.demands.solvable_only || *it != Outcome::Unsolvable)?;
        case.level(self.evolver.stacking)
    }

    fn roomy(&mut self, turn: u64, growth: f64, boxes: usize) -> Option<Case> {
        let Demands { solvable_only, optimal, .. } = self.demands;
        if self.options.may_be_large() && boxes > 1 {
            let case = self.large(boxes)?;
            return Some(if turn % 4 == 3 && !solvable_only { self.evolver.near_miss(case) } else { case });
        }
        let case = match optimal && self.options.most_boxes() > 1 && turn % 2 == 1 {
            true => self.strained(STRAINS[(turn / 2 % STRAINS.len() as u64) as usize], growth, boxes),
            false => self.build(KINDS[(turn % KINDS.len() as u64) as usize], growth, boxes),
        };
        Some(if solvable_only { self.evolver.improve(case, |_, _| Merit { score: 0, is_enough: true }) } else { case })
    }

    fn tight(&mut self, turn: u64, least: usize, most: usize) -> Option<Case> {
        let boxes = self.random().random_range(least.max(*TIGHT_BOXES.start())..=most.min(*TIGHT_BOXES.end()));
        let (width, height) = self.size(Kind::Largest, 1.0);
        let room = self.tightener(turn).room(width, height, boxes);
        self.tightener(turn).tighten(room)
    }

    fn tightener(&mut self, turn: u64) -> Tightener<'_> {
        let crowding = CROWDINGS[(turn % CROWDINGS.len() as u64) as usize];
        Tightener { crowding, stacking: self.evolver.stacking, random: self.random() }
    }

    fn own_level(&mut self, index: u64) -> Option<Level> {
        let level = self.own.get(usize::try_from(index).ok()?)?;
        let is_unsolvable = self.demands.solvable_only
            && self.evolver.solver.solve(level).is_ok_and(|search| search.outcome == Outcome::Unsolvable);
        (!is_unsolvable).then(|| level.clone())
    }

    /// One of the user's levels with a few changes, or with a start that is crowded.
    fn edit(&mut self, index: u64) -> Option<Level> {
        let (own, most_cells) = (Arc::clone(&self.own), self.ceiling.cells());
        let small = own.iter().filter(|level| cells_of(level) <= most_cells).choose(self.random());
        let level = small.or_else(|| own.iter().min_by_key(|level| cells_of(level)))?;
        let case = Some(Case::of(level)).filter(|case| case.box_count() > 0)?;
        let is_tight = index % 2 == 1 && TIGHT_BOXES.contains(&case.box_count());
        (0..EDITS).find_map(|tries| {
            let changes = self.random().random_range(1..=3);
            let edited = match is_tight && tries == 0 {
                true => self.tightener(index / 2).tighten(case.clone())?,
                false => (0..changes).fold(case.clone(), |case, _| self.evolver.mutated(&case)),
            };
            self.sendable(&edited).filter(|edited| edited.id() != level.id())
        })
    }

    /// Whether a box or the player may start on a goal.
    pub(super) fn allow_stacking(&self) -> bool {
        self.evolver.stacking
    }

    fn random(&mut self) -> &mut ChaCha8Rng {
        &mut self.evolver.random
    }
}

impl std::fmt::Debug for Cases {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Cases").field("options", &self.options).field("seed", &self.seed).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::stress::trace::{Trace, detour};
    use crate::{Preset, Style};

    const ANY: Demands = Demands { protocol: Protocol::Xsb, solvable_only: false, optimal: false, least_boxes: 1 };

    #[test]
    fn the_mix_holds_what_it_promises() {
        let options = GenerateOptions::from(Preset::Hdu).shaped(Style::default(), (9, 9), 2);
        let (mut cases, mut seen) = (Cases::new(&options, 5, 260, ANY).unwrap(), HashSet::new());
        for index in 0..260 {
            let case = Case::of(&cases.case(index));
            let size = case.interior();
            assert!(size.width <= 7 && size.height <= 7 && (index > 5 || size.area() <= 9));
            let solution = match cases.evolver.decide(&case).expect("every case is decided") {
                Outcome::Solved(solution) => Some(solution),
                _ => None,
            };
            let trace = solution.as_ref().map(|solution| Trace::of(&case, solution)).unwrap_or_default();
            let long = solution.as_ref().is_some_and(|solution| solution.pushes() >= 20);
            let traits = [
                solution.is_none(),
                long,
                trace.returns,
                trace.goals_left > 0,
                trace.crosses_goal,
                size.height == 1,
                size.area() == 49,
            ];
            seen.extend((0..traits.len()).filter(|&at| traits[at]));
        }
        assert_eq!(seen.len(), 7, "{seen:?}");
    }

    #[test]
    fn straining_keeps_every_second_case_and_makes_the_others_roundabout() {
        let options = GenerateOptions::default().shaped(Style::default(), (8, 8), 2);
        let mut plain = Cases::new(&options, 5, 3, ANY).unwrap();
        let mut straining = Cases::new(&options, 5, 3, Demands { optimal: true, ..ANY }).unwrap();
        assert!((0..16).step_by(2).all(|index| plain.case(index) == straining.case(index)));
        let detours = |cases: &mut Cases| {
            let one = |index| {
                let case = Case::of(&cases.case(index));
                if let Some(Outcome::Solved(solution)) = cases.evolver.decide(&case) {
                    detour(&case, &solution)
                } else {
                    0
                }
            };
            (1..16).step_by(2).map(one).sum::<u64>()
        };
        assert!(detours(&mut straining) > 2 * detours(&mut plain));
    }
}
