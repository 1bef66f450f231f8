//! Our own answers, which other solvers' are held to.

use std::time::{Duration, Instant};

use sokomill::score::{Claim, Judgement, Rules, Verdict};
use sokomill::{Level, Objective, Outcome, SolveError, Solver};

use crate::cli::advice;

/// One for each thread.
pub struct Reference {
    /// `None` if there are to be no searches.
    base: Option<Solver>,
    searches: Vec<Search>,
    /// The time that all its searches took.
    pub spent: Duration,
}

/// The solver for one objective, with its latest answer.
struct Search {
    objective: Objective,
    solver: Solver,
    latest: Option<(Level, Outcome)>,
}

impl Reference {
    /// Its searches keep to the limits of `base`.
    pub fn new(base: Option<&Solver>) -> Self {
        Self { base: base.cloned(), searches: Vec::new(), spent: Duration::ZERO }
    }

    pub fn outcome(&mut self, level: &Level, objective: Objective) -> Result<Option<Outcome>, SolveError> {
        let Some(base) = &self.base else { return Ok(None) };
        let at = self.searches.iter().position(|search| search.objective == objective).unwrap_or_else(|| {
            self.searches.push(Search { objective, solver: base.with_objective(objective), latest: None });
            self.searches.len() - 1
        });
        let Search { solver, latest, .. } = &mut self.searches[at];
        if latest.as_ref().is_none_or(|latest| latest.0 != *level) {
            let started = Instant::now();
            *latest = Some((level.clone(), solver.solve(level)?.outcome));
            self.spent += started.elapsed();
        }
        Ok(latest.as_ref().map(|latest| latest.1.clone()))
    }

    /// The optimum, or -1 for an unsolvable level, if it is known.
    pub fn expected(&mut self, level: &Level, objective: Objective) -> Result<Option<i64>, SolveError> {
        Ok(self.outcome(level, objective)?.and_then(|ours| ours.map(|best| objective.cost(&best).0).as_number()))
    }

    pub fn judge(&mut self, level: &Level, claim: &Claim, mut rules: Rules) -> Result<Judgement, SolveError> {
        let mut ours = self.outcome(level, rules.objective)?;
        if let (Claim::Unsolvable, Some(Outcome::Limit(_))) = (claim, &ours) {
            // Any solution refutes that.
            rules.objective = Objective::Any;
            ours = self.outcome(level, Objective::Any)?;
        }
        let mut judgement = rules.judge(level, claim, ours.as_ref());
        let needs_search = !matches!(claim, Claim::Moves(_)) || rules.optimal && judgement.verdict == Verdict::Ok;
        if ours.is_none() && needs_search {
            (judgement.verdict, judgement.detail) = (Verdict::Unverified, "there was no reference search".into());
        } else {
            advice::add_for_judgement(&mut judgement);
        }
        Ok(judgement)
    }
}
