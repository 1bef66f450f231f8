//! Puts one level to every solver.

use anyhow::{Context, Result};
use sokomill::{Algorithm, Level, Objective, SolveError, Solver};

use super::timing;
use crate::cli::outside::{Entrant, Reference, Runner, Trial};
use crate::cli::scoreboard::Contest;

/// One for each thread.
pub struct Referee<'a> {
    pub reference: Reference,
    /// What the built-in algorithms minimise.
    pub objective: Objective,
    pub built_in: Vec<(Algorithm, Solver)>,
    pub entrants: &'a [Entrant],
    pub runner: Runner,
    pub runs: u32,
    /// Whether each program has run once, which brings its files into the cache.
    pub is_warm: bool,
}

impl Referee<'_> {
    /// The trials, or a warning if the level cannot be put to the programs.
    pub fn hold(&mut self, index: u64, title: String, level: Level) -> Result<Result<Contest, String>> {
        let cases = std::slice::from_ref(&level);
        if let Some(refusal) = self.entrants.iter().find_map(|entrant| entrant.protocol.input(cases).err()) {
            return Ok(Err(format!("index {index}: {refusal}")));
        }
        let mut trials = Vec::new();
        for (algorithm, solver) in &mut self.built_in {
            let run = || timing::built_in(solver, &level, self.objective, &mut self.reference);
            let can_take_it = *algorithm == Algorithm::Auto || level.boxes() == 1;
            trials.push(can_take_it.then(|| timing::median_of(self.runs, true, run)).transpose()?);
        }
        for entrant in self.entrants {
            let run = || self.runner.trial(entrant, cases, &mut self.reference);
            trials.push(Some(timing::median_of(self.runs, !self.is_warm, run)?));
        }
        self.is_warm = true;
        if trials.iter().all(Option::<Trial>::is_none) {
            return Err(SolveError::Unsupported(self.built_in[0].0)).context(format!("index {index}"));
        }
        Ok(Ok(Contest { index, title, level, trials, reference_time: std::mem::take(&mut self.reference.spent) }))
    }
}
