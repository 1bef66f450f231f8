//! Finds the answer in what a solver wrote.

use sokomill::score::{Claim, Judgement, Verdict};

use super::Protocol;

/// The claim, or the verdict where there is none.
pub fn parse(text: &str, protocol: Protocol) -> Result<Claim, Judgement> {
    let lines: Vec<_> = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).collect();
    let unclear = |expected: &str| match lines.last() {
        Some(last) => {
            Judgement::new(Verdict::NoAnswer, format!("expected {expected}, but its last line is: {last:.100}"))
        }
        None => Judgement::new(Verdict::NoAnswer, "it wrote nothing"),
    };
    if protocol != Protocol::Xsb {
        return match lines.last().map(|last| last.parse::<i128>()) {
            _ if lines.iter().filter(|line| line.parse::<i128>().is_ok()).count() > 1 => {
                Err(Judgement::new(Verdict::WrongAnswer, "it wrote several numbers for one case"))
            }
            Some(Ok(-1)) => Ok(Claim::Unsolvable),
            Some(Ok(number)) => number
                .try_into()
                .map(Claim::Count)
                .map_err(|_| Judgement::new(Verdict::WrongAnswer, format!("{number} is no count"))),
            _ => Err(unclear("a number")),
        };
    }
    Claim::in_output(text).ok_or_else(|| unclear("LURD"))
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
