//! `sokomill stress`.

mod finding;
mod hunt;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Args;
use finding::Finding;
use hunt::{Examiner, Hunt};
use sokomill::bench::{Row, Scoreboard};
use sokomill::files::{Notice, Recipe};
use sokomill::score::{Judge, Searching, Verdict};
use sokomill::stress::{Cases, Demands};
use sokomill::{Level, Objective, Solver};

use crate::cli::args::{self, LimitArgs, ReadArgs, RunArgs, ShapeArgs, TableArgs, values};
use crate::cli::commands::done::Done;
use crate::cli::input;
use crate::cli::outside::{DEFAULT_TIME_LIMIT, Entrant, OutsideArgs, Results, Runner};
use crate::cli::progress::Progress;
use crate::cli::words::{counted, printable, say};

/// Hunt for a level on which an outside solver is wrong, and shrink it
#[derive(Args)]
#[command(after_help = "\
--size and --boxes are the most that a level has; a range such as --boxes 5..8 sets the fewest too.
The protocols hdu and leetcode imply their presets.
A solver gets 10 seconds a level, or --time-limit. After a timeout the hunt goes on with smaller levels.

Examples:
  sokomill stress --solver ./a.out --protocol hdu -o /dev/null
  sokomill stress --solver 'python3 solver.py {input}' --claims moves --boxes 3 --size 9x9 -o runs.csv
  sokomill stress --solver ./solver --size 10x10 --boxes 5..8 --solvable-only -o runs.csv
  sokomill stress pack.xsb --solver ./solver -o runs.csv
  sokomill stress --solvers solvers.toml --solvable-only --duration 60 -o runs.csv")]
pub struct Stress {
    /// Try the levels in these files, and then edits of them [default: levels of our own]
    #[arg(value_name = "FILE", conflicts_with_all = ["size", "boxes", "preset", "style"])]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reading: ReadArgs,
    /// The solver, run without a shell; {input} and {output} name files
    #[arg(long, value_name = "CMD", required_unless_present = "solvers")]
    solver: Option<String>,
    /// Levels to try, besides those in files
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
        let entrants = self.outside.entrants(self.solver.as_slice(), &self.table.target())?;
        let seed = args::seed(self.shape.seed)?;
        let mut progress = Progress::new(self.run.quiet, self.table.target().is_stdout(), None);
        let own = self.own_levels(&entrants, &mut progress)?;
        let count = self.duration.is_none().then_some(self.count.saturating_add(own.len() as u64));
        count.into_iter().for_each(|count| progress.set_total(count));
        let cases = self.cases(&entrants, seed)?;
        let cases = if own.is_empty() { cases } else { cases.starting_from(own) };
        let mut limits = self.limits.options(Objective::Pushes);
        limits.time_limit.get_or_insert(DEFAULT_TIME_LIMIT);
        let searching = if cases.may_be_large() { Searching::WhenNeeded } else { Searching::Always };
        let mut judge = Judge::new(Solver::new(limits), searching);
        let deadline = self.duration.and_then(|duration| Instant::now().checked_add(duration));
        let new_worker = || {
            let runner = Runner::new(&self.outside, &self.limits);
            let mut examiner =
                Examiner { cases: cases.clone(), entrants: &entrants, runner, judge: judge.clone(), deadline };
            move |index: u64, _: &mut Vec<u8>| examiner.examine(index)
        };
        let board = Scoreboard::new(entrants.iter().map(|entrant| entrant.name.clone()));
        let mut hunt = Hunt {
            results: Results::new(self.table.create(Row::schema())?, board, progress),
            ceiling: cases.ceiling(),
            entrants: &entrants,
            folder: &self.failures,
            keep_going: self.keep_going,
            is_out_of_time: false,
            findings: Vec::new(),
        };
        let indexes = (0..count.unwrap_or(u64::MAX)).map(Ok);
        hunt.results.progress.follow(self.run.batch(), 0).run(indexes, new_worker, &mut hunt)?;

        // Each step of shrinking a timeout takes the whole limit, which must not hold up a worse fault.
        let shrinks_timeouts = self.keep_going || !hunt.has_more_than_timeouts();
        let is_hopeless = !self.keep_going && hunt.is_hopeless();
        let Hunt { results, mut findings, .. } = hunt;
        findings.sort_by_key(|finding| finding.verdict() == Verdict::Timeout);
        let has_warned = results.progress.has_warned();
        let (faulty, levels) = (results.board.faults > 0, counted(results.board.levels, "level"));
        let note = format!("{} in {levels} of seed {seed}.", if faulty { "Faults" } else { "No fault" });
        let stopped = is_hopeless.then(|| "Even the smallest levels time out, so the hunt has ended.".to_owned());
        results.finish(false, [note].into_iter().chain(stopped).collect())?;
        let (mut runner, mut outdated) = (Runner::new(&self.outside, &self.limits), Vec::new());
        for finding in &mut findings {
            let Finding { entrant, index, .. } = *finding;
            let whose = if entrants.len() > 1 { format!("{}: ", printable(&entrant.name)) } else { String::new() };
            if finding.verdict() == Verdict::Timeout && !shrinks_timeouts {
                say!("\n{whose}timeout on level {index} of seed {seed}, saved as {}", finding.files[0].display());
                continue;
            }
            say!("\n{whose}{} on level {index} of seed {seed}; shrinking it...", finding.verdict());
            match finding.fault.shrunk(&cases, &mut judge, |cases, judge| runner.trial(entrant, cases, judge))? {
                Some(smaller) => outdated.extend(finding.replace(smaller, &self.failures)?),
                None => say!("The solver does not always fail on this input, so it stays as it is."),
            }
            self.report(finding);
        }
        outdated.retain(|path| findings.iter().all(|finding| !finding.files.contains(path)));
        outdated.iter().try_for_each(std::fs::remove_file)?;
        Ok(Done::unless(faulty || has_warned))
    }

    fn cases(&self, entrants: &[Entrant], seed: u64) -> Result<Cases> {
        let (options, protocol) = (self.outside.shape(&self.shape, entrants)?, self.outside.strictest(entrants));
        let (least, (width, height)) = (protocol.least_side(), options.largest_size());
        ensure!(
            width.min(height) >= least + 2,
            "the protocol {protocol} allows no side under {least}, which is {} with the wall; raise --size",
            least + 2
        );
        let optimal = entrants.iter().any(|entrant| entrant.rules().optimal);
        let least_boxes = self.shape.boxes.as_ref().filter(|boxes| boxes.is_range).map_or(1, |it| *it.all.start());
        let demands = Demands { protocol, solvable_only: self.solvable_only, optimal, least_boxes };
        Ok(Cases::new(&options, seed, self.count, demands)?)
    }

    /// The levels in the files that every solver can be sent.
    fn own_levels(&self, entrants: &[Entrant], progress: &mut Progress) -> Result<Vec<Level>> {
        let mut levels = Vec::new();
        for item in input::open(&self.files, &self.reading.options(), &self.table.target())? {
            let (record, origin) = item?.check();
            origin.complaint(&record).into_iter().for_each(|complaint| progress.notify(Notice::Level(complaint)));
            let Ok(level) = &record.level else { continue };
            match entrants.iter().find_map(|entrant| entrant.protocol.input(std::slice::from_ref(level)).err()) {
                Some(refusal) => progress.warn(&format!("{}: {refusal}", origin.describe(&record))),
                None => levels.push(level.clone()),
            }
        }
        ensure!(self.files.is_empty() || !levels.is_empty(), "the files hold no level that the solver can be sent");
        Ok(levels)
    }

    fn report(&self, finding: &Finding) {
        let mut recipe = Recipe::new("bench");
        self.outside.describe(&mut recipe);
        self.limits.describe(&mut recipe);
        say!("{}", finding.describe(recipe));
        if finding.fault.is_silence_on_an_unsolvable_level() {
            say!("The level is unsolvable. If the solver has no way to say so, add --solvable-only.");
        } else if finding.index == 0 {
            say!("It failed on the very first level: check the command and --protocol. It runs in a scratch folder.");
        }
    }
}
