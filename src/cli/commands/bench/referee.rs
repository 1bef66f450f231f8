//! Puts one level to every solver.

use anyhow::{Context, Result};
use sokomill::{Algorithm, Level, Objective, Outcome, SolveError, Solver};

use super::timing;
use crate::cli::outside::{Program, Protocol, Runner, Trial};
use crate::cli::scoreboard::Contest;

/// One for each thread.
pub struct Referee<'a> {
    /// Finds the answers that the others are held to.
    pub reference: Solver,
    pub objective: Objective,
    pub built_in: Vec<(Algorithm, Solver)>,
    pub programs: &'a [Program],
    pub protocol: Protocol,
    pub runner: Runner<'a>,
    pub runs: u32,
    /// Whether each program has run once, which brings its files into the cache.
    pub is_warm: bool,
}

impl Referee<'_> {
    /// The trials, or a warning if the level cannot be put to the programs.
    pub fn hold(&mut self, index: u64, level: Level) -> Result<Result<Contest, String>> {
        if let (Err(refusal), [_, ..]) = (self.protocol.input(&level), self.programs) {
            return Ok(Err(format!("index {index}: {refusal}")));
        }
        let ours = self.reference.solve(&level)?.outcome;
        let mut trials = Vec::new();
        for (_, solver) in &mut self.built_in {
            let mut run = || timing::built_in(solver, &level, self.objective, &ours);
            trials.push(match run() {
                Err(SolveError::Unsupported(_)) => None,
                _ => Some(timing::median_of(self.runs, || Ok(run()?))?),
            });
        }
        for program in self.programs {
            trials.push(Some(self.time_program(program, &level, &ours)?));
        }
        self.is_warm = true;
        if trials.iter().all(Option::is_none) {
            return Err(SolveError::Unsupported(self.built_in[0].0)).context(format!("index {index}"));
        }
        let expected = ours.map(|best| self.objective.cost(&best).0);
        Ok(Ok(Contest { index, level, expected, trials }))
    }

    fn time_program(&mut self, program: &Program, level: &Level, ours: &Outcome) -> Result<Trial> {
        if !self.is_warm {
            let cold = self.runner.trial(program, level, ours)?;
            if cold.answer.is_none() {
                return Ok(cold);
            }
        }
        timing::median_of(self.runs, || self.runner.trial(program, level, ours))
    }
}
