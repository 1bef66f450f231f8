//! Sweeps one after another, forward and backward by turns, and wider whenever they stop finding anything.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use super::course::Course;
use super::sweep::{Sweep, Task};
use super::taste::{FOR_MOVES, FOR_PUSHES, Ranges, Taste};
use crate::analysis::bound::Bound;
use crate::analysis::tables::Tables;
use crate::analysis::walk::{Push, Walker};
use crate::geometry::{Fixed, Packed};
use crate::level::{Level, Objective};
use crate::limits::{BigVec, Budget, Stop};
use crate::solve::options::Costs;
use crate::solve::route::Route;

/// The positions that the first sweep takes at each anchor.
const FIRST_WIDTH: usize = 16;

/// A sweep is no wider than this, or than this memory allows. Wider ones would gain less than more of them do.
const MOST_WIDTH: usize = 1 << 16;
const MOST_BYTES: usize = 128 << 20;

/// The search around one level's best solution.
pub(in crate::solve) struct Vicinity<'a> {
    level: &'a Level,
    sweeper: Box<dyn Sweeper>,
    costs: Costs,
    ranges: &'static Ranges,
    random: ChaCha8Rng,
    walker: Walker,
    sweeps: usize,
    width: usize,
    memory: usize,
}

/// What one sweep is to do.
struct Order<'a> {
    pushes: &'a [Push],
    is_forward: bool,
    costs: Costs,
    ranges: &'a Ranges,
    width: usize,
    memory: usize,
}

/// Sweeps, with whichever bitboard suits the level.
trait Sweeper {
    /// The pushes of the best solution that a sweep has found, also if it was stopped.
    fn sweep(
        &mut self,
        order: &Order,
        random: &mut ChaCha8Rng,
        budget: &mut Budget,
    ) -> (Option<Vec<Push>>, Result<(), Stop>);

    /// What it keeps between sweeps.
    fn bytes(&self) -> usize;
}

impl<'a> Vicinity<'a> {
    /// There is none for a floor whose bounds hold more than 4,096 cells. `known` must solve the level.
    pub fn new(
        level: &'a Level,
        known: &Route,
        objective: Objective,
        memory: usize,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Stop> {
        let start = match level.bounds() {
            floor if Packed::<2>::serves(floor) => Sweeps::<Packed<2>>::start,
            floor if Packed::<4>::serves(floor) => Sweeps::<Packed<4>>::start,
            floor if Packed::<8>::serves(floor) => Sweeps::<Packed<8>>::start,
            floor if Packed::<64>::serves(floor) => Sweeps::<Packed<64>>::start,
            _ => return Ok(None),
        };
        // The second count breaks ties even where it was not asked for, which leads out of plateaus.
        let (both, ranges) = match objective {
            Objective::Moves | Objective::MovesPushes => (Objective::MovesPushes, &FOR_MOVES),
            Objective::Pushes | Objective::PushesMoves => (Objective::PushesMoves, &FOR_PUSHES),
            Objective::Any => (Objective::PushesMoves, &FOR_MOVES),
        };
        Ok(Some(Self {
            level,
            sweeper: start(level, &known.pushes, budget)?,
            costs: Costs::of(both),
            ranges,
            random: ChaCha8Rng::seed_from_u64(0),
            walker: Walker::default(),
            sweeps: 0,
            width: FIRST_WIDTH,
            memory: memory.min(MOST_BYTES),
        }))
    }

    /// Makes the next sweep, and puts what it finds in `best` unless that is better.
    pub fn turn(&mut self, best: &mut Route, budget: &mut Budget) -> Result<(), Stop> {
        let (costs, is_forward) = (self.costs, self.sweeps.is_multiple_of(2));
        let Self { ranges, width, memory, .. } = *self;
        let order = Order { pushes: &best.pushes, is_forward, costs, ranges, width, memory };
        let (found, ended) = self.sweeper.sweep(&order, &mut self.random, budget);
        let (before, found) =
            (best.cost(costs), found.and_then(|it| Route::of_pushes(self.level, it, &mut self.walker)));
        if let Some(found) = found.filter(|found| found.cost(costs) <= before) {
            *best = found;
        }
        self.sweeps += 1;
        if costs.leading(best.cost(costs)) == costs.leading(before) {
            self.width = MOST_WIDTH.min(width + width / 4);
        }
        ended
    }

    pub fn bytes(&self) -> usize {
        self.sweeper.bytes()
    }
}

struct Sweeps<B> {
    /// Pulling, and pushing.
    courses: [Course<B>; 2],
    sweep: Sweep<B>,
    bytes: usize,
}

impl<B: Fixed + 'static> Sweeps<B> {
    fn start(level: &Level, pushes: &[Push], budget: &mut Budget) -> Result<Box<dyn Sweeper>, Stop> {
        let mut tables = Tables::<B>::default();
        tables.prepare(level, budget)?;
        let (mut ahead, mut back, mut solved) =
            (std::mem::take(&mut tables.bound), Bound::default(), BigVec::default());
        let Tables { board, poses, start, count, .. } = &tables;
        back.build(&poses.pulled, &poses.pushed, *count, |number| [start.as_flattened()[number]; 4], budget)?;
        let player = pushes.last().map_or(tables.player, |push| board.shape.bit(push.from));
        poses.place(&board.shape, &board.goals, player, &mut solved, budget)?;
        let pulling = Course::new(&tables, false, &mut back, &solved, budget)?;
        let courses = [pulling, Course::new(&tables, true, &mut ahead, start, budget)?];
        Ok(Box::new(Self { courses, sweep: Sweep::default(), bytes: 0 }))
    }
}

impl<B: Fixed> Sweeper for Sweeps<B> {
    fn sweep(
        &mut self,
        order: &Order,
        random: &mut ChaCha8Rng,
        budget: &mut Budget,
    ) -> (Option<Vec<Push>>, Result<(), Stop>) {
        let course = &self.courses[usize::from(order.is_forward)];
        // No solution has more lines than pushes.
        let (boxes, most_lines) = (course.boxes.count(), order.pushes.len());
        let fits = |&width: &usize| Sweep::<B>::bytes_for(most_lines, width, boxes) <= order.memory;
        let narrower = |width: &usize| Some(width / 2).filter(|&width| width > 0);
        let width = std::iter::successors(Some(order.width), narrower).find(fits).unwrap_or(1);
        let taste = Taste::draw(order.ranges, width, course, order.pushes, random);
        let lines = course.lines(order.pushes, || random.next_u32() % 100 < taste.cuts);
        self.bytes = self.bytes.max(Sweep::<B>::bytes_for(lines.len(), taste.width(), boxes));
        budget.pace(boxes * course.rules.shape.bit_count() / 16);
        if let Err(stop) = budget.reserve(self.bytes) {
            return (None, Err(stop));
        }
        let task = Task { course, lines: &lines, costs: order.costs, taste: &taste };
        let (found, ended) = self.sweep.run(&task, self.bytes, budget);
        (found.map(|lines| course.pushes(&lines)), ended)
    }

    fn bytes(&self) -> usize {
        self.bytes
    }
}
