//! The verdict on one answer, as a row of a table.

use std::sync::Arc;

use super::verdict::Judgement;
use crate::format::{OwnCell, OwnColumn, Record, Schema};

/// One answer for one level, and what was made of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scored {
    /// The level, as it was read.
    pub record: Arc<Record>,
    /// The verdict.
    pub judgement: Judgement,
    /// The answer's line, if it came from a file of its own.
    pub answer_line: Option<u64>,
    /// The cells of that line.
    pub own: Vec<OwnCell>,
}

impl Scored {
    /// The columns of a table of verdicts, then the own columns of the `answers`, and then those of the `levels`.
    /// One whose name is taken gets `original_` in front.
    pub fn schema(answers: &[Arc<OwnColumn>], levels: &[Arc<OwnColumn>]) -> Schema<Self> {
        Schema::<Self>::new()
            .count("index", |row| Some(row.record.index))
            .text("id", |row| Some(row.record.level.as_ref().ok()?.id().text().into()))
            .text("title", |row| Some(row.record.title.as_str().into()))
            .text("verdict", |row| Some(row.judgement.verdict.name().into()))
            .text("detail", |row| Some(row.judgement.detail.as_str().into()))
            .count("pushes", |row| Some(row.judgement.solution.as_ref()?.pushes()))
            .count("moves", |row| Some(row.judgement.solution.as_ref()?.moves()))
            .integer("optimum", |row| row.judgement.optimum)
            .text("source", |row| Some((*row.record.source).into()))
            .text("failure", |row| Some(row.judgement.failure?.name().into()))
            .count("valid_moves", |row| row.judgement.valid_moves)
            .count("boxes_on_goals", |row| row.judgement.boxes_on_goals)
            .with_own(answers, |row| &row.own)
            .with_own(levels, |row| &row.record.own)
    }
}
