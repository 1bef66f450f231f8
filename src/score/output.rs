//! Finds the answer in what a solver wrote.

use super::claim::{Claim, says_unsolvable};
use crate::verify::is_lurd;

impl Claim {
    /// The answer in a solver's output: LURD, alone or after `Solution` and perhaps wrapped, or a line that says
    /// that there is no solution. Other lines are passed over.
    pub fn in_output(text: &str) -> Option<Self> {
        let lines: Vec<_> = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).collect();
        let headings: Vec<_> = (0..lines.len()).filter_map(|at| Some((at, after_heading(lines[at])?))).collect();
        let mut headed =
            headings.iter().map(|&(at, inline)| joined(is_lurd(inline).then_some(inline), &lines[at + 1..]));
        if let Some(moves) = headed.find(|moves| !moves.is_empty()) {
            return Some(Self::Moves(moves));
        }
        if lines.iter().any(|line| says_unsolvable(after_heading(line).unwrap_or(line))) {
            return Some(Self::Unsolvable);
        }
        let Some(last) = lines.iter().rposition(|line| is_lurd(line)) else {
            // No moves are the right answer for a level that starts solved.
            return (lines.is_empty() || !headings.is_empty()).then(|| Self::Moves(String::new()));
        };
        let first = lines[..last].iter().rposition(|line| !is_lurd(line)).map_or(0, |before| before + 1);
        Some(Self::Moves(joined(None, &lines[first..])))
    }
}

/// For a line that starts with `Solution`: what follows that word, or its last colon.
fn after_heading(line: &str) -> Option<&str> {
    let (word, rest) = line.split_at_checked("solution".len())?;
    word.eq_ignore_ascii_case("solution").then(|| rest.rsplit(':').next().unwrap_or(rest).trim())
}

/// `first`, and the lines of moves that `lines` starts with.
fn joined(first: Option<&str>, lines: &[&str]) -> String {
    first.into_iter().chain(lines.iter().copied().take_while(|line| is_lurd(line))).collect()
}
