//! The judge, which runs the searches that claims are held to.

use std::time::{Duration, Instant};

use super::claim::Claim;
use super::replay::replay;
use super::rules::{Known, Rules};
use super::verdict::{Judgement, Obstacle, Verdict};
use crate::level::{Level, Objective, Outcome};
use crate::solve::{SolveError, Solver, USUAL_STATES};

/// An optimal search of this many states takes about a quarter of a second.
const QUICK_STATES: u64 = 200_000;

/// When a [`Judge`] runs a search of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Searching {
    /// Moves are replayed, and all other claims stay unverified.
    Never,
    /// Only for a claim that [needs it](Rules::needs_search).
    WhenNeeded,
    /// For every answer, so that each verdict comes with the optimum.
    Always,
}

/// Judges answers. A level's searches are kept from one answer to the next. Give each thread a clone.
#[derive(Clone, Debug)]
pub struct Judge {
    base: Solver,
    searching: Searching,
    searches: Vec<Search>,
    spent: Duration,
}

/// One kind of search, with its latest result.
#[derive(Clone, Debug)]
struct Search {
    objective: Objective,
    most_states: u64,
    solver: Solver,
    latest: Option<(Level, Outcome)>,
}

impl Judge {
    /// Its searches keep to the limits of `solver`, whose objective is not used.
    pub fn new(solver: Solver, searching: Searching) -> Self {
        Self { base: solver, searching, searches: Vec::new(), spent: Duration::ZERO }
    }

    /// The verdict on `claim`. It does not depend on what was judged before.
    pub fn judge(&mut self, level: &Level, claim: &Claim, rules: Rules) -> Result<Judgement, SolveError> {
        if self.searching == Searching::WhenNeeded
            && let Some(judgement) = Self::without_search(level, claim, rules)
        {
            return Ok(judgement);
        }
        let known = self.know(level, claim, rules)?;
        let judgement = rules.apply(level, claim, known.as_ref());
        let optimum = known.and_then(|Known { outcome, is_exact }| match outcome {
            Outcome::Solved(_) if !is_exact => None,
            outcome => outcome.map(|best| rules.objective.cost(&best).0).as_number(),
        });
        Ok(Judgement { optimum, ..judgement })
    }

    /// The verdict under [`Searching::WhenNeeded`], if no search is needed. It spares a single answer the cost of a solver.
    pub fn without_search(level: &Level, claim: &Claim, rules: Rules) -> Option<Judgement> {
        if rules.needs_search(claim) {
            return None;
        }
        if matches!(claim, Claim::Count(_)) {
            let judgement = Judgement::new(Verdict::NoAnswer, "there is a count but no solution");
            return Some(Judgement { obstacle: Some(Obstacle::NoSearch), ..judgement });
        }
        Some(rules.apply(level, claim, None))
    }

    /// The optimum from where the replay of `claim` stops. That is the start, if it has no moves that can be read.
    pub fn distance_left(&self, level: &Level, claim: &Claim, rules: Rules) -> Result<Outcome<u64>, SolveError> {
        let replay = replay(level, claim, rules.lenient).and_then(Result::ok);
        let position = replay.map_or_else(|| level.start(), |replay| replay.position);
        self.base.with_objective(rules.objective.exact()).optimum(&position.to_level())
    }

    /// The time that its searches have taken since it was last asked.
    pub fn take_search_time(&mut self) -> Duration {
        std::mem::take(&mut self.spent)
    }

    /// Whether the level is known to have a solution of at least one push.
    pub(crate) fn needs_pushes(&mut self, level: &Level) -> Result<bool, SolveError> {
        Ok(matches!(self.search(level, Objective::Pushes, u64::MAX)?, Outcome::Solved(best) if best.pushes() > 0))
    }

    fn know(&mut self, level: &Level, claim: &Claim, rules: Rules) -> Result<Option<Known>, SolveError> {
        let most_states = match self.searching {
            Searching::Never => return Ok(None),
            // Any solution will do, but the optimum is worth giving where it comes quickly.
            Searching::WhenNeeded if !rules.needs_optimum() => QUICK_STATES,
            _ => u64::MAX,
        };
        let outcome = self.search(level, rules.objective.exact(), most_states)?;
        if matches!(outcome, Outcome::Limit(_)) && *claim == Claim::Unsolvable {
            return Ok(Some(Known { outcome: self.search(level, Objective::Any, u64::MAX)?, is_exact: false }));
        }
        if matches!(outcome, Outcome::Limit(_))
            && let Some(shorter) = self.refute(level, claim, rules)?
        {
            return Ok(Some(shorter));
        }
        Ok(Some(Known { outcome, is_exact: true }))
    }

    /// A better solution than the claim's, if that must be optimal and shortening finds one.
    fn refute(&mut self, level: &Level, claim: &Claim, rules: Rules) -> Result<Option<Known>, SolveError> {
        let replayed = replay(level, claim, rules.lenient).and_then(Result::ok).and_then(|replay| replay.result.ok());
        let Some(theirs) = replayed.filter(|_| rules.needs_optimum()) else { return Ok(None) };
        let search = self.base.with_objective(rules.objective).shorten_within(level, Some(&theirs), USUAL_STATES)?;
        self.spent += search.elapsed;
        let is_shorter = matches!(&search.outcome, Outcome::Solved(ours) if rules.objective.cost(ours) < rules.objective.cost(&theirs));
        Ok(is_shorter.then_some(Known { outcome: search.outcome, is_exact: search.is_optimal }))
    }

    fn search(&mut self, level: &Level, objective: Objective, most_states: u64) -> Result<Outcome, SolveError> {
        let is_wanted = |search: &Search| (search.objective, search.most_states) == (objective, most_states);
        let at = self.searches.iter().position(is_wanted).unwrap_or_else(|| {
            let solver = self.base.with_objective(objective);
            self.searches.push(Search { objective, most_states, solver, latest: None });
            self.searches.len() - 1
        });
        let Search { solver, latest, .. } = &mut self.searches[at];
        if let Some((_, outcome)) = latest.as_ref().filter(|(solved, _)| solved == level) {
            return Ok(outcome.clone());
        }
        let started = Instant::now();
        let outcome = solver.solve_within(level, most_states)?.outcome;
        self.spent += started.elapsed();
        *latest = Some((level.clone(), outcome.clone()));
        Ok(outcome)
    }
}
