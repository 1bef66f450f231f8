//! `sokomill report`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use sokomill::batch::Sink;
use sokomill::files::{Item, Notice, Origin, Output, Target};
use sokomill::format::Record;
use sokomill::report::{Page, is_trial};

use crate::cli::args::{InputArgs, RunArgs};
use crate::cli::commands::done::Done;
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

struct Reading {
    page: Page,
    progress: Progress,
}

impl Sink<(Record, Origin)> for Reading {
    type Error = anyhow::Error;

    fn take(&mut self, (record, origin): (Record, Origin), _: &[u8]) -> Result<()> {
        origin.complaint(&record).into_iter().for_each(|complaint| self.progress.notify(Notice::Level(complaint)));
        self.page.add(&record, &origin.file);
        Ok(())
    }
}

impl Report {
    pub fn run(self) -> Result<Done> {
        let target = Target::new(self.output.as_deref());
        let inputs = self.input.open(&target)?;
        let mut reading = Reading { page: Page::default(), progress: Progress::new(self.run.quiet, false, None) };
        reading.progress.count_in_background(inputs.counter());
        let work = |item: Item, _: &mut Vec<u8>| {
            let (record, origin) = item.check_unless(is_trial);
            // A level keeps its id, so working it out here spares the one thread that adds up.
            record.level.iter().for_each(|level| _ = level.id());
            Ok((record, origin))
        };
        reading.progress.follow(self.run.batch(), 0).run(inputs.map(|item| Ok(item?)), || work, &mut reading)?;

        let Reading { page, mut progress } = reading;
        let rows = counted(page.rows(), "row");
        Output::save(&target, page.html(&self.input.files).as_bytes())?;
        progress.finish(&[format!("wrote a report of {rows} to {}", target.name())]);
        Ok(Done::unless(progress.has_warned()))
    }
}
