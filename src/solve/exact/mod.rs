//! The exact searches for several boxes, under every objective and on every size of board.

mod both_ends;
mod forward;
mod pairs;
mod queue;
mod symmetries;
#[cfg(test)]
mod tests;
mod walks;

use super::Found;
use super::options::Costs;
use crate::analysis::steps::Steps;
use crate::analysis::tables::Tables;
use crate::analysis::walk::Push;
use crate::geometry::{Bitboard, Direction, Family, PerWidth, Width, with_width};
use crate::level::{Level, Objective, Proof};
use crate::limits::{Budget, Stop};

/// Flooding this many cells takes about half a second.
const MANY_FLOODED_CELLS: usize = 1 << 28;

/// A floor is nearly all corridors if it has at least this many cells for each 2x2 block of them.
const CELLS_A_BLOCK: usize = 16;

/// How far a search has got.
#[derive(Clone, Copy)]
pub(super) enum Stage {
    /// The least cost of a solution, or `None` where there is none.
    Ended(Option<u64>),
    /// Every solution costs at least this.
    Open(u64),
}

#[derive(Default)]
struct Search<B: Bitboard> {
    tables: Tables<B>,
    is_matched: bool,
    forward: forward::Forward<B>,
    both_ends: both_ends::BothEnds<B>,
}

impl<B: Bitboard> Search<B> {
    fn begin(
        &mut self,
        level: &Level,
        costs: Costs,
        budget: &mut Budget,
        pushes: Option<&mut Vec<Push>>,
    ) -> Result<Stage, Stop> {
        self.is_matched = self.tables.prepare(level, budget)?;
        if !self.is_matched {
            return Ok(Stage::Ended(None));
        }
        let is_long = costs.is_long_search(budget);
        if costs.walk == 0 && is_long && B::WORDS.is_none() && self.has_long_corridors(budget)? {
            let with_steps = Costs::of(Objective::PushesMoves);
            let cost = self.both_ends.search(&mut self.tables, with_steps, budget, pushes)?;
            return Ok(Stage::Ended(cost.map(|cost| with_steps.leading(cost))));
        }
        if costs.walk == 0 && self.tables.count <= Steps::BOXES {
            if let ended @ Stage::Ended(_) = self.forward.search(&mut self.tables, budget, pushes)? {
                return Ok(ended);
            }
            // From here on its memory would not be counted.
            self.forward = forward::Forward::default();
        }
        self.both_ends.restart(&mut self.tables, costs, budget).map(Stage::Open)
    }

    fn matching_bound(&mut self, level: &Level, budget: &mut Budget) -> Result<u64, Stop> {
        self.tables.prepare(level, budget)?;
        Ok(self.tables.bound.evaluate(&self.tables.start, budget)?.unwrap_or(0).into())
    }

    fn advance(&mut self, nodes: usize, budget: &mut Budget, pushes: Option<&mut Vec<Push>>) -> Result<Stage, Stop> {
        self.tables.pace(budget);
        let least = self.both_ends.advance(&mut self.tables, nodes, budget)?;
        Ok(least.map_or_else(|| Stage::Ended(self.both_ends.best(&self.tables, pushes)), Stage::Open))
    }

    /// Whether the floor is nearly all corridors, and so large that a flood for each push would take very long.
    ///
    /// In a corridor the player has few ways to go, so following the steps costs far less.
    fn has_long_corridors(&mut self, budget: &Budget) -> Result<bool, Stop> {
        let Tables { board, bound, start, .. } = &mut self.tables;
        let (shape, pushes) = (&board.shape, bound.evaluate(start, budget)?.unwrap_or(0) as usize);
        if pushes.saturating_mul(shape.bit_count()) < MANY_FLOODED_CELLS {
            return Ok(false);
        }
        let pairs = shape.entered(Direction::Right);
        let blocks = shape.shift(pairs, Direction::Down).and(pairs);
        Ok(blocks.count() * CELLS_A_BLOCK <= shape.floor().count())
    }
}

struct Searches;

impl Family for Searches {
    type Of<B: Bitboard> = Search<B>;
}

/// All methods but [`Self::begin`] speak of the level that it was last given.
#[derive(Default)]
pub(super) struct Exact {
    all: PerWidth<Searches>,
    width: Width,
}

impl Exact {
    /// Builds the tables, and settles an easy level.
    pub fn begin(
        &mut self,
        level: &Level,
        costs: Costs,
        budget: &mut Budget,
        pushes: Option<&mut Vec<Push>>,
    ) -> Result<Stage, Stop> {
        self.width = Width::for_floor(level.bounds());
        with_width!(self.width, self.all, |search| search.begin(level, costs, budget, pushes))
    }

    /// The pushes of the cheapest matching of boxes to goals. An open search must not go on after this.
    pub fn matching_bound(&mut self, level: &Level, budget: &mut Budget) -> Result<u64, Stop> {
        self.width = Width::for_floor(level.bounds());
        with_width!(self.width, self.all, |search| search.matching_bound(level, budget))
    }

    /// Goes on with an open search until it has made `nodes` in all.
    pub fn advance(
        &mut self,
        nodes: usize,
        budget: &mut Budget,
        pushes: Option<&mut Vec<Push>>,
    ) -> Result<Stage, Stop> {
        with_width!(self.width, self.all, |search| search.advance(nodes, budget, pushes))
    }

    /// Takes an open search to its end.
    pub fn finish(&mut self, budget: &mut Budget, pushes: Option<&mut Vec<Push>>) -> Found {
        with_width!(self.width, self.all, |search| {
            search.tables.pace(budget);
            search.both_ends.finish(&mut search.tables, budget, pushes)
        })
    }

    /// The cost of the best solution that an open search has, whose pushes it adds to `pushes`.
    pub fn best(&mut self, pushes: &mut Vec<Push>) -> Option<u64> {
        with_width!(self.width, self.all, |search| search.both_ends.best(&search.tables, Some(pushes)))
    }

    /// What an open search holds.
    pub fn bytes(&mut self) -> usize {
        with_width!(self.width, self.all, |search| search.both_ends.bytes(&search.tables))
    }

    /// Frees an open search, which must not go on.
    pub fn abandon(&mut self) {
        with_width!(self.width, self.all, |search| search.both_ends = both_ends::BothEnds::default());
    }

    /// Why the level is unsolvable, once that is known.
    pub fn proof(&mut self) -> Proof {
        with_width!(self.width, self.all, |search| search.tables.proof(search.is_matched))
    }
}
