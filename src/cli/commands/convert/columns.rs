//! What `convert` does with a column that the user names: sort by it, or put it in a title.

use std::cmp::Ordering;

use anyhow::{Result, anyhow};
use sokomill::format::{Column, Layout, Record, Value};

/// The column of this name, for the option `flag`.
pub fn named(schema: &Layout, name: &str, flag: &str) -> Result<Column<Record>> {
    schema.column(name).ok_or_else(|| {
        let names = schema.names();
        let hint =
            if schema.column("challenge").is_none() { "; `sokomill solve --metrics` adds the measures" } else { "" };
        anyhow!("there is no column `{name}` for {flag}; the input has {}{hint}", names.join(", "))
    })
}

/// A cell's place in a sort: numbers come first, then text, and empty cells last.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub enum SortKey {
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
pub struct Title(Vec<Piece>);

enum Piece {
    Text(String),
    Number(usize),
    Cell(Column<Record>),
}

impl Title {
    pub fn new(pattern: &str, schema: &Layout) -> Result<Self> {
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
                None => Piece::Cell(named(schema, name, "--title")?),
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
