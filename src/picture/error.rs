//! Why a picture cannot be made.

use crate::verify::MoveError;

/// Why a picture cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// It would have more than 64 million pixels, or more than 65,535 on a side.
    #[error("the picture would be {width} by {height} pixels")]
    #[non_exhaustive]
    TooLarge {
        /// Its width in pixels.
        width: usize,
        /// Its height in pixels.
        height: usize,
    },
    /// The solution has this many moves, which is more than 20,000.
    #[error("the solution has {0} moves, and an animation at most 20000")]
    TooLong(u64),
    /// The solution is that of another level.
    #[error("the solution does not solve this level: {0}")]
    Solution(#[from] MoveError),
}
