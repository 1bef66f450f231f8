//! Work in bulk. Each call starts a job that gives the rows which the command would write.

mod job;
mod labels;
mod rows;
mod tables;
mod verdicts;

pub use job::Job;
pub use labels::{generate, solve, states};
pub use rows::Table;
pub use tables::{convert, write, write_parts};
pub use verdicts::verify;
