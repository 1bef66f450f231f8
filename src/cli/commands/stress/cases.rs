//! Levels built to break solvers. Case `i` depends on the options, the seed and `i` alone.

use std::collections::HashSet;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sokomill::{GenerateOptions, Level, Outcome, Solution, SolveOptions, Solver, Style, generate};

use super::grid::{Grid, STEPS};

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

pub struct Cases {
    options: GenerateOptions,
    seed: u64,
    /// The cases in the run, which a short run must get to the largest size in.
    count: u64,
    /// Whether a box or the player may start on a goal.
    stacking: bool,
    solver: Solver,
    random: ChaCha8Rng,
}

impl Cases {
    pub fn new(options: &GenerateOptions, seed: u64, count: u64, stacking: bool) -> Self {
        let mut limits = SolveOptions::default();
        limits.max_states = Some(if options.boxes == 1 { u64::MAX } else { MOST_STATES });
        let (solver, random) = (Solver::new(limits), ChaCha8Rng::seed_from_u64(seed));
        Self { options: options.clone(), seed, count, stacking: stacking && !options.clear_goals, solver, random }
    }

    pub fn case(&mut self, index: u64) -> Level {
        self.random = ChaCha8Rng::seed_from_u64(self.seed);
        self.random.set_stream(index);
        let growth = ((index + 1) as f64 / RAMP.min(self.count / 3 + 1) as f64).min(1.0);
        let mut boxes = self.random.random_range(1..=1 + ((self.options.boxes - 1) as f64 * growth).round() as usize);
        loop {
            let grid = self.build(KINDS[(index % KINDS.len() as u64) as usize], growth, boxes);
            match grid.and_then(|grid| Some((self.decide(&grid)?, grid.level(self.stacking)?))) {
                Some((_, level)) => return level,
                None => boxes = (boxes - 1).max(1),
            }
        }
    }

    fn build(&mut self, kind: Kind, growth: f64, boxes: usize) -> Option<Grid> {
        let largest = (self.options.width - 2, self.options.height - 2);
        let mut side = |most: usize| {
            let most = (3 + ((most as f64 - 3.0) * growth * growth).round() as usize).min(most);
            self.random.random_range(most.div_ceil(2)..=most)
        };
        let (width, height) = (side(largest.0), side(largest.1));
        let upright = self.random.random_bool(0.5) && largest.1 >= 3 || largest.0 < 3;
        let thin = |breadth: usize| {
            if upright { (breadth.min(largest.0), height.max(3)) } else { (width.max(3), breadth.min(largest.1)) }
        };
        let size = match kind {
            Kind::OneRow => thin(1),
            Kind::Oblong => thin(self.random.random_range(2..=3)),
            Kind::Largest if growth == 1.0 => largest,
            _ if width * height < 3 => thin(2),
            _ => (width, height),
        };
        let boxes = boxes.min((size.0 * size.1 - 1) / 2);
        let mut grid = match kind {
            Kind::Styled | Kind::NearMiss | Kind::Long | Kind::Returning | Kind::LeavingGoal => {
                self.styled(size, boxes)
            }
            Kind::Largest if self.random.random_bool(0.5) => self.styled(size, boxes),
            _ => None,
        }
        .unwrap_or_else(|| self.scattered(size, boxes));
        match kind {
            Kind::NearMiss => return Some(self.near_miss(grid)),
            Kind::Long => return Some(self.improve(grid, |_, solution| (solution.pushes(), false))),
            Kind::Returning => {
                return Some(
                    self.improve(grid, |grid, solution| detour(grid, solution, Trace::of(grid, solution).returns)),
                );
            }
            Kind::LeavingGoal => {
                return Some(
                    self.improve(grid, |grid, solution| detour(grid, solution, Trace::of(grid, solution).leaves_goal)),
                );
            }
            Kind::CrossingGoal | Kind::Oblong => {
                return Some(self.improve(grid, |grid, solution| (0, Trace::of(grid, solution).crosses_goal)));
            }
            Kind::SealedPlayer => {
                for at in STEPS.into_iter().filter_map(|step| grid.beside(grid.pieces[0], step)).collect::<Vec<_>>() {
                    grid.walls[at] = !grid.pieces.contains(&at);
                }
            }
            Kind::OnTheEdge => {
                let edge: Vec<_> = (0..grid.walls.len())
                    .filter(|&at| STEPS.into_iter().any(|step| grid.beside(at, step).is_none()))
                    .collect();
                for piece in 0..grid.pieces.len() {
                    let at = edge[self.random.random_range(0..edge.len())];
                    if !grid.pieces.contains(&at) {
                        (grid.pieces[piece], grid.walls[at]) = (at, false);
                    }
                }
                return Some(self.improve(grid, |_, _| (0, true)));
            }
            Kind::Random | Kind::Styled | Kind::OneRow | Kind::Largest => {}
        }
        Some(grid)
    }

    fn scattered(&mut self, (width, height): (usize, usize), boxes: usize) -> Grid {
        let density = [0.0, 0.1, 0.2, 0.3][self.random.random_range(0..4)];
        let pieces = rand::seq::index::sample(&mut self.random, width * height, 2 * boxes + 1).into_vec();
        let walls = (0..width * height).map(|at| !pieces.contains(&at) && self.random.random_bool(density)).collect();
        Grid { width, walls, pieces }
    }

    fn styled(&mut self, (width, height): (usize, usize), boxes: usize) -> Option<Grid> {
        // Where there is hardly room, the generator would search long and in vain.
        if width.min(height) < 3 || width * height < 6 * boxes + 3 {
            return None;
        }
        let mut options = self.options.clone();
        (options.width, options.height, options.boxes) = (width + 2, height + 2, boxes);
        if self.random.random_bool(0.5) {
            options.style = Style::ALL[self.random.random_range(0..4)];
        }
        generate(&options, self.random.random(), 0).ok()?.as_ref().map(Grid::of)
    }

    /// A solution, or `None` inside if there is none; `None` if the grid is no level, starts solved or is too hard.
    fn decide(&mut self, grid: &Grid) -> Option<Option<Solution>> {
        match self.solver.solve(&grid.level(self.stacking)?).ok()?.outcome {
            Outcome::Solved(solution) => (solution.pushes() > 0).then_some(Some(solution)),
            Outcome::Unsolvable => Some(None),
            Outcome::Limit(_) => None,
        }
    }

    /// The grid with one wall changed or one piece moved.
    fn mutated(&mut self, grid: &Grid) -> Grid {
        let (mut grid, at) = (grid.clone(), self.random.random_range(0..grid.walls.len()));
        if self.random.random_bool(0.6) {
            grid.walls[at] ^= !grid.pieces.contains(&at);
        } else {
            let piece = self.random.random_range(0..grid.pieces.len());
            (grid.pieces[piece], grid.walls[at]) = (at, false);
        }
        grid
    }

    fn tries(grid: &Grid) -> usize {
        (100_000 / grid.walls.len() / (grid.pieces.len() / 2).pow(3)).clamp(4, 400)
    }

    fn near_miss(&mut self, grid: Grid) -> Grid {
        for _ in 0..Self::tries(&grid) {
            let changed = self.mutated(&grid);
            if self.decide(&changed) == Some(None) {
                return changed;
            }
        }
        grid
    }

    /// Keeps changes that leave the level solvable and lower its score no further, until `rate` says it is done.
    fn improve(&mut self, mut grid: Grid, rate: impl Fn(&Grid, &Solution) -> (u64, bool)) -> Grid {
        let mut best = self.decide(&grid).flatten().map(|solution| rate(&grid, &solution));
        for _ in 0..Self::tries(&grid) {
            if best.is_some_and(|(_, done)| done) {
                break;
            }
            let changed = self.mutated(&grid);
            let rating = self.decide(&changed).flatten().map(|solution| rate(&changed, &solution));
            if rating.is_some_and(|(score, done)| done || best.is_none_or(|best| score >= best.0)) {
                (grid, best) = (changed, rating);
            }
        }
        grid
    }
}

/// Rates a level by its pushes beyond the boxes' straight way to their goals: such levels tend to have `wanted`.
fn detour(grid: &Grid, solution: &Solution, wanted: bool) -> (u64, bool) {
    let apart =
        |a: usize, b: usize| (a % grid.width).abs_diff(b % grid.width) + (a / grid.width).abs_diff(b / grid.width);
    let straight = |&at: &usize| grid.pieces[2..].iter().step_by(2).map(|&goal| apart(at, goal)).min().unwrap_or(0);
    (solution.pushes().saturating_sub(grid.pieces[1..].iter().step_by(2).map(straight).sum::<usize>() as u64), wanted)
}

/// What happens in the course of a solution.
#[derive(Default)]
struct Trace {
    returns: bool,
    leaves_goal: bool,
    crosses_goal: bool,
}

impl Trace {
    fn of(grid: &Grid, solution: &Solution) -> Self {
        let (mut trace, mut pieces) = (Self::default(), grid.pieces.clone());
        let mut visited: HashSet<_> = pieces.iter().copied().enumerate().collect();
        for letter in solution.as_str().chars() {
            let step =
                STEPS.into_iter().find(|step| step.2 == letter.to_ascii_lowercase()).expect("a solution is LURD");
            let next = |at: usize| grid.beside(at, step).expect("a solution stays on the grid");
            pieces[0] = next(pieces[0]);
            let on_goal = pieces[2..].iter().step_by(2).any(|&goal| goal == pieces[0]);
            match (1..pieces.len()).step_by(2).find(|&piece| pieces[piece] == pieces[0]) {
                Some(piece) => {
                    pieces[piece] = next(pieces[piece]);
                    trace.returns |= !visited.insert((piece, pieces[piece]));
                    trace.leaves_goal |= on_goal;
                }
                None => trace.crosses_goal |= on_goal,
            }
        }
        trace
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mix_holds_what_it_promises() {
        let mut options = GenerateOptions::from(sokomill::Preset::Hdu);
        options.boxes = 2;
        let (mut cases, mut seen) = (Cases::new(&options, 5, 260, true), HashSet::new());
        for index in 0..260 {
            let grid = Grid::of(&cases.case(index));
            assert!(grid.width <= 7 && grid.height() <= 7 && (index > 5 || grid.walls.len() <= 9));
            let solution = cases.decide(&grid).expect("every case is decided");
            let trace = solution.as_ref().map(|solution| Trace::of(&grid, solution)).unwrap_or_default();
            let long = solution.as_ref().is_some_and(|solution| solution.pushes() >= 20);
            let traits = [
                solution.is_none(),
                long,
                trace.returns,
                trace.leaves_goal,
                trace.crosses_goal,
                grid.height() == 1,
                grid.walls.len() == 49,
            ];
            seen.extend((0..traits.len()).filter(|&at| traits[at]));
        }
        assert_eq!(seen.len(), 7, "{seen:?}");
    }
}
