//! How to read a file.

use super::encoding::Encoding;
use crate::format::{Format, Symbols};

/// What cannot be told from a file's content, or is not to be. Start from the default and set fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format.
    pub format: Option<Format>,
    /// The column of a table or the key of JSON that holds the board, with dots for a nested key. The default is
    /// `board`, or else the only column that holds boards.
    pub board_column: Option<String>,
    /// What the symbols stand for. By default each board's own symbols say.
    pub symbols: Option<Symbols>,
    /// The encoding of text that has no byte order mark. The default is what XML declares, or else UTF-8.
    pub encoding: Option<Encoding>,
}
