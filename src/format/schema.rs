//! The names and types of a table's columns, and where each finds its value in a row.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use arrow_schema::FieldRef;

use super::numbers::{may_be_grouped, number};
use super::own::{OwnCell, OwnColumn, cell_of};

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
    /// [`Value::Own`].
    Own,
}

/// One cell.
#[derive(Clone, Debug)]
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
    /// A cell of the user's own.
    Own(&'a OwnCell),
}

impl<'a> Value<'a> {
    pub(super) fn of_own(cell: &'a OwnCell) -> Self {
        if cell.is_null() && cell.array.is_none() { Self::Missing } else { Self::Own(cell) }
    }

    /// Whether it is missing, or is text of no length.
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Missing => true,
            Self::Text(text) => text.is_empty(),
            Self::Own(cell) => cell.text.is_empty(),
            _ => false,
        }
    }

    /// The number that it is or spells. A time counts in microseconds.
    ///
    /// A comma is a decimal one, unless it may part thousands: then the text is no number.
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Count(count) => Some(*count as f64),
            Self::Decimal(decimal) => Some(*decimal),
            _ => {
                let text = self.to_string();
                number(text.trim()).filter(|_| !(text.contains(',') && may_be_grouped(text.trim())))
            }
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
            Self::Own(cell) => out.pad(&cell.text),
        }
    }
}

type Source<R> = Arc<dyn Fn(&R) -> Value + Send + Sync>;

/// A column of a table whose rows are of type `R`.
pub struct Column<R> {
    name: String,
    kind: ColumnType,
    /// The type that the inputs state for a column of the user's own.
    pub(super) field: Option<FieldRef>,
    source: Source<R>,
}

impl<R> Column<R> {
    /// `source` must give only values of the type `kind`.
    pub(crate) fn new(name: &str, kind: ColumnType, source: impl Fn(&R) -> Value + Send + Sync + 'static) -> Self {
        Self { name: name.to_owned(), kind, field: None, source: Arc::new(source) }
    }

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
/// [`TableWriter`](super::TableWriter) has an example.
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

    fn with(mut self, name: &str, kind: ColumnType, source: impl Fn(&R) -> Value + Send + Sync + 'static) -> Self {
        self.push(Column::new(name, kind, source));
        self
    }

    pub(super) fn push(&mut self, column: Column<R>) {
        self.columns.push(column);
    }

    /// Adds the user's `own` columns, whose cells are found by name among a row's `cells`.
    ///
    /// One whose name is taken gets `original_` in front.
    pub(crate) fn with_own(self, own: &[Arc<OwnColumn>], cells: fn(&R) -> &[OwnCell]) -> Self {
        self.with_own_beside(&[], own, cells)
    }

    /// [`Self::with_own`], where the names in `taken` are not free either.
    pub(super) fn with_own_beside(
        mut self,
        taken: &[&str],
        own: &[Arc<OwnColumn>],
        cells: fn(&R) -> &[OwnCell],
    ) -> Self {
        let ours: Vec<_> =
            self.columns.iter().map(Column::name).chain(taken.iter().copied()).map(String::from).collect();
        let is_ours = |name: &str| ours.iter().any(|taken| taken.eq_ignore_ascii_case(name));
        for (at, column) in own.iter().cloned().enumerate() {
            let mut name = column.name().to_owned();
            if is_ours(&name) {
                while is_ours(&name) || own.iter().any(|other| other.name() == name) || self.column(&name).is_some() {
                    name.insert_str(0, "original_");
                }
            }
            let field = column.field.clone();
            let found = Column::new(&name, ColumnType::Own, move |row| {
                cell_of(cells(row), &column, at).map_or(Value::Missing, Value::of_own)
            });
            self.push(Column { field, ..found });
        }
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
        Self { name: self.name.clone(), kind: self.kind, field: self.field.clone(), source: Arc::clone(&self.source) }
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
