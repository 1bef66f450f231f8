//! The progress bar, and the warnings and summary that share standard error with it.

use std::io::{IsTerminal, stderr, stdout};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressState, ProgressStyle};
use sokomill::batch::Batch;
use sokomill::files::Notice;

use crate::cli::advice;
use crate::cli::words::{counted, grouped, printable, say};

const MAX_WARNINGS: u64 = 10;

pub struct Progress {
    bar: Option<ProgressBar>,
    quiet: bool,
    started: Instant,
    warnings: u64,
}

fn style(has_total: bool) -> ProgressStyle {
    let template = if has_total {
        "{wide_bar} {human_pos}/{human_len}  {rate}  {eta} left"
    } else {
        "{spinner} {human_pos}  {rate}"
    };
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        write!(out, "{}/s", rate_text(state.per_sec())).unwrap_or_default();
    };
    ProgressStyle::with_template(template).expect("the templates are valid").with_key("rate", rate)
}

fn set_total(bar: &ProgressBar, total: u64) {
    bar.set_length(total);
    bar.set_style(style(true));
}

fn rate_text(rate: f64) -> String {
    if rate < 100.0 { format!("{rate:.1}") } else { grouped(rate as u64) }
}

impl Progress {
    /// The bar shows on a terminal only, and not where rows are printed on it too.
    pub fn new(quiet: bool, rows_on_stdout: bool, total: Option<u64>) -> Self {
        let shown = !quiet && stderr().is_terminal() && !(rows_on_stdout && stdout().is_terminal());
        let bar = shown
            .then(|| total.map_or_else(ProgressBar::no_length, ProgressBar::new).with_style(style(total.is_some())));
        if let Some(bar) = &bar {
            bar.tick();
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        Self { bar, quiet, started: Instant::now(), warnings: 0 }
    }

    /// Calls `count` in the background, for the bar's total. It is not called if there is no bar.
    pub fn count_in_background(&self, count: impl FnOnce() -> Option<u64> + Send + 'static) {
        if let Some(bar) = self.bar.as_ref().map(ProgressBar::downgrade) {
            std::thread::spawn(move || {
                if let (Some(total), Some(bar)) = (count(), bar.upgrade()) {
                    set_total(&bar, total);
                }
            });
        }
    }

    pub fn set_total(&self, total: u64) {
        self.bar.iter().for_each(|bar| set_total(bar, total));
    }

    /// Makes `batch` move the bar. `before` is the number of rows that an earlier run made and that it does not count.
    pub fn follow(&self, batch: Batch, before: u64) -> Batch {
        match self.bar.clone() {
            Some(bar) => batch.on_progress(move |done| bar.set_position(before + done)),
            None => batch,
        }
    }

    /// Prints above the bar, even when quiet.
    pub fn print(&self, text: &str) {
        match &self.bar {
            Some(bar) => bar.suspend(|| say!("{text}")),
            None => say!("{text}"),
        }
    }

    /// Prints the first few warnings, and counts all.
    pub fn warn(&mut self, text: &str) {
        self.warnings += 1;
        if self.warnings <= MAX_WARNINGS {
            self.print(&format!("warning: {}", printable(text)));
        }
    }

    /// Tells of a notice. Only a level at fault changes the exit status.
    pub fn notify(&mut self, notice: Notice) {
        match &notice {
            Notice::Level(complaint) => self.warn(&advice::for_complaint(complaint)),
            _ => self.print(&advice::for_notice(&notice)),
        }
    }

    pub fn has_warned(&self) -> bool {
        self.warnings > 0
    }

    /// `count` things, the time that they took, and their rate.
    pub fn pace(&self, count: u64, noun: &str) -> String {
        let seconds = self.started.elapsed().as_secs_f64();
        format!("{} in {seconds:.2} s ({} a second)", counted(count, noun), rate_text(count as f64 / seconds))
    }

    /// Removes the bar, and prints the lines of the summary that are not empty.
    pub fn finish(&mut self, summary: &[String]) {
        self.bar.take().iter().for_each(ProgressBar::finish_and_clear);
        if self.warnings > MAX_WARNINGS {
            say!("warning: and {} more", grouped(self.warnings - MAX_WARNINGS));
        }
        summary.iter().filter(|line| !self.quiet && !line.is_empty()).for_each(|line| say!("{line}"));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
