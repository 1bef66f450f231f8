//! What someone says of a level.

/// An answer for a level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// LURD, as [`verify`](crate::verify()) reads it.
    Moves(String),
    /// The optimum, with no solution to show for it.
    Count(u64),
    /// There is no solution.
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
