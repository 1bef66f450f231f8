//! One self-contained HTML page about results or a benchmark.
//!
//! ```
//! use sokomill::format::Record;
//! use sokomill::report::Page;
//!
//! let mut page = Page::default();
//! page.add(&Record::new(0, "by hand".into(), "#####|#@$.#|#####".parse()?), "levels.xsb");
//! assert!(page.html(&["levels.xsb"]).starts_with("<!DOCTYPE html>"));
//! # Ok::<(), sokomill::LevelError>(())
//! ```

mod bins;
mod card;
mod gallery;
mod grid;
mod race;
mod trial_row;

use std::collections::BTreeMap;
use std::path::Path;

use bins::{Histogram, count, log_bin};
use gallery::Gallery;
use race::Race;
use serde_json::json;
use trial_row::TrialRow;

use crate::batch::Distribution;
use crate::format::{Record, Status, Trust};

const SCRIPT: &str = concat!(
    include_str!("page/dom.js"),
    include_str!("page/charts.js"),
    include_str!("page/game.js"),
    include_str!("page/keep.js"),
    include_str!("page/player.js"),
    include_str!("page/levels.js"),
    include_str!("page/race.js"),
    include_str!("page/page.js"),
);

/// The heading names at most so many files.
const MOST_FILES: usize = 4;

/// Whether `record` is a row of `bench` or `stress`. The rows of one level then share its index.
pub fn is_trial(record: &Record) -> bool {
    TrialRow::of(record).is_some()
}

/// What the page shows: sums and a sample, so its size does not grow with the number of rows.
#[derive(Default)]
pub struct Page {
    rows: u64,
    failed: u64,
    /// The rows with a count of pushes that is not proved to be the fewest.
    unproved: u64,
    statuses: BTreeMap<&'static str, u64>,
    pushes: Distribution,
    moves: Distribution,
    /// In hundredths.
    challenge: Distribution,
    /// By the [`log_bin`] of nanoseconds.
    time: Distribution,
    /// By the log bins of states expanded and of nanoseconds.
    effort: BTreeMap<(u64, u64), u64>,
    gallery: Gallery,
    race: Race,
}

impl Page {
    /// Counts a row of this `file`.
    pub fn add(&mut self, record: &Record, file: &str) {
        self.rows += 1;
        self.gallery.offer(self.rows, record, file);
        self.failed += u64::from(card::failure(record).is_some());
        if let Some(trial) = TrialRow::of(record) {
            return self.race.add(record, trial, file);
        }
        let status = if record.level.is_err() { Some(Status::Invalid) } else { record.status };
        *self.statuses.entry(status.map_or("not searched", Status::name)).or_default() += 1;
        let nanos = record.elapsed.map(|elapsed| log_bin(elapsed.as_nanos() as f64));
        let is_fewest = record.trust == Trust::Proved && record.optimal_under().is_some_and(|it| !it.moves_first());
        self.unproved += u64::from(record.pushes.is_some() && !is_fewest);
        count(&mut self.pushes, record.pushes);
        count(&mut self.moves, record.moves);
        count(&mut self.challenge, card::challenge(record).map(|score| (score * 100.0) as u64));
        count(&mut self.time, nanos);
        if let (Some(expanded), Some(nanos)) = (record.expanded, nanos) {
            *self.effort.entry((log_bin(expanded as f64), nanos)).or_default() += 1;
        }
    }

    /// The rows that were added.
    pub fn rows(&self) -> u64 {
        self.rows
    }

    /// The page, with the names of the rows' `files` as its heading.
    pub fn html(self, files: &[impl AsRef<Path>]) -> String {
        let name = |path: &Path| card::name_of(&path.to_string_lossy()).to_owned();
        let rows_in = |values: &Distribution| values.counts().map(|(_, rows)| rows).sum::<u64>();
        let data = json!({
            "files": files.iter().take(MOST_FILES).map(|path| name(path.as_ref())).collect::<Vec<_>>(),
            "fileCount": files.len(),
            "version": env!("CARGO_PKG_VERSION"),
            "rows": self.rows,
            "failed": self.failed,
            "unproved": self.unproved,
            "measured": { "pushes": rows_in(&self.pushes), "challenge": rows_in(&self.challenge), "time": rows_in(&self.time) },
            "statuses": self.statuses,
            "pushes": Histogram::of(&self.pushes),
            "moves": Histogram::of(&self.moves),
            "challenge": Histogram::of(&self.challenge),
            "time": Histogram::of(&self.time),
            "binsADecade": bins::BINS_A_DECADE,
            "effort": self.effort.iter().map(|(&(states, time), &count)| [states, time, count]).collect::<Vec<_>>(),
            "race": self.race.summary(),
            "isSample": self.gallery.is_sample(),
            "gallery": self.gallery.cards(),
        });
        format!(
            include_str!("page/page.html"),
            style = include_str!("page/page.css"),
            sprites = crate::picture::svg_sprites(),
            // With no `<` in the data, no title can end the script element.
            data = data.to_string().replace('<', "\\u003c"),
            script = SCRIPT
        )
    }
}

impl std::fmt::Debug for Page {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Page").field("rows", &self.rows).finish_non_exhaustive()
    }
}
