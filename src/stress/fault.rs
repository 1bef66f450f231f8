//! A failing input, and how it is made small: first the list of its cases, then each board.

use super::cases::{Cases, Demands};
use super::shrink::shrink;
use crate::bench::Trial;
use crate::level::Level;
use crate::score::{Judge, Verdict};
use crate::solve::SolveError;

/// The runs that shrinking may take, and how few if each fault takes a whole limit to show.
const RUNS: usize = 800;
const SLOW_RUNS: usize = 24;

/// Where only solvable boards are sent, so many may be looked at for each run.
const BOARDS_A_RUN: usize = 4;

/// An input on which a solver failed.
#[derive(Clone, Debug)]
pub struct Fault {
    /// The levels of the input.
    pub cases: Vec<Level>,
    /// The trial of the last of them.
    pub trial: Trial,
}

impl Fault {
    /// Whether the solver gave no answer where the right one is "unsolvable", which it may have no way to say.
    pub fn is_silence_on_an_unsolvable_level(&self) -> bool {
        let judgement = &self.trial.judgement;
        matches!(judgement.verdict, Verdict::NoAnswer | Verdict::Crash | Verdict::Timeout)
            && judgement.optimum == Some(-1)
    }

    /// A smaller input within the bounds of its `source` that gets the same verdict, or `None` if that happens only now and then.
    /// `run` puts an input to the solver.
    pub fn shrunk<E: From<SolveError>>(
        &self,
        source: &Cases,
        judge: &mut Judge,
        run: impl FnMut(&[Level], &mut Judge) -> Result<Trial, E>,
    ) -> Result<Option<Self>, E> {
        let Self { cases, trial } = self;
        let verdict = trial.judgement.verdict;
        // Silence on a solvable level is a fault of its own, and must not turn into silence on an unsolvable one.
        let is_silence = trial.answer().is_none() && trial.judgement.optimum > Some(0) && cases.len() == 1;
        let demands = Demands { solvable_only: source.demands.solvable_only || is_silence, ..source.demands };
        let runs_left = if matches!(verdict, Verdict::Timeout | Verdict::Memory) { SLOW_RUNS } else { RUNS };
        let mut shrinker = Shrinker { verdict, demands, stacking: source.allow_stacking(), judge, run, runs_left };
        let fewest = shrinker.fewest(cases.clone())?;
        let cases = shrinker.smallest(fewest)?;
        let trial = (shrinker.run)(&cases, shrinker.judge)?;
        Ok((trial.judgement.verdict == verdict).then_some(Self { cases, trial }))
    }
}

struct Shrinker<'a, R> {
    verdict: Verdict,
    demands: Demands,
    stacking: bool,
    judge: &'a mut Judge,
    run: R,
    runs_left: usize,
}

impl<E: From<SolveError>, R: FnMut(&[Level], &mut Judge) -> Result<Trial, E>> Shrinker<'_, R> {
    /// Drops the cases that the fault does not need.
    fn fewest(&mut self, mut cases: Vec<Level>) -> Result<Vec<Level>, E> {
        if cases.len() > 1 && self.fails(&cases[cases.len() - 1..])? {
            return Ok(cases.split_off(cases.len() - 1));
        }
        let mut at = 0;
        while at < cases.len() && cases.len() > 1 {
            let fewer = [&cases[..at], &cases[at + 1..]].concat();
            if self.fails(&fewer)? { cases = fewer } else { at += 1 }
        }
        Ok(cases)
    }

    /// Shrinks each board, from the last, with an equal share of the runs.
    fn smallest(&mut self, mut cases: Vec<Level>) -> Result<Vec<Level>, E> {
        let boards_a_run = if self.demands.solvable_only { BOARDS_A_RUN } else { 1 };
        for at in (0..cases.len()).rev() {
            let spared = self.runs_left * at / (at + 1);
            let (level, budget) = (cases[at].clone(), boards_a_run * (self.runs_left - spared));
            cases[at] = shrink(&level, self.stacking, budget, |level| {
                cases[at] = level.clone();
                Ok::<_, E>(self.runs_left > spared && self.may_send(level)? && self.fails(&cases)?)
            })?;
        }
        Ok(cases)
    }

    fn may_send(&mut self, level: &Level) -> Result<bool, SolveError> {
        let fits = level.width().min(level.height()) >= self.demands.protocol.least_side() + 2;
        Ok(fits && (!self.demands.solvable_only || self.judge.needs_pushes(level)?))
    }

    fn fails(&mut self, cases: &[Level]) -> Result<bool, E> {
        let Some(runs_left) = self.runs_left.checked_sub(1) else { return Ok(false) };
        self.runs_left = runs_left;
        Ok((self.run)(cases, self.judge)?.judgement.verdict == self.verdict)
    }
}
