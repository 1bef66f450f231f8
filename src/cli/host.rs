//! What the command runs in: a program of its own, or the interpreter that has loaded the Python package.

use std::ffi::OsString;
use std::io;
use std::process::Command;
use std::sync::OnceLock;

/// The interpreter with the arguments that make it run the command, or nothing.
static INTERPRETER: OnceLock<Vec<OsString>> = OnceLock::new();

pub fn set_interpreter(words: Vec<OsString>) {
    INTERPRETER.get_or_init(|| words);
}

#[cfg(unix)]
pub fn is_interpreter() -> bool {
    INTERPRETER.get().is_some_and(|words| !words.is_empty())
}

/// Starts this command again. The caller adds the arguments.
pub fn command() -> io::Result<Command> {
    let Some((interpreter, arguments)) = INTERPRETER.get().and_then(|words| words.split_first()) else {
        return std::env::current_exe().map(Command::new);
    };
    let mut command = Command::new(interpreter);
    command.args(arguments);
    Ok(command)
}
