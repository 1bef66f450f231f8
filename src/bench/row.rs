//! The rows of `bench` and `stress`.

use std::sync::Arc;
use std::time::Duration;

use super::trial::Trial;
use crate::format::Schema;
use crate::level::{Level, Outcome, Solution};
use crate::score::{Known, Verdict};

/// What starts the detail of an answer that could not be checked.
pub(super) const UNVERIFIED: &str = "unverified: ";

/// One level, put to every solver that can take it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Contest {
    /// The level's place in its input, or the number of its draw.
    pub index: u64,
    /// The level's title.
    pub title: String,
    /// The level.
    pub level: Level,
    /// In the order of the solvers.
    pub trials: Vec<Option<Trial>>,
    /// What the judge's own searches took.
    pub search_time: Duration,
}

impl Contest {
    /// An answer that the judge could not check is held to the other solvers' solutions, which may refute it.
    pub fn new(index: u64, title: String, level: Level, mut trials: Vec<Option<Trial>>, search_time: Duration) -> Self {
        let solutions: Vec<Solution> = trials.iter().flatten().filter_map(|it| it.judgement.solution.clone()).collect();
        for trial in trials.iter_mut().flatten().filter(|trial| trial.judgement.verdict == Verdict::Unverified) {
            let Some(best) = solutions.iter().min_by_key(|solution| trial.rules.objective.cost(solution)) else {
                break;
            };
            let known = Known { outcome: Outcome::Solved(best.clone()), is_exact: false };
            let judgement = trial.rules.apply(&level, &trial.claim, Some(&known));
            if !judgement.verdict.stands() {
                trial.judgement = judgement;
            }
        }
        Self { index, title, level, trials, search_time }
    }
}

/// One solver on one level.
#[derive(Debug)]
pub struct Row {
    pub(super) contest: Arc<Contest>,
    pub(super) solver: Arc<str>,
    pub(super) trial: Trial,
}

impl Row {
    /// What could not be refuted stands, and the detail says so.
    pub(super) fn verdict(&self) -> Verdict {
        if self.trial.stands() { Verdict::Ok } else { self.trial.judgement.verdict }
    }

    pub(super) fn is_unverified(&self) -> bool {
        self.trial.judgement.verdict == Verdict::Unverified
    }

    /// The columns of a table of such rows.
    pub fn schema() -> Schema<Self> {
        Schema::<Self>::new()
            .count("index", |row| Some(row.contest.index))
            .text("id", |row| Some(row.contest.level.id().to_string().into()))
            .text("solver", |row| Some((*row.solver).into()))
            .text("verdict", |row| Some(row.verdict().name().into()))
            .integer("expected", |row| row.trial.judgement.optimum)
            .integer("answer", |row| row.trial.answer())
            .time("wall_us", |row| Some(row.trial.wall))
            .time("cpu_us", |row| row.trial.cpu)
            .count("peak_kb", |row| row.trial.peak_kb)
            .text("board", |row| Some(row.contest.level.board().into()))
            .text("detail", |row| {
                let doubt = if row.is_unverified() { UNVERIFIED } else { "" };
                Some(format!("{doubt}{}", row.trial.judgement.detail).into())
            })
            .text("title", |row| Some(row.contest.title.as_str().into()))
            .text("solution", |row| Some(row.trial.judgement.solution.as_ref()?.as_str().into()))
    }
}
