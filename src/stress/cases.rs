//! The kinds of level that a stress run takes turns among.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::case::Case;
use super::evolve::{Evolver, Merit};
use super::strain::{STRAINS, Strain};
use super::trace::{Trace, detour};
use crate::bench::Protocol;
use crate::generate::{GenerateError, GenerateOptions, Generator, Style};
use crate::geometry::Direction;
use crate::level::{Level, Outcome};
use crate::solve::{SolveOptions, Solver};

/// The cases over which sizes grow from the smallest to the largest.
const RAMP: u64 = 240;

/// A case must be decided within this many states, so that its answer is known.
const MOST_STATES: u64 = 20_000;

#[derive(Clone, Copy)]
enum Kind {
    /// Walls and pieces anywhere; often unsolvable.
    Random,
    /// What `generate` makes.
    Styled,
    /// Unsolvable, one small change from solvable.
    NearMiss,
    Long,
    /// A box must come back to a cell where it has been.
    Returning,
    LeavingGoal,
    /// The player must walk over a goal.
    CrossingGoal,
    SealedPlayer,
    OnTheEdge,
    Oblong,
    OneRow,
    Largest,
}

const KINDS: [Kind; 13] = {
    use Kind::*;
    [
        Random,
        Styled,
        NearMiss,
        Returning,
        CrossingGoal,
        OnTheEdge,
        Oblong,
        Long,
        LeavingGoal,
        SealedPlayer,
        OneRow,
        Largest,
        Random,
    ]
};

/// The shares of wall that a scattered case may have.
const DENSITIES: [f64; 4] = [0.0, 0.1, 0.2, 0.3];

const STYLES: [Style; 4] = [Style::Rooms, Style::Scatter, Style::Maze, Style::Aisles];

const CRAFTED: [Style; 3] = [Style::Puzzle, Style::Carved, Style::Depot];

/// A puzzle with more takes too long to make.
const MOST_PUZZLE_BOXES: usize = 3;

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
}

/// Levels that start tiny and grow, of kinds that solvers tend to get wrong. Many are unsolvable.
///
/// Case `i` depends on the arguments of [`Cases::new`] and on `i` alone.
#[derive(Clone)]
pub struct Cases {
    options: GenerateOptions,
    seed: u64,
    count: u64,
    pub(super) demands: Demands,
    evolver: Evolver,
}

impl Cases {
    /// `options` give the largest size and the most boxes, which a run of `count` cases gets to in time.
    pub fn new(options: &GenerateOptions, seed: u64, count: u64, demands: Demands) -> Result<Self, GenerateError> {
        let boxes = options.most_boxes();
        options.clone().shaped(Style::default(), options.largest_size(), boxes).check()?;
        let limits = SolveOptions { max_states: (boxes > 1).then_some(MOST_STATES), ..SolveOptions::default() };
        let random = ChaCha8Rng::seed_from_u64(seed);
        let stacking = demands.protocol.takes_any_level() && options.most_on_goals() > 0;
        let evolver = Evolver { solver: Solver::new(limits), random, stacking };
        Ok(Self { options: options.clone(), seed, count, demands, evolver })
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
        let kind = KINDS[(index % KINDS.len() as u64) as usize];
        let growth = ((index as f64 + 1.0) / RAMP.min(self.count / 3 + 1) as f64).min(1.0);
        let most_boxes = 1 + ((self.options.most_boxes() - 1) as f64 * growth).round() as usize;
        let mut boxes = self.random().random_range(1..=most_boxes);
        let Demands { solvable_only, optimal, .. } = self.demands;
        loop {
            let mut case = match optimal && self.options.most_boxes() > 1 && index % 2 == 1 {
                true => self.strained(STRAINS[(index / 2 % STRAINS.len() as u64) as usize], growth, boxes),
                false => self.build(kind, growth, boxes),
            };
            if solvable_only {
                case = self.evolver.improve(case, |_, _| Merit { score: 0, is_enough: true });
            }
            let outcome = self.evolver.decide(&case).filter(|it| !solvable_only || *it != Outcome::Unsolvable);
            if let Some(level) = outcome.and_then(|_| case.level(self.evolver.stacking)) {
                return level;
            }
            boxes = (boxes - 1).max(1);
        }
    }

    /// Whether a box or the player may start on a goal.
    pub(super) fn allow_stacking(&self) -> bool {
        self.evolver.stacking
    }

    fn random(&mut self) -> &mut ChaCha8Rng {
        &mut self.evolver.random
    }

    fn build(&mut self, kind: Kind, growth: f64, boxes: usize) -> Case {
        let (width, height) = self.size(kind, growth);
        let boxes = boxes.min((width * height - 1) / 2);
        let is_styled = match kind {
            Kind::Styled | Kind::NearMiss | Kind::Long | Kind::Returning | Kind::LeavingGoal => true,
            Kind::Largest => self.random().random_bool(0.5),
            _ => false,
        };
        let styled = if is_styled { self.styled(width, height, boxes) } else { None };
        let case = styled.unwrap_or_else(|| self.scattered(width, height, boxes));
        match kind {
            Kind::Random | Kind::Styled | Kind::OneRow | Kind::Largest => case,
            Kind::NearMiss => self.evolver.near_miss(case),
            Kind::SealedPlayer => sealed(case),
            Kind::Long => {
                self.evolver.improve(case, |_, solution| Merit { score: solution.pushes(), is_enough: false })
            }
            // Levels with a detour tend to have these two.
            Kind::Returning => self.evolver.improve(case, |case, solution| Merit {
                score: detour(case, solution),
                is_enough: Trace::of(case, solution).returns,
            }),
            Kind::LeavingGoal => self.evolver.improve(case, |case, solution| Merit {
                score: detour(case, solution),
                is_enough: Trace::of(case, solution).goals_left > 0,
            }),
            Kind::CrossingGoal | Kind::Oblong => self
                .evolver
                .improve(case, |case, solution| Merit { score: 0, is_enough: Trace::of(case, solution).crosses_goal }),
            Kind::OnTheEdge => {
                let case = self.moved_to_the_edge(case);
                self.evolver.improve(case, |_, _| Merit { score: 0, is_enough: true })
            }
        }
    }

    fn strained(&mut self, strain: Strain, growth: f64, boxes: usize) -> Case {
        let (width, height) = self.size(Kind::Largest, growth);
        // One box has nothing to get in its way.
        let boxes = boxes.max(2).min(self.options.most_boxes()).min((width * height - 1) / 2);
        if let Some(case) = (strain == Strain::Crafted).then(|| self.crafted(width, height, boxes)).flatten() {
            return case;
        }
        let case = self.styled(width, height, boxes).unwrap_or_else(|| self.scattered(width, height, boxes));
        self.evolver.strain(case, strain)
    }

    /// `None` if the style that is drawn does not take this shape.
    fn crafted(&mut self, width: usize, height: usize, boxes: usize) -> Option<Case> {
        let style = CRAFTED[self.random().random_range(0..CRAFTED.len())];
        let style = if style == Style::Depot && boxes < 6 { Style::Puzzle } else { style };
        let boxes = if style == Style::Puzzle { boxes.min(MOST_PUZZLE_BOXES) } else { boxes };
        let has_room = width.min(height) >= 5 && width * height >= 9 * boxes;
        has_room.then(|| self.generated(style, width, height, boxes))?
    }

    fn generated(&mut self, style: Style, width: usize, height: usize, boxes: usize) -> Option<Case> {
        let options = self.options.clone().shaped(style, (width + 2, height + 2), boxes);
        Generator::new(options, self.random().random()).ok()?.draw(0).level.as_ref().map(Case::of)
    }

    /// The cells across and down inside the wall. `growth` rises from 0 to 1 in the course of a run.
    fn size(&mut self, kind: Kind, growth: f64) -> (usize, usize) {
        let (outer_width, outer_height) = self.options.largest_size();
        let (widest, highest) = (outer_width - 2, outer_height - 2);
        let mut side = |most: usize| {
            let most = (3 + ((most as f64 - 3.0) * growth * growth).round() as usize).min(most);
            self.random().random_range(most.div_ceil(2)..=most)
        };
        let (width, height) = (side(widest), side(highest));
        let upright = self.random().random_bool(0.5) && highest >= 3 || widest < 3;
        let thin = |breadth: usize| match upright {
            true => (breadth.min(widest), height.max(3)),
            false => (width.max(3), breadth.min(highest)),
        };
        let (width, height) = match kind {
            Kind::OneRow => thin(1),
            Kind::Oblong => thin(self.random().random_range(2..=3)),
            Kind::Largest if growth == 1.0 => (widest, highest),
            _ if width * height < 3 => thin(2),
            _ => (width, height),
        };
        let least = self.demands.protocol.least_side();
        (width.max(least).min(widest), height.max(least).min(highest))
    }

    fn scattered(&mut self, width: usize, height: usize, boxes: usize) -> Case {
        let density = DENSITIES[self.random().random_range(0..DENSITIES.len())];
        let mut case = Case::empty(width, height);
        let places = rand::seq::index::sample(self.random(), width * height, 2 * boxes + 1);
        case.pieces = places.into_iter().map(|number| case.cell(number)).collect();
        for cell in case.interior().cells() {
            case.set_wall(cell, !case.pieces.contains(&cell) && self.random().random_bool(density));
        }
        case
    }

    fn styled(&mut self, width: usize, height: usize, boxes: usize) -> Option<Case> {
        // Where there is hardly room, the generator would search long and in vain.
        if width.min(height) < 3 || width * height < 6 * boxes + 3 {
            return None;
        }
        let style = match self.random().random_bool(0.5) {
            true => STYLES[self.random().random_range(0..STYLES.len())],
            false => self.options.styles_used()[0],
        };
        self.generated(style, width, height, boxes)
    }

    fn moved_to_the_edge(&mut self, mut case: Case) -> Case {
        let is_on_edge = |cell: &_| Direction::ALL.into_iter().any(|way| case.beside(*cell, way).is_none());
        let edge: Vec<_> = case.interior().cells().filter(is_on_edge).collect();
        for piece in 0..case.pieces.len() {
            let cell = edge[self.random().random_range(0..edge.len())];
            if !case.pieces.contains(&cell) {
                case.place(piece, cell);
            }
        }
        case
    }
}

/// Walls the player in, but for the pieces beside them.
fn sealed(mut case: Case) -> Case {
    for way in Direction::ALL {
        if let Some(cell) = case.beside(case.pieces[0], way) {
            case.set_wall(cell, !case.pieces.contains(&cell));
        }
    }
    case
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
    use crate::Preset;

    const ANY: Demands = Demands { protocol: Protocol::Xsb, solvable_only: false, optimal: false };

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
