//! The boards behind the Gymnasium environments.

use numpy::{PyArray1, PyArray2, PyArray4, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use sokomill::learn::{Environment, EnvironmentError, EnvironmentOptions, Levels, Transition};
use sokomill::{Advice, Direction, Outcome};

use crate::errors::{bad_value, from_search};
use crate::keywords::Keywords;
use crate::level::{Level, level_of, parse_all};
use crate::{shape, signals};

/// The distance where a search gave up. A lost position has -1.
const UNKNOWN_DISTANCE: i64 = -2;

type Column<'py, T> = Bound<'py, PyArray1<T>>;

/// By board: the reward, and whether it is terminated, truncated and solved.
type Stepped<'py> = (Column<'py, f64>, Column<'py, bool>, Column<'py, bool>, Column<'py, bool>);

/// By board: the distance, which actions are best, and whether a search gave up.
type Advised<'py> = (Column<'py, i64>, Bound<'py, PyArray2<bool>>, Column<'py, bool>);

/// Boards that are played in step.
#[pyclass(module = "sokomill._core")]
pub struct Boards(Environment);

/// The corpus `boards`, or with none the generator that `keywords` describe.
fn levels(py: Python, boards: Option<Vec<String>>, keywords: &Keywords) -> PyResult<Levels> {
    Ok(match boards {
        Some(boards) => Levels::Corpus(parse_all(py, boards)?),
        None => Levels::Fresh(shape::levels(keywords)?, keywords.excluded(None)?),
    })
}

fn failure(error: EnvironmentError) -> PyErr {
    match error {
        EnvironmentError::Solve(error) => from_search(error),
        EnvironmentError::TooLarge(..) => bad_value(format!("{error}; make the environment with a larger `pad_to`")),
        _ => bad_value(error),
    }
}

#[pymethods]
impl Boards {
    #[new]
    fn new(py: Python, boards: Option<Vec<String>>, options: &Bound<PyDict>) -> PyResult<Self> {
        let keywords = Keywords::new(py, Some(options))?;
        let mut options = EnvironmentOptions::default();
        options.boards = keywords.take("num_envs", "a whole number from 1")?.unwrap_or(1);
        let max_steps = keywords.take("max_steps", "a whole number from 1")?;
        options.max_steps = max_steps.map_or(u64::MAX, std::num::NonZeroU64::get);
        options.size =
            keywords.take("pad_to", "a width and a height")?.map(|[width, height]: [usize; 2]| (width, height));
        options.end_when_lost = keywords.flag("end_when_lost")?;
        if keywords.flag("oracle")? || options.end_when_lost {
            options.oracle = Some(keywords.distances()?);
        }
        options.cancel = signals::on_signal();
        let levels = levels(py, boards, &keywords)?;
        keywords.finish()?;
        Environment::new(levels, options).map(Self).map_err(failure)
    }

    /// The width and the height of an observation.
    #[getter]
    fn size(&self) -> (usize, usize) {
        self.0.size()
    }

    fn seed(&mut self, seed: u64) {
        self.0.seed(seed);
    }

    fn set_levels(&mut self, py: Python, boards: Option<Vec<String>>, options: &Bound<PyDict>) -> PyResult<()> {
        let keywords = Keywords::new(py, Some(options))?;
        let levels = levels(py, boards, &keywords)?;
        keywords.finish()?;
        self.0.set_levels(levels, 0).map_err(failure)
    }

    fn reset(&mut self, py: Python, wanted: Vec<bool>) -> PyResult<()> {
        signals::here(py, || self.0.reset(|board| wanted.get(board) == Some(&true)))?.map_err(failure)
    }

    fn reset_to(&mut self, level: &Bound<PyAny>) -> PyResult<()> {
        let (py, level) = (level.py(), level_of(level)?);
        signals::here(py, || self.0.reset_to(&level))?.map_err(failure)
    }

    fn step<'py>(&mut self, py: Python<'py>, actions: PyReadonlyArray1<i64>) -> PyResult<Stepped<'py>> {
        let actions = actions.as_slice()?;
        if actions.iter().fold(0, |all, action| all | action) & !3 != 0 {
            return Err(bad_value("an action must be 0 for up, 1 for right, 2 for down or 3 for left"));
        }
        let moves: Vec<_> = actions.iter().map(|&action| Direction::ALL[action as usize % 4]).collect();
        let transitions = signals::here(py, || self.0.step(&moves))?.map_err(failure)?;
        fn column<'py, T: numpy::Element>(
            py: Python<'py>,
            all: &[Transition],
            of: impl Fn(&Transition) -> T,
        ) -> Column<'py, T> {
            PyArray1::from_iter(py, all.iter().map(of))
        }
        Ok((
            column(py, transitions, |transition| transition.reward),
            column(py, transitions, |transition| transition.terminated),
            column(py, transitions, |transition| transition.truncated),
            column(py, transitions, |transition| transition.solved),
        ))
    }

    /// A copy, of shape (boards, height, width, 2).
    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray4<u8>>> {
        let ((width, height), cells) = (self.0.size(), self.0.observations());
        PyArray1::from_slice(py, cells.as_flattened()).reshape([cells.len() / (width * height), height, width, 2])
    }

    fn positions(&self) -> Vec<Level> {
        self.0.positions().map(|position| Level(position.to_level())).collect()
    }

    fn advice<'py>(&self, py: Python<'py>) -> PyResult<Advised<'py>> {
        let all = self.0.advice();
        let distance = |advice: &Advice| advice.distance.as_number().unwrap_or(UNKNOWN_DISTANCE);
        let best = |advice: &Advice| {
            Direction::ALL
                .map(|direction| matches!(advice.best_moves, Outcome::Solved(best) if best.contains(direction)))
        };
        Ok((
            PyArray1::from_iter(py, all.iter().map(distance)),
            PyArray1::from_iter(py, all.iter().flat_map(best)).reshape([all.len(), 4])?,
            PyArray1::from_iter(py, all.iter().map(|advice| advice.limit().is_some())),
        ))
    }
}
