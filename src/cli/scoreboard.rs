//! The rows and the summary of `bench` and `stress`.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use comfy_table::{CellAlignment, presets};
use sokomill::batch::Distribution;
use sokomill::format::Schema;
use sokomill::score::Verdict;
use sokomill::{Level, Outcome};

use super::args::TableArgs;
use super::output::Table;
use super::outside::Trial;
use super::words::{Verdicts, counted, grouped, printable};

/// Times by size are shown for at most this many sizes.
const MOST_SIZES: usize = 10;

/// One level, put to every solver that can take it.
pub struct Contest {
    pub index: u64,
    pub level: Level,
    pub expected: Outcome<u64>,
    /// In the order of the solvers' names.
    pub trials: Vec<Option<Trial>>,
}

/// One solver on one level.
struct Row {
    index: u64,
    level: Level,
    solver: String,
    expected: Outcome<u64>,
    trial: Trial,
}

impl Row {
    /// What we could not refute stands, and the detail says so.
    fn verdict(&self) -> Verdict {
        if self.trial.judgement.verdict.stands() { Verdict::Ok } else { self.trial.judgement.verdict }
    }

    fn is_unverified(&self) -> bool {
        self.trial.judgement.verdict == Verdict::Unverified
    }

    fn schema() -> Schema<Self> {
        Schema::<Self>::new()
            .count("index", |row| Some(row.index))
            .text("id", |row| Some(row.level.id().to_string().into()))
            .text("solver", |row| Some(row.solver.as_str().into()))
            .text("verdict", |row| Some(row.verdict().name().into()))
            .integer("expected", |row| row.expected.as_number())
            .integer("answer", |row| row.trial.answer)
            .time("wall_us", |row| Some(row.trial.wall))
            .time("cpu_us", |row| row.trial.cpu)
            .count("peak_kb", |row| row.trial.peak_kb)
            .text("board", |row| Some(row.level.board().into()))
            .text("detail", |row| {
                let doubt = if row.is_unverified() { "unverified: " } else { "" };
                Some(format!("{doubt}{}", row.trial.judgement.detail).into())
            })
    }
}

#[derive(Default)]
struct Standing {
    name: String,
    verdicts: Verdicts,
    /// The nanoseconds of the right answers: of all, and by the level's size.
    times: Distribution,
    by_size: BTreeMap<(usize, usize), Distribution>,
    total: Duration,
    /// The time on the levels that every solver got right.
    shared: Duration,
}

pub struct Scoreboard {
    table: Table<Row>,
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

fn quantile_text(nanos: Option<&Distribution>, share: f64) -> String {
    nanos.and_then(|nanos| nanos.quantile(share)).map_or_else(|| "-".into(), |nanos| time_text(nanos as f64 / 1e9))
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
            table: args.create(Row::schema())?,
            standings,
            levels: 0,
            shared_levels: 0,
            unverified: 0,
            faults: 0,
        })
    }

    /// Writes the level's rows. Returns a line for each answer that shows sokomill itself to be wrong.
    pub fn add(&mut self, contest: &Contest) -> Result<Vec<String>> {
        let stands = |trial: &Trial| trial.judgement.verdict.stands();
        let is_shared = contest.trials.iter().all(|trial| trial.as_ref().is_some_and(stands));
        let mut alarms = Vec::new();
        self.levels += 1;
        self.shared_levels += u64::from(is_shared);
        for (standing, trial) in self.standings.iter_mut().zip(&contest.trials) {
            let Some(trial @ Trial { judgement, .. }) = trial else { continue };
            let row = Row {
                index: contest.index,
                level: contest.level.clone(),
                solver: standing.name.clone(),
                expected: contest.expected.clone(),
                trial: trial.clone(),
            };
            standing.verdicts.add(row.verdict());
            if is_shared {
                standing.shared += trial.wall;
            }
            if stands(trial) {
                let (size, nanos) = ((contest.level.width(), contest.level.height()), trial.wall.as_nanos() as u64);
                standing.times.add(nanos, 1);
                standing.by_size.entry(size).or_default().add(nanos, 1);
                standing.total += trial.wall;
            }
            self.unverified += u64::from(row.is_unverified());
            self.faults += u64::from(!stands(trial) || judgement.our_fault);
            alarms.extend(judgement.our_fault.then(|| format!("{}: {}", contest.level.board(), judgement.detail)));
            self.table.write(&row)?;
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
            let ratio = fastest
                .map_or_else(|| "-".into(), |fastest| format!("{:.1}", standing.shared.div_duration_f64(fastest)));
            let solved = format!("{}/{}", grouped(standing.verdicts.ok()), grouped(standing.verdicts.total()));
            let [median, slow] = [0.5, 0.95].map(|share| quantile_text(Some(&standing.times), share));
            vec![name(standing), solved, median, slow, time_text(standing.total.as_secs_f64()), ratio]
        };
        let mut lines = vec![laid_out(
            ["solver", "ok", "median", "95%", "total", "ratio"].map(String::from).into(),
            standings.iter().map(row),
        )];
        let mut sizes: Vec<_> = standings.iter().flat_map(|standing| standing.by_size.keys().copied()).collect();
        sizes.sort_unstable_by_key(|&(width, height)| (width * height, width));
        sizes.dedup();
        if by_size && (2..=MOST_SIZES).contains(&sizes.len()) {
            let header = ["median".to_owned()]
                .into_iter()
                .chain(sizes.iter().map(|(width, height)| format!("{width}x{height}")));
            let medians = |standing: &&Standing| {
                let median = |size| quantile_text(standing.by_size.get(size), 0.5);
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
