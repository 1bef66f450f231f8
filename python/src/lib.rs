//! `sokomill._core`: the library as Python sees it. The package around it makes the tables and the environments.

mod arrays;
mod bulk;
mod command;
mod environment;
mod errors;
mod input;
mod keywords;
mod level;
mod model;
mod oracle;
mod sampler;
mod score;
mod shape;
mod signals;

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    use super::arrays::to_arrays;
    #[pymodule_export]
    use super::bulk::{Job, Table, convert, generate, solve, states, verify, write, write_parts};
    #[pymodule_export]
    use super::command::run_command;
    #[pymodule_export]
    use super::environment::{Boards, Pool};
    #[pymodule_export]
    use super::errors::LimitError;
    #[pymodule_export]
    use super::input::{boards_to_exclude, outlines};
    #[pymodule_export]
    use super::level::Level;
    #[pymodule_export]
    use super::model::{Fitting, Model};
    #[pymodule_export]
    use super::oracle::Oracle;
    #[pymodule_export]
    use super::sampler::Sampler;
    #[pymodule_export]
    use super::score::{Score, score};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
