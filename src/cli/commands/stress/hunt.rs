//! Puts case after case to the solvers, and keeps their faults.

use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use sokomill::Level;
use sokomill::batch::Sink;
use sokomill::stress::Cases;

use super::fault::Fault;
use crate::cli::outside::{Entrant, Reference, Runner};
use crate::cli::progress::Progress;
use crate::cli::scoreboard::{Contest, Scoreboard};

/// Where an input may have several cases, the levels take turns at coming after so many earlier ones.
const COMPANY: [usize; 16] = [0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 5, 0, 0, 0, usize::MAX];

/// A contest, with the levels before it that some solver got in the same input, and then its own.
pub struct Examined(Contest, Vec<Level>);

/// One for each thread.
pub struct Examiner<'a> {
    pub cases: Cases,
    pub entrants: &'a [Entrant],
    pub runner: Runner,
    pub reference: Reference,
    pub deadline: Option<Instant>,
}

impl Examiner<'_> {
    /// `None` once the time is up.
    pub fn examine(&mut self, index: u64) -> Result<Option<Examined>> {
        if self.deadline.is_some_and(|deadline| Instant::now() > deadline) {
            return Ok(None);
        }
        let room = self.entrants.iter().map(|entrant| entrant.protocol.most_cases() - 1).max().unwrap_or(0);
        let company = COMPANY[index as usize % COMPANY.len()].min(room) as u64;
        let levels: Vec<_> = (index.saturating_sub(company)..=index).map(|index| self.cases.case(index)).collect();
        let mut trials = Vec::new();
        for entrant in self.entrants {
            trials.push(Some(self.runner.trial(entrant, input_for(entrant, &levels), &mut self.reference)?));
        }
        let (level, reference_time) = (levels[levels.len() - 1].clone(), std::mem::take(&mut self.reference.spent));
        Ok(Some(Examined(Contest { index, title: String::new(), level, trials, reference_time }, levels)))
    }
}

/// As many of the last `levels` as the solver takes at once.
fn input_for<'a>(entrant: &Entrant, levels: &'a [Level]) -> &'a [Level] {
    &levels[levels.len().saturating_sub(entrant.protocol.most_cases())..]
}

pub struct Hunt<'a> {
    pub scoreboard: Scoreboard,
    pub progress: Progress,
    pub entrants: &'a [Entrant],
    /// Where faults are saved, as soon as they are found.
    pub folder: &'a Path,
    pub keep_going: bool,
    pub is_out_of_time: bool,
    /// Each solver's first fault of each kind.
    pub faults: Vec<Fault<'a>>,
}

impl Sink<Option<Examined>> for Hunt<'_> {
    type Error = anyhow::Error;

    fn take(&mut self, examined: Option<Examined>, _: &[u8]) -> Result<()> {
        let Some(Examined(contest, levels)) = examined else {
            self.is_out_of_time = true;
            return Ok(());
        };
        self.scoreboard.add(&contest)?.iter().for_each(|alarm| self.progress.print(alarm));
        for (entrant, trial) in self.entrants.iter().zip(contest.trials.into_iter().flatten()) {
            let verdict = trial.judgement.verdict;
            let is_same = |fault: &Fault| std::ptr::eq(fault.entrant, entrant) && fault.verdict() == verdict;
            if !verdict.stands() && !self.faults.iter().any(is_same) {
                let cases = input_for(entrant, &levels).to_vec();
                self.faults.push(Fault::saved(entrant, contest.index, cases, trial, self.folder)?);
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        self.scoreboard.flush()
    }

    fn is_full(&self) -> bool {
        self.is_out_of_time || !self.keep_going && !self.faults.is_empty()
    }
}
