//! Reads the rows of a benchmark back, so that it can go on.

use std::time::Duration;

use super::protocol::Protocol;
use super::row::{Contest, UNVERIFIED};
use super::trial::Trial;
use crate::format::Record;
use crate::score::{Claim, Judgement, Verdict};
use crate::verify::verify;

impl Contest {
    /// The whole contests that `rows` start with, among the solvers with these `names`.
    pub fn restored(rows: impl Iterator<Item = Record>, names: &[String]) -> Vec<Self> {
        let mut contests: Vec<Self> = Vec::new();
        for row in rows {
            let solver = names.iter().position(|name| row.own("solver") == Some(name));
            let (Some(solver), Some(trial), Ok(level)) = (solver, trial_of(&row), row.level) else { break };
            if contests.last().is_none_or(|last| last.index != row.index) {
                let trials = vec![None; names.len()];
                contests.push(Self { index: row.index, title: row.title, level, trials, search_time: Duration::ZERO });
            }
            contests.last_mut().expect("one was added if need be").trials[solver] = Some(trial);
        }
        contests.pop_if(|last| last.trials.iter().any(Option::is_none));
        contests
    }
}

fn trial_of(row: &Record) -> Option<Trial> {
    let number = |name: &str| row.own(name)?.parse::<i64>().ok();
    let time = |name: &str| Some(Duration::from_nanos((row.own(name)?.parse::<f64>().ok()? * 1e3).round() as u64));
    let mut judgement = match row.detail.strip_prefix(UNVERIFIED) {
        Some(detail) => Judgement::new(Verdict::Unverified, detail),
        None => Judgement::new(row.own("verdict")?.parse().ok()?, &row.detail),
    };
    judgement.optimum = number("expected");
    judgement.solution =
        row.level.as_ref().ok().zip(row.solution.as_ref()).and_then(|(it, moves)| verify(it, moves).ok());
    let claim = match number("answer") {
        Some(answer) => answer.try_into().map_or(Claim::Unsolvable, Claim::Count),
        None => Claim::no_answer(""),
    };
    let peak_kb = number("peak_kb").map(i64::cast_unsigned);
    Some(Trial {
        judgement,
        wall: time("wall_us")?,
        cpu: time("cpu_us"),
        peak_kb,
        claim,
        rules: Protocol::Xsb.rules(None),
    })
}
