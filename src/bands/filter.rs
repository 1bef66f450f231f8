//! Whether a stored record lies in the bands.

use super::{Band, BandError, Bands};
use crate::format::{Column, ColumnType, Layout, Record, Status, Trust};
use crate::level::Metrics;

/// [`Bands`] with their columns looked up in a table. [`Bands::filter`] makes one.
#[derive(Clone, Debug)]
pub struct BandFilter(Vec<(Source, Band)>);

/// Where a band finds its value.
#[derive(Clone, Debug)]
enum Source {
    /// `pushes` or `moves`, with the column if the table has it.
    Fewest(&'static str, Option<Column<Record>>),
    /// A field of [`Metrics`].
    Measure(Column<Record>),
    /// Any other column, of ours or the user's.
    Cell(Column<Record>),
}

impl Bands {
    /// The filter for the records of a table with these columns.
    pub fn filter(&self, layout: &Layout) -> Result<BandFilter, BandError> {
        let source = |(column, band)| Ok((Source::of(column, layout)?, band));
        self.iter().map(source).collect::<Result<_, _>>().map(BandFilter)
    }
}

impl BandFilter {
    /// Whether `record` lies in every band. It is an error if the answer depends on a value that is not known.
    ///
    /// `pushes` and `moves` count only where they are proved to be the fewest, or are the user's own cells. A level
    /// lies outside if it can have no such value, as an unsolvable one has no pushes, or if a user's cell is empty.
    #[inline]
    pub fn contains(&self, record: &Record) -> Result<bool, BandError> {
        let mut answer = Ok(true);
        for (source, band) in &self.0 {
            match source.value(record) {
                Ok(Some(value)) if band.contains(value) => {}
                Ok(_) => return Ok(false),
                Err(error) => answer = answer.and(Err(error)),
            }
        }
        answer
    }

    /// What gives the value that a band on `column` would bound. A level whose search gave up has none.
    pub(crate) fn values(
        column: &str,
        layout: &Layout,
    ) -> Result<impl Fn(&Record) -> Result<Option<f64>, BandError> + use<>, BandError> {
        let source = Source::of(column, layout)?;
        Ok(move |record: &Record| match source.value(record) {
            Err(BandError::GaveUp(_)) => Ok(None),
            value => value,
        })
    }
}

impl Source {
    fn of(name: &str, layout: &Layout) -> Result<Self, BandError> {
        match (name, layout.column(name)) {
            ("pushes", column) => Ok(Self::Fewest("pushes", column)),
            ("moves", column) => Ok(Self::Fewest("moves", column)),
            (_, None) => Err(BandError::NoColumn { column: name.into(), known: layout.names().into() }),
            (_, Some(column)) => match column.column_type() {
                ColumnType::Text => Err(BandError::TextColumn(name.into())),
                ColumnType::Count | ColumnType::Decimal(_) if Bands::is_measure(name) => Ok(Self::Measure(column)),
                _ => Ok(Self::Cell(column)),
            },
        }
    }

    /// `None` if the level has no such value.
    fn value(&self, record: &Record) -> Result<Option<f64>, BandError> {
        match self {
            Self::Fewest(unit, column) => fewest(record, unit, column.as_ref()),
            Self::Measure(column) => measure(record, column),
            Self::Cell(column) => cell(record, column),
        }
    }
}

fn fewest(record: &Record, unit: &'static str, column: Option<&Column<Record>>) -> Result<Option<f64>, BandError> {
    let is_fewest = match (record.trust, record.objective) {
        (Trust::Proved, Some(_)) => record.optimal_under().is_some_and(|objective| objective.unit() == unit),
        (Trust::Proved, None) => record.solution.is_none(),
        // The user's own count is taken at its word, but not the length of a solution that came with the level.
        _ => record.own(&format!("original_{unit}")).is_some(),
    };
    let count = column.filter(|_| is_fewest).and_then(|column| column.value(record).number());
    match (count, record.status) {
        (Some(count), _) => Ok(Some(count)),
        (None, Some(Status::Unsolvable)) => Ok(None),
        (None, Some(Status::Limit)) => Err(BandError::GaveUp(format!("number of {unit}").into())),
        (None, _) => Err(BandError::NoOptimum(unit)),
    }
}

fn measure(record: &Record, column: &Column<Record>) -> Result<Option<f64>, BandError> {
    let name = column.name();
    let needs_a_solution =
        !matches!(name, "states" | "live_states" | "dead_fraction" | "dead_cell_fraction" | "islands" | "effort");
    // Measuring a level that is too large for its state graph still gives `islands`.
    let was_too_large = |metrics: &Metrics| metrics.islands.is_some() && metrics.states.is_none();
    match column.value(record).number() {
        Some(value) => Ok(Some(value)),
        None if needs_a_solution && record.status == Some(Status::Unsolvable) => Ok(None),
        None if record.metrics.as_deref().is_some_and(was_too_large) => Err(BandError::GaveUp(name.into())),
        None => Err(BandError::Unmeasured(name.into())),
    }
}

fn cell(record: &Record, column: &Column<Record>) -> Result<Option<f64>, BandError> {
    let value = column.value(record);
    if let Some(number) = value.number() {
        return Ok(Some(number));
    }
    let cell = value.to_string();
    if cell.is_empty() {
        Ok(None)
    } else {
        Err(BandError::NoNumber { column: column.name().into(), cell: cell.into() })
    }
}
