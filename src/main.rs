//! The `sokomill` command.

fn main() -> std::process::ExitCode {
    sokomill::cli::main(std::env::args_os().collect(), Vec::new()).into()
}
