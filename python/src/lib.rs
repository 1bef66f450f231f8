//! `sokomill._core`: the library as Python sees it. The package around it makes the tables and the environments.

mod command;
mod environment;
mod errors;
mod keywords;
mod level;
mod oracle;
mod score;
mod shape;
mod signals;
mod tables;

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    use super::command::run_command;
    #[pymodule_export]
    use super::environment::Boards;
    #[pymodule_export]
    use super::errors::LimitError;
    #[pymodule_export]
    use super::level::Level;
    #[pymodule_export]
    use super::oracle::Oracle;
    #[pymodule_export]
    use super::score::{Score, score};
    #[pymodule_export]
    use super::tables::{generate, read, solve, states};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
