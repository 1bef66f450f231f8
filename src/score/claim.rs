//! What someone says of a level.

use super::verdict::Verdict;
use crate::format::{Client, Plan};

/// An answer for a level. [`Claim::read`] makes one from text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// LURD, as [`verify`](crate::verify()) reads it.
    Moves(String),
    /// A planner's plan.
    Plan(Plan),
    /// A client's action numbers.
    Actions(Client, Vec<u8>),
    /// The optimum, with no solution to show for it.
    Count(u64),
    /// There is no solution.
    Unsolvable,
    /// Text that is none of these, and why.
    Unreadable(String),
    /// Numbers that would be actions, if it were known whose.
    UnknownActions,
    /// No answer came: the verdict for that, and why.
    Missing(Verdict, String),
}

impl Claim {
    pub(crate) fn no_answer(cause: impl ToString) -> Self {
        Self::Missing(Verdict::NoAnswer, cause.to_string())
    }

    /// Whether it has at least one move, legal or not.
    pub(super) fn has_moves(&self) -> bool {
        matches!(self, Self::Moves(moves) | Self::Plan(Plan { lurd: moves, .. }) if !moves.is_empty())
            || matches!(self, Self::Actions(..))
    }
}

/// Whether `text` is one of the ways to say that a level has no solution.
pub(crate) fn says_unsolvable(text: &str) -> bool {
    const WAYS: [&str; 7] =
        ["-1", "unsolvable", "not solvable", "impossible", "no solution", "no solution found", "no solution exists"];
    let text = text.trim().trim_end_matches(['.', '!']);
    WAYS.iter().any(|words| text.eq_ignore_ascii_case(words))
}
