//! What `convert` does with a column that the user names: bound it, sort by it, or put it in a title.

use std::cmp::Ordering;

use anyhow::{Result, anyhow, bail};
use sokomill::format::{Column, ColumnType, Layout, Record, Status, Value};

use crate::cli::args::BandArgs;
use crate::cli::args::values::Band;

/// The column of this name, for the option `flag`.
pub fn named(schema: &Layout, name: &str, flag: &str) -> Result<Column<Record>> {
    schema.column(name).ok_or_else(|| {
        let names = schema.names();
        let hint =
            if schema.column("challenge").is_none() { "; `sokomill solve --metrics` adds the measures" } else { "" };
        anyhow!("there is no column `{name}` for {flag}; the input has {}{hint}", names.join(", "))
    })
}

pub struct Bands(Vec<(Bounded, Band<f64>)>);

enum Bounded {
    /// The fewest moves if true, and else the fewest pushes.
    Optimum(bool),
    Other(Column<Record>),
}

impl Bands {
    pub fn new(bands: &BandArgs, schema: &Layout) -> Result<Self> {
        let bounded = |name: &str| match name.to_ascii_lowercase().as_str() {
            "pushes" => Ok(Bounded::Optimum(false)),
            "moves" => Ok(Bounded::Optimum(true)),
            _ => match named(schema, name, "--band")? {
                column if column.column_type() == ColumnType::Text => bail!("`{name}` holds text, so it has no band"),
                column => Ok(Bounded::Other(column)),
            },
        };
        bands.all().map(|band| Ok((bounded(&band.column)?, band.band))).collect::<Result<_>>().map(Self)
    }

    /// A record with an empty cell lies outside that column's band.
    #[inline]
    pub fn contain(&self, record: &Record) -> Result<bool> {
        self.0.iter().try_fold(true, |inside, (bounded, band)| {
            Ok(bounded.value(record)?.is_some_and(|value| band.contains(value)) && inside)
        })
    }
}

impl Bounded {
    fn value(&self, record: &Record) -> Result<Option<f64>> {
        match (self, &record.metrics) {
            (&Self::Optimum(moves), _) => Ok(optimum(record, moves)?.map(|count| count as f64)),
            (Self::Other(column), _) => match SortKey::of(&column.value(record)) {
                SortKey::Number(number) => Ok(Some(number)),
                SortKey::Text(text) => bail!("its `{}` is {text:.40}, which is no number", column.name()),
                SortKey::Missing => Ok(None),
            },
        }
    }
}

/// A band bounds an optimum, so a record must hold that optimum, or have been found to have none.
fn optimum(record: &Record, moves: bool) -> Result<Option<u64>> {
    let (name, count) = if moves { ("moves", record.moves) } else { ("pushes", record.pushes) };
    // A table of someone else's has counts but no objective, and is taken at its word.
    let is_optimum = match record.objective {
        Some(_) => record.optimal_under().is_some_and(|objective| objective.moves_first() == moves),
        None => record.solution.is_none(),
    };
    match count.filter(|_| is_optimum) {
        None if !matches!(record.status, Some(Status::Unsolvable | Status::Limit)) => {
            let other = if moves || record.lower_bound.is_none() { "" } else { ", or use --band lower_bound=A..B" };
            bail!("its fewest {name} are not known; run `sokomill solve --objective {name}` first{other}")
        }
        count => Ok(count),
    }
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
