//! `sokomill stress`.

mod fault;
mod hunt;
mod shrinker;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Args;
use fault::Fault;
use hunt::{Examiner, Hunt};
use shrinker::Shrinker;
use sokomill::stress::Cases;
use sokomill::{GenerateOptions, Objective, Solver};

use crate::cli::args::{self, LimitArgs, RunArgs, ShapeArgs, TableArgs, values};
use crate::cli::commands::done::Done;
use crate::cli::output::Recipe;
use crate::cli::outside::{DEFAULT_TIME_LIMIT, Entrant, OutsideArgs, Protocol, Reference, Runner};
use crate::cli::progress::Progress;
use crate::cli::scoreboard::Scoreboard;
use crate::cli::words::{counted, printable, say};

/// Hunt for a level on which an outside solver is wrong, and shrink it
#[derive(Args)]
#[command(after_help = "\
The size and the boxes are the most that a level has. The protocols hdu and leetcode imply their presets.
Each solver, and our own, gets 10 seconds a level unless --time-limit says otherwise.

Examples:
  sokomill stress --solver ./a.out --protocol hdu -o /dev/null
  sokomill stress --solver 'python3 solver.py {input}' --claims moves --boxes 3 --size 9x9 -o runs.csv
  sokomill stress --solvers solvers.toml --preset boxoban --solvable-only --duration 60 -o runs.csv")]
pub struct Stress {
    /// The solver, run without a shell; {input} and {output} name files
    #[arg(long, value_name = "CMD", required_unless_present = "solvers")]
    solver: Option<String>,
    /// Levels to try
    #[arg(short = 'n', long, default_value = "1000", value_parser = values::count)]
    count: u64,
    /// Try levels for this long, in place of -n
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, conflicts_with = "count")]
    duration: Option<Duration>,
    /// Send no unsolvable level, for a solver that cannot say so
    #[arg(long)]
    solvable_only: bool,
    /// Go on after a fault, and shrink the first of each kind
    #[arg(long)]
    keep_going: bool,
    /// Where to save the failing levels
    #[arg(long, value_name = "DIR", default_value = "failures")]
    failures: PathBuf,
    #[command(flatten)]
    outside: OutsideArgs,
    #[command(flatten)]
    shape: ShapeArgs,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Stress {
    pub fn run(self) -> Result<Done> {
        let entrants = self.outside.entrants(self.solver.as_slice())?;
        let options = self.outside.shape(&self.shape, &entrants)?;
        let seed = args::seed(self.shape.seed)?;
        let cases = self.cases(&options, &entrants, seed)?;
        let mut limits = self.limits.options(Objective::Pushes);
        limits.time_limit.get_or_insert(DEFAULT_TIME_LIMIT);
        let ours = Solver::new(limits);
        let deadline = self.duration.and_then(|duration| Instant::now().checked_add(duration));
        let new_worker = || {
            let (runner, reference) = (Runner::new(&self.outside, &self.limits), Reference::new(Some(&ours)));
            let mut examiner = Examiner { cases: cases.clone(), entrants: &entrants, runner, reference, deadline };
            move |index: u64, _: &mut Vec<u8>| examiner.examine(index)
        };
        let count = self.duration.is_none().then_some(self.count);
        let mut hunt = Hunt {
            scoreboard: Scoreboard::create(&self.table, entrants.iter().map(|entrant| entrant.name.clone()))?,
            progress: Progress::new(self.run.quiet, self.table.target().is_stdout(), count),
            entrants: &entrants,
            folder: &self.failures,
            keep_going: self.keep_going,
            is_out_of_time: false,
            faults: Vec::new(),
        };
        let indexes = (0..count.unwrap_or(u64::MAX)).map(Ok);
        hunt.progress.follow(self.run.batch(), 0).run(indexes, new_worker, &mut hunt)?;

        let Hunt { scoreboard, mut progress, mut faults, .. } = hunt;
        let (faulty, levels) = (scoreboard.faults > 0, counted(scoreboard.levels, "level"));
        let mut summary = scoreboard.finish(false)?;
        summary.push(format!("{} in {levels} of seed {seed}.", if faulty { "Faults" } else { "No fault" }));
        progress.finish(&summary);
        let mut outdated = Vec::new();
        for fault in &mut faults {
            let whose =
                if entrants.len() > 1 { format!("{}: ", printable(&fault.entrant.name)) } else { String::new() };
            say!("\n{whose}{} on level {} of seed {seed}; shrinking it...", fault.verdict().name(), fault.index);
            outdated.extend(self.shrink(fault, &ours, !options.clear_goals)?);
            self.report(fault);
        }
        outdated.retain(|path| faults.iter().all(|fault| !fault.files.contains(path)));
        outdated.iter().try_for_each(std::fs::remove_file)?;
        Ok(Done::unless(faulty))
    }

    fn cases(&self, options: &GenerateOptions, entrants: &[Entrant], seed: u64) -> Result<Cases> {
        let protocol = self.outside.strictest(entrants);
        let mut cases = Cases::new(options, seed, self.count, protocol == Protocol::Xsb)?;
        let least = protocol.least_side();
        ensure!(
            options.width.min(options.height) >= least + 2,
            "the protocol {} allows no side under {least}, which is {} with the wall; raise --size",
            protocol.format(),
            least + 2
        );
        cases = cases.with_least_side(least);
        if self.solvable_only {
            cases = cases.solvable_only();
        }
        if options.boxes > 1 && entrants.iter().any(|entrant| entrant.rules().optimal) {
            cases = cases.straining();
        }
        Ok(cases)
    }

    /// Pieces may come to stand on goals only with `stacking`. Returns the files that the fault no longer needs.
    fn shrink(&self, fault: &mut Fault, ours: &Solver, stacking: bool) -> Result<Vec<PathBuf>> {
        let (runner, reference) = (Runner::new(&self.outside, &self.limits), Reference::new(Some(ours)));
        let mut shrinker = Shrinker::new(fault, runner, reference, stacking, self.solvable_only);
        let Some((cases, trial)) = shrinker.shrink(&fault.cases)? else {
            say!("The solver does not always fail on this input, so it stays as it is.");
            return Ok(Vec::new());
        };
        fault.replace(cases, trial, &self.failures)
    }

    fn report(&self, fault: &Fault) {
        let mut recipe = Recipe::new("bench");
        self.outside.describe(&mut recipe);
        self.limits.describe(&mut recipe);
        say!("{}", fault.describe(recipe));
        if fault.is_silence_on_an_unsolvable_level() {
            say!("The level is unsolvable. If the solver has no way to say so, add --solvable-only.");
        } else if fault.index == 0 {
            say!("It failed on the very first level: check the command and --protocol. It runs in a scratch folder.");
        }
    }
}
