//! Writes the rows of `bench` and `stress`, and words their summary.

use std::time::Duration;

use anyhow::Result;
use comfy_table::{CellAlignment, presets};
use sokomill::bench::{Contest, Ratio, Row, Scoreboard, Standing, Times};

use crate::cli::advice;
use crate::cli::progress::Progress;
use crate::cli::words::{counted, grouped, printable, verdicts};
use sokomill::files::Table;

/// Times by size are shown for at most this many sizes.
const MOST_SIZES: usize = 10;

/// Searches for the optima that took less than this are not worth a word.
const NOTICEABLE: Duration = Duration::from_secs(5);

pub struct Results {
    table: Table<Row>,
    pub board: Scoreboard,
    pub progress: Progress,
}

impl Results {
    pub fn new(table: Table<Row>, board: Scoreboard, progress: Progress) -> Self {
        Self { table, board, progress }
    }

    pub fn add(&mut self, mut contest: Contest) -> Result<()> {
        for trial in contest.trials.iter_mut().flatten() {
            advice::add_for_judgement(&mut trial.judgement);
            if trial.judgement.our_fault {
                self.progress.print(&format!("{}: {}", contest.level.board(), trial.judgement.detail));
            }
        }
        Ok(self.board.add(contest).iter().try_for_each(|row| self.table.write(row))?)
    }

    pub fn flush(&mut self) -> Result<()> {
        Ok(self.table.flush()?)
    }

    /// Ends the file, and prints the summary with `notes` below it. That of a benchmark says more.
    pub fn finish(self, is_benchmark: bool, notes: Vec<String>) -> Result<()> {
        let Self { table, board, mut progress } = self;
        table.finish()?;
        let standings: Vec<_> = board.standings.iter().filter(|standing| standing.verdicts.total() > 0).collect();
        let mut lines = vec![overview(&standings, is_benchmark)];
        lines.extend(by_size(&standings).filter(|_| is_benchmark).map(|table| format!("\n{table}")));
        if let [first, later @ ..] = &board.standings[..]
            && !later.is_empty()
        {
            lines.push(format!(
                "A ratio is CPU time over that of {}, level by level, with a 95% interval.",
                name(first)
            ));
            let noisy = later.iter().filter(|it| is_benchmark && it.ratio.interval().is_some() && it.ratio.is_noise());
            lines.extend(noisy.map(|standing| format!("{}: the difference may be noise.", name(standing))));
            if (1..board.levels).contains(&board.shared_levels) {
                let levels = counted(board.shared_levels, "level");
                lines.push(format!(
                    "Ratios leave failures out. Lengths are over the {levels} that every solver got right."
                ));
            }
        }
        if is_benchmark && board.faults > 0 {
            let note = "In a median, a failure counts as slower than any right answer. Totals leave failures out.";
            lines.push(note.into());
        }
        let faulty = standings.iter().filter(|standing| standing.verdicts.ok() < standing.verdicts.total());
        lines.extend(faulty.map(|standing| format!("{}: {}", name(standing), verdicts(&standing.verdicts))));
        if board.unverified > 0 {
            let answers = counted(board.unverified, "answer");
            lines.push(format!("{answers} counted as ok could not be checked; `detail` says why."));
        }
        if is_benchmark && board.search_time > NOTICEABLE {
            let time = time_text(board.search_time);
            lines.push(format!("Searching for the optima took {time} besides; --no-reference leaves that out."));
        }
        progress.finish(&[lines, notes].concat());
        Ok(())
    }
}

/// A long name loses its middle, as two commands tend to differ at their ends.
pub fn name(standing: &Standing) -> String {
    let name: Vec<_> = printable(&standing.name).chars().collect();
    let (start, end) = name.split_at(name.len().min(12));
    let kept = &end[end.len().saturating_sub(28)..];
    start.iter().chain((kept.len() < end.len()).then_some(&'…')).chain(kept).collect()
}

pub fn ratio_text(ratio: &Ratio) -> String {
    match (ratio.value(), ratio.interval()) {
        (Some(value), Some([least, most])) if least < most => format!("{value:.2} ({least:.2} to {most:.2})"),
        (Some(value), _) => format!("{value:.2}"),
        (None, _) => "-".into(),
    }
}

/// Lengths are shown only if `with_lengths`, and some solver gave solutions.
fn overview(standings: &[&Standing], with_lengths: bool) -> String {
    let has_lengths = with_lengths && standings.iter().any(|standing| standing.lengths.is_some());
    let columns = if has_lengths { 8 } else { 5 + usize::from(with_lengths || standings.len() > 1) };
    let header = ["solver", "ok", "median", "95%", "total", "ratio", "pushes", "moves"].map(String::from);
    let row = |standing: &&Standing| {
        let ratio = ratio_text(&standing.ratio);
        let solved = format!("{}/{}", grouped(standing.verdicts.ok()), grouped(standing.verdicts.total()));
        let [median, slow] = [0.5, 0.95].map(|share| quantile_text(&standing.times, share));
        let [pushes, moves] = [0, 1].map(|at| standing.lengths.map_or("-".into(), |lengths| grouped(lengths[at])));
        let total = if standing.verdicts.ok() == 0 { "-".into() } else { time_text(standing.total) };
        [name(standing), solved, median, slow, total, ratio, pushes, moves][..columns].to_vec()
    };
    laid_out(header[..columns].to_vec(), standings.iter().map(row))
}

/// `None` unless there are a few sizes.
fn by_size(standings: &[&Standing]) -> Option<String> {
    let mut sizes: Vec<_> = standings.iter().flat_map(|standing| standing.by_size.keys().copied()).collect();
    sizes.sort_unstable_by_key(|&(width, height)| (width * height, width));
    sizes.dedup();
    let header =
        ["median".to_owned()].into_iter().chain(sizes.iter().map(|(width, height)| format!("{width}x{height}")));
    let medians = |standing: &&Standing| {
        let median = |size| standing.by_size.get(size).map_or("-".into(), |times| quantile_text(times, 0.5));
        [name(standing)].into_iter().chain(sizes.iter().map(median)).collect()
    };
    (2..=MOST_SIZES).contains(&sizes.len()).then(|| laid_out(header.collect(), standings.iter().map(medians)))
}

pub fn time_text(time: Duration) -> String {
    let seconds = time.as_secs_f64();
    let (scale, unit) =
        [(1.0, "s"), (1e-3, "ms")].into_iter().find(|(scale, _)| seconds >= *scale).unwrap_or((1e-6, "µs"));
    let value = seconds / scale;
    format!("{value:.*} {unit}", if value < 10.0 { 2 } else { usize::from(value < 100.0) })
}

fn quantile_text(times: &Times, share: f64) -> String {
    times.quantile(share).map_or("failed".into(), time_text)
}

fn laid_out(header: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(presets::NOTHING).set_header(header).add_rows(rows);
    table.column_iter_mut().skip(1).for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table.trim_fmt()
}
