//! The verdict on a claim, given what is known of its level.

use super::claim::Claim;
use super::replay::{Replay, replay};
use super::verdict::{Failure, Judgement, Obstacle, Verdict};
use crate::level::{Level, Objective, Outcome, Solution};
use crate::verify::MoveError;

/// What an answer is held to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    /// What counts are counts of, and what optimal means. Under [`Objective::Any`] every solution is optimal.
    pub objective: Objective,
    /// Whether a solution must be optimal, and a count the optimum.
    pub optimal: bool,
    /// Whether to play by the trainers' rules: a blocked step changes nothing and is not counted, a client's waiting
    /// and walking actions are allowed, and play ends when the level is solved.
    pub lenient: bool,
}

/// What an answer is compared with.
#[derive(Clone, Debug)]
pub(crate) struct Known {
    pub outcome: Outcome,
    /// Whether a solution in it is proved optimal.
    pub is_exact: bool,
}

impl Rules {
    /// Whether only a search can settle `claim`.
    pub fn needs_search(&self, claim: &Claim) -> bool {
        match claim {
            Claim::Unsolvable => true,
            Claim::Missing(..) => false,
            _ => self.optimal,
        }
    }

    /// A count with its unit: `1 push`, `7 moves`.
    pub fn count_text(&self, count: u64) -> String {
        if self.objective.moves_first() { moves_text(count) } else { pushes_text(count) }
    }

    fn cost_text(&self, solution: &Solution) -> String {
        match self.objective.cost(solution) {
            (first, 0) => self.count_text(first),
            _ => format!("{} and {}", pushes_text(solution.pushes()), moves_text(solution.moves())),
        }
    }

    pub(super) fn needs_optimum(&self) -> bool {
        self.optimal && self.objective != Objective::Any
    }

    /// A replayed solution is never blamed for what could not be checked, and outranks our search.
    pub(crate) fn apply(&self, level: &Level, claim: &Claim, known: Option<&Known>) -> Judgement {
        match (replay(level, claim, self.lenient), claim) {
            (Some(Ok(replay)), _) => self.on_replay(replay, known),
            (Some(Err(error)), _) => unreadable(level, error),
            (_, Claim::Unreadable(cause)) => unreadable(level, cause),
            (_, Claim::UnknownActions) => {
                Judgement { obstacle: Some(Obstacle::NoClient), ..unreadable(level, "these seem to be action numbers") }
            }
            (_, Claim::Missing(verdict, cause)) => Judgement::new(*verdict, cause),
            (_, &Claim::Count(count)) => self.on_count(count, known),
            _ => self.on_unsolvable(known),
        }
    }

    fn on_unsolvable(&self, known: Option<&Known>) -> Judgement {
        match known.map(|known| &known.outcome) {
            Some(Outcome::Unsolvable) => right(),
            Some(Outcome::Solved(best)) => {
                wrong(format!("called unsolvable, but it can be solved in {}: {best}", self.cost_text(best)))
            }
            _ => unverified("it is called unsolvable", known),
        }
    }

    fn on_count(&self, count: u64, known: Option<&Known>) -> Judgement {
        let claimed = format!("{} claimed", self.count_text(count));
        match known {
            Some(Known { outcome: Outcome::Unsolvable, .. }) => wrong(format!("{claimed}, but it is unsolvable")),
            Some(&Known { outcome: Outcome::Solved(ref best), is_exact }) => {
                let least = self.objective.cost(best).0;
                if count > least && self.needs_optimum() || count < least && is_exact {
                    let bound = if is_exact { "the optimum is" } else { "it takes no more than" };
                    wrong(format!("{claimed}, but {bound} {least}: {best}"))
                } else if is_exact {
                    right()
                } else {
                    unverified(&claimed, None)
                }
            }
            _ => unverified(&claimed, known),
        }
    }

    fn on_replay(&self, Replay { result, valid_moves, position }: Replay, known: Option<&Known>) -> Judgement {
        let judgement = match result {
            Ok(solution) => {
                let compared = self.on_solution(&solution, known);
                Judgement { solution: Some(solution), ..compared }
            }
            Err(MoveError::Unfinished { moves: 0, .. }) => Judgement::new(Verdict::NoAnswer, "there are no moves"),
            Err(error @ MoveError::Unfinished { .. }) => illegal(Failure::Unfinished, error),
            Err(error) => illegal(Failure::Blocked, error),
        };
        Judgement {
            valid_moves: Some(valid_moves),
            boxes_on_goals: Some(position.boxes_on_goals() as u64),
            ..judgement
        }
    }

    fn on_solution(&self, solution: &Solution, known: Option<&Known>) -> Judgement {
        let our_fault = |ours: &str| {
            let detail = format!(
                "THE FAULT IS SOKOMILL'S, please report it: {solution} solves this level, and sokomill found {ours}"
            );
            Judgement { our_fault: true, ..Judgement::new(Verdict::Ok, detail) }
        };
        let cost = |solution| self.objective.cost(solution);
        match known.map(|known| (&known.outcome, known.is_exact)) {
            Some((Outcome::Unsolvable, _)) => our_fault("it unsolvable"),
            Some((Outcome::Solved(best), true)) if cost(solution) < cost(best) => {
                our_fault(&format!("no better than {best}"))
            }
            _ if !self.needs_optimum() => right(),
            Some((Outcome::Solved(best), _)) if cost(solution) > cost(best) => {
                let (theirs, least) = (self.cost_text(solution), self.cost_text(best));
                Judgement::new(Verdict::Suboptimal, format!("{theirs}, where {least} will do: {best}"))
            }
            Some((Outcome::Solved(_), true)) => right(),
            _ => unverified("the solution is legal, and may be optimal", known),
        }
    }
}

fn pushes_text(count: u64) -> String {
    format!("{count} {}", if count == 1 { "push" } else { "pushes" })
}

fn moves_text(count: u64) -> String {
    format!("{count} {}", if count == 1 { "move" } else { "moves" })
}

fn right() -> Judgement {
    Judgement::new(Verdict::Ok, "")
}

fn wrong(cause: String) -> Judgement {
    Judgement::new(Verdict::WrongAnswer, cause)
}

fn illegal(failure: Failure, cause: impl ToString) -> Judgement {
    Judgement { failure: Some(failure), ..Judgement::new(Verdict::IllegalSolution, cause) }
}

fn unreadable(level: &Level, cause: impl ToString) -> Judgement {
    let boxes_on_goals = Some(level.start().boxes_on_goals() as u64);
    Judgement { valid_moves: Some(0), boxes_on_goals, ..illegal(Failure::Unreadable, cause) }
}

fn unverified(what: &str, known: Option<&Known>) -> Judgement {
    match known.map(|known| &known.outcome) {
        Some(&Outcome::Limit(limit)) => {
            let detail = format!("{what}; our search gave up: {limit}");
            Judgement { limit: Some(limit), ..Judgement::new(Verdict::Unverified, detail) }
        }
        _ => Judgement::new(Verdict::Unverified, format!("{what}; there was no search for the optimum")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limit;

    const OPTIMAL: Rules = Rules { objective: Objective::Pushes, optimal: true, lenient: false };

    fn judged(claim: Claim, outcome: &Outcome, is_exact: bool) -> Judgement {
        OPTIMAL.apply(&level(), &claim, Some(&Known { outcome: outcome.clone(), is_exact }))
    }

    fn level() -> Level {
        "########|#______#|#@$.___#|#______#|########".parse().unwrap()
    }

    fn solved(moves: &str) -> Outcome {
        Outcome::Solved(crate::verify(&level(), moves).unwrap())
    }

    #[test]
    fn a_replayed_solution_outranks_our_search() {
        let short = |ours: &Outcome| judged(Claim::Moves("R".into()), ours, true);
        assert!(short(&solved("RRurrdL")).our_fault && short(&Outcome::Unsolvable).our_fault);
        assert!(!short(&solved("R")).our_fault);
        assert_eq!(short(&Outcome::Limit(Limit::Time)).verdict, Verdict::Unverified);
    }

    #[test]
    fn a_solution_that_may_not_be_optimal_refutes_and_never_confirms() {
        let claims = [Claim::Moves("R".into()), Claim::Count(1), Claim::Count(3), Claim::Count(5), Claim::Unsolvable];
        let verdicts = claims.map(|claim| judged(claim, &solved("RRurrdL"), false).verdict.name());
        assert_eq!(verdicts, ["unverified", "unverified", "unverified", "wrong_answer", "wrong_answer"]);
    }

    #[test]
    fn a_single_push_is_in_the_singular() {
        let detail = |claim| judged(claim, &solved("R"), true).detail;
        assert_eq!(detail(Claim::Unsolvable), "called unsolvable, but it can be solved in 1 push: R");
        assert_eq!(detail(Claim::Moves("RRurrdL".into())), "3 pushes, where 1 push will do: R");
    }
}
