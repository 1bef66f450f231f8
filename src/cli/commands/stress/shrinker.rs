//! Makes a failing input small: first the list of its cases, then each board.

use anyhow::Result;
use sokomill::score::Verdict;
use sokomill::stress::shrink;
use sokomill::{Level, Objective};

use super::fault::Fault;
use crate::cli::outside::{Entrant, Protocol, Reference, Runner, Trial};

/// The runs that shrinking may take, and how few if each fault takes a whole limit to show.
const RUNS: usize = 800;
const SLOW_RUNS: usize = 24;

/// Where only solvable boards are sent, so many may be looked at for each run.
const BOARDS_A_RUN: usize = 4;

pub struct Shrinker<'a> {
    entrant: &'a Entrant,
    verdict: Verdict,
    runner: Runner,
    reference: Reference,
    stacking: bool,
    solvable_only: bool,
    runs_left: usize,
}

impl<'a> Shrinker<'a> {
    pub fn new(fault: &Fault<'a>, runner: Runner, reference: Reference, stacking: bool, solvable_only: bool) -> Self {
        let (entrant, verdict) = (fault.entrant, fault.verdict());
        // Silence on a solvable level is a fault of its own, and must not turn into silence on an unsolvable one.
        let is_silence = fault.trial.answer.is_none() && fault.trial.expected > Some(0) && fault.cases.len() == 1;
        Self {
            entrant,
            verdict,
            runner,
            reference,
            stacking: stacking && entrant.protocol == Protocol::Xsb,
            solvable_only: solvable_only || is_silence,
            runs_left: if matches!(verdict, Verdict::Timeout | Verdict::Memory) { SLOW_RUNS } else { RUNS },
        }
    }

    /// A smaller input with its trial, or `None` if that fails only now and then.
    pub fn shrink(&mut self, cases: &[Level]) -> Result<Option<(Vec<Level>, Trial)>> {
        let mut cases = self.fewest(cases.to_vec())?;
        let boards_a_run = if self.solvable_only { BOARDS_A_RUN } else { 1 };
        for at in (0..cases.len()).rev() {
            let spared = self.runs_left * at / (at + 1);
            let (level, budget) = (cases[at].clone(), boards_a_run * (self.runs_left - spared));
            cases[at] = shrink(&level, self.stacking, budget, |level| {
                cases[at] = level.clone();
                anyhow::Ok(self.runs_left > spared && self.may_send(level)? && self.fails(&cases)?)
            })?;
        }
        let trial = self.runner.trial(self.entrant, &cases, &mut self.reference)?;
        Ok((trial.judgement.verdict == self.verdict).then_some((cases, trial)))
    }

    /// Drops the cases that the fault does not need.
    fn fewest(&mut self, mut cases: Vec<Level>) -> Result<Vec<Level>> {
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

    fn may_send(&mut self, level: &Level) -> Result<bool> {
        let fits = level.width().min(level.height()) >= self.entrant.protocol.least_side() + 2;
        Ok(fits && (!self.solvable_only || self.reference.expected(level, Objective::Pushes)? > Some(0)))
    }

    fn fails(&mut self, cases: &[Level]) -> Result<bool> {
        let Some(runs_left) = self.runs_left.checked_sub(1) else { return Ok(false) };
        self.runs_left = runs_left;
        Ok(self.runner.trial(self.entrant, cases, &mut self.reference)?.judgement.verdict == self.verdict)
    }
}
