//! The rows of `bench` and `stress`.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use sokomill::batch::Distribution;
use sokomill::format::Record;

use super::bins::{cumulative, log_bin};

const MOST_SOLVERS: usize = 24;
const MOST_VERDICTS: usize = 16;

#[derive(Default)]
struct Runner {
    name: String,
    verdicts: BTreeMap<String, u64>,
    /// The log bins of the nanoseconds that right answers took: of all, and by the level's cells.
    times: Distribution,
    by_size: BTreeMap<u64, (Distribution, Distribution)>,
}

#[derive(Default)]
pub struct Race {
    runners: Vec<Runner>,
    /// The rows of solvers that found no room.
    left_out: u64,
}

impl Race {
    /// Says whether the record is a row of a benchmark.
    pub fn add(&mut self, record: &Record) -> bool {
        let (Some(name), Some(verdict)) = (record.extra("solver"), record.extra("verdict")) else { return false };
        let (name, verdict) = (format!("{name:.200}"), format!("{verdict:.30}"));
        if self.runners.len() < MOST_SOLVERS && self.runners.iter().all(|runner| runner.name != name) {
            self.runners.push(Runner { name: name.clone(), ..Runner::default() });
        }
        let Some(runner) = self.runners.iter_mut().find(|runner| runner.name == name) else {
            self.left_out += 1;
            return true;
        };
        let micros = record.extra("wall_us").and_then(|text| text.trim().replace(',', ".").parse::<f64>().ok());
        if let (Some(micros), Ok(level), "ok") =
            (micros.filter(|micros| micros.is_finite()), &record.level, verdict.as_str())
        {
            let (time, cells) = (log_bin(micros * 1e3), level.tiles().len());
            runner.times.add(time, 1);
            let (sizes, times) = runner.by_size.entry(log_bin(cells as f64) / 2).or_default();
            sizes.add(cells as u64, 1);
            times.add(time, 1);
        }
        let known = runner.verdicts.len() < MOST_VERDICTS || runner.verdicts.contains_key(&verdict);
        *runner.verdicts.entry(if known { verdict } else { "other".into() }).or_default() += 1;
        true
    }

    pub fn summary(&self) -> Value {
        let runner = |runner: &Runner| {
            json!({
                "name": runner.name,
                "verdicts": runner.verdicts,
                "median": runner.times.quantile(0.5),
                "slow": runner.times.quantile(0.95),
                "cactus": cumulative(&runner.times),
                "bySize": runner.by_size.values().map(|(sizes, times)| [sizes.quantile(0.5), times.quantile(0.5)]).collect::<Vec<_>>(),
            })
        };
        json!({ "runners": self.runners.iter().map(runner).collect::<Vec<_>>(), "leftOut": self.left_out })
    }
}
