//! Runs the strategies in turn, each round with more work than the last.

use rand::RngExt;

use super::detours::{self, Detours, Least};
use super::guide::Guide;
use super::line::{Line, Place};
use super::positions::Number;
use super::run::{Course, Run};
use super::strategies::{Aim, ROUND, ROUND_UNDER_A_CEILING, Strategy};
use super::world::{Ended, World};
use crate::analysis::tables::Tables;
use crate::analysis::walk::Push;
use crate::geometry::{Fixed, Packed};
use crate::level::Level;
use crate::limits::{Budget, Stop};

/// The steps for one share at first: about half a millisecond.
const FIRST_SHARE: u64 = 20_000;

/// A share grows by this part of the work so far, so that a round takes about five times as long as all before it.
const GROWTH: u64 = 40;

/// Under a ceiling the rounds are short, and each takes about a quarter as long as all before it.
const GROWTH_UNDER_A_CEILING: u64 = 150;

/// The part of the later runs toward an end that go on from the last run's best line. The others start afresh.
const RESUMING: f64 = 0.8;

/// What a turn came to.
pub(in crate::solve) enum Turn {
    Solved(Vec<Push>),
    Unsolvable,
    Open,
}

/// The feature search on one level, with whichever bitboard suits it.
pub(in crate::solve) trait Portfolio {
    /// Makes the next run.
    fn turn(&mut self, budget: &mut Budget) -> Result<Turn, Stop>;

    /// From now on only a solution of at most this many pushes will do, and no turn proves that there is none.
    fn set_ceiling(&mut self, pushes: u64);

    /// Bounds the pushes by searches of `most` positions.
    fn bound(&mut self, most: usize, budget: &mut Budget) -> Result<Least, Stop>;

    /// The work so far, in simple steps.
    fn steps(&self) -> u64;

    /// What it keeps between turns.
    fn bytes(&self) -> usize;
}

/// There is none for a floor whose bounds hold more than 4,096 cells. Each `variant` goes its own way.
///
/// The level must be unsolved, and its boxes must have a matching.
pub(in crate::solve) fn portfolio(
    level: &Level,
    variant: u64,
    budget: &mut Budget,
) -> Result<Option<Box<dyn Portfolio>>, Stop> {
    let start = match level.bounds() {
        floor if Packed::<2>::serves(floor) => Rounds::<Packed<2>>::start,
        floor if Packed::<4>::serves(floor) => Rounds::<Packed<4>>::start,
        floor if Packed::<8>::serves(floor) => Rounds::<Packed<8>>::start,
        floor if Packed::<16>::serves(floor) => Rounds::<Packed<16>>::start,
        floor if Packed::<64>::serves(floor) => Rounds::<Packed<64>>::start,
        _ => return Ok(None),
    };
    start(level, variant, budget).map(Some)
}

struct Rounds<B> {
    world: World<B>,
    /// The runs so far, and the place in the round at which they began.
    runs: usize,
    first: usize,
}

impl<B: Fixed + 'static> Rounds<B> {
    fn start(level: &Level, variant: u64, budget: &mut Budget) -> Result<Box<dyn Portfolio>, Stop> {
        let mut tables = Tables::<B>::default();
        tables.prepare(level, budget)?;
        budget.reserve(2 * tables.bytes)?;
        let world = World::new(tables, variant, budget)?;
        // Seven has no factor in common with the length of a round, so the variants begin at different strategies.
        Ok(Box::new(Self { world, runs: 0, first: 7 * variant as usize }))
    }

    fn run(&mut self, budget: &mut Budget) -> Result<(), Ended> {
        let has_ceiling = self.world.ceiling.is_some();
        let (round, growth): (&'static [Strategy], _) =
            if has_ceiling { (&ROUND_UNDER_A_CEILING, GROWTH_UNDER_A_CEILING) } else { (&ROUND, GROWTH) };
        let at = self.first + self.runs;
        let (strategy, is_varied) = (&round[at % round.len()], self.first > 0 || at >= round.len());
        let work = strategy.share * (FIRST_SHARE + self.world.work() / growth);
        let guide = Guide::new(&mut self.world, strategy, is_varied, work / 2, budget)?;
        let resumes =
            is_varied && !has_ceiling && (strategy.aim == Aim::Front || self.world.random.random_bool(RESUMING));
        self.runs += 1;
        Run::search(&mut self.world, guide, Course { pushes: strategy.pushes, resumes, work }, budget)
    }

    fn solution(&mut self, mut meeting: [Number; 2], budget: &Budget) -> Vec<Push> {
        let World { positions, ends: [_, start], mover, .. } = &mut self.world;
        meeting.sort_by_key(|&number| !positions[number].pushed);
        let places = |number| positions.line(number).map(|at| Place { boxes: at.boxes, player: at.player() });
        let mut all: Vec<_> = places(meeting[0]).collect();
        all.reverse();
        all.extend(places(meeting[1]));
        let mut line = Line::through(&start.rules, mover, &all);
        line.shorten(budget);
        line.pushes()
    }
}

impl<B: Fixed + 'static> Portfolio for Rounds<B> {
    fn turn(&mut self, budget: &mut Budget) -> Result<Turn, Stop> {
        let tables = &self.world.tables;
        budget.pace(tables.count * tables.board.shape.bit_count());
        match self.run(budget) {
            Ok(()) => Ok(Turn::Open),
            Err(Ended::Met(one, other)) => Ok(Turn::Solved(self.solution([one, other], budget))),
            Err(Ended::Unsolvable) => Ok(Turn::Unsolvable),
            Err(Ended::Stopped(stop)) => Err(stop),
        }
    }

    fn set_ceiling(&mut self, pushes: u64) {
        self.world.ceiling = Some(pushes as u32);
    }

    fn bound(&mut self, most: usize, budget: &mut Budget) -> Result<Least, Stop> {
        let held = self.world.bytes();
        let World { tables, ends: [_, start], mover, steps, .. } = &mut self.world;
        let matched = tables.bound.evaluate(&tables.start, budget)?.unwrap_or(0);
        budget.pace(tables.count * tables.board.shape.bit_count());
        let Some(potentials) = detours::potentials(tables) else {
            return Ok(Least { pushes: matched, is_final: true });
        };
        let waste = Detours { tables, rules: &start.rules, mover, potentials, most, held, steps }.least(budget)?;
        Ok(Least { pushes: matched + waste.pushes, ..waste })
    }

    fn steps(&self) -> u64 {
        self.world.work()
    }

    fn bytes(&self) -> usize {
        self.world.bytes()
    }
}
