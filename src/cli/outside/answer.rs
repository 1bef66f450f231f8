//! Finds the answer in what a solver wrote.

use sokomill::score::{Claim, Judgement, Verdict};

use super::Protocol;
use crate::cli::words::counted;

/// The claim about the last of so many `cases`, or the verdict where there is none.
pub fn parse(text: &str, protocol: Protocol, cases: usize) -> Result<Claim, Judgement> {
    let lines: Vec<_> = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).collect();
    let unclear = |expected: &str| match lines.last() {
        Some(_) => Judgement::new(Verdict::NoAnswer, format!("its answer lacks {expected}")),
        None => Judgement::new(Verdict::NoAnswer, "its answer is empty"),
    };
    if protocol == Protocol::Xsb {
        return Claim::in_output(text).ok_or_else(|| unclear("moves"));
    }
    let numbers = lines.iter().filter(|line| line.parse::<i128>().is_ok()).count();
    match lines.last().map(|last| last.parse::<i128>()) {
        _ if numbers != cases && numbers > 0 => {
            let (numbers, cases) = (counted(numbers as u64, "number"), counted(cases as u64, "case"));
            Err(Judgement::new(Verdict::WrongAnswer, format!("it wrote {numbers} for {cases}")))
        }
        Some(Ok(-1)) => Ok(Claim::Unsolvable),
        Some(Ok(number)) => number
            .try_into()
            .map(Claim::Count)
            .map_err(|_| Judgement::new(Verdict::WrongAnswer, format!("{number} is no count"))),
        _ => Err(unclear("a number on the last line")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, protocol: Protocol) -> Result<Claim, Verdict> {
        parse(text, protocol, 1).map_err(|judgement| judgement.verdict)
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
        assert_eq!(parse("3\n4\n", Protocol::Hdu, 2), Ok(Claim::Count(4)));
        assert_eq!(parse("3\n", Protocol::Hdu, 2).unwrap_err().detail, "it wrote 1 number for 2 cases");
    }
}
