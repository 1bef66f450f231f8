//! One solver on one level: the verdict, and what the run cost.

use std::time::{Duration, Instant};

use super::protocol::Protocol;
use crate::format::Plan;
use crate::level::{Level, Limit, Outcome};
use crate::score::{Claim, Judge, Judgement, Rules, Verdict};
use crate::solve::{SolveError, Solver};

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
        if let (Claim::Moves(moves) | Claim::Plan(Plan { lurd: moves, .. }), Verdict::IllegalSolution) =
            (&claim, judgement.verdict)
        {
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

    /// For each of so many `solvers`, its run with the median processor time, or its first that goes wrong.
    ///
    /// They take turns, and each round starts with the next one, from `first`. So a machine that slows down, or a
    /// cache that warms up, favours none. `run` gives `None` for a solver that sits out.
    pub fn in_turns<E>(
        solvers: usize,
        rounds: u32,
        first: usize,
        mut run: impl FnMut(usize) -> Result<Option<Self>, E>,
    ) -> Result<Vec<Option<Self>>, E> {
        let mut all = vec![Vec::<Self>::new(); solvers];
        for round in 0..rounds.max(1) as usize {
            for solver in (0..solvers).map(|turn| (first % solvers + round + turn) % solvers) {
                if all[solver].last().is_none_or(Self::stands) {
                    all[solver].extend(run(solver)?);
                }
            }
        }
        let median = |mut trials: Vec<Self>| {
            trials.pop_if(|last| !last.stands()).or_else(|| {
                trials.sort_unstable_by_key(Self::cost);
                let middle = trials.len() / 2;
                trials.into_iter().nth(middle)
            })
        };
        Ok(all.into_iter().map(median).collect())
    }

    /// The processor time, where the system tells it.
    pub(super) fn cost(&self) -> Duration {
        self.cpu.unwrap_or(self.wall)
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
