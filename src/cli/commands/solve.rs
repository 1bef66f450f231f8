//! `sokomill solve`.

use anyhow::{Context, Result, ensure};
use clap::Args;
use sokomill::format::{Encoder, Status};
use sokomill::{Objective, Solver};

use crate::cli::args::values::Shard;
use crate::cli::args::{InputArgs, OutputArgs, RunArgs, SearchArgs};
use crate::cli::input::Item;
use crate::cli::label::Labeler;
use crate::cli::output::{Encoded, LevelOutput, Recipe, Resume};
use crate::cli::pipeline::{self, Sink};
use crate::cli::progress::Progress;
use crate::cli::tally::{Mark, Tally};
use crate::cli::{Done, say};

/// Solve the levels in files optimally, and write one row each
#[derive(Args)]
#[command(after_help = "\
Examples:
  sokomill solve collection.xsb -o solved.csv
  sokomill solve boxoban-levels/hard --objective moves --metrics -o hard.csv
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

struct Rows {
    output: LevelOutput,
    tally: Tally,
    progress: Progress,
}

impl Sink<(Encoded, Mark)> for Rows {
    fn take(&mut self, (encoded, mark): (Encoded, Mark), bytes: &[u8]) -> Result<()> {
        self.tally.add(mark);
        self.output.write(encoded, bytes, &mut self.progress).map(drop)
    }

    fn pause(&mut self) -> Result<()> {
        self.progress.set(self.tally.rows);
        self.output.flush()
    }
}

impl Solve {
    pub fn run(self) -> Result<Done> {
        let (options, target) = (self.search.options(Objective::Pushes)?, self.output.target());
        let mut writing = self.output.options(self.search.metrics)?;
        let mut recipe = Recipe::new("solve");
        let inputs = self.input.open_to_rewrite(&target, &mut recipe)?;
        if inputs.has_metrics && !writing.metrics && !self.run.quiet {
            say!("note: the input's difficulty columns are left out; --metrics measures them again");
        }
        // Stored actions spell the old solution.
        writing.extra = inputs.extra.iter().filter(|name| !name.eq_ignore_ascii_case("actions")).cloned().collect();
        self.output.describe(&writing, &mut recipe);
        self.search.describe(&options, &mut recipe);
        recipe.optional("shard", self.shard);

        ensure!(!self.resume || inputs.is_repeatable(), "--resume needs input that can be read again; name files");
        let mut tally = Tally::default();
        let mut output = match self.resume.then(|| Resume::find(&target, writing.format)).transpose()?.flatten() {
            Some(earlier) => match earlier.open(&writing, &recipe, |record| tally.add(Mark::of(record)))? {
                Some(output) => output,
                None => return Ok(Done::unless(tally.with_status(Status::Invalid) > 0)),
            },
            None => LevelOutput::create(&target, &writing, &recipe, inputs.is_repeatable())?,
        };
        let (resumed, shard) = (tally.rows, self.shard.unwrap_or(Shard::WHOLE));
        output.count = resumed;
        let progress = Progress::new(&self.run, target.is_stdout(), None);
        progress.count_in_background(&inputs, move |total| shard.share(total));

        let ours = |position: u64| {
            position >= resumed * shard.parts && (shard.parts == 1 || position % shard.parts == shard.offset)
        };
        let items = inputs.filter(|item| item.as_ref().map_or(true, |item| ours(item.position())));
        let (solver, encoder) = (Solver::new(options.clone()), &Encoder::new(writing.clone()));
        let new_worker = || {
            let mut labeler = Labeler::new(&solver, &options, &writing);
            move |item: Item, bytes: &mut Vec<u8>| {
                let (mut record, origin) = item.check();
                labeler.label(&mut record).with_context(|| origin.describe(&record))?;
                record.index = origin.position;
                if record.source != origin.file {
                    record.source = origin.file.clone();
                }
                Ok((
                    Encoded::new(encoder, writing.format, &record, || origin.describe(&record), bytes),
                    Mark::of(&record),
                ))
            }
        };
        let mut rows = Rows { output, tally, progress };
        pipeline::run(self.run.threads(), items, new_worker, &mut rows)?;

        let Rows { output, tally, mut progress } = rows;
        output.finish()?;
        progress.finish(&[
            format!("{}: {}", progress.pace(tally.rows - resumed, "level"), tally.statuses()),
            tally.spread(),
            Resume::note(resumed),
        ]);
        Ok(Done::unless(progress.has_warned() || tally.with_status(Status::Invalid) > 0))
    }
}
