//! The command line: everything that prints, exits, or touches files and processes.

mod advice;
mod args;
mod commands;
mod input;
mod interrupt;
mod machine;
mod output;
mod outside;
mod progress;
mod words;

use std::io;
use std::process::ExitCode;

use clap::Parser;
use commands::Done;
use words::{printable, say};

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
