//! Times one solver on one level.

use std::time::{Duration, Instant};

use anyhow::Result;
use sokomill::score::{Claim, Judgement, Rules, Verdict};
use sokomill::{Level, Limit, Objective, Outcome, SolveError, Solver};

use crate::cli::outside::Trial;

/// The run with the median time, or the first that goes wrong.
pub fn median_of(runs: u32, mut run: impl FnMut() -> Result<Trial>) -> Result<Trial> {
    let mut trials = Vec::new();
    for _ in 0..runs {
        let trial = run()?;
        if !trial.judgement.verdict.stands() {
            return Ok(trial);
        }
        trials.push(trial);
    }
    trials.sort_unstable_by_key(|trial| trial.wall);
    Ok(trials.swap_remove(trials.len() / 2))
}

/// One run of a built-in algorithm, with building and replaying the solution.
pub fn built_in(solver: &mut Solver, level: &Level, objective: Objective, ours: &Outcome) -> Result<Trial, SolveError> {
    let (cpu_before, started) = (thread_time(), Instant::now());
    let outcome = solver.solve(level)?.outcome;
    let (wall, cpu) = (started.elapsed(), thread_time().zip(cpu_before).map(|(after, before)| after - before));
    let mut rules = Rules::default();
    (rules.objective, rules.optimal) = (objective, true);
    let judged = |claim: Claim| rules.judge(level, &claim, Some(ours));
    let (judgement, answer) = match outcome {
        Outcome::Solved(solution) => {
            (judged(Claim::Moves(solution.to_string())), Some(objective.cost(&solution).0 as i64))
        }
        Outcome::Unsolvable => (judged(Claim::Unsolvable), Some(-1)),
        Outcome::Limit(limit @ Limit::Time) => (Judgement::new(Verdict::Timeout, limit), None),
        Outcome::Limit(limit @ Limit::Memory) => (Judgement::new(Verdict::Memory, limit), None),
        Outcome::Limit(limit) => (Judgement::new(Verdict::NoAnswer, limit), None),
    };
    Ok(Trial { judgement, answer, wall, cpu, peak_kb: None })
}

#[cfg(unix)]
fn thread_time() -> Option<Duration> {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is valid for writing.
    let known = unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &raw mut time) } == 0;
    known.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

#[cfg(not(unix))]
fn thread_time() -> Option<Duration> {
    None
}
