//! Puts one level to every solver.

use std::time::Duration;

use anyhow::{Context, Result};
use sokomill::bench::{Contest, Trial};
use sokomill::score::Judge;
use sokomill::{Algorithm, Level, SolveError, Solver};

use crate::cli::outside::{Entrant, Runner};

/// Beside a run this long, cold caches cost nothing.
const LONG: Duration = Duration::from_millis(100);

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
        let solvers = self.built_in.len() + self.entrants.len();
        if !std::mem::replace(&mut self.is_warm, true) {
            (self.built_in.len()..solvers).try_for_each(|solver| self.run(solver, &level).map(drop))?;
        }
        let trials = Trial::in_turns(solvers, self.runs, index as usize, |solver| self.run(solver, &level))?;
        if trials.iter().all(Option::is_none) {
            return Err(SolveError::Unsupported(self.built_in[0].0)).context(format!("index {index}"));
        }
        Ok(Ok(Contest::new(index, title, level, trials, self.judge.take_search_time())))
    }

    /// The built-in solvers are numbered first. `None` for one that cannot take the level.
    fn run(&mut self, solver: usize, level: &Level) -> Result<Option<Trial>> {
        let Some((algorithm, ours)) = self.built_in.get_mut(solver) else {
            let entrant = &self.entrants[solver - self.built_in.len()];
            return self.runner.trial(entrant, std::slice::from_ref(level), &mut self.judge).map(Some);
        };
        if *algorithm != Algorithm::Auto && level.boxes() > 1 {
            return Ok(None);
        }
        // The solver before it has emptied the caches, which only a second run does not pay for.
        let cold = Trial::built_in(ours, level, &mut self.judge)?;
        Ok(Some(if cold.wall > LONG { cold } else { Trial::built_in(ours, level, &mut self.judge)? }))
    }
}
