//! Keyword arguments that stand for the command's flags.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use pyo3::conversion::FromPyObjectOwned;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use sokomill::batch::{Batch, LabelOptions};
use sokomill::format::{Format, Group, ReadOptions, Same, Symbols, WriteOptions};
use sokomill::{Exclusion, Objective, SolveOptions, UnknownName};

use crate::errors::{bad_value, from_file};
use crate::input::Source;

const LEAST_MEMORY: u64 = 1 << 20;

/// The keywords that have not been taken yet. `None` is the same as leaving one out.
pub struct Keywords<'py>(Bound<'py, PyDict>);

impl<'py> Keywords<'py> {
    pub fn new(py: Python<'py>, given: Option<&Bound<'py, PyDict>>) -> PyResult<Self> {
        given.map_or_else(|| Ok(PyDict::new(py)), |given| given.copy()).map(Self)
    }

    /// Refuses whatever is left.
    pub fn finish(self) -> PyResult<()> {
        self.0
            .keys()
            .iter()
            .next()
            .map_or(Ok(()), |name| Err(PyTypeError::new_err(format!("there is no option `{name}` here"))))
    }

    pub fn take_as<T>(
        &self,
        name: &str,
        expected: &str,
        convert: impl FnOnce(&Bound<'py, PyAny>) -> Option<T>,
    ) -> PyResult<Option<T>> {
        let value = self.0.call_method1("pop", (name, self.0.py().None()))?;
        if value.is_none() {
            return Ok(None);
        }
        convert(&value)
            .map(Some)
            .ok_or_else(|| bad_value(format!("`{name}` must be {expected}, not {:.60}", format!("{value:?}"))))
    }

    pub fn take<T: FromPyObjectOwned<'py>>(&self, name: &str, expected: &str) -> PyResult<Option<T>> {
        self.take_as(name, expected, |value| value.extract().ok())
    }

    pub fn count(&self, name: &str) -> PyResult<Option<u64>> {
        self.take(name, "a whole number from 0")
    }

    pub fn flag(&self, name: &str) -> PyResult<bool> {
        Ok(self.take(name, "True or False")?.unwrap_or(false))
    }

    pub fn named<T: FromStr<Err = UnknownName>>(&self, name: &str) -> PyResult<Option<T>> {
        self.parsed(name, "a name")
    }

    /// Text that `T` is parsed from.
    pub fn parsed<T: FromStr<Err: Display>>(&self, name: &str, expected: &str) -> PyResult<Option<T>> {
        self.take::<String>(name, expected)?.map(|text| text.parse().map_err(bad_value)).transpose()
    }

    pub fn symbols(&self, name: &str) -> PyResult<Option<Symbols>> {
        self.parsed(name, "a set's name, or seven symbols")
    }

    pub fn reading(&self) -> PyResult<ReadOptions> {
        let mut options = ReadOptions::default();
        options.format = self.named("format")?;
        options.board_column = self.take("board_column", "a name")?;
        options.symbols = self.symbols("from_symbols")?;
        options.encoding = self.parsed("encoding", "an encoding such as \"windows-1252\"")?;
        Ok(options)
    }

    pub fn batch(&self) -> PyResult<Batch> {
        let in_range = |value: &Bound<PyAny>| value.extract().ok().filter(|threads| (1..=1024).contains(threads));
        Ok(self
            .take_as("threads", "from 1 to 1024", in_range)?
            .map_or_else(Batch::new, |threads| Batch::new().threads(threads)))
    }

    /// The objective, which is `default` if none is named, and the limits.
    pub fn search(&self, default: Objective) -> PyResult<SolveOptions> {
        let seconds = |value: &Bound<PyAny>| {
            Duration::try_from_secs_f64(value.extract().ok()?).ok().filter(|time| !time.is_zero())
        };
        let mut options = SolveOptions::default();
        options.objective = self.named("objective")?.unwrap_or(default);
        options.max_states = self.count("max_states")?;
        options.time_limit = self.take_as("time_limit", "a number of seconds above 0", seconds)?;
        options.memory = self.memory()?.unwrap_or(options.memory);
        Ok(options)
    }

    pub fn memory(&self) -> PyResult<Option<u64>> {
        let bytes = |value: &Bound<PyAny>| value.extract().ok().filter(|&bytes| bytes >= LEAST_MEMORY);
        self.take_as("memory", "a number of bytes from 2**20", bytes)
    }

    /// [`Self::search`] for an oracle, whose distances have one count.
    pub fn distances(&self) -> PyResult<SolveOptions> {
        let options = self.search(Objective::Moves)?;
        if ![Objective::Moves, Objective::Pushes].contains(&options.objective) {
            return Err(bad_value(format!("a distance counts moves or pushes, not {}", options.objective)));
        }
        Ok(options)
    }

    /// Changes how levels are labelled, and returns the columns that show it.
    pub fn label(&self, label: &mut LabelOptions) -> PyResult<WriteOptions> {
        label.solve = self.search(label.solve.objective)?;
        label.solve.algorithm = self.named("algorithm")?.unwrap_or_default();
        label.model = crate::model::take(self)?.or(label.model.take());
        if self.flag("metrics")? || label.model.is_some() {
            (label.metrics, label.skip_graph) = (true, false);
        }
        let mut columns = self.writing(Format::Parquet)?;
        columns.layout = label.layout().with(Group::Timing, columns.layout.has(Group::Timing));
        Ok(columns)
    }

    pub fn writing(&self, format: Format) -> PyResult<WriteOptions> {
        let mut columns = WriteOptions::new(format);
        columns.layout.set(Group::Timing, !self.flag("no_timings")?);
        columns.actions = self.named("actions")?;
        columns.symbols = self.symbols("to_symbols")?;
        columns.pad = self.take("pad", "a width and a height")?.map(<[usize; 2]>::into);
        Ok(columns)
    }

    pub fn same(&self) -> PyResult<Option<Same>> {
        self.parsed("same", "\"level\", \"room\" or a column")
    }

    /// The levels to leave out.
    pub fn excluded(&self, same: Option<Same>) -> PyResult<Exclusion> {
        let Some(levels) = self.take::<Bound<PyAny>>("exclude", "levels")? else { return Ok(Exclusion::new(same)) };
        let levels: Source = levels.extract()?;
        self.0.py().detach(|| levels.open_whole()?.exclusion(same).map_err(from_file))
    }
}
