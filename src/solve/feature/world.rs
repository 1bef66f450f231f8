//! What all runs on a level share: its tables, the positions reached, and what is known to be lost.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::deadlocks::Deadlocks;
use super::position_bound::{PoseRegions, PositionBound};
use super::positions::{Number, Position, Positions};
use super::routes::Routes;
use crate::analysis::macro_moves::{Mover, Stand};
use crate::analysis::rules::Rules;
use crate::analysis::tables::Tables;
use crate::geometry::{Bit, Direction, Fixed, cpu};
use crate::limits::{Budget, Stop};

/// What the parts of a search cost, in simple steps. Turns are measured in these, and so are the same on any machine.
pub(super) mod cost {
    pub const RUN: u64 = 1000;
    pub const POSITION: u64 = 60;
    pub const BOX: u64 = 4;
    pub const STAND: u64 = 4;
    pub const ADMISSION: u64 = 30;
    pub const QUEUEING: u64 = 3;
    /// This many patterns are compared in a step.
    pub const PATTERNS_A_STEP: usize = 16;
}

/// Why the search is over.
pub(super) enum Ended {
    /// One macro move joins these positions, which are from different ends.
    Met(Number, Number),
    Unsolvable,
    Stopped(Stop),
}

impl From<Stop> for Ended {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// A macro move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Move {
    from: u16,
    to: u16,
    /// The pushes or pulls, times four, plus the side that the player ends on.
    rest: u16,
}

impl Move {
    #[inline(always)]
    pub fn new(from: Bit, stand: &Stand) -> Self {
        Self { from: from.0 as u16, to: stand.bit.0 as u16, rest: stand.length << 2 | stand.side.index() as u16 }
    }

    /// A number for the box's new cell and the player's side of it.
    #[inline(always)]
    pub fn outcome(self) -> u64 {
        u64::from(self.to) << 2 | u64::from(self.rest % 4)
    }
}

/// The start or the goals, as a place to search from.
pub(super) struct End<B> {
    pub rules: Rules<B>,
    pub roots: Vec<Number>,
    /// The bound to the other end.
    pub bound: PositionBound<B>,
    pub deadlocks: Deadlocks<B>,
    /// The best position of the latest run.
    pub front: Option<Number>,
}

pub(super) struct World<B> {
    pub tables: Tables<B>,
    pub regions: PoseRegions<B>,
    pub mover: Mover<B>,
    pub routes: Routes,
    /// The goals' end, then the start's: so `pushes` is the index.
    pub ends: [End<B>; 2],
    pub positions: Positions<B>,
    pub random: ChaCha8Rng,
    /// If only a solution of at most this many pushes will do. Runs then prove nothing.
    pub ceiling: Option<u32>,
    /// The number of the present run.
    pub run: u32,
    /// The work that no part counts for itself.
    pub steps: u64,
}

impl<B: Fixed> World<B> {
    /// `tables` must have been prepared for a level that is not solved.
    pub fn new(tables: Tables<B>, seed: u64, budget: &Budget) -> Result<Self, Stop> {
        let (shape, goals) = (&tables.board.shape, tables.board.goals);
        let (regions, mut positions) = (PoseRegions::new(&tables), Positions::new());
        let mut end = |pushes: bool, roots: Vec<Position<B>>, targets: &B, player: Option<Bit>| {
            let bound = PositionBound::new((&tables.poses, &regions), pushes, targets, player, budget)?;
            let rules = Rules::new(&tables, pushes, &bound.bound);
            let roots = roots.into_iter().map(|root| positions.add(root)).collect();
            Ok(End { deadlocks: Deadlocks::new(&rules), rules, roots, bound, front: None })
        };
        let start = Position::root(tables.boxes, &shape.reach(&B::single(tables.player), &tables.boxes), true);
        let solved = shape.regions(&goals).map(|region| Position::root(goals, &region, false)).collect();
        let ends = [end(false, solved, &tables.boxes, Some(tables.player))?, end(true, vec![start], &goals, None)?];
        let (mover, random) = (Mover::new(shape), ChaCha8Rng::seed_from_u64(seed));
        Ok(Self {
            tables,
            regions,
            mover,
            routes: Routes::default(),
            ends,
            positions,
            random,
            ceiling: None,
            run: 0,
            steps: 0,
        })
    }

    /// All the work so far, in simple steps.
    pub fn work(&self) -> u64 {
        self.steps + self.routes.steps + self.ends.iter().map(|end| end.deadlocks.steps()).sum::<u64>()
    }

    pub fn bytes(&self) -> usize {
        // The tables have room for two bounds, and there are four. Each pose has a region.
        let fixed = 2 * self.tables.bytes + self.tables.poses.bits.len() * size_of::<B>();
        fixed + self.positions.bytes() + self.ends.iter().map(|end| end.deadlocks.bytes()).sum::<usize>()
    }

    #[inline(always)]
    pub fn allows(&self, pushes: u32) -> bool {
        self.ceiling.is_none_or(|ceiling| pushes <= ceiling)
    }

    /// Whether a position is lost, by all that has been learnt since it was made.
    #[inline(always)]
    pub fn is_lost(&mut self, number: Number) -> bool {
        let position = &mut self.positions[number];
        let deadlocks = &self.ends[usize::from(position.pushed)].deadlocks;
        let known = std::mem::replace(&mut position.checked, deadlocks.learnt() as u32) as usize;
        self.steps += ((deadlocks.learnt() - known) / cost::PATTERNS_A_STEP) as u64;
        position.is_lost = position.is_lost || deadlocks.is_newly_lost(known, &position.boxes, position.player());
        position.is_lost
    }

    /// The boxes after a move, where the moved one is, and where the player is.
    #[inline(always)]
    pub fn play(&self, parent: Number, Move { from, to, rest }: Move) -> (B, Bit, Bit) {
        let (from, to) = (Bit(from.into()), Bit(to.into()));
        let player = self.tables.board.shape.beside(to, Direction::from_index(usize::from(rest % 4)));
        (self.positions[parent].boxes.moved(from, to), to, player)
    }

    /// Ends the search if the move leads to a position of the other end.
    pub fn try_to_meet(&mut self, parent: Number, step: Move) -> Result<(), Ended> {
        let (boxes, _, player) = self.play(parent, step);
        let reach = self.tables.board.shape.reach(&B::single(player), &boxes);
        let child = self.positions[parent].child(parent, boxes, &reach, step.rest >> 2);
        match self.positions.find(&child) {
            Some(known)
                if self.positions[known].pushed != child.pushed
                    && self.allows(child.length + self.positions[known].length) =>
            {
                Err(Ended::Met(parent, known))
            }
            _ => Ok(()),
        }
    }

    /// Makes a move, and gives the position to the present run, unless it is lost or the run has had it.
    pub fn admit(&mut self, parent: Number, step: Move) -> Option<Number> {
        cpu::accelerated_for::<B, _>(
            #[inline(always)]
            || {
                self.steps += cost::ADMISSION;
                let (boxes, moved, player) = self.play(parent, step);
                let End { rules, deadlocks, .. } = &mut self.ends[usize::from(self.positions[parent].pushed)];
                if deadlocks.is_plainly_lost(rules, &boxes, moved, player) {
                    return None;
                }
                let reach = rules.shape.reach(&B::single(player), &boxes);
                let child = self.positions[parent].child(parent, boxes, &reach, step.rest >> 2);
                if let Some(number) = self.positions.find(&child) {
                    let known = &mut self.positions[number];
                    // The other end is met when the parent's children are listed, unless that is above the ceiling.
                    if known.pushed != child.pushed {
                        return None;
                    }
                    let has_more_room = known.shorten(&child) && self.ceiling.is_some();
                    let is_new = std::mem::replace(&mut known.run, self.run) != self.run;
                    return (is_new || has_more_room).then_some(number);
                }
                let is_lost = deadlocks.is_walled_off(rules, &mut self.mover.masses, &boxes, &reach)
                    || deadlocks.has_lost_corral(rules, &boxes, moved, &reach);
                (!is_lost).then(|| self.positions.add(child))
            },
        )
    }
}
