//! How the solvers of a benchmark compare.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::bins::{cumulative, log_bin};
use super::card::name_of;
use super::grid::Grid;
use super::trial_row::TrialRow;
use crate::batch::Distribution;
use crate::format::Record;
use crate::level::Id;

const MOST_SOLVERS: usize = 24;
const MOST_VERDICTS: usize = 16;

/// The time of an answer that is not right, above that of any that is. Leaving it out would flatter the solver.
const NEVER: u64 = 1 << 20;

/// One run of one solver.
#[derive(Default)]
struct Runner {
    name: String,
    file: String,
    /// The index and the id of each of its levels. A level that comes again belongs to another run.
    levels: FxHashSet<(u64, Option<Id>)>,
    verdicts: BTreeMap<String, u64>,
    /// The log bins of the nanoseconds that answers took: of all, and by the level's cells.
    times: Distribution,
    by_size: BTreeMap<u64, (Distribution, Distribution)>,
}

#[derive(Default)]
pub(super) struct Race {
    runners: Vec<Runner>,
    grid: Grid,
    /// The rows of solvers that found no room.
    left_out: u64,
}

impl Race {
    pub fn add(&mut self, record: &Record, trial: TrialRow, file: &str) {
        let (name, verdict) = (format!("{:.200}", trial.solver), format!("{:.30}", trial.verdict));
        let level = (record.index, record.level.as_ref().ok().map(|level| level.id()));
        let is_its_run =
            |runner: &Runner| runner.name == name && runner.file == file && !runner.levels.contains(&level);
        if self.runners.len() < MOST_SOLVERS && !self.runners.iter().any(is_its_run) {
            self.runners.push(Runner { name: name.clone(), file: file.into(), ..Runner::default() });
        }
        let Some(number) = self.runners.iter().position(is_its_run) else {
            self.left_out += 1;
            return;
        };
        self.grid.add(record, trial, number);
        let runner = &mut self.runners[number];
        runner.levels.insert(level);
        let time = if trial.is_right() { trial.micros.map(|micros| log_bin(micros * 1e3)) } else { Some(NEVER) };
        if let (Some(time), Ok(level)) = (time, &record.level) {
            let cells = level.tiles().len();
            runner.times.add(time, 1);
            let (sizes, times) = runner.by_size.entry(log_bin(cells as f64) / 2).or_default();
            sizes.add(cells as u64, 1);
            times.add(time, 1);
        }
        let known = runner.verdicts.len() < MOST_VERDICTS || runner.verdicts.contains_key(&verdict);
        *runner.verdicts.entry(if known { verdict } else { "other".into() }).or_default() += 1;
    }

    /// The solver's name, and which of its runs this is if it has several.
    fn name(&self, runner: &Runner) -> String {
        let runs: Vec<_> = self.runners.iter().filter(|other| other.name == runner.name).collect();
        let run = 1 + runs.iter().take_while(|other| !std::ptr::eq(**other, runner)).count();
        match runs.len() {
            1 => runner.name.clone(),
            _ => format!("{} (run {run}, {:.60})", runner.name, name_of(&runner.file)),
        }
    }

    /// A time is null where it falls on a failure.
    pub fn summary(self) -> Value {
        let time = |times: &Distribution, share: f64| times.quantile(share).filter(|&time| time < NEVER);
        let runner = |runner: &Runner| {
            let medians =
                runner.by_size.values().filter_map(|(sizes, times)| Some([sizes.quantile(0.5)?, time(times, 0.5)?]));
            json!({
                "name": self.name(runner),
                "verdicts": runner.verdicts,
                "median": time(&runner.times, 0.5),
                "slow": time(&runner.times, 0.95),
                "cactus": cumulative(&runner.times).into_iter().filter(|step| step.0 < NEVER).collect::<Vec<_>>(),
                "bySize": medians.collect::<Vec<_>>(),
            })
        };
        let runners: Vec<_> = self.runners.iter().map(runner).collect();
        json!({
            "runners": runners,
            "leftOut": self.left_out,
            "grid": self.grid.summary(),
        })
    }
}
