//! Puts one level to one outside solver, and judges what comes back.

use std::time::Duration;

use anyhow::{Result, bail};
use sokomill::score::{Claim, Judgement, Verdict};
use sokomill::{Level, Outcome};

use super::job::{AnswerFile, Ending, Job, Limits, Run};
use super::warden::Warden;
use super::{OutsideArgs, Program, Protocol, answer};
use crate::cli::advice;
use crate::cli::args::LimitArgs;

const OUTPUT_NAME: &str = "answer.txt";

/// One run, and the verdict on it.
#[derive(Clone)]
pub struct Trial {
    pub judgement: Judgement,
    /// The count that was claimed or that the moves come to; -1 for "unsolvable".
    pub answer: Option<i64>,
    pub wall: Duration,
    pub cpu: Option<Duration>,
    pub peak_kb: Option<u64>,
}

/// One for each thread.
pub struct Runner<'a> {
    args: &'a OutsideArgs,
    limits: Limits,
    warden: Option<Warden>,
}

impl<'a> Runner<'a> {
    pub fn new(args: &'a OutsideArgs, limits: &LimitArgs) -> Self {
        Self { args, limits: args.limits(limits), warden: None }
    }

    fn run(&mut self, program: &Program, input: String) -> Result<Run> {
        // The names are relative because some solvers take no others.
        let name = format!(
            "level.{}",
            if self.args.protocol == Protocol::Xsb { "sok" } else { self.args.protocol.extension() }
        );
        let answer = match &self.args.answer_file {
            Some(pattern) => Some(pattern.as_str().to_owned()),
            None => program.mentions("{output}").then(|| OUTPUT_NAME.to_owned()),
        };
        let job = Job {
            words: program.words(&name, OUTPUT_NAME),
            input,
            input_name: program.mentions("{input}").then_some(name),
            answer,
            limits: self.limits,
        };
        let warden = match &mut self.warden {
            Some(warden) => warden,
            none => none.insert(Warden::start()?),
        };
        match warden.run(&job)? {
            Ok(run) => Ok(run),
            Err(cause) => bail!("cannot start the solver `{}`: {cause}{}", program.name, program.advice()),
        }
    }

    /// The median time that it takes to run a program that does nothing.
    pub fn cost_of_starting(&mut self) -> Result<Duration> {
        let program = Program::parse("true")?;
        let mut times = (0..15).map(|_| Ok(self.run(&program, String::new())?.wall)).collect::<Result<Vec<_>>>()?;
        times.sort_unstable();
        Ok(times[times.len() / 2])
    }

    /// `ours` is our own outcome under the objective that the solver promises.
    pub fn trial(&mut self, program: &Program, level: &Level, ours: &Outcome) -> Result<Trial> {
        let run = self.run(program, self.args.protocol.input(level)?)?;
        let rules = self.args.rules();
        let (judgement, answer) = match self.claim(&run) {
            Err(judgement) => (judgement, None),
            Ok(claim) => {
                let mut judgement = rules.judge(level, &claim, Some(ours));
                advice::add_for_judgement(&mut judgement);
                let answer = match claim {
                    Claim::Unsolvable => Some(-1),
                    Claim::Count(count) => Some(count.try_into().unwrap_or(i64::MAX)),
                    _ => judgement.solution.as_ref().map(|solution| rules.objective.cost(solution).0 as i64),
                };
                (judgement, answer)
            }
        };
        Ok(Trial { judgement, answer, wall: run.wall, cpu: Some(run.cpu), peak_kb: Some(run.peak_kb) })
    }

    fn claim(&self, run: &Run) -> Result<Claim, Judgement> {
        let (Limits { time, memory, output }, said) = (self.limits, &run.last_error);
        let said = if said.is_empty() { String::new() } else { format!("; its last words: {said}") };
        Err(match (run.ending, &run.answer) {
            (Ending::Timeout, _) => Judgement::new(Verdict::Timeout, format!("no answer in {} s", time.as_secs_f64())),
            (Ending::Memory, _) => Judgement::new(Verdict::Memory, format!("it used more than {} MB", memory >> 20)),
            (Ending::OutputLimit, _) => {
                Judgement::new(Verdict::OutputLimit, format!("it wrote more than {} MB", output >> 20))
            }
            (Ending::Signal(signal), _) => {
                Judgement::new(Verdict::Crash, format!("it was ended by signal {signal}{said}"))
            }
            (Ending::Exit(status), _) if status != 0 => {
                Judgement::new(Verdict::Crash, format!("it exited with status {status}{said}"))
            }
            (_, AnswerFile::Missing) => Judgement::new(Verdict::NoAnswer, format!("it left no answer file{said}")),
            (_, AnswerFile::Several) => Judgement::new(Verdict::NoAnswer, "several files match --answer-file"),
            (_, AnswerFile::Text(text)) => return answer::parse(text, self.args.protocol),
        })
    }
}
