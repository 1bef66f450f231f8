//! Judging someone else's answer for a level.

use sokomill::{Level, MoveError, Objective, Outcome, Solution};

use super::label::limit_detail;
use super::tally::listed;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Ok,
    Suboptimal,
    WrongAnswer,
    IllegalSolution,
    NoAnswer,
    Timeout,
    Memory,
    Crash,
    OutputLimit,
    /// Our own search gave up, so a claim could be neither confirmed nor refuted.
    Unverified,
    /// The level is no level.
    Invalid,
}

impl Verdict {
    /// Whether nothing is known against the answer.
    pub fn stands(self) -> bool {
        matches!(self, Self::Ok | Self::Unverified)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Suboptimal => "suboptimal",
            Self::WrongAnswer => "wrong_answer",
            Self::IllegalSolution => "illegal_solution",
            Self::NoAnswer => "no_answer",
            Self::Timeout => "timeout",
            Self::Memory => "memory",
            Self::Crash => "crash",
            Self::OutputLimit => "output_limit",
            Self::Unverified => "unverified",
            Self::Invalid => "invalid",
        }
    }

    pub fn because(self, detail: impl ToString) -> Judgement {
        Judgement { verdict: self, detail: detail.to_string(), solution: None, our_fault: false }
    }
}

/// How often each verdict was given.
#[derive(Default)]
pub struct Verdicts(std::collections::BTreeMap<Verdict, u64>);

impl Verdicts {
    pub fn add(&mut self, verdict: Verdict) {
        *self.0.entry(verdict).or_default() += 1;
    }

    pub fn total(&self) -> u64 {
        self.0.values().sum()
    }

    pub fn ok(&self) -> u64 {
        self.0.get(&Verdict::Ok).copied().unwrap_or(0)
    }

    pub fn listed(&self) -> String {
        listed(self.0.iter().map(|(verdict, &count)| (count, verdict.name())))
    }
}

/// What someone says of a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    /// LURD.
    Moves(String),
    /// The optimum, with no solution to show for it.
    Count(u64),
    Unsolvable,
}

impl Claim {
    /// Whether `text` is one of the ways to say that a level has no solution.
    pub fn says_unsolvable(text: &str) -> bool {
        let text = text.trim().trim_end_matches(['.', '!']);
        ["-1", "unsolvable", "no solution", "no solution found", "no solution exists"]
            .iter()
            .any(|words| text.eq_ignore_ascii_case(words))
    }
}

pub struct Judgement {
    pub verdict: Verdict,
    pub detail: String,
    /// The claim's moves, if they solve the level.
    pub solution: Option<Solution>,
    /// The claim proves our own result wrong.
    pub our_fault: bool,
}

pub fn unit(objective: Objective) -> &'static str {
    if objective.moves_first() { "moves" } else { "pushes" }
}

fn cost_text(objective: Objective, solution: &Solution) -> String {
    match objective.cost(solution) {
        (first, 0) => format!("{first} {}", unit(objective)),
        _ => format!("{} pushes and {} moves", solution.pushes(), solution.moves()),
    }
}

/// Judges a claim against `ours`, our own outcome under `objective`, where there is one.
///
/// `optimal` says whether a solution is claimed to be optimal. A replayed solution is never blamed for
/// what we could not check, and outranks our own search.
pub fn judge(level: &Level, claim: &Claim, objective: Objective, optimal: bool, ours: Option<&Outcome>) -> Judgement {
    let unit = unit(objective);
    match (claim, ours) {
        (Claim::Moves(moves), _) => match sokomill::verify(level, moves) {
            Ok(solution) => {
                Judgement { solution: Some(solution.clone()), ..compare(&solution, objective, optimal, ours) }
            }
            Err(MoveError::Unfinished { moves: 0, .. }) => Verdict::NoAnswer.because("there are no moves"),
            Err(error) => Verdict::IllegalSolution.because(error),
        },
        (_, None) => Verdict::Unverified.because("there is no solution to replay"),
        (_, Some(Outcome::Limit(limit))) => {
            Verdict::Unverified.because(format!("our search gave up: {}", limit_detail(*limit)))
        }
        (Claim::Unsolvable, Some(Outcome::Unsolvable)) => Verdict::Ok.because(""),
        (Claim::Unsolvable, Some(Outcome::Solved(best))) => Verdict::WrongAnswer
            .because(format!("called unsolvable, but {} solve it: {best}", cost_text(objective, best))),
        (Claim::Count(count), Some(Outcome::Unsolvable)) => {
            Verdict::WrongAnswer.because(format!("{count} {unit} claimed, but it is unsolvable"))
        }
        (Claim::Count(count), Some(Outcome::Solved(best))) => match objective.cost(best).0 {
            least if least == *count || least < *count && !optimal => Verdict::Ok.because(""),
            least => {
                Verdict::WrongAnswer.because(format!("{count} {unit} claimed, but the fewest are {least}: {best}"))
            }
        },
    }
}

fn compare(solution: &Solution, objective: Objective, optimal: bool, ours: Option<&Outcome>) -> Judgement {
    let our_fault = |ours: String| {
        let detail = format!(
            "THE FAULT IS SOKOMILL'S, please report it: {solution} solves this level, and sokomill found {ours}"
        );
        Judgement { our_fault: true, ..Verdict::Ok.because(detail) }
    };
    match ours {
        Some(Outcome::Unsolvable) => our_fault("it unsolvable".into()),
        Some(Outcome::Solved(best)) if objective.cost(solution) < objective.cost(best) => {
            our_fault(format!("no better than {best}"))
        }
        Some(Outcome::Solved(best)) if optimal && objective.cost(solution) > objective.cost(best) => {
            Verdict::Suboptimal.because(format!(
                "{}, where {} are enough: {best}",
                cost_text(objective, solution),
                cost_text(objective, best)
            ))
        }
        Some(Outcome::Limit(limit)) if optimal => {
            Verdict::Unverified.because(format!("the solution is legal, and may be optimal: {}", limit_detail(*limit)))
        }
        _ => Verdict::Ok.because(""),
    }
}

#[cfg(test)]
mod tests {
    use sokomill::Limit;

    use super::*;

    #[test]
    fn a_replayed_solution_outranks_our_search() {
        let level: Level = "########|#______#|#@$.___#|#______#|########".parse().unwrap();
        let detour = Outcome::Solved(sokomill::verify(&level, "RRurrdL").unwrap());
        let judged = |ours: &Outcome| judge(&level, &Claim::Moves("R".into()), Objective::Pushes, true, Some(ours));
        assert!(judged(&detour).our_fault && judged(&Outcome::Unsolvable).our_fault);
        assert!(!judged(&sokomill::solve(&level).unwrap()).our_fault);
        assert_eq!(judged(&Outcome::Limit(Limit::Time)).verdict, Verdict::Unverified);
    }
}
