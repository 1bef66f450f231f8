//! Judging other people's answers. [`Batch::score`](crate::batch::Batch::score) does it in bulk.
//!
//! ```
//! use sokomill::score::{Claim, Rules, Verdict};
//!
//! let level = "######|#@$_.#|######".parse()?;
//! let judged = |answer: &str| Rules::default().judge(&level, &Claim::read(answer, None), None);
//! assert_eq!(judged("Hmm. <answer>right, right</answer>").verdict, Verdict::Ok);
//! assert_eq!(judged("RU").detail, "move 2 walks into a wall");
//! # Ok::<(), sokomill::LevelError>(())
//! ```

mod book;
mod claim;
mod free_text;
mod judge;
mod marker;
mod matching;
mod output;
mod replay;
mod row;
mod spool;
mod verdict;

pub use book::AnswerBook;
pub use claim::Claim;
pub use judge::Rules;
pub(crate) use marker::Marker;
pub use marker::ScoreOptions;
pub use matching::MatchedBy;
pub use row::Scored;
pub use verdict::{Failure, Judgement, Obstacle, Verdict};
