//! One level on a sheet.

use crate::format::{Record, Status, one_line};
use crate::level::Level;

/// A level, and the two lines of caption under it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Panel {
    /// What is drawn.
    pub level: Level,
    /// The first line.
    pub title: String,
    /// The second line.
    pub facts: String,
}

impl Panel {
    /// A panel whose caption is empty.
    pub fn new(level: Level) -> Self {
        Self { level, title: String::new(), facts: String::new() }
    }

    /// A panel with the record's title or index, and its pushes and score. `None` if its level is invalid.
    pub fn of(record: &Record) -> Option<Self> {
        let title = if record.title.is_empty() { format!("index {}", record.index) } else { one_line(&record.title) };
        let challenge = record.metrics.as_ref().and_then(|metrics| metrics.challenge);
        let pushes = record.pushes.map(|count| format!("{count} {}", if count == 1 { "push" } else { "pushes" }));
        let facts = match (pushes, challenge) {
            _ if record.status == Some(Status::Unsolvable) => "unsolvable".into(),
            (Some(pushes), Some(score)) => format!("{pushes}, challenge {score:.1}"),
            (Some(pushes), None) => pushes,
            (None, _) => String::new(),
        };
        Some(Self { level: record.level.clone().ok()?, title, facts })
    }
}
