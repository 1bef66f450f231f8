//! Puts one input to one outside solver, and judges what comes back.

use std::time::Duration;

use anyhow::{Result, bail};
use indicatif::HumanBytes;
use sokomill::Level;
use sokomill::bench::{Protocol, Trial};
use sokomill::format::PDDL_DOMAIN;
use sokomill::score::{Claim, Judge, Judgement, Verdict};

use super::command::DOMAIN_NAME;
use super::job::{AnswerFile, Ending, Job, Limits, Run};
use super::warden::Warden;
use super::{Entrant, OutsideArgs, Program};
use crate::cli::args::LimitArgs;

const OUTPUT_NAME: &str = "answer.txt";

/// One for each thread.
pub struct Runner {
    limits: Limits,
    warden: Option<Warden>,
}

impl Runner {
    pub fn new(args: &OutsideArgs, limits: &LimitArgs) -> Self {
        Self { limits: args.limits(limits), warden: None }
    }

    /// The median time that it takes to run a program that does nothing.
    pub fn cost_of_starting(&mut self) -> Result<Duration> {
        let program = Program::parse("true")?;
        let job = Job {
            words: program.words("", ""),
            standard_input: String::new(),
            files: Vec::new(),
            answer: None,
            limits: self.limits,
        };
        let mut times = (0..15).map(|_| Ok(self.run(&program, &job)?.wall)).collect::<Result<Vec<_>>>()?;
        times.sort_unstable();
        Ok(times[times.len() / 2])
    }

    /// Puts `cases` in one input, and judges the answer to the last of them.
    pub fn trial(&mut self, entrant: &Entrant, cases: &[Level], judge: &mut Judge) -> Result<Trial> {
        let run = self.run(&entrant.program, &self.job(entrant, cases)?)?;
        let claim = self.claim(&run, entrant.protocol, cases.len());
        let mut trial = Trial::new(&cases[cases.len() - 1], claim, entrant.rules(), judge)?;
        let Judgement { verdict, detail, .. } = &mut trial.judgement;
        if matches!(verdict, Verdict::NoAnswer | Verdict::Crash) {
            let streams = ["it printed", "on standard error"].into_iter().zip(&run.last_words);
            detail
                .extend(streams.filter(|said| !said.1.is_empty()).map(|(place, words)| format!("; {place}: {words}")));
        }
        if cases.len() > 1 && !verdict.stands() {
            *detail = format!("as the last of {} cases in one input: {detail}", cases.len());
        }
        (trial.wall, trial.cpu, trial.peak_kb) = (run.wall, Some(run.cpu), Some(run.peak_kb));
        Ok(trial)
    }

    fn job(&self, Entrant { program, protocol, answer_file, .. }: &Entrant, cases: &[Level]) -> Result<Job> {
        // The names are relative because some solvers take no others.
        let name = format!("level.{}", if *protocol == Protocol::Xsb { "sok" } else { protocol.extension() });
        let answer = match answer_file {
            Some(pattern) => Some(pattern.as_str().to_owned()),
            None => program.mentions("{output}").then(|| OUTPUT_NAME.to_owned()),
        };
        let (words, mut standard_input) = (program.words(&name, OUTPUT_NAME), protocol.input(cases)?);
        let input = program.mentions("{input}").then(|| (name, std::mem::take(&mut standard_input)));
        let domain = (*protocol == Protocol::Pddl).then(|| (DOMAIN_NAME.into(), PDDL_DOMAIN.into()));
        Ok(Job { words, standard_input, files: input.into_iter().chain(domain).collect(), answer, limits: self.limits })
    }

    fn run(&mut self, program: &Program, job: &Job) -> Result<Run> {
        let warden = match &mut self.warden {
            Some(warden) => warden,
            none => none.insert(Warden::start()?),
        };
        match warden.run(job)? {
            Ok(run) => Ok(run),
            Err(cause) => bail!("cannot start the solver `{}`: {cause}{}", program.name, program.advice()),
        }
    }

    fn claim(&self, run: &Run, protocol: Protocol, cases: usize) -> Claim {
        let Limits { time, memory, output } = self.limits;
        let (verdict, detail) = match (run.ending, &run.answer) {
            (Ending::Timeout, _) => (Verdict::Timeout, format!("no answer in {} s", time.as_secs_f64())),
            (Ending::Memory, _) => (Verdict::Memory, format!("it used more than {}", HumanBytes(memory))),
            (Ending::OutputLimit, _) => (Verdict::OutputLimit, format!("it wrote more than {}", HumanBytes(output))),
            (Ending::Signal(signal), _) => (Verdict::Crash, format!("it was ended by signal {signal}")),
            (Ending::Exit(status), _) if protocol.status_means_unsolvable(status) => return Claim::Unsolvable,
            (Ending::Exit(status), _) if status != 0 => (Verdict::Crash, format!("it exited with status {status}")),
            (_, AnswerFile::Missing) => (Verdict::NoAnswer, "it left no answer file".into()),
            (_, AnswerFile::Several) => (Verdict::NoAnswer, "several files match --answer-file".into()),
            (_, AnswerFile::Text(text)) => return protocol.claim(text, cases),
        };
        Claim::Missing(verdict, detail)
    }
}
