//! `sokomill states`.

use anyhow::{Error, Result};
use clap::Args;
use sokomill::Objective;
use sokomill::batch::Sink;
use sokomill::files::{Sourced, Table, describe};
use sokomill::learn::{Along, LevelStates, State, StatesOptions};

use super::done::Done;
use crate::cli::advice;
use crate::cli::args::values::{self, one_of};
use crate::cli::args::{InputArgs, LimitArgs, RunArgs, TableArgs};
use crate::cli::progress::Progress;
use crate::cli::words::counted;

/// Label positions with their exact distance and best moves, and write one row each
#[derive(Args)]
#[command(after_help = "\
Examples:
  sokomill states levels.csv --detours 4 -o imitation.parquet
  sokomill states levels.csv --detours 100 --lost 0.3 -o values.parquet
  sokomill states small.csv --along all -o all.parquet")]
pub struct States {
    #[command(flatten)]
    input: InputArgs,
    /// The positions along an optimal solution, or all that moves can reach
    #[arg(long, default_value = "solution", value_parser = one_of(Along::ALL, Along::name), help_heading = "Positions")]
    along: Along,
    /// Add this many random walks away from the solution
    #[arg(long, value_name = "K", value_parser = values::count, help_heading = "Positions")]
    detours: Option<u64>,
    /// The most moves in a detour [default: 8]
    #[arg(long, value_name = "N", value_parser = values::count, requires = "detours", help_heading = "Positions")]
    detour_length: Option<u64>,
    /// Make this share of the rows, from 0 to 0.99, positions with no solution
    #[arg(long, value_name = "SHARE", help_heading = "Positions")]
    lost: Option<f64>,
    /// The same seed gives the same detours
    #[arg(long, value_name = "N", default_value = "0", help_heading = "Positions")]
    seed: u64,
    /// What a distance counts
    #[arg(long, default_value = "moves", help_heading = "Positions")]
    #[arg(value_parser = one_of(&[Objective::Moves, Objective::Pushes], Objective::name))]
    objective: Objective,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    run: RunArgs,
}

struct Rows {
    table: Table<State>,
    progress: Progress,
    levels: u64,
    positions: u64,
}

impl Sink<LevelStates> for Rows {
    type Error = anyhow::Error;

    fn take(&mut self, level: LevelStates, _: &[u8]) -> Result<()> {
        let record = &level.record;
        let mut fault = match (&record.level, level.limit) {
            (Err(invalid), _) => advice::for_level(&invalid.error),
            (_, Some(limit)) => format!("not every position is labelled, as {limit}"),
            _ => String::new(),
        };
        advice::add_for_limit(&mut fault, level.limit);
        if !fault.is_empty() {
            self.progress.warn(&format!("{}: {fault}", describe(&record.source, record)));
        }
        self.levels += 1;
        for state in level.states() {
            self.positions += 1;
            self.table.write(&state)?;
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(self.table.flush()?)
    }
}

impl States {
    pub fn run(self) -> Result<Done> {
        let options = self.options()?;
        let target = self.table.target();
        let inputs = self.input.open(&target)?;
        let table = self.table.create(State::schema())?;
        let progress = Progress::new(self.run.quiet, target.is_stdout(), None);
        progress.count_in_background(inputs.counter());

        let batch = progress.follow(self.run.batch(), 0).eager(!inputs.is_repeatable());
        let levels = inputs.items(|_| true).map(|item| item.map(Sourced));
        let mut rows = Rows { table, progress, levels: 0, positions: 0 };
        batch.states_with(levels, &options, &mut rows)?;

        let Rows { table, mut progress, levels, positions } = rows;
        table.finish()?;
        progress.finish(&[format!("{}, of {}", progress.pace(positions, "position"), counted(levels, "level"))]);
        Ok(Done::unless(progress.has_warned()))
    }

    fn options(&self) -> Result<StatesOptions> {
        let mut options = StatesOptions::default();
        options.along = self.along;
        options.detours = self.detours.unwrap_or(0);
        options.detour_length = self.detour_length.unwrap_or(options.detour_length);
        options.seed = self.seed;
        options.solve = self.limits.options(self.objective);
        options.lost = self.lost;
        options.check().map_err(Error::msg)?;
        Ok(options)
    }
}
