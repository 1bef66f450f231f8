//! `sokomill convert`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use sokomill::convert::{ConvertOptions, Converter, Split, Tally};
use sokomill::files::Recipe;
use sokomill::format::{Same, WriteOptions};

use super::done::Done;
use crate::cli::args::{BandArgs, InputArgs, OutputArgs, PickArgs, RunArgs, values};
use crate::cli::input;
use crate::cli::progress::Progress;
use crate::cli::words::{self, counted};

/// Change format, filter, tidy, sort, name or split; keeps what is known and solves nothing
#[derive(Args)]
#[command(after_help = "\
Examples:
  sokomill convert levels.csv -o levels.xsb
  sokomill convert a.csv b.csv --unique --exclude test.csv --pushes 20.. -o train.jsonl.gz
  sokomill convert levels.csv --sort pushes --title 'Level {n:3}' -o pack.xsb
  sokomill convert levels.csv --index 3,10..19 -o picked.xsb
  sokomill convert levels.csv --split train=0.8,valid=0.1,test=0.1 -o corpus
  sokomill convert levels.csv --split test=2000,train=rest -o corpus
  sokomill convert levels.csv --to boxoban -o boxoban-folder")]
pub struct Convert {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// Write parts, each a share, a count or the rest; -o then names a folder, which gets a file for each
    #[arg(long, value_name = "NAME=AMOUNT,...", requires = "output")]
    split: Option<Split>,
    /// Of levels that are the same, keep only the first
    #[arg(long, help_heading = "Filters")]
    unique: bool,
    /// Drop the levels in the rooms that this file holds; repeatable
    #[arg(long, value_name = "FILE", help_heading = "Filters")]
    exclude: Vec<PathBuf>,
    /// What counts as the same: level, room, outline or a column [default: room for --split and --exclude; level for --unique]
    #[arg(long, value_name = "WHAT", help_heading = "Filters")]
    same: Option<Same>,
    #[command(flatten)]
    pick: PickArgs,
    #[command(flatten)]
    bands: BandArgs,
    /// Wall up nooks that change no optimum, and drop the walls that touch no floor
    #[arg(long, help_heading = "Changes")]
    tidy: bool,
    /// Order the rows by this column, rising. It holds them all in memory, at about 1 kB a small level
    #[arg(long, value_name = "COLUMN", help_heading = "Changes")]
    sort: Option<String>,
    /// Sort falling
    #[arg(long, requires = "sort", help_heading = "Changes")]
    reverse: bool,
    #[arg(long, value_name = "TEXT", help = TITLE_HELP, help_heading = "Changes", allow_hyphen_values = true)]
    title: Option<String>,
    /// Write each level in its eight orientations, with its solution turned too
    #[arg(long, help_heading = "Changes")]
    augment: bool,
    #[command(flatten)]
    run: RunArgs,
    /// Memory for the rows that --sort and exact counts hold [default: 2G, or half of a smaller machine]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    memory: Option<u64>,
}

/// clap prints `{n}` as a line break. A change of style in the middle hides it from clap, and prints as nothing.
const TITLE_HELP: &str =
    "Name the levels: {\x1b[0mn} is the number from 1, {n:3} has three digits, and {COLUMN} is a cell";

impl Convert {
    pub fn run(self) -> Result<Done> {
        let target = self.output.target();
        let mut options = self.options()?;
        let writing = self.output.options(false)?;
        let targets = options.targets(&target, writing.format)?;
        targets.iter().try_for_each(|target| target.spare(&self.exclude))?;
        options.exclude = input::exclusion(&self.exclude, self.same.clone(), &targets[0])?;

        let mut recipe = self.recipe(&options, &writing);
        let merges = self.unique || self.split.is_some();
        let (inputs, rewrite) = self.input.open_to_rewrite(&targets, &mut recipe, merges)?;
        let mut progress = Progress::new(self.run.quiet, target.is_stdout(), None);
        progress.count_in_background(inputs.counter());
        let (batch, converter) = (progress.follow(self.run.batch(), 0), Converter::new(inputs, &options, writing));
        let tally = converter.save(&batch, &target, &recipe, &rewrite, &mut |notice| progress.notify(notice))?;
        self.sum_up(&tally, &mut progress);
        Ok(Done::unless(progress.has_warned()))
    }

    /// The options, but for the excluded levels.
    fn options(&self) -> Result<ConvertOptions> {
        let mut options = ConvertOptions::default();
        (options.unique, options.same, options.bands) = (self.unique, self.same.clone(), self.bands.bands()?);
        (options.tidy, options.augment, options.title) = (self.tidy, self.augment, self.title.clone());
        (options.sort, options.reverse) = (self.sort.clone(), self.reverse);
        options.selection = self.pick.selection();
        (options.split, options.memory) = (self.split.clone(), self.memory);
        Ok(options)
    }

    fn recipe(&self, options: &ConvertOptions, writing: &WriteOptions) -> Recipe {
        let mut recipe = Recipe::new("convert");
        recipe.request(options);
        self.output.describe(writing, &mut recipe);
        self.pick.describe(&mut recipe);
        self.bands.describe(&mut recipe);
        recipe.exclude(&self.exclude, &options.exclude);
        recipe.flag("unique", self.unique);
        recipe.optional("same", self.same.as_ref());
        recipe.optional("split", self.split.as_ref());
        recipe.flag("tidy", self.tidy);
        recipe.optional("sort", self.sort.as_ref());
        recipe.flag("reverse", self.reverse);
        recipe.optional("title", self.title.as_ref());
        recipe.flag("augment", self.augment);
        recipe.optional("memory", self.memory);
        recipe
    }

    fn sum_up(&self, tally: &Tally, progress: &mut Progress) {
        let places: Vec<_> = self.split.iter().flat_map(Split::names).map(|name| format!("in {name}")).collect();
        let changed = counted(tally.lost_measures, "level");
        let changed =
            format!("tidying changed the floor of {changed}, whose measures are left out; measure them again");
        progress.finish(&[
            progress.pace(tally.written.iter().sum(), "level"),
            words::listed(tally.written.iter().copied().zip(places.iter().map(String::as_str))),
            words::dropped([
                (tally.repeats, "as duplicates"),
                (tally.excluded, "as excluded"),
                (tally.off_band, "as off the bands"),
                (tally.unknown, "as not known to lie in the bands"),
                (tally.invalid, "as invalid"),
                (tally.refused, "that the format cannot express"),
            ]),
            if tally.lost_measures == 0 { String::new() } else { changed },
        ]);
    }
}
