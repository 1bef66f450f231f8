//! An input on which a solver failed: its files, and the words for it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sokomill::Level;
use sokomill::score::Verdict;

use crate::cli::output::{Output, Recipe, Target};
use crate::cli::outside::{Entrant, Protocol, Trial};
use crate::cli::words::printable;

pub struct Fault<'a> {
    pub entrant: &'a Entrant,
    pub index: u64,
    /// The levels of the input. The trial is that of the last.
    pub cases: Vec<Level>,
    pub trial: Trial,
    /// As XSB, and then as the solver's own input if that differs.
    pub files: Vec<PathBuf>,
    /// Those of them that were not there before.
    new_files: Vec<PathBuf>,
}

impl<'a> Fault<'a> {
    pub fn saved(entrant: &'a Entrant, index: u64, cases: Vec<Level>, trial: Trial, folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        let company = if cases.len() > 1 { format!("-{}-cases", cases.len()) } else { String::new() };
        let stem = format!("{}-{:.9}{company}", trial.judgement.verdict.name(), cases[cases.len() - 1].id());
        let (mut files, mut new_files) = (Vec::new(), Vec::new());
        for protocol in [Protocol::Xsb].into_iter().chain(Some(entrant.protocol).filter(|&own| own != Protocol::Xsb)) {
            let path = folder.join(format!("{stem}.{}", protocol.extension()));
            new_files.extend((!path.exists()).then(|| path.clone()));
            Output::save(&Target::new(Some(&path)), protocol.input(&cases)?.as_bytes())?;
            files.push(path);
        }
        Ok(Self { entrant, index, cases, trial, files, new_files })
    }

    /// Saves a smaller input with the same fault. Returns the files that were made for the larger one.
    pub fn replace(&mut self, cases: Vec<Level>, trial: Trial, folder: &Path) -> Result<Vec<PathBuf>> {
        Ok(std::mem::replace(self, Self::saved(self.entrant, self.index, cases, trial, folder)?).new_files)
    }

    pub fn verdict(&self) -> Verdict {
        self.trial.judgement.verdict
    }

    pub fn is_silence_on_an_unsolvable_level(&self) -> bool {
        let is_silence = matches!(self.verdict(), Verdict::NoAnswer | Verdict::Crash | Verdict::Timeout);
        is_silence && self.trial.expected == Some(-1)
    }

    /// `bench` is the recipe that repeats the fault, but for the solver and the level.
    pub fn describe(&self, bench: Recipe) -> String {
        let unit = self.entrant.rules().objective.unit();
        let count = |count: i64| if count < 0 { "unsolvable".into() } else { format!("{count} {unit}") };
        let mut lines: Vec<_> = self.cases.iter().map(|level| format!("\n{level}")).collect();
        let files: Vec<_> = self.files.iter().map(|path| path.display().to_string()).collect();
        lines.extend([
            format!("\nexpected: {}", self.trial.expected.map_or("not known".into(), count)),
            format!("answer:   {}", self.trial.answer.map_or(self.verdict().name().into(), count)),
            format!("reason:   {}", printable(&self.trial.judgement.detail)),
            format!("saved:    {}", files.join(", ")),
            format!("repeat:   {}", printable(&self.repeating(bench, &files))),
        ]);
        lines.join("\n")
    }

    /// `bench` sends one case at a time, so a fault of several is repeated by the solver's own command.
    fn repeating(&self, mut bench: Recipe, files: &[String]) -> String {
        if self.cases.len() > 1 {
            return self.entrant.program.for_a_shell(&files[files.len() - 1]);
        }
        bench.input(&files[0], None);
        bench.value("runs", 1);
        self.entrant.describe(&mut bench);
        bench.command(None)
    }
}
