//! The command line: arguments, progress, messages and outside processes.

#![allow(clippy::field_reassign_with_default, reason = "it sets options as a program outside the crate must")]

mod advice;
mod args;
mod commands;
mod host;
mod input;
mod interrupt;
mod output;
mod outside;
mod progress;
mod words;

use std::ffi::OsString;
use std::io;

use clap::Parser;
use commands::Done;
use sokomill::convert::ConvertError;
use sokomill::files::FileError;
use words::{printable, say};

/// Runs the command with `arguments`, of which the first is its name, and returns the exit status.
///
/// It takes the process over: it handles signals, and may exit. If the process is an interpreter, `interpreter` is the
/// command line that makes one run this command.
pub fn main(arguments: Vec<OsString>, interpreter: Vec<OsString>) -> u8 {
    host::set_interpreter(interpreter);
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !sokomill::format::IS_GUARDED.get() {
            report(panic);
        }
    }));
    // A write beyond `ulimit -f` then fails as on a full disk. Solvers would inherit an ignored signal, but no handler.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(
        signal_hook::consts::SIGXFSZ,
        std::sync::Arc::<std::sync::atomic::AtomicBool>::default(),
    );
    // glibc reserves 64 MB of addresses for each thread's heap, which would use up a `ulimit -v` behind a search's back.
    // One heap for all makes threads wait for each other, so it is not for `ulimit -d`, which counts no unused address.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if sokomill::limits::has_address_limit() {
        // SAFETY: it only sets a parameter of the allocator.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
    if let Some(status) = outside::serve_if_warden(&arguments) {
        return status;
    }
    let command = commands::Cli::parse_from(arguments).command;
    match command.run() {
        Ok(Done::Well) => 0,
        Ok(Done::WithFaults) => 1,
        Err(error) if is_closed_pipe(&error) => 0,
        Err(error) => {
            say!("error: {}", printable(&advice::for_error(&error)));
            2
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let file = match error.downcast_ref() {
        Some(ConvertError::File(file)) => Some(file),
        _ => error.downcast_ref(),
    };
    let cause = match file {
        Some(FileError::Write { error, .. }) => Some(error),
        _ => error.downcast_ref::<io::Error>(),
    };
    cause.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
