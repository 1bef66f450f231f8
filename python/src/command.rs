//! The `sokomill` command of the wheel.

use std::ffi::OsString;

use pyo3::prelude::*;

/// The exit status of a Rust program that panics.
const PANICKED: u8 = 101;

/// Runs the command and ends the process. `interpreter` is the command line that starts it again.
#[pyfunction]
pub fn run_command(py: Python, arguments: Vec<OsString>, interpreter: Vec<OsString>) -> PyResult<()> {
    // Python's handler of Ctrl-C only leaves a note for an interpreter that never runs again.
    let signal = py.import("_signal")?;
    let interrupt = signal.getattr("SIGINT")?;
    if signal.call_method1("getsignal", (&interrupt,))?.is_callable() {
        signal.call_method1("signal", (interrupt, signal.getattr("SIG_DFL")?))?;
    }
    let status = std::panic::catch_unwind(|| sokomill::cli::main(arguments, interpreter));
    std::process::exit(status.unwrap_or(PANICKED).into())
}
