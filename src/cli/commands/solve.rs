//! `sokomill solve` and `sokomill shorten`.

use anyhow::{Result, bail, ensure};
use clap::Args;
use sokomill::Objective;
use sokomill::batch::{LabelOptions, Shard, Summary};
use sokomill::files::{LevelEncoder, Recipe, Task, describe};
use sokomill::format::{Format, Group, Layout, Record, Status, WriteOptions};

use super::done::Done;
use crate::cli::args::{InputArgs, LimitArgs, OutputArgs, RunArgs, SearchArgs, values};
use crate::cli::output::{self, LevelSink};
use crate::cli::progress::Progress;
use crate::cli::{advice, words};

/// Solve the levels in files, optimally unless --objective is any, and write one row each
#[derive(Args)]
#[command(after_help = "\
Examples:
  sokomill solve collection.xsb -o solved.csv
  sokomill solve boxoban-levels/hard --objective moves --metrics -o hard.csv
  sokomill solve large.xsb --objective any --time-limit 10 -o large.csv
  sokomill solve - --to judge < hdu-1254.txt")]
pub struct Solve {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    search: SearchArgs,
}

/// Make each stored solution shorter, or find one and shorten that; never makes one worse
#[derive(Args)]
#[command(after_help = "\
The limits are each level's budget. With none on states or time, a level gets about a second.

Examples:
  sokomill shorten solved.csv -o shorter.csv
  sokomill shorten pack.xsb --objective moves-pushes --time-limit 10 -o pack.xsb")]
pub struct Shorten {
    #[command(flatten)]
    files: Files,
    /// What to minimise; moves include pushes, and a second word breaks ties [default: pushes-moves; a row that has its fewest moves keeps them]
    #[arg(long, value_parser = values::optimal(), help_heading = "Shortening")]
    objective: Option<Objective>,
    #[command(flatten)]
    limits: LimitArgs,
}

/// The levels to label, and where their rows go.
#[derive(Args)]
struct Files {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    run: RunArgs,
    /// Take only part K of N: every Nth level, from the Kth
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Go on from PATH.partial, which a run with the same options left
    #[arg(long)]
    resume: bool,
}

impl Solve {
    pub fn run(self) -> Result<Done> {
        let mut writing = self.files.output.options(self.search.wants_measures())?;
        let model = self.search.model(&self.files.output.target())?;
        let options = self.search.options(Objective::Pushes, model, &mut writing)?;
        let mut recipe = Recipe::new("solve");
        self.search.describe(&options, &mut recipe);
        self.files.label(options, writing, recipe)
    }
}

impl Shorten {
    pub fn run(self) -> Result<Done> {
        let writing = self.files.output.options(false)?;
        ensure!(writing.format != Format::Judge, "judge shows optimal counts; `sokomill solve` finds those");
        let mut options = LabelOptions::default();
        (options.solve, options.shorten) =
            (self.limits.options(self.objective.unwrap_or(Objective::PushesMoves)), true);
        options.keep_fewest_moves = self.objective.is_none();
        let mut recipe = Recipe::new("shorten");
        recipe.optional("objective", self.objective);
        self.limits.describe(&mut recipe);
        self.files.label(options, writing, recipe)
    }
}

impl Files {
    fn label(self, mut options: LabelOptions, mut writing: WriteOptions, mut recipe: Recipe) -> Result<Done> {
        let target = self.output.target();
        self.output.describe(&writing, &mut recipe);
        recipe.optional("shard", self.shard);
        let (inputs, rewrite) = self.input.open_to_rewrite(std::slice::from_ref(&target), &mut recipe, false)?;
        let (shard, in_place) = (self.shard.unwrap_or(Shard::WHOLE), !rewrite.files().is_empty());
        if in_place && shard != Shard::WHOLE {
            bail!("writing one shard to {} would destroy the other levels in it; name another output", target.name());
        }
        options.keep_proofs = in_place || options.shorten;
        writing.layout = options.layout_over(&inputs.layout).with(Group::Timing, !self.output.no_timings);
        rewrite.rehearse(&writing)?;

        ensure!(!self.resume || inputs.is_repeatable(), "--resume needs input that can be read again; name files");
        let earlier = output::earlier_run(self.resume, &target, writing.format)?.filter(|_| inputs.is_repeatable());
        let mut summary = Summary::default();
        let Some(output) = output::open(earlier, &target, &writing, &recipe, |record| summary.add(record))? else {
            return Ok(Done::unless(summary.with_status(Status::Invalid) > 0));
        };
        let resumed = summary.rows;

        let progress = Progress::new(self.run.quiet, target.is_stdout(), None);
        let has_actions = |layout: &Layout| layout.column("actions").is_some();
        if has_actions(&inputs.layout) && !has_actions(&writing.layout) && writing.actions.is_none() && !self.run.quiet
        {
            progress.print("note: `actions` is left out, as the solutions may change; --actions CLIENT writes it anew");
        }
        let count = inputs.counter();
        progress.count_in_background(move || Some(shard.share(count()?)));
        let batch = progress.follow(self.run.batch(), resumed).eager(!inputs.is_repeatable());
        let is_left = move |position: u64| shard.holds(position) && (resumed == 0 || shard.share(position) >= resumed);
        let items = inputs.items(move |item| is_left(item.origin.position));
        let tasks = items.map(|item| item.map(|item| Task { item, keeps_source: in_place }));

        let (encoder, file) = (LevelEncoder::new(&writing), in_place.then(|| target.name()));
        let encode = |mut record: Record, bytes: &mut Vec<u8>| {
            advice::add_for_record(&mut record);
            encoder.encode(&record, || describe(file.as_deref().unwrap_or(&record.source), &record), bytes)
        };
        let mut sink = LevelSink { output, progress };
        summary.add_rows_of(&batch.label_with(tasks, &options, encode, &mut sink)?);

        let mut progress = sink.finish(&rewrite)?;
        progress.finish(&[
            format!("{}: {}", progress.pace(summary.rows - resumed, "level"), words::statuses(&summary)),
            words::spread(&summary),
            output::resumed_after(resumed),
        ]);
        Ok(Done::unless(progress.has_warned() || summary.with_status(Status::Invalid) > 0))
    }
}
