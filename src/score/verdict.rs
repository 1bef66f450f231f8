//! What is made of an answer.

use crate::level::{Limit, Solution};
use crate::names::named_enum;

named_enum! {
    /// The `verdict` column.
    #[derive(PartialOrd, Ord)]
    pub enum Verdict("verdict") {
        /// The answer is right.
        Ok = "ok",
        /// The solution works, but a better one exists and an optimal one was asked for.
        Suboptimal = "suboptimal",
        /// A count is false, or a solvable level is called unsolvable.
        WrongAnswer = "wrong_answer",
        /// The moves cannot be read, break a rule, or do not solve the level.
        IllegalSolution = "illegal_solution",
        /// There is nothing to judge.
        NoAnswer = "no_answer",
        /// The program that was to answer ran out of time.
        Timeout = "timeout",
        /// The program used too much memory.
        Memory = "memory",
        /// The program failed.
        Crash = "crash",
        /// The program wrote too much.
        OutputLimit = "output_limit",
        /// Our own search gave up, so the claim could be neither confirmed nor refuted.
        Unverified = "unverified",
        /// The level is no level.
        Invalid = "invalid",
    }
}

named_enum! {
    /// The `failure` column: what is wrong with an illegal solution.
    pub enum Failure("failure") {
        /// The text does not spell moves.
        Unreadable = "unreadable",
        /// A move breaks a rule.
        Blocked = "blocked",
        /// The moves end before the level is solved.
        Unfinished = "unfinished",
    }
}

named_enum! {
    /// Why an answer was not judged as it might have been.
    pub enum Obstacle("obstacle") {
        /// It is a count, which only a search can check, and none was asked for.
        NoSearch = "no_search",
        /// It seems to be action numbers, and no client was named.
        NoClient = "no_client",
        /// The moves seem to be in a column that was not named.
        OtherColumn = "other_column",
    }
}

impl Verdict {
    /// Whether nothing is known against the answer.
    pub fn stands(self) -> bool {
        matches!(self, Self::Ok | Self::Unverified)
    }
}

/// How often each verdict was given.
#[derive(Clone, Debug, Default)]
pub struct Verdicts([u64; Verdict::ALL.len()]);

impl Verdicts {
    /// Counts one more.
    pub fn add(&mut self, verdict: Verdict) {
        self.0[verdict as usize] += 1;
    }

    /// How often `verdict` was given.
    pub fn count(&self, verdict: Verdict) -> u64 {
        self.0[verdict as usize]
    }

    /// The right answers.
    pub fn ok(&self) -> u64 {
        self.count(Verdict::Ok)
    }

    /// All answers.
    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }
}

/// A verdict, with its grounds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgement {
    /// The verdict.
    pub verdict: Verdict,
    /// Why, in words. Empty for a right answer.
    pub detail: String,
    /// The claim's moves, if they solve the level.
    pub solution: Option<Solution>,
    /// What is wrong, if the verdict is [`Verdict::IllegalSolution`].
    pub failure: Option<Failure>,
    /// The moves that were made before the replay stopped, if there was one.
    pub valid_moves: Option<u64>,
    /// The boxes on goals at that point.
    pub boxes_on_goals: Option<u64>,
    /// What the caller could change to have the answer judged.
    pub obstacle: Option<Obstacle>,
    /// Our own optimum, or -1 for an unsolvable level, if the judge searched and found it.
    pub optimum: Option<i64>,
    /// The limit that kept our search from checking the claim.
    pub limit: Option<Limit>,
    /// Whether the claim proves our own result wrong. That is a bug in sokomill.
    pub our_fault: bool,
}

impl Judgement {
    pub(crate) fn new(verdict: Verdict, detail: impl ToString) -> Self {
        Self {
            verdict,
            detail: detail.to_string(),
            solution: None,
            failure: None,
            valid_moves: None,
            boxes_on_goals: None,
            obstacle: None,
            optimum: None,
            limit: None,
            our_fault: false,
        }
    }
}
