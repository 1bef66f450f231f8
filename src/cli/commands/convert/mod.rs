//! `sokomill convert`.

mod card;
mod columns;
mod parts;
mod split;

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use card::Card;
use clap::Args;
use columns::Title;
use parts::{Converted, Kept, Parts, Row};
use sokomill::format::{Format, Group, Same, WriteOptions};
use split::Split;

use crate::cli::advice;
use crate::cli::args::{BandArgs, InputArgs, OutputArgs, RunArgs, values};
use crate::cli::commands::done::Done;
use crate::cli::input::{self, Inputs, Item};
use crate::cli::output::{LevelEncoder, LevelOutput, MANIFEST, Manifest, Recipe, Target};
use crate::cli::progress::Progress;
use crate::cli::words;

/// Change format, filter, tidy, sort, name or split; keeps what is known and solves nothing
#[derive(Args)]
#[command(after_help = "\
Examples:
  sokomill convert levels.csv -o levels.xsb
  sokomill convert a.csv b.csv --unique --exclude test.csv --pushes 20.. -o train.jsonl.gz
  sokomill convert levels.csv --sort pushes --title 'Level {n}' -o pack.xsb
  sokomill convert levels.csv --split train=0.8,valid=0.1,test=0.1 -o corpus
  sokomill convert levels.csv --split test=2000,train=rest --same room -o corpus
  sokomill convert levels.csv --to boxoban -o boxoban-folder")]
pub struct Convert {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// Write parts, each a share, a count or the rest; -o is then a folder of NAME.csv and so on
    #[arg(long, value_name = "NAME=AMOUNT,...", requires = "output")]
    split: Option<Split>,
    /// Of levels that are the same, keep only the first
    #[arg(long, help_heading = "Filters")]
    unique: bool,
    /// Drop the levels that this file holds; repeatable
    #[arg(long, value_name = "FILE", help_heading = "Filters")]
    exclude: Vec<PathBuf>,
    /// What counts as the same for --unique, --exclude and --split: level, room or a column [default: level]
    #[arg(long, value_name = "WHAT", help_heading = "Filters")]
    same: Option<Same>,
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
    /// Name the levels: {n} is the number from 1, {n:3} has three digits, and {COLUMN} is a cell
    #[arg(long, value_name = "TEXT", help_heading = "Changes", allow_hyphen_values = true)]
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

impl Convert {
    pub fn run(self) -> Result<Done> {
        let mut writing = self.output.options(false)?;
        let (target, mut recipe) = (self.output.target(), Recipe::new("convert"));
        let inputs = self.input.open_to_rewrite(&target, &mut recipe)?;
        self.add_columns(&inputs, &mut writing)?;
        // The user may name a column that is read and not written.
        let schema = inputs.layout.clone();
        let same = match &self.same {
            Some(Same::Column(column)) => Same::Column(columns::named(&schema, column.name(), "--same")?),
            same => same.clone().unwrap_or_default(),
        };
        let bands = self.bands.bands()?.filter(&schema).map_err(advice::for_band)?;
        let sort = self.sort.as_ref().map(|name| columns::named(&schema, name, "--sort")).transpose()?;
        let title = self.title.as_ref().map(|pattern| Title::new(pattern, &schema)).transpose()?;
        let excluded = input::exclusion(&self.exclude, self.same.as_ref().map(|_| same.clone()), &target)?;
        self.describe(&writing, &mut recipe);
        recipe.exclude(&self.exclude, &excluded);

        let (outputs, encoder) = (self.create_outputs(&writing, &recipe)?, LevelEncoder::new(&writing));
        let mut parts = Parts::new(&self, &encoder, outputs, Progress::new(self.run.quiet, target.is_stdout(), None));
        let has_card = self.split.is_some() && writing.format.holds_tables();
        parts.card = target.file().filter(|_| has_card).map(|folder| Card::new(folder, &writing));
        (parts.sort, parts.title) = (sort, title);
        parts.progress.count_in_background(inputs.counter());
        let needs_records = parts.needs_records();
        let work = |item: Item, bytes: &mut Vec<u8>| {
            let (mut record, origin) = item.check();
            let fault = record.replay_solution();
            // Tidying changes ids and drops measures. A level is excluded in either form, and bounded as it was read.
            let is_inside =
                if record.level.is_ok() { bands.contains(&record).map_err(advice::for_band) } else { Ok(true) };
            let read_key = origin.key(&record, &same)?;
            let was_excluded = excluded.contains(&record);
            let lost_measures = self.tidy && record.tidy();
            let key = if self.tidy { same.key(&record).or(read_key) } else { read_key };
            if was_excluded || self.tidy && excluded.contains(&record) {
                return Ok(Converted::Excluded);
            }
            if !is_inside.with_context(|| origin.describe(&record))? {
                return Ok(Converted::OffBand);
            }
            let fault = fault.map(|fault| format!("{}: {fault}", origin.describe(&record)));
            let row = if needs_records {
                Row::Whole(Box::new((record, origin)))
            } else {
                Row::Encoded(encoder.encode(&record, || origin.describe(&record), bytes))
            };
            Ok(Converted::Kept(Kept { key, row, fault, lost_measures }))
        };
        let batch = parts.progress.follow(self.run.batch(), 0).eager(!inputs.is_repeatable());
        batch.run(inputs.items(|_| true), || work, &mut parts)?;
        parts.release()?;
        self.finish(parts, &recipe)
    }

    /// Gives `writing` the columns that the input has.
    fn add_columns(&self, inputs: &Inputs, writing: &mut WriteOptions) -> Result<()> {
        writing.layout = inputs.layout.clone();
        if self.output.no_timings {
            writing.layout.set(Group::Timing, false);
        }
        let has_actions = writing.layout.column("actions").is_some() && self.output.actions.is_none();
        if self.augment && writing.format.holds_tables() && has_actions {
            bail!("--augment cannot turn the column `actions` without knowing whose numbers they are; add --actions");
        }
        Ok(())
    }

    fn describe(&self, writing: &WriteOptions, recipe: &mut Recipe) {
        self.output.describe(writing, recipe);
        self.bands.describe(recipe);
        recipe.flag("unique", self.unique);
        recipe.optional("same", self.same.as_ref());
        recipe.optional("split", self.split.as_ref());
        recipe.flag("tidy", self.tidy);
        recipe.optional("sort", self.sort.as_ref());
        recipe.flag("reverse", self.reverse);
        recipe.optional("title", self.title.as_ref());
        recipe.flag("augment", self.augment);
        recipe.optional("memory", self.memory);
    }

    /// Ends the outputs, and sums up.
    fn finish(&self, mut parts: Parts, recipe: &Recipe) -> Result<Done> {
        let counts: Vec<_> = parts.outputs.iter().map(|output| output.count).collect();
        let [dropped, changed] = parts.losses();
        for mut output in parts.outputs {
            parts.card.iter().for_each(|card| output.widen(&card.types));
            output.finish(&parts.progress)?;
        }
        let names: Vec<_> = self.split.iter().flat_map(|split| &split.0).map(|part| part.0.as_str()).collect();
        if let Some(card) = &parts.card {
            let sizes: Vec<_> = names.iter().copied().zip(counts.iter().copied()).collect();
            card.save(&sizes, &recipe.command(self.output.target().file()))?;
        }
        let places: Vec<_> = names.iter().map(|name| format!("in {name}")).collect();
        parts.progress.finish(&[
            parts.progress.pace(counts.iter().sum(), "level"),
            words::listed(counts.iter().copied().zip(places.iter().map(String::as_str))),
            dropped,
            changed,
        ]);
        Ok(Done::unless(parts.progress.has_warned()))
    }

    fn create_outputs(&self, writing: &WriteOptions, recipe: &Recipe) -> Result<Vec<LevelOutput>> {
        let target = self.output.target();
        let Some(split) = &self.split else { return Ok(vec![LevelOutput::create(&target, writing, recipe, false)?]) };
        let folder = target.file().context("--split writes a folder; name one with -o")?;
        std::fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        let extension = match writing.format {
            Format::Boxoban => String::new(),
            Format::Csv | Format::Jsonl | Format::Parquet | Format::Xsb | Format::Slc | Format::Hdu | Format::Npy => {
                format!(".{}", writing.format)
            }
            _ => ".txt".into(),
        };
        // A part that an earlier split left would share levels with the new ones.
        for manifest in
            folder.read_dir()?.flatten().map(|entry| entry.path()).filter(|path| Manifest::is_of_a_split(path))
        {
            let old = manifest.file_name().unwrap_or_default().to_string_lossy().replace(MANIFEST, "");
            if !split.0.iter().any(|(name, _)| format!("{name}{extension}") == old) {
                bail!("{} holds {old} from another split; remove it, or name another folder", folder.display());
            }
        }
        let create = |(name, _): &(String, _)| {
            let mut output = LevelOutput::create(
                &Target::new(Some(&folder.join(format!("{name}{extension}")))),
                writing,
                recipe,
                false,
            )?;
            output.part_of = Some(folder.to_owned());
            Ok(output)
        };
        split.0.iter().map(create).collect()
    }
}
