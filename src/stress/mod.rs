//! Levels built to break solvers, and a way to make a failing input small.
//!
//! ```
//! use sokomill::bench::{Protocol, Trial};
//! use sokomill::score::{Claim, Judge, Searching};
//! use sokomill::stress::{Cases, Demands, Fault};
//! use sokomill::{Level, Preset, SolveOptions, Solver};
//!
//! // A stand-in for a solver under test, which calls every level unsolvable.
//! let run = |cases: &[Level], judge: &mut Judge| Trial::new(&cases[0], Claim::Unsolvable, Protocol::Xsb.rules(None), judge);
//! let demands = Demands { protocol: Protocol::Xsb, solvable_only: true, optimal: false, least_boxes: 1 };
//! let mut source = Cases::new(&Preset::Hdu.into(), 1, 100, demands)?;
//! let cases = source.input(50);
//! let mut judge = Judge::new(Solver::new(SolveOptions::default()), Searching::Always);
//! let fault = Fault { trial: run(&cases, &mut judge)?, cases };
//! let small = fault.shrunk(&source, &mut judge, run)?.expect("it fails every time");
//! assert!(small.cases[0].floor() <= fault.cases[0].floor());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod case;
mod cases;
mod ceiling;
mod crowding;
mod evolve;
mod fault;
mod shrink;
mod strain;
mod tight;
mod trace;

pub use cases::{Cases, Demands};
pub use ceiling::Ceiling;
pub use fault::Fault;
