//! Finds the answer in what a solver wrote.

use super::Protocol;
use crate::cli::verdict::{Claim, Judgement, Verdict};

/// The claim, or the verdict where there is none.
pub fn parse(text: &str, protocol: Protocol) -> Result<Claim, Judgement> {
    let lines: Vec<_> = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).collect();
    let unclear = |expected: &str| match lines.last() {
        Some(last) => Verdict::NoAnswer.because(format!("expected {expected}, but its last line is: {last:.100}")),
        None => Verdict::NoAnswer.because("it wrote nothing"),
    };
    if protocol != Protocol::Xsb {
        return match lines.last().map(|last| last.parse::<i128>()) {
            _ if lines.iter().filter(|line| line.parse::<i128>().is_ok()).count() > 1 => {
                Err(Verdict::WrongAnswer.because("it wrote several numbers for one case"))
            }
            Some(Ok(-1)) => Ok(Claim::Unsolvable),
            Some(Ok(number)) => number
                .try_into()
                .map(Claim::Count)
                .map_err(|_| Verdict::WrongAnswer.because(format!("{number} is no count"))),
            _ => Err(unclear("a number")),
        };
    }
    let headings: Vec<_> = (0..lines.len()).filter_map(|at| Some((at, after_heading(lines[at])?))).collect();
    let headed = headings
        .iter()
        .map(|&(at, inline)| joined(is_lurd(inline).then_some(inline), &lines[at + 1..]))
        .find(|moves| !moves.is_empty());
    let bare = || {
        let last = lines.iter().rposition(|line| is_lurd(line))?;
        Some(joined(
            None,
            &lines[lines[..last].iter().rposition(|line| !is_lurd(line)).map_or(0, |before| before + 1)..],
        ))
    };
    let gives_up = |line: &&str| Claim::says_unsolvable(after_heading(line).unwrap_or(line));
    match headed {
        Some(moves) => Ok(Claim::Moves(moves)),
        None if lines.iter().any(gives_up) => Ok(Claim::Unsolvable),
        // No moves are the right answer for a level that starts solved.
        None => bare()
            .or_else(|| (lines.is_empty() || !headings.is_empty()).then(String::new))
            .map(Claim::Moves)
            .ok_or_else(|| unclear("LURD")),
    }
}

/// For a line that starts with `Solution`: what follows that word, or its last colon.
fn after_heading(line: &str) -> Option<&str> {
    let (word, rest) = line.split_at_checked("solution".len())?;
    word.eq_ignore_ascii_case("solution").then(|| rest.rsplit(':').next().unwrap_or(rest).trim())
}

fn is_lurd(line: &str) -> bool {
    let is_move = |symbol: char| "lurdLURD".contains(symbol);
    line.contains(is_move)
        && line.chars().all(|symbol| is_move(symbol) || symbol.is_ascii_digit() || "() ".contains(symbol))
}

/// `first`, and the lines of moves that `lines` starts with.
fn joined(first: Option<&str>, lines: &[&str]) -> String {
    first.into_iter().chain(lines.iter().copied().take_while(|line| is_lurd(line))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, protocol: Protocol) -> Result<Claim, Verdict> {
        parse(text, protocol).map_err(|judgement| judgement.verdict)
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
    }
}
