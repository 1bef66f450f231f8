//! The command that runs a solver.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

/// What `{domain}` stands for.
pub const DOMAIN_NAME: &str = "domain.pddl";

/// A command, split as a shell would split it. No shell ever sees it.
#[derive(Clone)]
pub struct Program {
    /// As the user gave it.
    pub name: String,
    words: Vec<String>,
}

impl Program {
    /// A solver runs in a scratch folder, so words that name files here become absolute paths.
    pub fn parse(command: &str) -> Result<Self> {
        let mut words = shell_words::split(command).with_context(|| format!("cannot split the command `{command}`"))?;
        ensure!(!words.is_empty(), "the command is empty; give the one that runs the solver");
        if let Some(operator) = command
            .split_whitespace()
            .find(|word| words.iter().any(|own| own == word) && ["<", ">", "|", "&&"].contains(word))
        {
            bail!("a solver runs without a shell, so `{operator}` means nothing; leave it out, or use sh -c '...'");
        }
        for (at, word) in words.iter_mut().enumerate() {
            // Like a shell, look a bare program name up in PATH, and not here.
            let is_path = if at == 0 {
                word.contains('/')
            } else {
                Path::new(word).is_file() || word.contains('/') && Path::new(word).is_dir()
            };
            if is_path {
                *word = std::path::absolute(&word)?.to_string_lossy().into_owned();
            }
        }
        Ok(Self { name: command.to_owned(), words })
    }

    /// Advice for a program that could not be started, or nothing.
    pub fn advice(&self) -> String {
        let program = &self.words[0];
        let is_here = !program.contains('/') && Path::new(program).is_file();
        if is_here { format!("; for the file in this folder, write ./{program}") } else { String::new() }
    }

    /// The files that the command names, such as the program or its script.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.words.iter().map(PathBuf::from).filter(|path| path.is_file())
    }

    pub fn mentions(&self, placeholder: &str) -> bool {
        self.words.iter().any(|word| word.contains(placeholder))
    }

    /// A line that runs the solver on this file, from the current folder.
    pub fn for_a_shell(&self, input: &str) -> String {
        let typed = shell_words::split(&self.name).expect("it was split before");
        let line = shell_words::join(
            typed.iter().map(|word| word.replace("{input}", input).replace("{output}", "/dev/stdout")),
        );
        if self.mentions("{input}") { line } else { format!("{line} < {}", shell_words::quote(input)) }
    }

    pub fn words(&self, input: &str, output: &str) -> Vec<String> {
        self.words
            .iter()
            .map(|word| word.replace("{input}", input).replace("{output}", output).replace("{domain}", DOMAIN_NAME))
            .collect()
    }
}
