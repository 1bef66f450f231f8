//! An outside solver with its habits, from the options or from a file of solvers.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;
use sokomill::Objective;
use sokomill::bench::Protocol;
use sokomill::score::Rules;

use super::{OutsideArgs, Program};
use sokomill::files::Recipe;

pub struct Entrant {
    /// What rows and summaries call it.
    pub name: String,
    pub program: Program,
    pub protocol: Protocol,
    claims: Option<Objective>,
    pub answer_file: Option<glob::Pattern>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    solver: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Entry {
    name: String,
    command: String,
    protocol: Option<String>,
    claims: Option<String>,
    answer_file: Option<String>,
}

impl Entrant {
    /// A solver with the habits that the options give.
    pub(super) fn new(command: &str, args: &OutsideArgs) -> Result<Self> {
        Ok(Self {
            name: command.to_owned(),
            program: Program::parse(command)?,
            protocol: args.protocol,
            claims: args.claims,
            answer_file: args.answer_file.clone(),
        })
    }

    /// The solvers in a TOML file. What one leaves out comes from the options.
    pub(super) fn all_in(path: &Path, args: &OutsideArgs) -> Result<Vec<Self>> {
        let text = std::fs::read_to_string(path)?;
        let file: File = toml::from_str(&text).map_err(|error| {
            let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
            anyhow!("line {}: {}", before.split(|&byte| byte == b'\n').count(), error.message())
        })?;
        ensure!(!file.solver.is_empty(), "it has no [[solver]] table");
        let mut all: Vec<Self> = Vec::new();
        for entry in file.solver {
            let name = entry.name.clone();
            ensure!(!name.trim().is_empty(), "a solver's name is empty");
            ensure!(all.iter().all(|other| other.name != name), "two solvers are called `{name}`");
            all.push(Self::of_entry(entry, args).with_context(|| format!("the solver `{name}`"))?);
        }
        Ok(all)
    }

    fn of_entry(entry: Entry, args: &OutsideArgs) -> Result<Self> {
        let usual = Self::new(&entry.command, args)?;
        let answer_file = entry.answer_file.map(|pattern| pattern.parse()).transpose().context("answer-file")?;
        Ok(Self {
            name: entry.name,
            protocol: entry.protocol.map(|protocol| protocol.parse()).transpose()?.unwrap_or(usual.protocol),
            claims: entry.claims.map(|claims| claims.parse()).transpose()?.or(usual.claims),
            answer_file: answer_file.or(usual.answer_file),
            program: usual.program,
        })
    }

    pub fn rules(&self) -> Rules {
        self.protocol.rules(self.claims)
    }

    /// Adds the options that run this solver alone.
    pub fn describe(&self, recipe: &mut Recipe) {
        recipe.value("solver", &self.program.name);
        recipe.value("protocol", self.protocol);
        recipe.optional("claims", self.claims);
        recipe.optional("answer-file", self.answer_file.as_ref());
    }
}
