//! What someone says of a level.

use crate::format::Client;

/// An answer for a level. [`Claim::read`] makes one from text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// LURD, as [`verify`](crate::verify()) reads it.
    Moves(String),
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
}

/// Whether `text` is one of the ways to say that a level has no solution.
pub(super) fn says_unsolvable(text: &str) -> bool {
    let text = text.trim().trim_end_matches(['.', '!']);
    ["-1", "unsolvable", "no solution", "no solution found", "no solution exists"]
        .iter()
        .any(|words| text.eq_ignore_ascii_case(words))
}
