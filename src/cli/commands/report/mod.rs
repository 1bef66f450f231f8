//! `sokomill report`. The page holds aggregates and a sample, so its size does not grow with the file's.

mod bins;
mod card;
mod gallery;
mod grid;
mod race;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use bins::{Histogram, count, log_bin};
use clap::Args;
use gallery::Gallery;
use race::{Attempt, Race};
use serde_json::json;
use sokomill::batch::{Distribution, Sink};
use sokomill::format::Record;

use crate::cli::args::{InputArgs, RunArgs};
use crate::cli::commands::done::Done;
use crate::cli::input::{Item, Origin};
use crate::cli::output::{Output, Target};
use crate::cli::progress::Progress;
use crate::cli::words::counted;

/// Write one self-contained HTML page about results or benchmarks
#[derive(Args)]
#[command(after_help = "\
Examples:
  sokomill report levels.csv -o report.html
  sokomill bench -o bench.csv && sokomill report bench.csv -o bench.html")]
pub struct Report {
    #[command(flatten)]
    input: InputArgs,
    /// The page to write [default: standard output]
    #[arg(short, long, value_name = "PATH", help_heading = "Output")]
    output: Option<PathBuf>,
    #[command(flatten)]
    run: RunArgs,
}

#[derive(Default)]
struct Totals {
    rows: u64,
    failed: u64,
    statuses: BTreeMap<String, u64>,
    pushes: Distribution,
    moves: Distribution,
    /// The scores are in hundredths.
    challenge: Distribution,
    difficulty: Distribution,
    /// By the [`log_bin`] of nanoseconds.
    time: Distribution,
    /// By the log bins of states expanded and of nanoseconds.
    effort: BTreeMap<(u64, u64), u64>,
    gallery: Gallery,
    race: Race,
}

impl Totals {
    fn add(&mut self, record: &Record) {
        self.rows += 1;
        self.gallery.offer(self.rows, record);
        self.failed += u64::from(card::failure(record).is_some());
        if let Some(attempt) = Attempt::of(record) {
            return self.race.add(record, attempt);
        }
        let status = record.status.map_or("not searched", |status| status.name());
        match self.statuses.get_mut(status) {
            Some(count) => *count += 1,
            None => drop(self.statuses.insert(status.to_owned(), 1)),
        }
        let nanos = record.elapsed.map(|elapsed| log_bin(elapsed.as_nanos() as f64));
        count(&mut self.pushes, record.pushes);
        count(&mut self.moves, record.moves);
        if let Some(metrics) = &record.metrics {
            let hundredths = |score: f64| (score * 100.0) as u64;
            count(&mut self.challenge, metrics.challenge.map(hundredths));
            count(&mut self.difficulty, metrics.difficulty.map(hundredths));
        }
        count(&mut self.time, nanos);
        if let (Some(expanded), Some(nanos)) = (record.expanded, nanos) {
            *self.effort.entry((log_bin(expanded as f64), nanos)).or_default() += 1;
        }
    }
}

struct Reading {
    totals: Totals,
    progress: Progress,
}

impl Sink<(Record, Origin)> for Reading {
    type Error = anyhow::Error;

    fn take(&mut self, (record, origin): (Record, Origin), _: &[u8]) -> Result<()> {
        origin.complaint(&record).inspect(|complaint| self.progress.warn(complaint));
        self.totals.add(&record);
        Ok(())
    }
}

impl Report {
    pub fn run(self) -> Result<Done> {
        let target = Target::new(self.output.as_deref());
        let inputs = self.input.open(&target)?;
        let mut reading = Reading { totals: Totals::default(), progress: Progress::new(self.run.quiet, false, None) };
        reading.progress.count_in_background(inputs.counter());
        let work = |item: Item, _: &mut Vec<u8>| {
            let (record, origin) = item.check_unless(|record| Attempt::of(record).is_some());
            // A level keeps its id, so working it out here spares the one thread that adds up.
            record.level.iter().for_each(|level| _ = level.id());
            Ok((record, origin))
        };
        reading.progress.follow(self.run.batch(), 0).run(inputs, || work, &mut reading)?;

        let Reading { totals, mut progress } = reading;
        let name = |path: &PathBuf| path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        let data = json!({
            "files": self.input.files.iter().take(4).map(name).collect::<Vec<_>>(),
            "fileCount": self.input.files.len(),
            "version": env!("CARGO_PKG_VERSION"),
            "rows": totals.rows,
            "failed": totals.failed,
            "statuses": totals.statuses,
            "pushes": Histogram::of(&totals.pushes),
            "moves": Histogram::of(&totals.moves),
            "challenge": Histogram::of(&totals.challenge),
            "difficulty": Histogram::of(&totals.difficulty),
            "time": Histogram::of(&totals.time),
            "binsADecade": bins::BINS_A_DECADE,
            "effort": totals.effort.iter().map(|(&(states, time), &count)| [states, time, count]).collect::<Vec<_>>(),
            "race": totals.race.summary(),
            "gallery": totals.gallery.cards(),
        });
        // With no `<` in the data, no title can end the script element.
        let data = data.to_string().replace('<', "\\u003c");
        let script = [
            include_str!("dom.js"),
            include_str!("charts.js"),
            include_str!("game.js"),
            include_str!("player.js"),
            include_str!("levels.js"),
            include_str!("race.js"),
            include_str!("page.js"),
        ]
        .concat();
        let page = format!(
            include_str!("page.html"),
            style = include_str!("page.css"),
            sprites = sokomill::picture::svg_sprites(),
            data = data,
            script = script
        );
        Output::save(&target, page.as_bytes())?;
        progress.finish(&[format!("wrote a report of {} to {}", counted(totals.rows, "row"), target.name())]);
        Ok(Done::unless(progress.has_warned()))
    }
}
