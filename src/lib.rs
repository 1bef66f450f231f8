//! Makes random solvable Sokoban levels, and solves levels optimally.
//!
//! ```
//! use sokomill::{GenerateOptions, Generator, Outcome, solve, verify};
//!
//! let level = Generator::new(GenerateOptions::default(), 7)?.draw(0).level.expect("the defaults always give a level");
//! let Outcome::Solved(solution) = solve(&level)? else { panic!("generated levels are solvable") };
//! assert_eq!(verify(&level, solution.as_str())?, solution);
//! println!("{level}\n{} pushes: {solution}", solution.pushes());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Make a corpus, or solve many levels, on all cores | [`batch`] |
//! | Make or solve levels one at a time | [`Generator`], [`Solver`], [`Analyzer`] |
//! | Play a level | [`Level::start`], [`Position`], [`verify()`] |
//! | Train an agent, and predict what it finds hard | [`Oracle`], [`learn`], [`Model`] |
//! | Judge someone's answers | [`score`] |
//! | Read and write files | [`mod@format`] |
//! | Draw levels | [`picture`] |
//! | Test and time a solver of your own | [`stress`], [`bench`](mod@bench) |
//! | Sum results up on a page | [`report`] |
//!
//! The default feature `cli` builds the command. A library needs none of it: set `default-features = false`.

#![warn(missing_docs, missing_debug_implementations)]

mod analysis;
mod bands;
pub mod batch;
pub mod bench;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod convert;
mod difficulty;
mod exclusion;
pub mod files;
pub mod format;
mod generate;
mod geometry;
pub mod learn;
mod level;
mod limits;
mod names;
pub mod picture;
pub mod report;
pub mod score;
mod selection;
mod solve;
mod states;
pub mod stress;
mod verify;

pub use bands::{Band, BandError, BandFilter, Bands};
pub use difficulty::{Analyzer, FitError, Model, ModelError};
pub use exclusion::Exclusion;
pub use generate::{Draw, GenerateError, GenerateOptions, Generator, Outline, OutlineError, Preset, Style, StyleError};
pub use geometry::{Cell, Direction, Directions, Symmetry};
pub use level::{
    Blocked, Id, Level, LevelError, Limit, Metrics, Objective, Outcome, ParseIdError, Position, Proof, Solution, Step,
    Tile,
};
pub use names::UnknownName;
pub use selection::Selection;
#[cfg(feature = "fit")]
#[doc(hidden)]
pub use solve::fit_policy;
pub use solve::{Advice, Algorithm, Oracle, OracleError, Search, SolveError, SolveOptions, Solver, solve};
pub use verify::{MoveError, verify};

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

// The command and the tests' plain search name the library as any other program does.
#[cfg(any(test, feature = "cli"))]
extern crate self as sokomill;

// The unit tests use the same plain search as the tests from outside.
#[cfg(test)]
#[allow(dead_code)]
#[path = "../tests/support/mod.rs"]
mod support;
