//! Judging other people's answers.
//!
//! ```
//! use sokomill::score::{Claim, Rules, Verdict};
//!
//! let level = "######|#@$_.#|######".parse()?;
//! let judged = |moves: &str| Rules::default().judge(&level, &Claim::Moves(moves.into()), None);
//! assert_eq!(judged("RR").verdict, Verdict::Ok);
//! assert_eq!(judged("RU").detail, "move 2 walks into a wall");
//! # Ok::<(), sokomill::LevelError>(())
//! ```

mod claim;
mod judge;
mod output;
mod verdict;

pub use claim::Claim;
pub use judge::Rules;
pub use verdict::{Judgement, Verdict};
