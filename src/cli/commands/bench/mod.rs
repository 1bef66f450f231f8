//! `sokomill bench`.

mod referee;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use referee::Referee;
use sokomill::batch::{Batch, Sink};
use sokomill::bench::Contest;
use sokomill::score::{Judge, Searching};
use sokomill::{Algorithm, Generator, Level, Objective, SolveError, Solver};

use crate::cli::args::values::{self, one_of};
use crate::cli::args::{self, BandArgs, LimitArgs, ReadArgs, RunArgs, ShapeArgs, TableArgs};
use crate::cli::commands::done::Done;
use crate::cli::outside::{DEFAULT_TIME_LIMIT, Entrant, OutsideArgs, Results, Runner, time_text};
use crate::cli::progress::Progress;
use crate::cli::words::counted;
use crate::cli::{advice, input};

/// The sides that a run with no levels, size or solver goes through, and its levels in all.
const SWEEP: [usize; 5] = [9, 12, 16, 22, 32];
const SWEEP_COUNT: u64 = 500;

/// Time built-in algorithms and outside solvers on the same levels
#[derive(Args)]
#[command(after_help = "\
With no options, the four built-in algorithms meet on one-box levels of five sizes.
It runs on one thread unless -j says otherwise, so that runs do not disturb each other.

Examples:
  sokomill bench -o bench.csv
  sokomill bench levels.xsb --algorithm auto --solver './my-solver {input}' --claims pushes
  sokomill bench large.xsb --objective any --solvers solvers.toml --no-reference --runs 1
  sokomill bench --preset hdu -n 200 --solver ./a.out --protocol hdu")]
pub struct Bench {
    /// Level files or folders of them [default: generated levels]
    #[arg(value_name = "FILE", conflicts_with_all = ["size", "boxes", "preset", "style", "seed", "pushes", "moves", "challenge", "band"])]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reading: ReadArgs,
    /// Levels to generate, or the most to read [default: 10000; all that are read; 500 over five sizes]
    #[arg(short = 'n', long, value_parser = values::count)]
    count: Option<u64>,
    /// A built-in algorithm to time; repeatable [default: all, unless there is an outside solver]
    #[arg(long, value_parser = one_of(Algorithm::ALL, Algorithm::name))]
    algorithm: Vec<Algorithm>,
    /// What the built-in algorithms minimise; with outside solvers it enters `auto` [default: as --claims, else pushes]
    #[arg(long, value_parser = one_of(Objective::ALL, Objective::name))]
    objective: Option<Objective>,
    /// An outside solver to time, run without a shell; {input} and {output} name files; repeatable
    #[arg(long, value_name = "CMD")]
    solver: Vec<String>,
    /// Timed runs for each level and solver, after a warm-up; the median counts
    #[arg(long, value_name = "N", default_value = "3", value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Only replay the answers, and search for no optimum to hold them to
    #[arg(long)]
    no_reference: bool,
    #[command(flatten)]
    outside: OutsideArgs,
    #[command(flatten)]
    shape: ShapeArgs,
    #[command(flatten)]
    bands: BandArgs,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    run: RunArgs,
}

/// A level with its index and title, or a warning in its place.
type Entry = Result<(u64, String, Level), String>;
type Entries = Box<dyn Iterator<Item = Result<Entry>> + Send>;

impl Sink<Result<Contest, String>> for Results {
    type Error = anyhow::Error;

    fn take(&mut self, contest: Result<Contest, String>, _: &[u8]) -> Result<()> {
        match contest {
            Ok(contest) => self.add(contest)?,
            Err(warning) => self.progress.warn(&warning),
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        Self::flush(self)
    }
}

impl Bench {
    pub fn run(self) -> Result<Done> {
        let entrants = self.outside.entrants(&self.solver, &self.table.target())?;
        let objective = self.objective.unwrap_or(self.outside.protocol.rules(self.outside.claims).objective);
        let algorithms = self.algorithms(objective, &entrants)?;
        let seed = args::seed(self.shape.seed)?;
        let progress = Progress::new(self.run.quiet, self.table.target().is_stdout(), None);
        let entries =
            if self.files.is_empty() { self.generated(seed, &entrants, &progress)? } else { self.read(&progress)? };

        let names = algorithms.iter().map(ToString::to_string).chain(entrants.iter().map(|it| it.name.clone()));
        let mut results = Results::create(&self.table, names, progress)?;
        let mut options = self.limits.options(objective);
        if objective == Objective::Any {
            // It races on the terms of the outside solvers, and might otherwise never end.
            options.time_limit.get_or_insert(DEFAULT_TIME_LIMIT);
        }
        let ours = Solver::new(options);
        let searching = if self.no_reference { Searching::Never } else { Searching::Always };
        let new_worker = || {
            let mut referee = Referee {
                judge: Judge::new(ours.clone(), searching),
                built_in: algorithms.iter().map(|&algorithm| (algorithm, ours.with_algorithm(algorithm))).collect(),
                entrants: &entrants,
                runner: Runner::new(&self.outside, &self.limits),
                runs: self.runs,
                is_warm: false,
            };
            move |entry: Entry, _: &mut Vec<u8>| match entry {
                Ok((index, title, level)) => referee.hold(index, title, level),
                Err(warning) => Ok(Err(warning)),
            }
        };
        let batch = Batch::new().threads(self.run.threads.map_or(1, usize::from));
        results.progress.follow(batch, 0).run(entries, new_worker, &mut results)?;

        let (board, mut notes) = (&results.board, Vec::new());
        let passed_over = board.standings.iter().map(|it| board.levels - it.verdicts.total()).max().unwrap_or(0);
        if passed_over > 0 {
            notes.push(format!("The baselines take one box, and sat out {}.", counted(passed_over, "level")));
        }
        if !entrants.is_empty()
            && let Ok(cost) = Runner::new(&self.outside, &self.limits).cost_of_starting()
        {
            let cost = time_text(cost);
            notes.push(format!(
                "Starting a process costs {cost} here. That is part of every outside time, and of no built-in one."
            ));
        }
        notes.extend(self.files.is_empty().then(|| format!("The levels are those of seed {seed}.")));
        let done = Done::unless(board.faults > 0 || results.progress.has_warned());
        results.finish(true, notes)?;
        Ok(done)
    }

    /// The built-in algorithms that race.
    fn algorithms(&self, objective: Objective, entrants: &[Entrant]) -> Result<Vec<Algorithm>> {
        let fits = |algorithm: &Algorithm| *algorithm == Algorithm::Auto || objective == Objective::Pushes;
        if let Some(&unfit) = self.algorithm.iter().find(|algorithm| !fits(algorithm)) {
            return Err(SolveError::Unsupported(unfit).into());
        }
        Ok(match (self.algorithm.as_slice(), entrants) {
            ([], []) => Algorithm::ALL.iter().copied().filter(fits).collect(),
            ([], _) if self.objective.is_some() => vec![Algorithm::Auto],
            (named, _) => named.to_vec(),
        })
    }

    fn read(&self, progress: &Progress) -> Result<Entries> {
        let inputs = input::open(&self.files, &self.reading.options(), &self.table.target())?;
        let most = self.count.unwrap_or(u64::MAX);
        let count = inputs.counter();
        progress.count_in_background(move || Some(count()?.min(most)));
        Ok(Box::new(inputs.take(most.try_into().unwrap_or(usize::MAX)).map(|item| {
            let (record, origin) = item?.check();
            let complaint = origin.complaint(&record);
            Ok(record
                .level
                .map(|level| (origin.position, record.title, level))
                .map_err(|_| complaint.iter().map(advice::for_complaint).collect()))
        })))
    }

    fn generated(&self, seed: u64, entrants: &[Entrant], progress: &Progress) -> Result<Entries> {
        let mut options = self.outside.shape(&self.shape, entrants)?;
        self.bands.apply(&mut options)?;
        let ShapeArgs { size, boxes, preset, .. } = self.shape;
        let sweeps = entrants.is_empty()
            && size.is_none()
            && boxes.is_none()
            && preset.is_none()
            && options.most_boxes() == 1
            && self.bands.bands()?.is_empty();
        let sized = |side| options.clone().shaped(options.styles_used()[0], (side, side), 1);
        let all = if sweeps { SWEEP.map(sized).to_vec() } else { vec![options] };
        let mut generators = all.into_iter().map(|it| Generator::new(it, seed)).collect::<Result<Vec<_>, _>>()?;
        let count = self.count.unwrap_or(if sweeps { SWEEP_COUNT } else { 10_000 });
        ensure!(count > 0, "there are no levels to time; raise -n");
        progress.set_total(count);
        Ok(Box::new((0..count).map(move |index| {
            let at = (u128::from(index) * generators.len() as u128 / u128::from(count)) as usize;
            let level = generators[at]
                .draw(index)
                .level
                .context("no level fits these options; loosen the bands, or change --size")?;
            Ok(Ok((index, String::new(), level)))
        })))
    }
}
