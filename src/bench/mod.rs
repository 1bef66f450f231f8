//! Solvers on the same levels: what each is sent, the verdict on its answer, and how they compare.
//!
//! Running a program is the caller's part.
//!
//! ```
//! use sokomill::bench::{Protocol, Trial};
//! use sokomill::score::{Judge, Searching, Verdict};
//! use sokomill::{SolveOptions, Solver};
//!
//! let cases = ["######|#@$_.#|######".parse()?];
//! assert_eq!(Protocol::Hdu.input(&cases)?, "1\n1 4\n4 2 0 3\n");
//! let mut judge = Judge::new(Solver::new(SolveOptions::default()), Searching::Always);
//! let trial = Trial::new(&cases[0], Protocol::Hdu.claim("3\n", 1), Protocol::Hdu.rules(None), &mut judge)?;
//! assert_eq!((trial.judgement.verdict, trial.judgement.optimum), (Verdict::WrongAnswer, Some(2)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod output;
mod protocol;
mod ratio;
mod restore;
mod row;
mod scoreboard;
mod trial;

pub use protocol::Protocol;
pub use ratio::Ratio;
pub use row::{Contest, Row};
pub use scoreboard::{Scoreboard, Standing, Times};
pub use trial::Trial;
