//! Judging other people's answers. [`Batch::score`](crate::batch::Batch::score) does it in bulk.
//!
//! ```
//! use sokomill::score::{Claim, Judge, Rules, Searching, Verdict};
//! use sokomill::{SolveOptions, Solver};
//!
//! let level = "######|#@$_.#|######".parse()?;
//! let mut judge = Judge::new(Solver::new(SolveOptions::default()), Searching::WhenNeeded);
//! let mut judged = |answer: &str| judge.judge(&level, &Claim::read(answer, None), Rules::default());
//! assert_eq!(judged("Hmm. <answer>right, right</answer>")?.verdict, Verdict::Ok);
//! assert_eq!(judged("RU")?.detail, "move 2 walks into a wall");
//! assert_eq!(judged("unsolvable")?.verdict, Verdict::WrongAnswer);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod book;
mod claim;
mod judge;
mod marker;
mod markup;
mod matching;
mod move_list;
mod options;
mod replay;
mod reply;
mod row;
mod rules;
mod spool;
mod stated;
mod verdict;

pub use book::AnswerBook;
pub use claim::Claim;
pub(crate) use claim::says_unsolvable;
pub use judge::{Judge, Searching};
pub use marker::AnswerPlace;
pub(crate) use marker::Marker;
pub use matching::MatchedBy;
pub use options::{AnswerError, ScoreOptions};
pub use row::Scored;
pub(crate) use rules::Known;
pub use rules::Rules;
pub use verdict::{Failure, Judgement, Obstacle, Verdict, Verdicts};
