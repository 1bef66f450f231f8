//! Puts case after case to the solvers, and keeps their faults.

use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use sokomill::Level;
use sokomill::batch::Sink;
use sokomill::bench::Contest;
use sokomill::score::{Judge, Verdict};
use sokomill::stress::{Cases, Ceiling, Fault};

use super::finding::Finding;
use crate::cli::outside::{Entrant, Results, Runner};

/// A solver that runs out of time on this many first levels, which are the smallest, will answer none.
const HOPELESS: u64 = 3;

/// A contest, with the levels before it that some solver got in the same input, and then its own.
pub struct Examined(Contest, Vec<Level>);

/// One for each thread.
pub struct Examiner<'a> {
    pub cases: Cases,
    pub entrants: &'a [Entrant],
    pub runner: Runner,
    pub judge: Judge,
    pub deadline: Option<Instant>,
}

impl Examiner<'_> {
    /// `None` once the time is up.
    pub fn examine(&mut self, index: u64) -> Result<Option<Examined>> {
        if self.deadline.is_some_and(|deadline| Instant::now() > deadline) {
            return Ok(None);
        }
        let levels = self.cases.input(index);
        let mut trials = Vec::new();
        for entrant in self.entrants {
            trials.push(Some(self.runner.trial(entrant, input_for(entrant, &levels), &mut self.judge)?));
        }
        let level = levels[levels.len() - 1].clone();
        Ok(Some(Examined(Contest::new(index, String::new(), level, trials, self.judge.take_search_time()), levels)))
    }
}

/// As many of the last `levels` as the solver takes at once.
fn input_for<'a>(entrant: &Entrant, levels: &'a [Level]) -> &'a [Level] {
    &levels[levels.len().saturating_sub(entrant.protocol.most_cases())..]
}

pub struct Hunt<'a> {
    pub results: Results,
    pub entrants: &'a [Entrant],
    /// Where faults are saved, as soon as they are found.
    pub folder: &'a Path,
    pub keep_going: bool,
    pub ceiling: Ceiling,
    pub is_out_of_time: bool,
    /// Each solver's first fault of each kind.
    pub findings: Vec<Finding<'a>>,
}

impl Sink<Option<Examined>> for Hunt<'_> {
    type Error = anyhow::Error;

    fn take(&mut self, examined: Option<Examined>, _: &[u8]) -> Result<()> {
        let Some(Examined(contest, levels)) = examined else {
            self.is_out_of_time = true;
            return Ok(());
        };
        for (entrant, trial) in self.entrants.iter().zip(contest.trials.iter().flatten()) {
            let is_same =
                |old: &Finding| std::ptr::eq(old.entrant, entrant) && old.verdict() == trial.judgement.verdict;
            if !trial.stands() && !self.findings.iter().any(is_same) {
                let fault = Fault { cases: input_for(entrant, &levels).to_vec(), trial: trial.clone() };
                self.findings.push(Finding::saved(entrant, contest.index, fault, self.folder)?);
            }
        }
        let is_in_time = contest.trials.iter().flatten().all(|trial| trial.judgement.verdict != Verdict::Timeout);
        self.ceiling.note(&contest.level, is_in_time);
        self.results.add(contest)
    }

    fn flush(&mut self) -> Result<()> {
        self.results.flush()
    }

    fn is_full(&self) -> bool {
        self.is_out_of_time || !self.keep_going && (self.has_more_than_timeouts() || self.is_hopeless())
    }
}

impl Hunt<'_> {
    pub fn has_more_than_timeouts(&self) -> bool {
        self.findings.iter().any(|finding| finding.verdict() != Verdict::Timeout)
    }

    pub fn is_hopeless(&self) -> bool {
        let board = &self.results.board;
        board.levels >= HOPELESS && board.standings.iter().all(|it| it.verdicts.count(Verdict::Timeout) == board.levels)
    }
}
