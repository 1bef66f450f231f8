//! Takes draws in order, keeps the new levels, and knows when to give up.
//!
//! Giving up depends on counts alone, and only on what has happened since rows that a partial file holds.
//! So it happens at the same draw on any machine, and after `--resume`.

use std::collections::VecDeque;

use anyhow::Result;
use rustc_hash::FxHashSet;
use sokomill::format::Record;
use sokomill::{Draw, Id};

use super::stages::Stage;
use crate::cli::output::{Encoded, LevelOutput};
use crate::cli::pipeline::Sink;
use crate::cli::progress::Progress;
use crate::cli::tally::{self, Mark, Tally};

/// The run ends when this many draws have not brought this many new levels.
const WINDOW_DRAWS: u64 = 50_000;
const WINDOW_LEVELS: usize = 100;

/// It also ends when this much work has brought none.
const FRUITLESS_STEPS: u64 = 3 * Draw::MAX_STEPS;

pub struct Drawn {
    pub steps: u64,
    pub made: Option<Made>,
}

pub struct Made {
    pub id: Id,
    pub encoded: Encoded,
    pub mark: Mark,
}

pub struct Corpus<'a> {
    pub tally: Tally,
    ids: FxHashSet<Id>,
    excluded: FxHashSet<Id>,
    stages: &'a [Stage],
    stage: usize,
    /// The stage's levels and draws so far.
    levels: u64,
    draws: u64,
    /// The value of `draws` after each of the latest levels, with 0 for the stage's start.
    recent: VecDeque<u64>,
    fruitless_steps: u64,
    repeats: u64,
    barred: u64,
    misses: u64,
    last_missed: bool,
}

impl<'a> Corpus<'a> {
    pub fn new(excluded: FxHashSet<Id>, stages: &'a [Stage]) -> Self {
        Self {
            tally: Tally::default(),
            ids: FxHashSet::default(),
            excluded,
            stages,
            stage: 0,
            levels: 0,
            draws: 0,
            recent: [0].into(),
            fruitless_steps: 0,
            repeats: 0,
            barred: 0,
            misses: 0,
            last_missed: false,
        }
    }

    /// Takes a row of the partial file.
    pub fn restore(&mut self, record: &Record) {
        self.move_past_full_stages();
        let stage = &self.stages[self.stage];
        self.draws = record.index.saturating_sub(stage.first) / stage.stride + 1;
        self.ids.extend(record.level.as_ref().map(|level| level.id()));
        self.count(Mark::of(record));
    }

    /// The draws that stage `number` has left, or `None` if it is done or an earlier one gave up.
    pub fn begin(&mut self, number: usize) -> Option<impl Iterator<Item = u64> + use<>> {
        self.move_past_full_stages();
        let Stage { first, stride, .. } = self.stages[number];
        (number == self.stage).then(|| (self.draws..).map(move |draw| first + draw * stride))
    }

    fn move_past_full_stages(&mut self) {
        while self.missing() == 0 && self.stage + 1 < self.stages.len() {
            (self.stage, self.levels, self.draws, self.recent) = (self.stage + 1, 0, 0, [0].into());
        }
    }

    fn count(&mut self, mark: Mark) {
        self.tally.add(mark);
        (self.levels, self.fruitless_steps) = (self.levels + 1, 0);
        if self.recent.len() == WINDOW_LEVELS {
            self.recent.pop_front();
        }
        self.recent.push_back(self.draws);
    }

    fn missing(&self) -> u64 {
        self.stages[self.stage].count.saturating_sub(self.levels)
    }

    /// Excluded levels may be the very first draws of this seed, so the run always gets past that many.
    fn has_given_up(&self) -> bool {
        self.draws - self.recent[0] > WINDOW_DRAWS + self.excluded.len() as u64
            || self.fruitless_steps >= FRUITLESS_STEPS
    }

    pub fn ran_out_of_new_levels(&self) -> bool {
        !self.last_missed
    }

    pub fn dropped(&self) -> String {
        tally::dropped([
            (self.repeats, "as duplicates"),
            (self.barred, "as excluded"),
            (self.misses, "for missing the options"),
        ])
    }
}

pub struct Rows<'a> {
    pub corpus: Corpus<'a>,
    pub output: LevelOutput,
    pub progress: Progress,
}

impl Sink<Drawn> for Rows<'_> {
    fn take(&mut self, Drawn { steps, made }: Drawn, bytes: &[u8]) -> Result<()> {
        let corpus = &mut self.corpus;
        (corpus.draws, corpus.last_missed) = (corpus.draws + 1, made.is_none());
        match made {
            None => corpus.misses += 1,
            Some(made) if corpus.excluded.contains(&made.id) => {
                corpus.barred += 1;
                if corpus.draws <= corpus.excluded.len() as u64 * 2 {
                    return Ok(());
                }
            }
            Some(made) if !corpus.ids.insert(made.id) => corpus.repeats += 1,
            Some(made) => {
                if self.output.write(made.encoded, bytes, &mut self.progress)? {
                    corpus.count(made.mark);
                    return Ok(());
                }
            }
        }
        corpus.fruitless_steps += steps;
        Ok(())
    }

    fn pause(&mut self) -> Result<()> {
        self.progress.set(self.corpus.tally.rows);
        self.output.flush()
    }

    /// The levels still missing, and more where many draws go to waste.
    fn appetite(&self) -> u64 {
        let corpus = &self.corpus;
        match corpus.missing() {
            _ if corpus.has_given_up() => 0,
            0 => 0,
            missing => missing.saturating_add((corpus.draws - corpus.levels.min(corpus.draws)) / 4),
        }
    }
}
