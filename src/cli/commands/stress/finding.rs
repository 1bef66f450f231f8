//! A solver's fault: its files, and the words for it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sokomill::bench::Protocol;
use sokomill::score::Verdict;
use sokomill::stress::Fault;

use crate::cli::outside::Entrant;
use crate::cli::words::printable;
use sokomill::files::{Output, Recipe, Target};

pub struct Finding<'a> {
    pub entrant: &'a Entrant,
    pub index: u64,
    pub fault: Fault,
    /// As XSB, and then as the solver's own input if that differs.
    pub files: Vec<PathBuf>,
    /// Those of them that were not there before.
    new_files: Vec<PathBuf>,
}

impl<'a> Finding<'a> {
    pub fn saved(entrant: &'a Entrant, index: u64, fault: Fault, folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        let Fault { cases, trial } = &fault;
        let several = if cases.len() > 1 { format!("-{}-cases", cases.len()) } else { String::new() };
        let stem = format!("{}-{:.9}{several}", trial.judgement.verdict, cases[cases.len() - 1].id());
        let mut protocols = vec![Protocol::Xsb, entrant.protocol];
        protocols.dedup();
        let texts = protocols.iter().map(|protocol| protocol.input(cases)).collect::<Result<Vec<_>, _>>()?;
        // Turned copies of a level share an id, and a solver may fail on each in its own way.
        let mut files: Vec<_> = protocols.iter().map(|it| folder.join(&stem).with_extension(it.extension())).collect();
        for copy in 2.. {
            if !fs::read_to_string(&files[0]).is_ok_and(|saved| saved != texts[0]) {
                break;
            }
            files = protocols.iter().map(|it| folder.join(format!("{stem}-{copy}.{}", it.extension()))).collect();
        }
        let new_files = files.iter().filter(|path| !path.exists()).cloned().collect();
        for (path, text) in files.iter().zip(texts) {
            Output::save(&Target::new(Some(path)), text.as_bytes())?;
        }
        Ok(Self { entrant, index, fault, files, new_files })
    }

    /// Saves a smaller input with the same fault. Returns the files that were made for the larger one.
    pub fn replace(&mut self, smaller: Fault, folder: &Path) -> Result<Vec<PathBuf>> {
        Ok(std::mem::replace(self, Self::saved(self.entrant, self.index, smaller, folder)?).new_files)
    }

    pub fn verdict(&self) -> Verdict {
        self.fault.trial.judgement.verdict
    }

    /// `bench` is the recipe that repeats the fault, but for the solver and the level.
    pub fn describe(&self, bench: Recipe) -> String {
        let (Fault { cases, trial }, rules) = (&self.fault, self.entrant.rules());
        let count = |count: i64| count.try_into().map_or("unsolvable".into(), |count| rules.count_text(count));
        let mut lines: Vec<_> = cases.iter().map(|level| format!("\n{level}")).collect();
        let files: Vec<_> = self.files.iter().map(|path| path.display().to_string()).collect();
        lines.extend([
            format!("\nexpected: {}", trial.judgement.optimum.map_or("not known".into(), count)),
            format!("answer:   {}", trial.answer().map_or(self.verdict().name().into(), count)),
            format!("reason:   {}", printable(&trial.judgement.detail)),
            format!("saved:    {}", files.join(", ")),
            format!("repeat:   {}", printable(&self.repeating(bench, &files))),
        ]);
        lines.join("\n")
    }

    /// `bench` sends one case at a time, so a fault of several is repeated by the solver's own command.
    fn repeating(&self, mut bench: Recipe, files: &[String]) -> String {
        if self.fault.cases.len() > 1 {
            return self.entrant.program.for_a_shell(&files[files.len() - 1]);
        }
        bench.input(&files[0], None);
        bench.value("runs", 1);
        self.entrant.describe(&mut bench);
        bench.command(None)
    }
}
