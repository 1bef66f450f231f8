//! `score`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use sokomill::score::{Claim, Judge, Rules, Searching, Verdict};
use sokomill::{Objective, Outcome, Solver};

use crate::errors::{bad_value, from_search, keyword_of};
use crate::keywords::Keywords;
use crate::level::level_of;
use crate::signals;

/// What `score` made of an answer.
#[pyclass(module = "sokomill", frozen, eq, get_all)]
#[derive(Debug, PartialEq)]
pub struct Score {
    /// "ok", or else what `sokomill verify` calls the fault: "illegal_solution", "no_answer" and so on.
    verdict: String,
    /// With "illegal_solution": "unreadable", "blocked" or "unfinished".
    failure: Option<String>,
    /// The moves that moved the player.
    valid_moves: u64,
    /// The boxes on goals where the replay stopped.
    boxes_on_goals: u64,
    /// If asked for, the optimum from where the replay stopped. `None` if the level is lost there, or at a `limit`.
    distance_left: Option<u64>,
    /// If a search gave up, the keyword of the limit that it reached.
    limit: Option<String>,
    /// The verdict's grounds, in words.
    detail: String,
}

type Fields = (String, Option<String>, u64, u64, Option<u64>, Option<String>, String);

#[pymethods]
impl Score {
    #[new]
    fn new(fields: Fields) -> Self {
        let (verdict, failure, valid_moves, boxes_on_goals, distance_left, limit, detail) = fields;
        Self { verdict, failure, valid_moves, boxes_on_goals, distance_left, limit, detail }
    }

    /// Whether the verdict is "ok".
    #[getter]
    fn ok(&self) -> bool {
        self.verdict == Verdict::Ok.name()
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let names = ["verdict", "failure", "valid_moves", "boxes_on_goals", "distance_left", "limit", "detail"];
        let values = self.__getnewargs__().0.into_pyobject(py)?;
        let fields: Vec<_> = names.iter().zip(values).map(|(name, value)| format!("{name}={value:?}")).collect();
        Ok(format!("Score({})", fields.join(", ")))
    }

    fn __getnewargs__(&self) -> (Fields,) {
        let Self { verdict, failure, valid_moves, boxes_on_goals, distance_left, limit, detail } = self;
        ((
            verdict.clone(),
            failure.clone(),
            *valid_moves,
            *boxes_on_goals,
            *distance_left,
            limit.clone(),
            detail.clone(),
        ),)
    }
}

/// Judges a model's `answer` for `board`, by the rules of `sokomill verify`. No text of an answer raises.
///
/// The answer may be LURD, words, a list, or any of those in `<answer>` tags after some reasoning. What stands
/// in `<think>` tags is never read. If `lenient`, a blocked move changes nothing and play ends when the level is
/// solved. `distance` asks for `distance_left`.
///
/// Further options: `optimal=True` holds a solution to the optimum; `objective` is what the optimum and the distance
/// count, by default "moves"; `actions` names the client whose action numbers the answer has; and the limits
/// `max_states`, `time_limit` and `memory` bound the searches.
#[pyfunction]
#[pyo3(signature = (board, answer, *, lenient = true, distance = false, **options))]
pub fn score(
    board: &Bound<PyAny>,
    answer: Option<&Bound<PyString>>,
    lenient: bool,
    distance: bool,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Score> {
    let py = board.py();
    let (mut rules, mut search, mut client) = (Rules::default(), None, None);
    (rules.lenient, rules.objective) = (lenient, Objective::Moves);
    if options.is_some() {
        let keywords = Keywords::new(py, options)?;
        rules.objective = search.insert(keywords.search(rules.objective)?).objective;
        client = keywords.named("actions")?;
        rules.optimal = keywords.flag("optimal")?;
        keywords.finish()?;
        if rules.objective == Objective::Any && (rules.optimal || distance) {
            return Err(bad_value("`optimal` and `distance` need an objective that has an optimum, and not any"));
        }
    }

    let level = level_of(board)?;
    let claim = Claim::read(&answer.map(|answer| answer.to_string_lossy()).unwrap_or_default(), client);
    // A replay takes less time than making a solver, or getting the GIL back.
    let replayed = if distance { None } else { Judge::without_search(&level, &claim, rules) };
    let (judgement, left) = if let Some(judgement) = replayed {
        (judgement, None)
    } else {
        let solver = Solver::new(search.unwrap_or_default()).cancelled_by(&signals::on_signal());
        let mut judge = Judge::new(solver, Searching::WhenNeeded);
        let work = || {
            let judgement = judge.judge(&level, &claim, rules)?;
            Ok((judgement, distance.then(|| judge.distance_left(&level, &claim, rules)).transpose()?))
        };
        signals::here(py, work)?.map_err(from_search)?
    };
    let (distance_left, limit) = match left {
        Some(Outcome::Solved(left)) => (Some(left), judgement.limit),
        Some(Outcome::Limit(limit)) => (None, Some(limit)),
        _ => (None, judgement.limit),
    };
    Ok(Score {
        verdict: judgement.verdict.name().into(),
        failure: judgement.failure.map(|failure| failure.name().into()),
        valid_moves: judgement.valid_moves.unwrap_or(0),
        boxes_on_goals: judgement.boxes_on_goals.unwrap_or_else(|| level.start().boxes_on_goals() as u64),
        distance_left,
        limit: limit.map(|limit| keyword_of(limit).into()),
        detail: judgement.detail,
    })
}
