//! A benchmark's table of levels by solver: the first levels, and later ones on which a solver failed.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};

use super::trial_row::TrialRow;
use crate::Id;
use crate::format::Record;

const FIRST_LEVELS: usize = 200;
const MOST_LEVELS: usize = 400;

/// The causes of so many failures are kept.
const MOST_CAUSES: usize = 1000;

#[derive(Serialize)]
struct Line {
    index: u64,
    title: String,
    /// By the solver's number.
    cells: BTreeMap<usize, Cell>,
}

#[derive(Serialize)]
struct Cell {
    verdict: String,
    micros: Option<f64>,
    pushes: Option<u64>,
    cause: Option<String>,
}

#[derive(Default)]
pub(super) struct Grid {
    lines: BTreeMap<(u64, Id), Line>,
    /// The latest level, if it is to stay only should a solver fail on it. A level's rows come together.
    on_trial: Option<(u64, Id)>,
    causes: usize,
    is_cut: bool,
}

impl Grid {
    pub fn add(&mut self, record: &Record, trial: TrialRow, solver: usize) {
        let Ok(level) = &record.level else { return };
        let key = (record.index, level.id());
        if self.on_trial != Some(key) {
            self.drop_line_on_trial();
        }
        if !self.lines.contains_key(&key) {
            if self.lines.len() >= MOST_LEVELS {
                self.is_cut = true;
                return;
            }
            self.on_trial = (self.lines.len() >= FIRST_LEVELS).then_some(key);
        }
        self.on_trial.take_if(|_| !trial.is_right());
        self.causes += usize::from(!trial.is_right());
        let cell = Cell {
            verdict: format!("{:.30}", trial.verdict),
            micros: trial.micros,
            pushes: record.solution.as_ref().filter(|moves| !moves.is_empty()).map(|moves| pushes(moves)),
            cause: (!trial.is_right() && self.causes <= MOST_CAUSES).then(|| format!("{:.160}", record.detail)),
        };
        let title = format!("{:.120}", record.title);
        self.lines
            .entry(key)
            .or_insert(Line { index: record.index, title, cells: BTreeMap::new() })
            .cells
            .insert(solver, cell);
    }

    pub fn summary(mut self) -> Value {
        self.drop_line_on_trial();
        json!({ "lines": self.lines.into_values().collect::<Vec<_>>(), "isCut": self.is_cut })
    }

    fn drop_line_on_trial(&mut self) {
        self.is_cut |= self.on_trial.take().and_then(|key| self.lines.remove(&key)).is_some();
    }
}

/// `bench` writes pushes in capitals.
fn pushes(moves: &str) -> u64 {
    moves.bytes().filter(u8::is_ascii_uppercase).count() as u64
}
