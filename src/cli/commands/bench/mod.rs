//! `sokomill bench`.

mod gate;
mod referee;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use referee::Referee;
use sokomill::batch::{Batch, Sink};
use sokomill::bench::{Contest, Row, Scoreboard};
use sokomill::files::{Recipe, Resume, Table};
use sokomill::score::{Judge, Searching};
use sokomill::{Algorithm, Generator, Level, Objective, SolveError, Solver};

use crate::cli::args::values::{self, one_of};
use crate::cli::args::{self, BandArgs, LimitArgs, ReadArgs, RunArgs, ShapeArgs, TableArgs};
use crate::cli::commands::done::Done;
use crate::cli::outside::{DEFAULT_TIME_LIMIT, Entrant, OutsideArgs, Results, Runner, time_text};
use crate::cli::progress::Progress;
use crate::cli::words::{counted, say};
use crate::cli::{advice, input, output};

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
  sokomill bench levels.xsb --solver ./old --solver ./new --max-ratio 1.1 -o race.csv
  sokomill bench --preset hdu -n 200 --solver ./a.out --protocol hdu")]
pub struct Bench {
    /// Level files or folders of them [default: generated levels]
    #[arg(value_name = "FILE", conflicts_with_all = ["size", "boxes", "preset", "style", "seed", "pushes", "moves", "challenge", "band"])]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reading: ReadArgs,
    /// The most levels to time [default: all in the files, else 10000, or 500 with no options]
    #[arg(short = 'n', long, value_parser = values::count)]
    count: Option<u64>,
    /// A built-in algorithm to time; repeatable [default: all, unless there is an outside solver]
    #[arg(long, value_parser = one_of(Algorithm::ALL, Algorithm::name))]
    algorithm: Vec<Algorithm>,
    /// What the built-in algorithms minimise; naming it lets `auto` race beside outside solvers [default: as --claims, else pushes]
    #[arg(long, value_parser = one_of(Objective::ALL, Objective::name))]
    objective: Option<Objective>,
    /// An outside solver to time, run without a shell; {input} and {output} name files; repeatable
    #[arg(long, value_name = "CMD")]
    solver: Vec<String>,
    /// Timed runs for each level and solver, taken in turns; the median counts
    #[arg(long, value_name = "N", default_value = "3", value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Only replay the answers, and search for no optimum to hold them to
    #[arg(long)]
    no_reference: bool,
    /// Fail if a later solver takes over R times the first one's CPU time, with 95% confidence
    #[arg(long, value_name = "R", value_parser = gate::ratio)]
    max_ratio: Option<f64>,
    /// Go on from PATH.partial, which a run with the same options left
    #[arg(long)]
    resume: bool,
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
        let names = algorithms.iter().map(ToString::to_string).chain(entrants.iter().map(|it| it.name.clone()));
        let mut board = Scoreboard::new(names);
        ensure!(
            self.max_ratio.is_none() || board.standings.len() > 1,
            "--max-ratio compares solvers; name two or more"
        );
        let earlier = output::earlier_run(self.resume, &self.table.target(), self.table.format()?)?;
        let seed = args::seed(self.shape.seed.or(earlier.as_ref().and_then(Resume::seed)))?;
        let progress = Progress::new(self.run.quiet, self.table.target().is_stdout(), None);
        let entries =
            if self.files.is_empty() { self.generated(seed, &entrants, &progress)? } else { self.read(&progress)? };

        let partial = earlier.as_ref().map(Resume::partial_file);
        let (table, first) = self.open(earlier, &self.recipe(seed, &entrants), &mut board)?;
        let (hint, resumed) = (partial.map(output::hint_at_resuming), board.levels);
        let entries = entries.filter(move |entry| !matches!(entry, Ok(Ok((index, ..))) if *index < first));
        let mut results = Results::new(table, board, progress);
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
        results.progress.follow(batch, resumed).run(entries, new_worker, &mut results)?;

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
        notes.push(output::resumed_after(resumed));
        let complaints = self.max_ratio.map(|most| gate::complaints(board, most)).unwrap_or_default();
        let done = Done::unless(board.faults > 0 || results.progress.has_warned() || !complaints.is_empty());
        results.finish(true, notes)?;
        drop(hint);
        complaints.iter().for_each(|complaint| say!("{complaint}"));
        Ok(done)
    }

    /// Puts the contests of the `earlier` run on the board. Returns the index after the last of them too.
    fn open(&self, earlier: Option<Resume>, recipe: &Recipe, board: &mut Scoreboard) -> Result<(Table<Row>, u64)> {
        let Some(earlier) = earlier else { return Ok((self.table.create(Row::schema())?.with_manifest(recipe), 0)) };
        let mut first = 0;
        let table = earlier.open_table(self.table.format()?, Row::schema(), recipe, |rows| {
            let contests = Contest::restored(rows, &board.names());
            first = contests.last().map_or(0, |last| last.index + 1);
            contests.into_iter().flat_map(|contest| board.add(contest)).collect()
        })?;
        Ok((table, first))
    }

    fn recipe(&self, seed: u64, entrants: &[Entrant]) -> Recipe {
        let mut recipe = Recipe::new("bench");
        for path in &self.files {
            recipe.input(&path.to_string_lossy(), path.is_file().then_some(path));
        }
        recipe.optional("seed", self.files.is_empty().then_some(seed));
        recipe.optional("count", self.count);
        self.algorithm.iter().for_each(|algorithm| recipe.value("algorithm", algorithm));
        recipe.optional("objective", self.objective);
        self.solver.iter().for_each(|command| recipe.value("solver", command));
        recipe.value("runs", self.runs);
        recipe.flag("no-reference", self.no_reference);
        recipe.optional("to", self.table.format().ok());
        self.reading.describe(&mut recipe);
        self.outside.describe_all(entrants, &mut recipe);
        self.shape.describe(&mut recipe);
        self.bands.describe(&mut recipe);
        self.limits.describe(&mut recipe);
        recipe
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
        ensure!(!self.resume || inputs.is_repeatable(), "--resume needs input that can be read again; name files");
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
        let ShapeArgs { size, boxes, preset, .. } = &self.shape;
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
