//! What the package's `Sampler` draws with.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use sokomill::convert::Split;

use crate::errors::{bad_value, from_environment};
use crate::keywords::Keywords;
use crate::level::Level;
use crate::{shape, signals};

#[pyclass(module = "sokomill._core", frozen)]
pub struct Sampler {
    model: sokomill::learn::Sampler,
    /// Copies that no thread is using. The lock is held only with the GIL, so a fork never finds it held.
    idle: Mutex<Vec<sokomill::learn::Sampler>>,
}

#[pymethods]
impl Sampler {
    #[new]
    fn new(py: Python, options: &Bound<PyDict>) -> PyResult<Self> {
        let keywords = Keywords::new(py, Some(options))?;
        let split: Option<Split> = keywords.parsed("split", "a dict of parts")?;
        let part: Option<String> = keywords.take("part", "a name")?;
        let (levels, excluded) = (shape::levels(&keywords)?, keywords.excluded(keywords.same()?)?);
        keywords.finish()?;
        let whole = sokomill::learn::Sampler::new(levels, excluded).map_err(from_environment)?;
        let model = match (split, part) {
            (Some(split), Some(part)) => whole.part(&split, &part).map_err(from_environment)?,
            (None, None) => whole,
            _ => return Err(bad_value("`split` and `part` go together")),
        };
        Ok(Self { model, idle: Mutex::default() })
    }

    fn level(&self, py: Python, seed: u64) -> PyResult<Level> {
        let idle = self.idle.lock().ok().and_then(|mut idle| idle.pop());
        let mut sampler = idle.unwrap_or_else(|| self.model.clone().cancelled_by(&signals::on_signal()));
        let level = signals::here(py, || sampler.level(seed))?;
        if let Ok(mut idle) = self.idle.lock() {
            idle.push(sampler);
        }
        level.map(Level).map_err(from_environment)
    }
}
