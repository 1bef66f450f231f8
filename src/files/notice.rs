//! What a run has to tell its user on the way.

use std::fmt;
use std::path::PathBuf;

use super::error::Complaint;

/// Something that a user should hear of, and that does not end the run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Notice {
    /// A level is at fault. The others are still written.
    Level(Complaint),
    /// A file among the inputs holds no levels, for this reason.
    PassedOver(PathBuf, String),
    /// The boards of this input are read from a column that is not called `board`.
    BoardColumn(String, String),
    /// From this line of this input on, there are bytes that are not in its encoding.
    Garbled(String, u64),
    /// The program that the output's format is meant for cannot use it, for this reason.
    Unusable(String),
    /// The folder of a split has a README.md of the user's own.
    OwnCard(PathBuf),
    /// The levels are unevenly spread over their ids, as those of a part are, so they are split by another hash.
    Rehashed,
    /// A part has not its exact count, as levels that are the same stay together. The text says which.
    CountMissed(String),
    /// A part is far from its share, for the same reason.
    ShareMissed(String),
    /// Parts that were given are not apart.
    Shared {
        /// The rows whose room is in an earlier part.
        rooms: u64,
        /// The rows whose very level is.
        levels: u64,
    },
}

impl fmt::Display for Notice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(complaint) => complaint.fmt(out),
            Self::PassedOver(path, cause) => write!(out, "passed over {}: {cause}", path.display()),
            Self::BoardColumn(name, column) => write!(out, "{name}: reading the boards in `{column}`"),
            Self::Garbled(name, line) => {
                write!(out, "{name}, line {line}: the text is not in the encoding it is read in")
            }
            Self::Unusable(text) | Self::CountMissed(text) | Self::ShareMissed(text) => out.write_str(text),
            Self::Shared { rooms, levels } => {
                write!(out, "{rooms} rows have a room of another part, and {levels} of them its very level")
            }
            Self::OwnCard(path) => write!(out, "{} is your own, so no dataset card is written", path.display()),
            Self::Rehashed => {
                out.write_str("the levels look like a part of an earlier split, so a fresh hash divides them")
            }
        }
    }
}
