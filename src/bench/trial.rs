//! One solver on one level: the verdict, and what the run cost.

use std::time::{Duration, Instant};

use super::protocol::Protocol;
use crate::level::{Level, Limit, Outcome};
use crate::score::{Claim, Judge, Judgement, Rules, Verdict};
use crate::solve::{SolveError, Solver};

/// Beside a run this long, cold caches cost nothing.
const LONG: Duration = Duration::from_secs(1);

/// One run, and the verdict on its answer.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The verdict.
    pub judgement: Judgement,
    /// The time that the run took.
    pub wall: Duration,
    /// The processor time of all its threads and processes.
    pub cpu: Option<Duration>,
    /// A program's peak resident memory.
    pub peak_kb: Option<u64>,
    pub(super) claim: Claim,
    pub(super) rules: Rules,
}

impl Trial {
    /// Judges `claim`. What the run cost is for the caller to set.
    pub fn new(level: &Level, claim: Claim, rules: Rules, judge: &mut Judge) -> Result<Self, SolveError> {
        let mut judgement = judge.judge(level, &claim, rules)?;
        if let (Claim::Moves(moves), Verdict::IllegalSolution) = (&claim, judgement.verdict) {
            judgement.detail += &format!(": {moves:.1000}");
        }
        Ok(Self { judgement, wall: Duration::ZERO, cpu: None, peak_kb: None, claim, rules })
    }

    /// Times one of our own solvers, with building and replaying its solution.
    pub fn built_in(solver: &mut Solver, level: &Level, judge: &mut Judge) -> Result<Self, SolveError> {
        let (cpu_before, started) = (thread_time(), Instant::now());
        let outcome = solver.solve(level)?.outcome;
        let (wall, cpu) = (started.elapsed(), thread_time().zip(cpu_before).map(|(after, before)| after - before));
        let claim = match outcome {
            Outcome::Solved(solution) => Claim::Moves(solution.into()),
            Outcome::Unsolvable => Claim::Unsolvable,
            Outcome::Limit(limit @ Limit::Time) => Claim::Missing(Verdict::Timeout, limit.to_string()),
            Outcome::Limit(limit @ Limit::Memory) => Claim::Missing(Verdict::Memory, limit.to_string()),
            Outcome::Limit(limit) => Claim::no_answer(limit),
        };
        Ok(Self { wall, cpu, ..Self::new(level, claim, Protocol::Xsb.rules(Some(solver.objective())), judge)? })
    }

    /// The run with the median time, or the first that goes wrong. A short run to `warm_up` does not count.
    pub fn median_of<E>(runs: u32, mut warm_up: bool, mut run: impl FnMut() -> Result<Self, E>) -> Result<Self, E> {
        let mut trials = Vec::new();
        while trials.len() < runs.max(1) as usize {
            let trial = run()?;
            if !trial.stands() {
                return Ok(trial);
            }
            if !std::mem::take(&mut warm_up) || trial.wall > LONG {
                trials.push(trial);
            }
        }
        trials.sort_unstable_by_key(|trial| trial.wall);
        Ok(trials.swap_remove(trials.len() / 2))
    }

    /// Whether nothing is known against the answer.
    pub fn stands(&self) -> bool {
        self.judgement.verdict.stands()
    }

    /// The count that was claimed or that the moves come to; -1 for "unsolvable".
    pub fn answer(&self) -> Option<i64> {
        match self.claim {
            Claim::Unsolvable => Some(-1),
            Claim::Count(count) => Some(count.try_into().unwrap_or(i64::MAX)),
            _ => self.judgement.solution.as_ref().map(|solution| self.rules.objective.cost(solution).0 as i64),
        }
    }
}

#[cfg(unix)]
fn thread_time() -> Option<Duration> {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().ok()
}

#[cfg(not(unix))]
fn thread_time() -> Option<Duration> {
    None
}
