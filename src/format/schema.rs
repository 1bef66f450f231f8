//! The names and types of a table's columns, and where each finds its value in a row.

use std::borrow::Cow;
use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

/// The type of a column. Any of its cells may also be [`Value::Missing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ColumnType {
    /// [`Value::Count`].
    Count,
    /// [`Value::Integer`].
    Integer,
    /// [`Value::Decimal`], written with this many decimals.
    Decimal(usize),
    /// [`Value::Time`], written in microseconds.
    Time,
    /// [`Value::Text`].
    Text,
    /// [`Value::Numbers`].
    Numbers,
    /// A column of the user's own, whose type is not known: [`Value::Text`] or [`Value::Json`].
    Own,
}

/// One cell.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// Not known.
    Missing,
    /// A whole number that is never negative.
    Count(u64),
    /// A whole number.
    Integer(i64),
    /// A finite number.
    Decimal(f64),
    /// A length of time.
    Time(Duration),
    /// Text.
    Text(Cow<'a, str>),
    /// A list of small numbers.
    Numbers(Vec<u8>),
    /// JSON other than a string.
    Json(&'a str),
}

impl Value<'_> {
    /// The number that it is or spells. A time counts in microseconds.
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Count(count) => Some(*count as f64),
            Self::Decimal(decimal) => Some(*decimal),
            _ => self.to_string().trim().parse().ok().filter(|number: &f64| number.is_finite()),
        }
    }
}

/// Writes the cell as plain text, and a missing one as nothing.
impl fmt::Display for Value<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing => Ok(()),
            Self::Count(count) => count.fmt(out),
            Self::Integer(integer) => integer.fmt(out),
            Self::Decimal(decimal) => decimal.fmt(out),
            Self::Time(time) => (time.as_nanos() as f64 / 1e3).fmt(out),
            Self::Text(text) => out.pad(text),
            Self::Numbers(numbers) => write!(out, "{numbers:?}"),
            Self::Json(json) => out.pad(json),
        }
    }
}

type Source<R> = Arc<dyn Fn(&R) -> Value + Send + Sync + RefUnwindSafe>;

/// A column of a table whose rows are of type `R`.
pub struct Column<R> {
    name: String,
    kind: ColumnType,
    source: Source<R>,
}

impl<R> Column<R> {
    /// The name in the header.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The type of every value.
    pub fn column_type(&self) -> ColumnType {
        self.kind
    }

    /// This column's cell of `row`.
    #[inline]
    pub fn value<'a>(&self, row: &'a R) -> Value<'a> {
        (self.source)(row)
    }
}

/// The columns of a table. Every table that sokomill writes has one, whatever its format.
///
/// ```
/// use sokomill::Level;
/// use sokomill::format::{Format, Schema, TableEncoder};
///
/// let schema = Schema::<Level>::new()
///     .text("board", |level| Some(level.board().into()))
///     .count("floor", |level| Some(level.floor() as u64));
/// let encoder = TableEncoder::new(schema, Format::Csv).expect("CSV holds tables");
/// let mut bytes = encoder.header();
/// encoder.encode(&"#####|#@$.#|#####".parse()?, &mut bytes);
/// assert_eq!(bytes, b"board,floor\n#####|#@$.#|#####,3\n");
/// # Ok::<(), sokomill::LevelError>(())
/// ```
pub struct Schema<R> {
    columns: Vec<Column<R>>,
}

impl<R: 'static> Schema<R> {
    /// A table with no columns yet.
    pub fn new() -> Self {
        Self { columns: Vec::new() }
    }

    /// The columns in their order.
    pub fn columns(&self) -> &[Column<R>] {
        &self.columns
    }

    /// The first column with this name, in any letter case.
    pub fn column(&self, name: &str) -> Option<&Column<R>> {
        self.columns.iter().find(|column| column.name.eq_ignore_ascii_case(name))
    }

    /// Adds a column of [`ColumnType::Count`].
    pub fn count(self, name: &str, value: fn(&R) -> Option<u64>) -> Self {
        self.with(name, ColumnType::Count, move |row| value(row).map_or(Value::Missing, Value::Count))
    }

    /// Adds a column of [`ColumnType::Integer`].
    pub fn integer(self, name: &str, value: fn(&R) -> Option<i64>) -> Self {
        self.with(name, ColumnType::Integer, move |row| value(row).map_or(Value::Missing, Value::Integer))
    }

    /// Adds a column of [`ColumnType::Time`].
    pub fn time(self, name: &str, value: fn(&R) -> Option<Duration>) -> Self {
        self.with(name, ColumnType::Time, move |row| value(row).map_or(Value::Missing, Value::Time))
    }

    /// Adds a column of [`ColumnType::Text`].
    pub fn text(self, name: &str, value: fn(&R) -> Option<Cow<str>>) -> Self {
        self.with(name, ColumnType::Text, move |row| value(row).map_or(Value::Missing, Value::Text))
    }

    /// `source` must give only values of the type `kind`.
    pub(crate) fn with(
        mut self,
        name: &str,
        kind: ColumnType,
        source: impl Fn(&R) -> Value + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        self.columns.push(Column { name: name.to_owned(), kind, source: Arc::new(source) });
        self
    }
}

impl<R: 'static> Default for Schema<R> {
    fn default() -> Self {
        Self::new()
    }
}

impl<R> Clone for Column<R> {
    fn clone(&self) -> Self {
        Self { name: self.name.clone(), kind: self.kind, source: Arc::clone(&self.source) }
    }
}

impl<R> Clone for Schema<R> {
    fn clone(&self) -> Self {
        Self { columns: self.columns.clone() }
    }
}

impl<R> fmt::Debug for Column<R> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {:?}", self.name, self.kind)
    }
}

impl<R> fmt::Debug for Schema<R> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_list().entries(&self.columns).finish()
    }
}
