//! The rows and the summary of `bench` and `stress`.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use comfy_table::{CellAlignment, presets};
use sokomill::{Level, Outcome};

use super::output::{Table, TableArgs, Value};
use super::outside::Trial;
use super::verdict::{Verdict, Verdicts};
use super::{counted, grouped, printable};

const COLUMNS: [&str; 11] =
    ["index", "id", "solver", "verdict", "expected", "answer", "wall_us", "cpu_us", "peak_kb", "board", "detail"];

/// Times by size are shown for at most this many sizes.
const MOST_SIZES: usize = 10;

/// One level, put to every solver that can take it.
pub struct Heat {
    pub index: u64,
    pub level: Level,
    pub expected: Outcome<u64>,
    /// In the order of the solvers' names.
    pub trials: Vec<Option<Trial>>,
}

#[derive(Default)]
struct Standing {
    name: String,
    verdicts: Verdicts,
    /// The seconds of each right answer, by the level's size.
    seconds: BTreeMap<(usize, usize), Vec<f32>>,
    /// The time on the levels that every solver got right.
    shared: Duration,
}

pub struct Scoreboard {
    table: Table,
    standings: Vec<Standing>,
    pub levels: u64,
    shared_levels: u64,
    unverified: u64,
    pub faults: u64,
}

fn time_text(seconds: f64) -> String {
    let (scale, unit) =
        [(1.0, "s"), (1e-3, "ms")].into_iter().find(|(scale, _)| seconds >= *scale).unwrap_or((1e-6, "µs"));
    let value = seconds / scale;
    format!("{value:.*} {unit}", if value < 10.0 { 2 } else { usize::from(value < 100.0) })
}

fn quantile(mut seconds: Vec<f32>, share: f64) -> String {
    seconds.sort_by(f32::total_cmp);
    let rank = ((seconds.len() as f64 * share).ceil() as usize).saturating_sub(1);
    seconds.get(rank).map_or_else(|| "-".into(), |&seconds| time_text(seconds.into()))
}

fn laid_out(header: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(presets::NOTHING).set_header(header).add_rows(rows);
    table.column_iter_mut().skip(1).for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table.trim_fmt()
}

impl Scoreboard {
    pub fn create(args: &TableArgs, names: impl Iterator<Item = String>) -> Result<Self> {
        let standings = names.map(|name| Standing { name, ..Standing::default() }).collect();
        Ok(Self {
            table: Table::create(args, &COLUMNS)?,
            standings,
            levels: 0,
            shared_levels: 0,
            unverified: 0,
            faults: 0,
        })
    }

    /// Writes the level's rows. Returns a line for each answer that shows sokomill itself to be wrong.
    pub fn add(&mut self, heat: &Heat) -> Result<Vec<String>> {
        // What we could not refute stands, and the row's detail says so.
        let stands = |trial: &Trial| trial.judgement.verdict.stands();
        let (shared, mut alarms) = (heat.trials.iter().all(|trial| trial.as_ref().is_some_and(stands)), Vec::new());
        (self.levels, self.shared_levels) = (self.levels + 1, self.shared_levels + u64::from(shared));
        for (standing, trial) in self.standings.iter_mut().zip(&heat.trials) {
            let Some(trial @ Trial { judgement, .. }) = trial else { continue };
            let (verdict, unverified) =
                (if stands(trial) { Verdict::Ok } else { judgement.verdict }, judgement.verdict == Verdict::Unverified);
            standing.verdicts.add(verdict);
            standing.shared += if shared { trial.wall } else { Duration::ZERO };
            if stands(trial) {
                standing
                    .seconds
                    .entry((heat.level.width(), heat.level.height()))
                    .or_default()
                    .push(trial.wall.as_secs_f32());
            }
            self.unverified += u64::from(unverified);
            self.faults += u64::from(!stands(trial) || judgement.our_fault);
            alarms.extend(judgement.our_fault.then(|| format!("{}: {}", heat.level.board(), judgement.detail)));
            self.table.write([
                Value::count(Some(heat.index)),
                Value::text(heat.level.id()),
                Value::text(&standing.name),
                Value::text(verdict.name()),
                Value::outcome(Some(heat.expected.clone())),
                Value::count(trial.answer),
                Value::micros(Some(trial.wall)),
                Value::micros(trial.cpu),
                Value::count(trial.peak_kb),
                Value::text(heat.level.board()),
                Value::text(format_args!("{}{}", if unverified { "unverified: " } else { "" }, judgement.detail)),
            ])?;
        }
        Ok(alarms)
    }

    pub fn flush(&mut self) -> Result<()> {
        self.table.flush()
    }

    /// Ends the file, and returns the summary.
    pub fn finish(self, by_size: bool) -> Result<Vec<String>> {
        self.table.finish()?;
        let standings: Vec<_> = self.standings.iter().filter(|standing| standing.verdicts.total() > 0).collect();
        let fastest = standings.iter().map(|standing| standing.shared).min().filter(|_| self.shared_levels > 0);
        let name = |standing: &Standing| format!("{:.40}", printable(&standing.name));
        let row = |standing: &&Standing| {
            let (verdicts, all) =
                (&standing.verdicts, standing.seconds.values().flatten().copied().collect::<Vec<_>>());
            let ratio = fastest
                .map_or_else(|| "-".into(), |fastest| format!("{:.1}", standing.shared.div_duration_f64(fastest)));
            let (solved, total) = (
                format!("{}/{}", grouped(verdicts.ok()), grouped(verdicts.total())),
                all.iter().fold(0.0, |sum, &one| sum + f64::from(one)),
            );
            vec![name(standing), solved, quantile(all.clone(), 0.5), quantile(all, 0.95), time_text(total), ratio]
        };
        let mut lines = vec![laid_out(
            ["solver", "ok", "median", "95%", "total", "ratio"].map(String::from).into(),
            standings.iter().map(row),
        )];
        let mut sizes: Vec<_> = standings.iter().flat_map(|standing| standing.seconds.keys().copied()).collect();
        sizes.sort_by_key(|&(width, height)| (width * height, width));
        sizes.dedup();
        if by_size && (2..=MOST_SIZES).contains(&sizes.len()) {
            let header = ["median".to_owned()]
                .into_iter()
                .chain(sizes.iter().map(|(width, height)| format!("{width}x{height}")));
            let medians = |standing: &&Standing| {
                let median = |size| quantile(standing.seconds.get(size).cloned().unwrap_or_default(), 0.5);
                [name(standing)].into_iter().chain(sizes.iter().map(median)).collect()
            };
            lines.push(format!("\n{}", laid_out(header.collect(), standings.iter().map(medians))));
        }
        if standings.len() > 1 && self.shared_levels < self.levels {
            lines.push(format!(
                "The ratios are over the {} that every solver got right.",
                counted(self.shared_levels, "level")
            ));
        }
        let faulty = standings.iter().filter(|standing| standing.verdicts.ok() < standing.verdicts.total());
        lines.extend(faulty.map(|standing| format!("{}: {}", name(standing), standing.verdicts.listed())));
        if self.unverified > 0 {
            lines.push(format!(
                "{} counted as ok could not be checked: our own search reached a limit.",
                counted(self.unverified, "answer")
            ));
        }
        Ok(lines)
    }
}

/// The note that keeps a comparison with an outside solver honest.
pub fn starting_note(cost: Duration) -> String {
    format!(
        "Starting a process costs {} here. That is part of every outside time, and of no built-in one.",
        time_text(cost.as_secs_f64())
    )
}
