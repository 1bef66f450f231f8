//! How the solvers of a benchmark compare.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::bins::{cumulative, log_bin};
use super::grid::Grid;
use super::trial_row::TrialRow;
use crate::batch::Distribution;
use crate::format::Record;

const MOST_SOLVERS: usize = 24;
const MOST_VERDICTS: usize = 16;

/// The time of an answer that is not right, above that of any that is. Leaving it out would flatter the solver.
const NEVER: u64 = 1 << 20;

#[derive(Default)]
struct Runner {
    name: String,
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
    pub fn add(&mut self, record: &Record, trial: TrialRow) {
        let (name, verdict) = (format!("{:.200}", trial.solver), format!("{:.30}", trial.verdict));
        if self.runners.len() < MOST_SOLVERS && self.runners.iter().all(|runner| runner.name != name) {
            self.runners.push(Runner { name: name.clone(), ..Runner::default() });
        }
        let Some(number) = self.runners.iter().position(|runner| runner.name == name) else {
            self.left_out += 1;
            return;
        };
        self.grid.add(record, trial, number);
        let runner = &mut self.runners[number];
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

    /// A time is null where it falls on a failure.
    pub fn summary(self) -> Value {
        let time = |times: &Distribution, share: f64| times.quantile(share).filter(|&time| time < NEVER);
        let runner = |runner: &Runner| {
            let medians =
                runner.by_size.values().filter_map(|(sizes, times)| Some([sizes.quantile(0.5)?, time(times, 0.5)?]));
            json!({
                "name": runner.name,
                "verdicts": runner.verdicts,
                "median": time(&runner.times, 0.5),
                "slow": time(&runner.times, 0.95),
                "cactus": cumulative(&runner.times).into_iter().filter(|step| step.0 < NEVER).collect::<Vec<_>>(),
                "bySize": medians.collect::<Vec<_>>(),
            })
        };
        json!({
            "runners": self.runners.iter().map(runner).collect::<Vec<_>>(),
            "leftOut": self.left_out,
            "grid": self.grid.summary(),
        })
    }
}
