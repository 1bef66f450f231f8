//! Writes the rows of `bench` and `stress`, and sums them up.

mod row;
mod standing;

use std::time::Duration;

use anyhow::Result;
use row::Row;
use sokomill::Level;
use standing::{Standing, time_text};

use super::args::TableArgs;
use super::output::Table;
use super::outside::Trial;
use super::words::counted;

/// Reference searches that took less than this are not worth a word.
const NOTICEABLE: Duration = Duration::from_secs(5);

/// One level, put to every solver that can take it.
pub struct Contest {
    pub index: u64,
    pub title: String,
    pub level: Level,
    /// In the order of the solvers' names.
    pub trials: Vec<Option<Trial>>,
    /// What our own searches took.
    pub reference_time: Duration,
}

pub struct Scoreboard {
    table: Table<Row>,
    standings: Vec<Standing>,
    pub levels: u64,
    shared_levels: u64,
    unverified: u64,
    pub faults: u64,
    reference_time: Duration,
}

impl Scoreboard {
    pub fn create(args: &TableArgs, names: impl Iterator<Item = String>) -> Result<Self> {
        Ok(Self {
            table: args.create(Row::schema())?,
            standings: names.map(Standing::new).collect(),
            levels: 0,
            shared_levels: 0,
            unverified: 0,
            faults: 0,
            reference_time: Duration::ZERO,
        })
    }

    /// Writes the level's rows. Returns a line for each answer that shows sokomill itself to be wrong.
    pub fn add(&mut self, contest: &Contest) -> Result<Vec<String>> {
        let stands = |trial: &Trial| trial.judgement.verdict.stands();
        let is_shared = contest.trials.iter().all(|trial| trial.as_ref().is_some_and(stands));
        let mut alarms = Vec::new();
        self.levels += 1;
        self.shared_levels += u64::from(is_shared);
        self.reference_time += contest.reference_time;
        for (standing, trial) in self.standings.iter_mut().zip(&contest.trials) {
            let Some(trial @ Trial { judgement, .. }) = trial else { continue };
            let row = Row {
                index: contest.index,
                title: contest.title.clone(),
                level: contest.level.clone(),
                solver: standing.name.clone(),
                trial: trial.clone(),
            };
            standing.add(&row, is_shared);
            self.unverified += u64::from(row.is_unverified());
            self.faults += u64::from(!stands(trial) || judgement.our_fault);
            alarms.extend(judgement.our_fault.then(|| format!("{}: {}", contest.level.board(), judgement.detail)));
            self.table.write(&row)?;
        }
        Ok(alarms)
    }

    pub fn flush(&mut self) -> Result<()> {
        self.table.flush()
    }

    /// Ends the file, and returns the summary. That of a benchmark says more.
    pub fn finish(self, is_benchmark: bool) -> Result<Vec<String>> {
        self.table.finish()?;
        let standings: Vec<_> = self.standings.iter().filter(|standing| standing.verdicts.total() > 0).collect();
        let mut lines = vec![standing::overview(&standings, is_benchmark)];
        lines.extend(standing::by_size(&standings).filter(|_| is_benchmark).map(|table| format!("\n{table}")));
        if standings.len() > 1 && (1..self.levels).contains(&self.shared_levels) {
            let levels = counted(self.shared_levels, "level");
            lines.push(format!("Ratios and lengths are over the {levels} that every solver got right."));
        }
        if is_benchmark && self.faults > 0 {
            lines.push(
                "In a median, a failure counts as slower than any right answer. Totals leave failures out.".into(),
            );
        }
        let faulty = standings.iter().filter(|standing| standing.verdicts.ok() < standing.verdicts.total());
        lines.extend(faulty.map(|standing| format!("{}: {}", standing.short_name(), standing.verdicts.listed())));
        if self.unverified > 0 {
            lines.push(format!(
                "{} counted as ok could not be checked; `detail` says why.",
                counted(self.unverified, "answer")
            ));
        }
        if is_benchmark && self.reference_time > NOTICEABLE {
            let time = time_text(self.reference_time);
            lines.push(format!("Searching for the optima took {time} besides; --no-reference leaves that out."));
        }
        Ok(lines)
    }
}

/// The note that keeps a comparison with an outside solver honest.
pub fn starting_note(cost: Duration) -> String {
    format!(
        "Starting a process costs {} here. That is part of every outside time, and of no built-in one.",
        time_text(cost)
    )
}
