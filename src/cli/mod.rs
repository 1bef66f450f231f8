//! The command line: everything that prints, exits, or touches files and processes.

mod args;
mod commands;
mod input;
mod interrupt;
mod label;
mod machine;
mod output;
mod outside;
mod picture;
mod pipeline;
mod progress;
mod scoreboard;
mod tally;
mod verdict;

use std::io;
use std::process::ExitCode;

use clap::Parser;

/// How a command that ran to its end went.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Done {
    Well,
    /// Something was wrong, and everything else was still written.
    WithFaults,
}

impl Done {
    fn unless(faults: bool) -> Self {
        if faults { Self::WithFaults } else { Self::Well }
    }
}

/// `eprintln!` that does not panic when standard error is closed or full.
macro_rules! say {
    ($($words:tt)*) => {{
        use std::io::Write as _;
        let _ = writeln!(std::io::stderr(), $($words)*);
    }};
}
use say;

pub fn main() -> ExitCode {
    if let Some(code) = outside::serve_if_warden() {
        return code;
    }
    let command = commands::Cli::parse().command;
    match command.run() {
        Ok(Done::Well) => ExitCode::SUCCESS,
        Ok(Done::WithFaults) => ExitCode::from(1),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            say!("error: {}", printable(&format!("{error:#}")));
            ExitCode::from(2)
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Text from a file or a program, with nothing in it that a terminal would obey.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A count with commas between its thousands.
fn grouped(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

/// A count and its noun, which gains an `s` unless the count is one.
fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}
