//! Why a board is no level.

use super::MAX_SIDE;

/// Why some text or grid is not a level. Rows and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    /// The board has no player.
    #[error("the board has no player; add one")]
    NoPlayer,
    /// The board has several players.
    #[error(
        "the board has a second player in row {row}, column {column}; keep one, or part two boards with a blank line"
    )]
    #[non_exhaustive]
    SecondPlayer {
        /// The second player's row.
        row: usize,
        /// The second player's column.
        column: usize,
    },
    /// Boxes and goals differ in number.
    #[error("boxes and goals must be equal in number, but there are {boxes} and {goals}")]
    #[non_exhaustive]
    Unbalanced {
        /// The number of boxes.
        boxes: usize,
        /// The number of goals.
        goals: usize,
    },
    /// The player could leave the board.
    #[error("the outer wall has a gap at row {row}, column {column}, so the player can walk off the board; close it")]
    #[non_exhaustive]
    Unclosed {
        /// The row of the gap.
        row: usize,
        /// Its column.
        column: usize,
    },
    /// A side is longer than 2,048 cells.
    #[error("the board is too large: a side may have at most {MAX_SIDE} cells")]
    TooLarge,
    /// A cell holds a symbol that has no meaning in the board's set of symbols.
    #[error("row {row}, column {column} holds {symbol:?}, which is no {set} symbol")]
    #[non_exhaustive]
    Symbol {
        /// The cell's row.
        row: usize,
        /// Its column.
        column: usize,
        /// What it holds.
        symbol: char,
        /// The name of the set that the board was read in.
        set: &'static str,
    },
    /// The cells are numbers, and nothing says what they stand for.
    #[error("the board is a grid of numbers, whose meaning is not known")]
    Numbers,
    /// A row holds a tab.
    #[error("row {row}, column {column} holds a tab, whose width is unknown; use spaces")]
    #[non_exhaustive]
    Tab {
        /// The tab's row.
        row: usize,
        /// Its column.
        column: usize,
    },
    /// The text does not spell a board, for another reason.
    #[error("{0}")]
    Syntax(String),
}
