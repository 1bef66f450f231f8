//! `sokomill generate`.

mod corpus;
mod stages;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use clap::Args;
use corpus::{Corpus, Drawn, Made, Rows};
use sokomill::format::{Encoder, Format, Record, Status, WriteOptions};
use sokomill::{Algorithm, Draw, GenerateOptions, Generator, Objective, SolveError, Solver};

use crate::cli::args::values::{self, Shard};
use crate::cli::args::{BandArgs, OutputArgs, RunArgs, SearchArgs, ShapeArgs};
use crate::cli::label::Labeler;
use crate::cli::output::{Encoded, LevelOutput, Recipe, Resume};
use crate::cli::progress::Progress;
use crate::cli::tally::Mark;
use crate::cli::{Done, counted, grouped, input, pipeline, say};

/// Make distinct, solvable levels, solve them optimally, and write one row each
#[derive(Args)]
#[command(after_help = "\
Examples:
  sokomill generate -o levels.csv
  sokomill generate --preset boxoban --pushes 30..35 -n 5000 --exclude test.csv -o train.csv
  sokomill generate --preset boxoban --difficulty 3..7 --curriculum 4 -n 400 -o graded.csv
  sokomill generate --style maze --size 15x11 -n 3 --to xsb")]
pub struct Generate {
    /// Distinct levels to write
    #[arg(short = 'n', long, default_value = "10000", value_parser = values::count)]
    count: u64,
    #[command(flatten)]
    shape: ShapeArgs,
    /// Never write a level that this file holds; repeatable
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,
    #[command(flatten)]
    bands: BandArgs,
    /// Cut the band into N equal ones, and fill them with equal numbers of levels in rising order
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1000))]
    curriculum: Option<u64>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    run: RunArgs,
    /// Make only part K of N: every Nth draw, from the Kth
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Start at this draw, to add to a corpus of the same seed
    #[arg(long, value_name = "INDEX", value_parser = clap::value_parser!(u64).range(..1 << 53))]
    first_draw: Option<u64>,
    /// Go on from PATH.partial, which a run with the same options left
    #[arg(long)]
    resume: bool,
}

impl Generate {
    pub fn run(mut self) -> Result<Done> {
        let target = self.output.target();
        let mut writing = self.output.options(self.search.metrics)?;
        // A band's own column is shown, and is the optimum that the band bounds.
        self.search.metrics |= self.bands.difficulty.is_some() && matches!(writing.format, Format::Csv | Format::Jsonl);
        writing.metrics = self.search.metrics;
        let by_moves = self.bands.moves.is_some() && self.bands.pushes.is_none();
        let solving = self.search.options(if by_moves { Objective::Moves } else { Objective::Pushes })?;
        let mut options = self.shape.options();
        self.bands.apply(&mut options);
        Generator::new(options.clone(), 0)?;
        ensure!(solving.algorithm == Algorithm::Auto || options.boxes == 1, SolveError::Unsupported(solving.algorithm));
        check_format(&options, &writing)?;
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let stages = stages::plan(&options, self.count, self.curriculum, self.first_draw.unwrap_or(0), shard)?;

        let earlier = self.resume.then(|| Resume::find(&target, writing.format)).transpose()?.flatten();
        let seed = self.shape.seed.or_else(|| earlier.as_ref()?.seed()).unwrap_or_else(|| self.shape.seed());
        let generators =
            stages.iter().map(|stage| Generator::new(stage.options.clone(), seed)).collect::<Result<Vec<_>, _>>()?;
        let excluded = input::excluded_ids(&self.exclude, &target)?;
        let mut recipe = self.recipe(&options, seed);
        recipe.exclude(&self.exclude, &excluded);
        self.output.describe(&writing, &mut recipe);
        self.search.describe(&solving, &mut recipe);

        let (mut corpus, wanted) = (Corpus::new(excluded, &stages), stages.iter().map(|stage| stage.count).sum());
        let mut output = match earlier {
            Some(earlier) => match earlier.open(&writing, &recipe, |record| corpus.restore(record))? {
                Some(output) => output,
                None => return Ok(Done::unless(corpus.tally.rows < wanted)),
            },
            None => LevelOutput::create(&target, &writing, &recipe, true)?,
        };
        let resumed = corpus.tally.rows;
        output.count = resumed;
        let mut rows = Rows { corpus, output, progress: Progress::new(&self.run, target.is_stdout(), Some(wanted)) };
        let (solver, encoder) = (Solver::new(solving.clone()), &Encoder::new(writing.clone()));
        for (number, generator) in generators.into_iter().enumerate() {
            let new_worker = || {
                let (mut generator, mut labeler) = (generator.clone(), Labeler::new(&solver, &solving, &writing));
                let source: Arc<str> = format!("{} seed {seed}", values::versioned(options.style)).into();
                move |index: u64, bytes: &mut Vec<u8>| {
                    let Draw { level, pushes, steps, .. } = generator.draw(index);
                    let Some(level) = level else { return Ok(Drawn { steps, made: None }) };
                    let (id, mut record) = (level.id(), Record::new(index, Arc::clone(&source), level));
                    labeler.label(&mut record)?;
                    cross_check(&record, pushes)?;
                    let encoded = Encoded::new(encoder, writing.format, &record, || format!("draw {index}"), bytes);
                    Ok(Drawn { steps, made: Some(Made { id, encoded, mark: Mark::of(&record) }) })
                }
            };
            let Some(draws) = rows.corpus.begin(number) else { continue };
            pipeline::run(self.run.threads(), draws.map(Ok), new_worker, &mut rows)?;
        }

        let Rows { corpus, output, mut progress } = rows;
        output.finish()?;
        let (tally, made) = (&corpus.tally, corpus.tally.rows);
        let statuses = if tally.with_status(Status::Solved) < made { tally.statuses() } else { String::new() };
        progress.finish(&[
            format!("{}, seed {seed}", progress.pace(made - resumed, "level")),
            tally.spread(),
            statuses,
            corpus.dropped(),
            Resume::note(resumed),
        ]);
        if made < wanted {
            say!("only {} of {} found: {}", grouped(made), counted(wanted, "level"), self.advice(&corpus));
        }
        Ok(Done::unless(made < wanted || progress.has_warned()))
    }

    fn recipe(&self, options: &GenerateOptions, seed: u64) -> Recipe {
        let mut recipe = Recipe::new("generate");
        recipe.value("count", self.count);
        ShapeArgs::describe(options, seed, &mut recipe);
        self.bands.describe(&mut recipe);
        recipe.optional("curriculum", self.curriculum);
        recipe.optional("shard", self.shard);
        recipe.optional("first-draw", self.first_draw);
        recipe
    }

    fn advice(&self, corpus: &Corpus) -> String {
        let bands: Vec<_> = self.bands.given().map(|(name, band)| format!("--{name} {band}")).collect();
        let widen = if bands.is_empty() { String::new() } else { format!("loosen {}, or ", bands.join(" or ")) };
        match corpus.ran_out_of_new_levels() {
            true => format!(
                "nearly every draw repeats a level; {widen}use a larger --size, more --boxes or another --style"
            ),
            false if bands.is_empty() => {
                "no room offers a start; use another --style, a larger --size or fewer --boxes".into()
            }
            false => format!("the band is out of reach; {widen}change --size or --boxes"),
        }
    }
}

/// Refuses options whose levels the format could not express, before any are made.
fn check_format(options: &GenerateOptions, writing: &WriteOptions) -> Result<()> {
    match writing.format {
        Format::Hdu | Format::Leetcode if options.boxes != 1 => {
            bail!("{} has room for one box; use --boxes 1", writing.format)
        }
        Format::Boxoban if (options.width, options.height) != (10, 10) || !options.clear_goals && options.boxes > 1 => {
            bail!("boxoban holds 10x10 levels with no box on a goal; use --preset boxoban")
        }
        _ => Ok(()),
    }
}

/// The reverse search and the forward search must agree. If they do not, one is wrong, and no row can be trusted.
fn cross_check(record: &Record, proved: Option<u64>) -> Result<()> {
    let agrees = match (record.pushes, proved) {
        (Some(found), Some(proved)) if record.objective.is_some_and(Objective::moves_first) => found >= proved,
        (Some(found), Some(proved)) => found == proved,
        _ => record.status != Some(Status::Unsolvable),
    };
    if !agrees {
        let board = record.level.as_ref().map(|level| level.board()).unwrap_or_default();
        bail!(SolveError::Internal(format!(
            "{board}: pulling gives {proved:?} pushes, and pushing {:?}",
            record.pushes
        )));
    }
    Ok(())
}
