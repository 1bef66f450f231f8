//! `sokomill stress`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use sokomill::batch::Sink;
use sokomill::score::Verdict;
use sokomill::stress::{Cases, shrink};
use sokomill::{Level, Outcome, Solver};

use crate::cli::args::{self, LimitArgs, RunArgs, ShapeArgs, TableArgs, values};
use crate::cli::commands::done::Done;
use crate::cli::output::{Output, Recipe, Target};
use crate::cli::outside::{OutsideArgs, Program, Protocol, Runner, Trial};
use crate::cli::progress::Progress;
use crate::cli::scoreboard::{Contest, Scoreboard};
use crate::cli::words::{counted, printable, say};

/// The runs that shrinking may take, and how few if each fault takes a whole limit to show.
const SHRINK_RUNS: usize = 800;
const SLOW_SHRINK_RUNS: usize = 24;

/// Hunt for a level on which an outside solver is wrong, and shrink it
#[derive(Args)]
#[command(after_help = "\
The size and the boxes are the most that a level has. The protocols hdu and leetcode imply their presets.
A solver gets 10 seconds a level unless --time-limit says otherwise.

Examples:
  sokomill stress --solver ./a.out --protocol hdu -o /dev/null
  sokomill stress --solver 'python3 solver.py {input}' --claims moves --boxes 3 --size 9x9 -o runs.csv")]
pub struct Stress {
    /// The solver, run without a shell; {input} and {output} name files
    #[arg(long, value_name = "CMD")]
    solver: String,
    /// Levels to try
    #[arg(short = 'n', long, default_value = "1000", value_parser = values::count)]
    count: u64,
    /// Go on after a fault, and shrink the first of each kind
    #[arg(long)]
    keep_going: bool,
    /// Where to save the shrunk levels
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

struct Hunt {
    scoreboard: Scoreboard,
    progress: Progress,
    keep_going: bool,
    /// The first fault of each kind.
    faults: Vec<(u64, Level, Trial)>,
}

impl Sink<Contest> for Hunt {
    type Error = anyhow::Error;

    fn take(&mut self, mut contest: Contest, _: &[u8]) -> Result<()> {
        self.scoreboard.add(&contest)?.iter().for_each(|alarm| self.progress.print(alarm));
        let is_new = |verdict: Verdict| self.faults.iter().all(|fault| fault.2.judgement.verdict != verdict);
        let is_fault = |trial: &Trial| !trial.judgement.verdict.stands();
        if let Some(trial) =
            contest.trials.pop().flatten().filter(|trial| is_fault(trial) && is_new(trial.judgement.verdict))
        {
            self.faults.push((contest.index, contest.level, trial));
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        self.scoreboard.flush()
    }

    fn is_full(&self) -> bool {
        !self.keep_going && !self.faults.is_empty()
    }
}

/// Puts levels to the solver and to our own.
struct Examiner<'a> {
    command: &'a Stress,
    program: &'a Program,
    runner: Runner<'a>,
    reference: Solver,
}

impl Examiner<'_> {
    fn examine(&mut self, level: &Level) -> Result<(Outcome<u64>, Trial)> {
        let ours = self.reference.solve(level)?.outcome;
        let trial = self.runner.trial(self.program, level, &ours)?;
        Ok((ours.map(|best| self.command.outside.rules().objective.cost(&best).0), trial))
    }
}

impl Stress {
    pub fn run(self) -> Result<Done> {
        let program = Program::parse(&self.solver)?;
        let options = self.outside.shape(&self.shape)?;
        let seed = args::seed(self.shape.seed)?;
        let stacking = self.outside.protocol == Protocol::Xsb;
        let cases = Cases::new(&options, seed, self.count, stacking)?;
        let reference = Solver::new(self.limits.options(self.outside.rules().objective));
        let examiner = || Examiner {
            command: &self,
            program: &program,
            runner: Runner::new(&self.outside, &self.limits),
            reference: reference.clone(),
        };
        let new_worker = || {
            let (mut cases, mut examiner) = (cases.clone(), examiner());
            move |index: u64, _: &mut Vec<u8>| {
                let level = cases.case(index);
                let (expected, trial) = examiner.examine(&level)?;
                Ok(Contest { index, level, expected, trials: vec![Some(trial)] })
            }
        };
        let scoreboard = Scoreboard::create(&self.table, [self.solver.clone()].into_iter())?;
        let progress = Progress::new(self.run.quiet, self.table.target().is_stdout(), Some(self.count));
        let mut hunt = Hunt { scoreboard, progress, keep_going: self.keep_going, faults: Vec::new() };
        hunt.progress.follow(self.run.batch(), 0).run((0..self.count).map(Ok), new_worker, &mut hunt)?;

        let Hunt { scoreboard, mut progress, faults, .. } = hunt;
        let (faulty, levels) = (scoreboard.faults > 0, counted(scoreboard.levels, "level"));
        let mut summary = scoreboard.finish(false)?;
        summary.push(format!("{} in {levels} of seed {seed}.", if faulty { "Faults" } else { "No fault" }));
        progress.finish(&summary);
        for (index, level, mut trial) in faults {
            let (verdict, mut examiner) = (trial.judgement.verdict, examiner());
            say!("\n{} on level {index} of seed {seed}; shrinking it...", verdict.name());
            let budget =
                if matches!(verdict, Verdict::Timeout | Verdict::Memory) { SLOW_SHRINK_RUNS } else { SHRINK_RUNS };
            let small = shrink(&level, stacking && !options.clear_goals, budget, |level| {
                anyhow::Ok(examiner.examine(level)?.1.judgement.verdict == verdict)
            })?;
            let (expected, again) = examiner.examine(&small)?;
            if again.judgement.verdict == verdict {
                trial = again;
            } else {
                say!("The solver does not always fail on this level.");
            }
            self.report(&small, expected, &trial)?;
            if index == 0 {
                say!(
                    "It failed on the very first level: check the command and --protocol. It runs in a scratch folder."
                );
            }
        }
        Ok(Done::unless(faulty))
    }

    /// Prints a shrunk fault, then saves it.
    fn report(&self, level: &Level, expected: Outcome<u64>, trial: &Trial) -> Result<()> {
        let (verdict, unit) = (trial.judgement.verdict.name(), self.outside.rules().objective.unit());
        let expected = match expected {
            Outcome::Solved(count) => format!("{count} {unit}"),
            Outcome::Unsolvable => "unsolvable".into(),
            Outcome::Limit(_) => "not known".into(),
        };
        let answer = trial.answer.map_or_else(
            || verdict.into(),
            |count| if count < 0 { "unsolvable".into() } else { format!("{count} {unit}") },
        );
        say!("\n{level}\n\nexpected: {expected}\nanswer:   {answer}\nreason:   {}", printable(&trial.judgement.detail));

        std::fs::create_dir_all(&self.failures)
            .with_context(|| format!("cannot make the folder {}", self.failures.display()))?;
        let mut saved = Vec::new();
        for protocol in
            [Protocol::Xsb].into_iter().chain(Some(self.outside.protocol).filter(|&own| own != Protocol::Xsb))
        {
            let path = self.failures.join(format!("{verdict}-{:.9}.{}", level.id(), protocol.extension()));
            Output::save(&Target::new(Some(&path)), protocol.input(level)?.as_bytes())?;
            saved.push(path.display().to_string());
        }
        let mut recipe = Recipe::new("bench");
        recipe.input(&saved[0], None);
        recipe.value("solver", &self.solver);
        recipe.value("runs", 1);
        self.outside.describe(&mut recipe);
        self.limits.describe(&mut recipe);
        say!("saved:    {}\nrepeat:   {}", saved.join(", "), recipe.command(None));
        Ok(())
    }
}
