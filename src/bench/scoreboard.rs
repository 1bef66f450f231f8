//! How each solver has done so far.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::ratio::Ratio;
use super::row::{Contest, Row};
use super::trial::Trial;
use crate::batch::Distribution;
use crate::score::Verdicts;

/// The sums over the contests of one run.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Scoreboard {
    /// In the order of the solvers.
    pub standings: Vec<Standing>,
    /// The contests.
    pub levels: u64,
    /// Those that every solver got right.
    pub shared_levels: u64,
    /// The answers that count as right though they could not be checked.
    pub unverified: u64,
    /// The answers that are wrong, or that show sokomill to be.
    pub faults: u64,
    /// What the judge's own searches took.
    pub search_time: Duration,
}

/// The sums of one solver.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Standing {
    /// What rows and summaries call the solver.
    pub name: Arc<str>,
    /// How often it got each verdict.
    pub verdicts: Verdicts,
    /// The times of all its answers.
    pub times: Times,
    /// The same, by the level's width and height.
    pub by_size: BTreeMap<(usize, usize), Times>,
    /// The time of its right answers.
    pub total: Duration,
    /// The pushes and the moves of its solutions, on the levels that every solver got right.
    pub lengths: Option<[u64; 2]>,
    /// Its processor time over the first solver's, on the levels that both got right.
    pub ratio: Ratio,
}

/// Times, among which a failure is slower than any right answer. Leaving it out would make a failing solver look quick.
#[derive(Debug, Default)]
pub struct Times(Distribution);

const FAILED: u64 = u64::MAX;

impl Times {
    fn add(&mut self, trial: &Trial) {
        self.0.add(if trial.stands() { trial.wall.as_nanos() as u64 } else { FAILED }, 1);
    }

    /// The time within which this `share` of the answers were right, or `None` if too few were.
    pub fn quantile(&self, share: f64) -> Option<Duration> {
        self.0.quantile(share).filter(|&nanos| nanos != FAILED).map(Duration::from_nanos)
    }
}

impl Scoreboard {
    /// An empty board for the solvers with these names. A name that comes again gets a number.
    pub fn new(names: impl IntoIterator<Item = String>) -> Self {
        let mut board = Self::default();
        for name in names {
            let mut choices = std::iter::once(name.clone()).chain((2..).map(|number| format!("{name} ({number})")));
            let free = choices.find(|choice| !board.names().contains(choice)).expect("the numbers never end");
            board.standings.push(Standing { name: free.into(), ..Standing::default() });
        }
        board
    }

    /// What the rows call the solvers.
    pub fn names(&self) -> Vec<String> {
        self.standings.iter().map(|standing| standing.name.to_string()).collect()
    }

    /// Counts a contest, and returns its rows.
    pub fn add(&mut self, mut contest: Contest) -> Vec<Row> {
        let trials = std::mem::take(&mut contest.trials);
        let is_shared = trials.iter().all(|trial| trial.as_ref().is_some_and(Trial::stands));
        let first = trials.first().and_then(Option::as_ref).filter(|trial| trial.stands()).map(Trial::cost);
        self.levels += 1;
        self.shared_levels += u64::from(is_shared);
        self.search_time += contest.search_time;
        let (contest, mut rows) = (Arc::new(contest), Vec::new());
        for (standing, trial) in self.standings.iter_mut().zip(trials) {
            let Some(trial) = trial else { continue };
            if let Some(first) = first.filter(|_| trial.stands()) {
                standing.ratio.add(trial.cost(), first);
            }
            let row = Row { contest: Arc::clone(&contest), solver: Arc::clone(&standing.name), trial };
            standing.add(&row, is_shared);
            self.unverified += u64::from(row.is_unverified());
            self.faults += u64::from(!row.trial.stands() || row.trial.judgement.our_fault);
            rows.push(row);
        }
        rows
    }
}

impl Standing {
    fn add(&mut self, row: &Row, is_shared: bool) {
        let (trial, level) = (&row.trial, &row.contest.level);
        self.verdicts.add(row.verdict());
        self.times.add(trial);
        self.by_size.entry((level.width(), level.height())).or_default().add(trial);
        self.total += trial.wall * u32::from(trial.stands());
        if let Some(solution) = trial.judgement.solution.as_ref().filter(|_| is_shared) {
            let [pushes, moves] = self.lengths.unwrap_or_default();
            self.lengths = Some([pushes + solution.pushes(), moves + solution.moves()]);
        }
    }
}
