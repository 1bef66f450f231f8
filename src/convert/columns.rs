//! What is done with a column that the user names: sorting by it, or putting it in a title.

use std::cmp::Ordering;

use super::error::ConvertError;
use crate::format::{Column, Layout, Record, Value};

pub(super) fn named(layout: &Layout, name: &str) -> Result<Column<Record>, ConvertError> {
    layout.column(name).ok_or_else(|| ConvertError::NoColumn { name: name.to_owned(), known: layout.names() })
}

/// A cell's place in a sort: numbers come first, then text, and empty cells last.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub(super) enum SortKey {
    Number(f64),
    Text(Box<str>),
    Missing,
}

impl SortKey {
    pub fn of(value: &Value) -> Self {
        match (value.number(), value.to_string()) {
            (Some(number), _) => Self::Number(number),
            (None, text) if text.is_empty() => Self::Missing,
            (None, text) => Self::Text(text.into()),
        }
    }

    /// Empty cells stay last when the order `is_falling`.
    pub fn compare(&self, other: &Self, is_falling: bool) -> Ordering {
        let rising = self.partial_cmp(other).expect("the numbers are finite");
        if is_falling && ![self, other].contains(&&Self::Missing) { rising.reverse() } else { rising }
    }
}

/// Text in which `{n}` stands for the row's number and `{COLUMN}` for a cell. `{n:3}` fills up with zeros.
pub(super) struct Title(Vec<Piece>);

enum Piece {
    Text(String),
    Number(usize),
    Cell(Column<Record>),
}

impl Title {
    pub fn new(pattern: &str, layout: &Layout) -> Result<Self, ConvertError> {
        let (mut pieces, mut rest) = (Vec::new(), pattern);
        while let Some((before, (name, after))) =
            rest.split_once('{').and_then(|(before, open)| Some((before, open.split_once('}')?)))
        {
            let digits = if name == "n" {
                Some(0)
            } else {
                name.strip_prefix("n:").and_then(|digits| digits.parse::<u8>().ok())
            };
            pieces.push(Piece::Text(before.to_owned()));
            pieces.push(match digits {
                Some(digits) => Piece::Number(digits.into()),
                None => Piece::Cell(named(layout, name)?),
            });
            rest = after;
        }
        pieces.push(Piece::Text(rest.to_owned()));
        Ok(Self(pieces))
    }

    pub fn of(&self, record: &Record, number: u64) -> String {
        let text = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Number(digits) => format!("{number:0digits$}"),
            Piece::Cell(column) => column.value(record).to_string(),
        };
        self.0.iter().map(text).collect()
    }
}
