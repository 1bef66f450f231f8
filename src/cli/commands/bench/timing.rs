//! Times one solver on one level.

use std::time::{Duration, Instant};

use anyhow::Result;
use sokomill::score::{Claim, Judgement, Verdict};
use sokomill::{Level, Limit, Objective, Outcome, Solver};

use crate::cli::outside::{Protocol, Reference, Trial, rules};

/// Beside a run this long, cold caches cost nothing.
const LONG: Duration = Duration::from_secs(1);

/// The run with the median time, or the first that goes wrong. A short run to `warm_up` does not count.
pub fn median_of(runs: u32, mut warm_up: bool, mut run: impl FnMut() -> Result<Trial>) -> Result<Trial> {
    let mut trials = Vec::new();
    while trials.len() < runs as usize {
        let trial = run()?;
        if !trial.judgement.verdict.stands() {
            return Ok(trial);
        }
        if !std::mem::take(&mut warm_up) || trial.wall > LONG {
            trials.push(trial);
        }
    }
    trials.sort_unstable_by_key(|trial| trial.wall);
    Ok(trials.swap_remove(trials.len() / 2))
}

/// One run of a built-in algorithm, with building and replaying the solution.
pub fn built_in(solver: &mut Solver, level: &Level, objective: Objective, reference: &mut Reference) -> Result<Trial> {
    let (cpu_before, started) = (thread_time(), Instant::now());
    let outcome = solver.solve(level)?.outcome;
    let (wall, cpu) = (started.elapsed(), thread_time().zip(cpu_before).map(|(after, before)| after - before));
    let claim = match outcome {
        Outcome::Solved(solution) => Ok(Claim::Moves(solution.into())),
        Outcome::Unsolvable => Ok(Claim::Unsolvable),
        Outcome::Limit(limit @ Limit::Time) => Err(Judgement::new(Verdict::Timeout, limit)),
        Outcome::Limit(limit @ Limit::Memory) => Err(Judgement::new(Verdict::Memory, limit)),
        Outcome::Limit(limit) => Err(Judgement::new(Verdict::NoAnswer, limit)),
    };
    Ok(Trial { wall, cpu, ..Trial::of(level, claim, rules(Some(objective), Protocol::Xsb), reference)? })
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
