//! Puts one level to every solver.

use anyhow::{Context, Result};
use sokomill::bench::{Contest, Trial};
use sokomill::score::Judge;
use sokomill::{Algorithm, Level, SolveError, Solver};

use crate::cli::outside::{Entrant, Runner};

/// One for each thread.
pub struct Referee<'a> {
    pub judge: Judge,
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
            let run = || Trial::built_in(solver, &level, &mut self.judge);
            let can_take_it = *algorithm == Algorithm::Auto || level.boxes() == 1;
            trials.push(can_take_it.then(|| Trial::median_of(self.runs, true, run)).transpose()?);
        }
        for entrant in self.entrants {
            let run = || self.runner.trial(entrant, cases, &mut self.judge);
            trials.push(Some(Trial::median_of(self.runs, !self.is_warm, run)?));
        }
        self.is_warm = true;
        if trials.iter().all(Option::is_none) {
            return Err(SolveError::Unsupported(self.built_in[0].0)).context(format!("index {index}"));
        }
        Ok(Ok(Contest::new(index, title, level, trials, self.judge.take_search_time())))
    }
}
