//! Puts a row's cells in their places in a record.

use std::sync::Arc;
use std::time::Duration;

use super::fields::{Column, Field, Role, count, number};
use crate::format::{Record, Status};
use crate::level::{Id, Metrics, Objective};

/// With fewer columns named like our measures, they are taken for the user's own, such as a rating called `difficulty`.
const FEWEST_MEASURES: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Store {
    has_measures: bool,
    /// Whether all of the last measures are there. A `challenge` without the others is the user's own.
    pub has_challenge: bool,
    /// Whether `lower_bound` stands where we write it. Anywhere else it is ours only in a row that says `any`.
    pub has_lower_bounds: bool,
}

impl Store {
    /// `columns` are those of the file's first row.
    pub fn new<'a>(columns: impl Iterator<Item = &'a Column>) -> Self {
        let roles: Vec<_> = columns.map(|column| column.role).collect();
        let has = |at: &usize| roles.contains(&Role::Measure(*at));
        Self {
            has_measures: (0..Metrics::FIRST_COLUMNS).filter(has).count() >= FEWEST_MEASURES,
            has_challenge: (Metrics::FIRST_COLUMNS..Metrics::COLUMNS.len()).all(|at| has(&at)),
            has_lower_bounds: roles.windows(3).any(|three| three == [Role::Moves, Role::LowerBound, Role::Solution]),
        }
    }

    /// Puts a cell in its place, or among the extras if it has none or does not fit there.
    pub fn put(&mut self, record: &mut Record, field: &Field) {
        let text = field.text.trim_ascii();
        let fitted = match field.column.role {
            Role::Title => return field.text.clone_into(&mut record.title),
            Role::Detail => return field.text.clone_into(&mut record.detail),
            Role::Source if text.is_empty() => return,
            Role::Source => return record.source = field.text.into(),
            Role::Solution => return record.solution = Some(if is_missing(text) { "" } else { text }.to_owned()),
            Role::Size => count(text).map(drop),
            Role::Id => text.parse::<Id>().ok().map(drop),
            Role::Index => count(text).map(|index| record.index = index),
            Role::Status => text.parse().ok().map(|status| record.status = Some(status)),
            Role::Objective => text.parse().ok().map(|objective| record.objective = Some(objective)),
            Role::Pushes | Role::Moves if text == "-1" => return record.status = Some(Status::Unsolvable),
            Role::Pushes => count(text).map(|pushes| record.pushes = Some(pushes)),
            Role::Moves => count(text).map(|moves| record.moves = Some(moves)),
            Role::LowerBound if self.has_lower_bounds || record.objective == Some(Objective::Any) => {
                count(text).map(|bound| record.lower_bound = Some(bound))
            }
            Role::Expanded => count(text).map(|expanded| record.expanded = Some(expanded)),
            Role::Micros => number(text)
                .filter(|&micros| micros >= 0.0)
                .map(|micros| record.elapsed = Some(Duration::from_nanos((micros * 1e3).round() as u64))),
            Role::Measure(at @ Metrics::FIRST_COLUMNS..) if self.has_challenge => put_measure(record, at, text),
            Role::Measure(at @ ..Metrics::FIRST_COLUMNS) => {
                // In JSON, a later row may have columns that the first lacks. Ours come in their order.
                self.has_measures |= at == 0;
                if !self.has_measures {
                    return record.extra.push(field.keep_as(renamed(field)));
                }
                put_measure(record, at, text)
            }
            // Another column holds the board that is read.
            Role::Board => None,
            Role::Own if field.column.key.is_empty() && is_missing(text) => return,
            Role::Own | Role::LowerBound | Role::Measure(_) => {
                return record.extra.push(field.keep_as(Arc::clone(&field.column.name)));
            }
        };
        if fitted.is_none() && !is_missing(text) {
            record.extra.push(field.keep_as(renamed(field)));
        }
    }
}

fn put_measure(record: &mut Record, at: usize, text: &str) -> Option<()> {
    let measure = &Metrics::COLUMNS[at];
    let value = if measure.decimals == 0 { count(text).map(|count| count as f64) } else { number(text) };
    let metrics = record.metrics.get_or_insert_default();
    value.map(|value| metrics.set(measure.name, value))
}

fn is_missing(text: &str) -> bool {
    text.len() <= 4 && ["", "na", "n/a", "nan", "null", "none"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

fn renamed(field: &Field) -> Arc<str> {
    format!("original_{}", field.column.key).into()
}
