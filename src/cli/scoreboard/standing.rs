//! How each solver has done, and the tables that compare them.

use std::collections::BTreeMap;
use std::time::Duration;

use comfy_table::{CellAlignment, presets};
use sokomill::batch::Distribution;

use super::row::Row;
use crate::cli::words::{Verdicts, grouped, printable};

/// Times by size are shown for at most this many sizes.
const MOST_SIZES: usize = 10;

/// The time of an answer that is not right. Leaving those out would make a failing solver look quick.
const NEVER: u64 = u64::MAX;

#[derive(Default)]
pub struct Standing {
    pub name: String,
    pub verdicts: Verdicts,
    /// In nanoseconds: of all answers, and by the level's size.
    times: Distribution,
    by_size: BTreeMap<(usize, usize), Distribution>,
    /// The time of the right answers.
    total: Duration,
    /// On the levels that every solver got right: the time, and the pushes and moves of any solutions.
    shared: Duration,
    lengths: Option<[u64; 2]>,
}

impl Standing {
    pub fn new(name: String) -> Self {
        Self { name, ..Self::default() }
    }

    /// The level `is_shared` if every solver got it right.
    pub fn add(&mut self, row: &Row, is_shared: bool) {
        let (trial, stands) = (&row.trial, row.trial.judgement.verdict.stands());
        let nanos = if stands { trial.wall.as_nanos() as u64 } else { NEVER };
        self.verdicts.add(row.verdict());
        self.times.add(nanos, 1);
        self.by_size.entry((row.level.width(), row.level.height())).or_default().add(nanos, 1);
        self.total += trial.wall * u32::from(stands);
        self.shared += trial.wall * u32::from(is_shared);
        if let Some(solution) = trial.judgement.solution.as_ref().filter(|_| is_shared) {
            let [pushes, moves] = self.lengths.unwrap_or_default();
            self.lengths = Some([pushes + solution.pushes(), moves + solution.moves()]);
        }
    }

    pub fn short_name(&self) -> String {
        format!("{:.40}", printable(&self.name))
    }
}

/// Lengths are shown only if `with_lengths`, and some solver gave solutions.
pub fn overview(standings: &[&Standing], with_lengths: bool) -> String {
    let fastest = standings.iter().map(|standing| standing.shared).min().filter(|fastest| !fastest.is_zero());
    let has_lengths = with_lengths && standings.iter().any(|standing| standing.lengths.is_some());
    let header =
        &["solver", "ok", "median", "95%", "total", "ratio", "pushes", "moves"][..if has_lengths { 8 } else { 6 }];
    let row = |standing: &&Standing| {
        let ratio = fastest.map_or("-".into(), |fastest| format!("{:.1}", standing.shared.div_duration_f64(fastest)));
        let solved = format!("{}/{}", grouped(standing.verdicts.ok()), grouped(standing.verdicts.total()));
        let [median, slow] = [0.5, 0.95].map(|share| quantile_text(Some(&standing.times), share));
        let [pushes, moves] = [0, 1].map(|at| standing.lengths.map_or("-".into(), |lengths| grouped(lengths[at])));
        [standing.short_name(), solved, median, slow, time_text(standing.total), ratio, pushes, moves][..header.len()]
            .to_vec()
    };
    laid_out(header.iter().map(ToString::to_string).collect(), standings.iter().map(row))
}

/// `None` unless there are a few sizes.
pub fn by_size(standings: &[&Standing]) -> Option<String> {
    let mut sizes: Vec<_> = standings.iter().flat_map(|standing| standing.by_size.keys().copied()).collect();
    sizes.sort_unstable_by_key(|&(width, height)| (width * height, width));
    sizes.dedup();
    let header =
        ["median".to_owned()].into_iter().chain(sizes.iter().map(|(width, height)| format!("{width}x{height}")));
    let medians = |standing: &&Standing| {
        let median = |size| quantile_text(standing.by_size.get(size), 0.5);
        [standing.short_name()].into_iter().chain(sizes.iter().map(median)).collect()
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

fn quantile_text(nanos: Option<&Distribution>, share: f64) -> String {
    match nanos.and_then(|nanos| nanos.quantile(share)) {
        None => "-".into(),
        Some(NEVER) => "failed".into(),
        Some(nanos) => time_text(Duration::from_nanos(nanos)),
    }
}

fn laid_out(header: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(presets::NOTHING).set_header(header).add_rows(rows);
    table.column_iter_mut().skip(1).for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table.trim_fmt()
}
