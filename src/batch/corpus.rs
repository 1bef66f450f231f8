//! Takes draws in order, keeps the new levels, and knows when to give up.
//!
//! Giving up depends on counts alone, and only on what has happened since rows that a partial file holds.
//! So it happens at the same draw on any machine, and after resuming.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::error::OrderError;
use super::order::{Order, Stage};
use super::shortfall::{Shortage, Shortfall};
use super::summary::{Counted, Summary};
use crate::format::{Record, Same};
use crate::generate::{Draw, Generator};
use crate::level::Id;

/// A stage ends when this many draws have not brought this many new levels.
const WINDOW_DRAWS: u64 = 50_000;
const WINDOW_LEVELS: usize = 100;

/// It also ends when this much work has brought none, in this many times the draws that a level has taken so far.
/// Where draws are costly and often miss, a few misses in a row are only bad luck.
const FRUITLESS_STEPS: u64 = 3 * Draw::MAX_STEPS;
const FRUITLESS_GAPS: u64 = 12;

/// An [`Order`] in the course of being filled. [`Batch::fill_with`](super::Batch::fill_with) takes it to its end.
pub struct Corpus<'a> {
    pub(super) order: &'a Order,
    pub(super) summary: Summary,
    ids: FxHashSet<Id>,
    stages: Vec<Stage>,
    /// The stage being filled; their number once all are over.
    stage: usize,
    run: StageRun,
}

/// What a corpus needs to know of a draw.
#[derive(Clone, Copy)]
pub(super) enum Offered {
    /// A level, with what the order compares to tell repeats.
    Level {
        key: Id,
        row: Counted,
    },
    Excluded,
    /// No level. Most of the starts that it tried were too large to measure, or else off the bands.
    Nothing {
        too_large: bool,
    },
}

/// How the present stage has gone so far.
struct StageRun {
    levels: u64,
    draws: u64,
    /// The value of `draws` after each of the latest levels, with 0 for the stage's start.
    recent: VecDeque<u64>,
    waste: Waste,
}

/// What the draws since the latest level have come to.
#[derive(Default)]
struct Waste {
    steps: u64,
    repeats: u64,
    excluded: u64,
    too_large: u64,
    empty: u64,
}

impl Default for StageRun {
    fn default() -> Self {
        Self { levels: 0, draws: 0, recent: [0].into(), waste: Waste::default() }
    }
}

impl StageRun {
    fn is_fruitless(&self) -> bool {
        let latest = self.recent.back().copied().unwrap_or(0);
        let usual_gap = latest.div_ceil(self.levels.max(1));
        self.waste.steps >= FRUITLESS_STEPS && self.draws - latest >= usual_gap.saturating_mul(FRUITLESS_GAPS)
    }
}

impl<'a> Corpus<'a> {
    /// A corpus with no levels yet.
    pub fn new(order: &'a Order) -> Result<Self, OrderError> {
        let stages = order.stages()?;
        Ok(Self {
            order,
            summary: Summary::default(),
            ids: FxHashSet::default(),
            stages,
            stage: 0,
            run: StageRun::default(),
        })
    }

    /// The levels that this shard of the order is to hold.
    pub fn wanted(&self) -> u64 {
        self.stages.iter().map(|stage| stage.count).sum()
    }

    /// The counts so far.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Takes the next row that an interrupted run of the same order made. The rest is then as if it had gone on.
    pub fn restore(&mut self, record: &Record) {
        while self.stage + 1 < self.stages.len() && (self.missing() == 0 || self.is_of_a_later_stage(record.index)) {
            self.end_stage();
        }
        self.run.draws = self.draws_to(record.index);
        self.ids.extend(record.level.as_ref().map(|level| self.order.same.key(record).unwrap_or_else(|| level.id())));
        self.count(Counted::of(record));
    }

    /// The draws of this stage up to and including the one with this number.
    fn draws_to(&self, index: u64) -> u64 {
        let stage = &self.stages[self.stage];
        (index.saturating_sub(stage.first) / stage.stride).saturating_add(1)
    }

    /// Whether the next stage has this draw, and this one would have given up before it.
    fn is_of_a_later_stage(&self, index: u64) -> bool {
        index >= self.stages[self.stage + 1].first && self.is_past_window(self.draws_to(index) - 1)
    }

    /// The present stage's generator and the draws that it has left, or `None` once all stages are over.
    pub(super) fn next_draws(&self) -> Option<(Generator, impl Iterator<Item = u64> + use<>)> {
        let &Stage { ref generator, first, stride, .. } = self.stages.get(self.stage)?;
        Some((generator.clone(), (self.run.draws..).map(move |draw| first.wrapping_add(draw * stride))))
    }

    /// Goes on to the next stage, whether this one is full or not.
    pub(super) fn end_stage(&mut self) {
        let (stage, found) = (&self.stages[self.stage], self.run.levels);
        if found < stage.count {
            let shortfall =
                Shortfall { bands: stage.bands.clone(), wanted: stage.count, found, cause: self.shortage() };
            self.summary.shortfalls.push(shortfall);
        }
        self.run = StageRun::default();
        self.stage += 1;
    }

    /// The number of the present stage, from 1, if there is a curriculum.
    pub(super) fn stage_number(&self) -> Option<usize> {
        self.order.curriculum.map(|_| self.stage + 1)
    }

    /// Why the present stage has run dry.
    fn shortage(&self) -> Shortage {
        let Waste { repeats, excluded, too_large, empty, .. } = self.run.waste;
        let finds_levels = repeats + excluded > too_large + empty || self.run.levels > 0 && too_large + empty == 0;
        // Once the other rooms are used up, most draws are repeats, so a tenth is enough to blame the exclusion.
        if finds_levels && 9 * excluded > repeats {
            let compares_rooms = matches!(self.order.exclude.same(), Same::Room);
            if compares_rooms { Shortage::ExcludedRooms } else { Shortage::ExcludedLevels }
        } else if finds_levels {
            Shortage::Repeats
        } else if too_large > empty {
            Shortage::TooLargeToMeasure
        } else if self.order.levels.unsolvable > 0.0 && empty > 0 {
            Shortage::SeldomLost
        } else if self.stages[self.stage].bands.is_empty() {
            Shortage::NoStart
        } else {
            Shortage::OutOfReach
        }
    }

    /// Takes the next draw, which took `steps`, and says whether its level is kept.
    pub(super) fn offer(&mut self, offered: Offered, steps: u64) -> bool {
        self.run.draws += 1;
        let waste = &mut self.run.waste;
        match offered {
            Offered::Level { key, row } if self.ids.insert(key) => {
                self.count(row);
                return true;
            }
            Offered::Level { .. } => {
                self.summary.duplicates += 1;
                waste.repeats += 1;
            }
            Offered::Excluded => {
                self.summary.excluded += 1;
                waste.excluded += 1;
                // The excluded levels may be the very first draws of this seed, and that work is not in vain.
                if self.run.draws <= 2 * self.order.exclude.records {
                    return false;
                }
            }
            Offered::Nothing { too_large } => {
                self.summary.missed += 1;
                waste.too_large += u64::from(too_large);
                waste.empty += u64::from(!too_large);
            }
        }
        waste.steps += steps;
        false
    }

    /// The draws that are worth starting: the levels still missing, and more where many draws go to waste.
    pub(super) fn demand(&self) -> u64 {
        let has_given_up = self.is_past_window(self.run.draws) || self.run.is_fruitless();
        if has_given_up || self.missing() == 0 || self.stages[self.stage].is_out_of_reach {
            return 0;
        }
        self.missing().saturating_add(self.run.draws.saturating_sub(self.run.levels) / 4)
    }

    fn count(&mut self, row: Counted) {
        self.summary.count(row);
        let run = &mut self.run;
        run.levels += 1;
        run.waste = Waste::default();
        if run.recent.len() == WINDOW_LEVELS {
            run.recent.pop_front();
        }
        run.recent.push_back(run.draws);
    }

    fn missing(&self) -> u64 {
        self.stages[self.stage].count.saturating_sub(self.run.levels)
    }

    /// The window is longer by the excluded levels, so that a run always gets past them.
    fn is_past_window(&self, draws: u64) -> bool {
        draws.saturating_sub(self.run.recent[0]) > WINDOW_DRAWS + self.order.exclude.records
    }
}

impl std::fmt::Debug for Corpus<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Corpus").field("summary", &self.summary).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::GenerateOptions;

    /// The draws that use up their whole budget in vain before `corpus` gives up.
    fn misses_borne(mut corpus: Corpus) -> u64 {
        while corpus.demand() > 0 {
            corpus.offer(Offered::Nothing { too_large: false }, Draw::MAX_STEPS);
        }
        corpus.summary.missed
    }

    #[test]
    fn an_order_that_has_found_levels_outlasts_a_run_of_costly_misses() {
        let order = Order::new(GenerateOptions::default(), 10, 1);
        assert_eq!(misses_borne(Corpus::new(&order).unwrap()), 3);

        let mut corpus = Corpus::new(&order).unwrap();
        corpus.restore(&Record::new(1, "".into(), "#####|#@$.#|#####".parse().unwrap()));
        assert_eq!(misses_borne(corpus), 24);
    }
}
