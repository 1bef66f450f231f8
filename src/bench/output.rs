//! Finds the answer in what a solver wrote.

use crate::format::plan;
use crate::score::{Claim, Verdict, says_unsolvable};
use crate::verify::is_lurd;

/// LURD, alone or after `Solution` and perhaps wrapped, or a line that says that there is no solution. Other lines
/// are passed over.
pub(super) fn moves(text: &str) -> Claim {
    let lines = lines(text);
    let headings: Vec<_> = (0..lines.len()).filter_map(|at| Some((at, after_heading(lines[at])?))).collect();
    let mut headed = headings.iter().map(|&(at, inline)| joined(is_lurd(inline).then_some(inline), &lines[at + 1..]));
    if let Some(moves) = headed.find(|moves| !moves.is_empty()) {
        return Claim::Moves(moves);
    }
    if lines.iter().any(|line| says_unsolvable(after_heading(line).unwrap_or(line))) {
        return Claim::Unsolvable;
    }
    match lines.iter().rposition(|line| is_lurd(line)) {
        Some(last) => {
            let first = lines[..last].iter().rposition(|line| !is_lurd(line)).map_or(0, |before| before + 1);
            Claim::Moves(joined(None, &lines[first..]))
        }
        // No moves are the right answer for a level that starts solved.
        None if lines.is_empty() || !headings.is_empty() => Claim::Moves(String::new()),
        None => Claim::no_answer("its answer lacks moves"),
    }
}

/// The actions among the lines, or a line that says that there is no solution.
pub(super) fn plan(text: &str) -> Claim {
    let has_actions = plan::lines(text).any(plan::is_action);
    if !has_actions && plan::lines(text).any(says_unsolvable) {
        return Claim::Unsolvable;
    }
    if !has_actions && plan::lines(text).next().is_some() {
        return Claim::no_answer("its answer lacks a plan");
    }
    plan::read(plan::lines(text).filter(|line| plan::is_action(line)))
        .map_or_else(|cause| Claim::Missing(Verdict::IllegalSolution, cause), Claim::Plan)
}

/// The last of a number for each of so many `cases`.
pub(super) fn last_count(text: &str, cases: usize) -> Claim {
    let lines = lines(text);
    let wrong = |cause: String| Claim::Missing(Verdict::WrongAnswer, cause);
    let numbers = lines.iter().filter(|line| line.parse::<i128>().is_ok()).count();
    match lines.last().map(|last| last.parse::<i128>()) {
        None => Claim::no_answer("its answer is empty"),
        _ if numbers > cases => wrong(format!("it wrote {numbers} numbers in place of {cases}")),
        _ if (1..cases).contains(&numbers) => wrong(format!("it answered {numbers} of {cases} cases")),
        Some(Ok(-1)) => Claim::Unsolvable,
        Some(Ok(number)) => number.try_into().map_or_else(|_| wrong(format!("{number} is no count")), Claim::Count),
        Some(Err(_)) => Claim::no_answer("its answer lacks a number on the last line"),
    }
}

fn lines(text: &str) -> Vec<&str> {
    text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).collect()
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::Protocol;

    fn read(text: &str, protocol: Protocol) -> Result<Claim, Verdict> {
        match protocol.claim(text, 1) {
            Claim::Missing(verdict, _) => Err(verdict),
            claim => Ok(claim),
        }
    }

    #[test]
    fn finds_moves_among_other_text() {
        for text in [
            "rrDD",
            "searching\r\nrr\r\nDD\r\ndone in 3 ms\r\n",
            "Solution: rrDD",
            "solution rrDD\n12",
            "#####\n#@$.#\n#####\n\nSolution/Pushes (4 moves, time: 0.1)\nrr\nDD\n\nTitle: dull",
        ] {
            assert_eq!(read(text, Protocol::Xsb), Ok(Claim::Moves("rrDD".into())), "{text}");
        }
        for text in ["-1", "Unsolvable.", "thinking\nNo solution\n", "Solution: no solution"] {
            assert_eq!(read(text, Protocol::Xsb), Ok(Claim::Unsolvable), "{text}");
        }
        assert_eq!(read("gave up", Protocol::Xsb), Err(Verdict::NoAnswer));
    }

    #[test]
    fn a_judge_entry_answers_with_one_number() {
        let answers = ["debug\n 7 \n", "-1", "-2", "3\n4\n", "", "Case 1: 7"].map(|text| read(text, Protocol::Hdu));
        let (wrong, none) = (Err(Verdict::WrongAnswer), Err(Verdict::NoAnswer));
        assert_eq!(answers, [Ok(Claim::Count(7)), Ok(Claim::Unsolvable), wrong.clone(), wrong, none.clone(), none]);
        assert_eq!(last_count("3\n4\n", 2), Claim::Count(4));
        assert_eq!(last_count("3\n", 2), Claim::Missing(Verdict::WrongAnswer, "it answered 1 of 2 cases".into()));
    }
}
