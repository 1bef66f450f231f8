//! `sokomill solve`.

use anyhow::{Result, ensure};
use clap::Args;
use sokomill::Objective;
use sokomill::batch::{Shard, Summary};
use sokomill::format::{Group, Record, Status};

use super::done::Done;
use crate::cli::advice;
use crate::cli::args::{InputArgs, OutputArgs, RunArgs, SearchArgs};
use crate::cli::input::{Renumbered, describe, name_the_level};
use crate::cli::output::{LevelEncoder, LevelOutput, LevelSink, Recipe, Resume};
use crate::cli::progress::Progress;
use crate::cli::words::{self, say};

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
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    run: RunArgs,
    /// Solve only part K of N: every Nth level, from the Kth
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Go on from PATH.partial, which a run with the same options left
    #[arg(long)]
    resume: bool,
}

impl Solve {
    pub fn run(self) -> Result<Done> {
        let target = self.output.target();
        let mut writing = self.output.options(self.search.metrics)?;
        let options = self.search.options(Objective::Pushes, &mut writing)?;
        let mut recipe = Recipe::new("solve");
        let inputs = self.input.open_to_rewrite(&target, &mut recipe)?;
        if inputs.layout.has(Group::Measures) && !options.metrics && !self.run.quiet {
            say!("note: the input's difficulty columns are left out; --metrics measures them again");
        }
        writing.layout.join(&inputs.layout.only_own());
        writing.layout.renew_solutions();
        self.output.describe(&writing, &mut recipe);
        self.search.describe(&options, &mut recipe);
        recipe.optional("shard", self.shard);

        ensure!(!self.resume || inputs.is_repeatable(), "--resume needs input that can be read again; name files");
        let earlier = if self.resume { Resume::find(&target, writing.format)? } else { None };
        let mut summary = Summary::default();
        let mut output = match earlier {
            Some(earlier) => match earlier.open(&writing, &recipe, |record| summary.add(record))? {
                Some(output) => output,
                None => return Ok(Done::unless(summary.with_status(Status::Invalid) > 0)),
            },
            None => LevelOutput::create(&target, &writing, &recipe, inputs.is_repeatable())?,
        };
        let resumed = summary.rows;
        output.count = resumed;

        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let progress = Progress::new(self.run.quiet, target.is_stdout(), None);
        let count = inputs.counter();
        progress.count_in_background(move || Some(shard.share(count()?)));
        let batch = progress.follow(self.run.batch(), resumed).eager(!inputs.is_repeatable());
        let is_left = move |position: u64| shard.holds(position) && (resumed == 0 || shard.share(position) >= resumed);
        let levels = inputs.items(move |item| is_left(item.origin.position)).map(|item| item.map(Renumbered));

        let encoder = LevelEncoder::new(&writing);
        let encode = |mut record: Record, bytes: &mut Vec<u8>| {
            advice::add_for_record(&mut record);
            encoder.encode(&record, || describe(&record.source, &record), bytes)
        };
        let mut sink = LevelSink { output, progress };
        summary.add_rows_of(&batch.label_with(levels, &options, encode, &mut sink).map_err(name_the_level)?);

        let LevelSink { output, mut progress } = sink;
        output.finish(&progress)?;
        progress.finish(&[
            format!("{}: {}", progress.pace(summary.rows - resumed, "level"), words::statuses(&summary)),
            words::spread(&summary),
            Resume::note(resumed),
        ]);
        Ok(Done::unless(progress.has_warned() || summary.with_status(Status::Invalid) > 0))
    }
}
