//! The rows of `bench` and `stress`.

use sokomill::Level;
use sokomill::format::Schema;
use sokomill::score::Verdict;

use crate::cli::outside::Trial;

/// One solver on one level.
pub struct Row {
    pub index: u64,
    pub title: String,
    pub level: Level,
    pub solver: String,
    pub trial: Trial,
}

impl Row {
    /// What we could not refute stands, and the detail says so.
    pub fn verdict(&self) -> Verdict {
        if self.trial.judgement.verdict.stands() { Verdict::Ok } else { self.trial.judgement.verdict }
    }

    pub fn is_unverified(&self) -> bool {
        self.trial.judgement.verdict == Verdict::Unverified
    }

    pub fn schema() -> Schema<Self> {
        Schema::<Self>::new()
            .count("index", |row| Some(row.index))
            .text("id", |row| Some(row.level.id().to_string().into()))
            .text("solver", |row| Some(row.solver.as_str().into()))
            .text("verdict", |row| Some(row.verdict().name().into()))
            .integer("expected", |row| row.trial.expected)
            .integer("answer", |row| row.trial.answer)
            .time("wall_us", |row| Some(row.trial.wall))
            .time("cpu_us", |row| row.trial.cpu)
            .count("peak_kb", |row| row.trial.peak_kb)
            .text("board", |row| Some(row.level.board().into()))
            .text("detail", |row| {
                let doubt = if row.is_unverified() { "unverified: " } else { "" };
                Some(format!("{doubt}{}", row.trial.judgement.detail).into())
            })
            .text("title", |row| Some(row.title.as_str().into()))
            .text("solution", |row| Some(row.trial.judgement.solution.as_ref()?.as_str().into()))
    }
}
