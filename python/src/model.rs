//! `Model`, and the job that fits one.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;
use pyo3::types::PyDict;
use sokomill::batch::Results;
use sokomill::files::{Notice, Output, Target};
use sokomill::{ModelError, Objective};

use crate::bulk::Job;
use crate::errors::{bad_value, from_batch, from_file};
use crate::input::Source;
use crate::keywords::Keywords;

/// Predicts a result from a level's measures. `sokomill.fit` makes one, and `Model.load(path)` reads one.
///
/// Give it, or its file, as `model=` to `solve` or `generate` for the column `predicted` and for bands on that.
#[pyclass(frozen, eq, module = "sokomill")]
#[derive(PartialEq)]
pub struct Model(sokomill::Model);

#[pymethods]
impl Model {
    #[new]
    fn new(json: &str) -> PyResult<Self> {
        serde_json::from_str(json).map(Self).map_err(|error| bad_value(format!("this is no model's JSON: {error}")))
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.0.to_json(),)
    }

    /// Reads a file that `save` has written.
    #[staticmethod]
    fn load(path: PathBuf) -> PyResult<Self> {
        sokomill::Model::load(&path).map(Self).map_err(|error| match &error {
            ModelError::Read(_, cause) => std::io::Error::new(cause.kind(), error.to_string()).into(),
            _ => bad_value(error),
        })
    }

    /// Writes a small JSON file, which the command's `--model` takes too.
    fn save(&self, path: PathBuf) -> PyResult<()> {
        Output::save(&Target::new(Some(&path)), self.0.to_json().as_bytes()).map_err(from_file)
    }

    /// The name of the results that it predicts.
    #[getter]
    fn column(&self) -> &str {
        self.0.column()
    }

    /// How many distinct levels it was fitted to.
    #[getter]
    fn levels(&self) -> u64 {
        self.0.levels()
    }

    /// Spearman's correlation of the results with the predictions for levels that were left out of the fit.
    #[getter]
    fn cross_validated(&self) -> f64 {
        self.0.cross_validated()
    }

    fn __repr__(&self) -> String {
        format!(
            "<Model of {:?}: {} levels, cross-validated {:.2}>",
            self.column(),
            self.levels(),
            self.cross_validated()
        )
    }
}

/// The keyword `model`: a model or a path.
pub fn take(keywords: &Keywords) -> PyResult<Option<sokomill::Model>> {
    let either = |value: &Bound<PyAny>| match value.cast::<Model>() {
        Ok(model) => Some(Ok(model.get().0.clone())),
        Err(_) => Some(Model::load(value.extract().ok()?).map(|model| model.0)),
    };
    keywords.take_as("model", "a Model, or the path of one", either)?.transpose()
}

/// A fit that has been started.
#[pyclass(frozen, module = "sokomill._core")]
pub struct Fitting {
    #[pyo3(get)]
    job: Py<Job>,
    model: Arc<OnceLock<sokomill::Model>>,
}

#[pymethods]
impl Fitting {
    #[new]
    fn new(py: Python, levels: Source, column: String, options: &Bound<PyDict>) -> PyResult<Self> {
        let keywords = Keywords::new(py, Some(options))?;
        let groups: Option<String> = keywords.take("groups", "a column's name")?;
        let (limits, batch, reading) = (keywords.search(Objective::Pushes)?, keywords.batch()?, keywords.reading()?);
        keywords.finish()?;
        let model = Arc::new(OnceLock::new());
        let place = Arc::clone(&model);
        let job = Job::start(batch, false, move |work| {
            let inputs = work.open(levels, &reading, &Target::new(None))?;
            let mut results = Results::new(&inputs.layout, &column, groups.as_deref()).map_err(bad_value)?;
            for item in inputs {
                let (record, origin) = item.map_err(from_file)?.check();
                origin.complaint(&record).into_iter().for_each(|complaint| work.notify(Notice::Level(complaint)));
                results.add(&record).map_err(|error| bad_value(format!("{}: {error}", origin.describe(&record))))?;
            }
            work.expect(Some(results.levels()));
            let model = work.batch.fit(&results, &limits).map_err(from_batch)?;
            if let left_out @ 1.. = results.levels() - place.get_or_init(|| model).levels() {
                work.warn(format!("{left_out} of the levels are left out, as unsolvable or too large to measure"));
            }
            Ok(())
        })?;
        Ok(Self { job: Py::new(py, job)?, model })
    }

    /// The model, once the job has ended.
    fn model(&self) -> PyResult<Model> {
        self.model.get().cloned().map(Model).ok_or_else(|| bad_value("the fit has not ended"))
    }
}
