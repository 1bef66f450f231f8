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

impl Verdict {
    /// Whether nothing is known against the answer.
    pub fn stands(self) -> bool {
        matches!(self, Self::Ok | Self::Unverified)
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
    /// The limit that kept our search from checking the claim.
    pub limit: Option<Limit>,
    /// Whether the claim proves our own result wrong. That is a bug in sokomill.
    pub our_fault: bool,
}

impl Judgement {
    /// A judgement that rests on words alone.
    pub fn new(verdict: Verdict, detail: impl ToString) -> Self {
        Self { verdict, detail: detail.to_string(), solution: None, limit: None, our_fault: false }
    }
}
