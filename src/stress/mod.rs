//! Levels built to break solvers, and a way to make a failing level small.
//!
//! ```
//! use sokomill::stress::{Cases, shrink};
//! use sokomill::{Level, Outcome, Preset, solve};
//!
//! // A stand-in for a solver under test, which goes wrong from four pushes on.
//! let fails = |level: &Level| Ok::<_, sokomill::SolveError>(matches!(solve(level)?, Outcome::Solved(s) if s.pushes() >= 4));
//! let mut cases = Cases::new(&Preset::Hdu.into(), 1, 100, false)?;
//! let failing = (0..100).map(|index| cases.case(index)).find(|level| fails(level) == Ok(true)).unwrap();
//! let small = shrink(&failing, false, 500, fails)?;
//! assert!(fails(&small)? && small.floor() <= failing.floor());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod case;
mod cases;
mod evolve;
mod shrink;
mod strain;
mod trace;

pub use cases::Cases;
pub use shrink::shrink;
