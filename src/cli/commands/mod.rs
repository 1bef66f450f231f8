//! The subcommands.

mod bench;
mod convert;
mod done;
mod generate;
mod report;
mod show;
mod solve;
mod states;
mod stress;
mod verify;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
pub use done::Done;

use sokomill::files::{Output, Target};

/// Makes random solvable Sokoban levels in bulk, and solves levels optimally on all cores
#[derive(Parser)]
#[command(
    name = "sokomill",
    version,
    max_term_width = 110,
    after_help = "\
Examples:
  sokomill generate -o levels.csv
  sokomill solve collection.xsb --objective moves -o solved.csv
  sokomill help generate

Exit status: 0 done; 1 done, but something was wrong; 2 could not be done."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    Generate(generate::Generate),
    Solve(solve::Solve),
    Shorten(solve::Shorten),
    States(states::States),
    Verify(verify::Verify),
    Convert(convert::Convert),
    Show(show::Show),
    Report(report::Report),
    Bench(bench::Bench),
    Stress(stress::Stress),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  sokomill completions bash > ~/.local/share/bash-completion/completions/sokomill"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Command {
    pub fn run(self) -> Result<Done> {
        super::interrupt::listen()?;
        match self {
            Self::Generate(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Shorten(command) => command.run(),
            Self::States(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Convert(command) => command.run(),
            Self::Show(command) => command.run(),
            Self::Report(command) => command.run(),
            Self::Bench(command) => command.run(),
            Self::Stress(command) => command.run(),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "sokomill", &mut script);
                Output::save(&Target::new(None), &script)?;
                Ok(Done::Well)
            }
        }
    }
}
