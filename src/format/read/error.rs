//! Why a file cannot be read.

use std::io;

/// Why the rest of a file cannot be read. One bad level is no such error: its [`Record`](crate::format::Record) holds
/// an [`Invalid`](crate::format::Invalid).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The bytes could not be read or unpacked.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file as a whole is not what it should be.
    #[error("{0}")]
    Content(String),
    /// The file is broken from this line on.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Syntax {
        /// The line, from 1.
        line: u64,
        /// What is wrong there.
        cause: String,
    },
    /// The file is binary, or its encoding must be named.
    #[error("the file is not text, or is UTF-16 with no byte order mark")]
    NotText,
    /// The file has no level, but something that looks like one in other symbols.
    #[error("no level was found; the drawing on line {line} has {symbol:?}, which is not among the symbols")]
    #[non_exhaustive]
    UnknownSymbol {
        /// The drawing's first line, from 1.
        line: u64,
        /// The first symbol that has no meaning.
        symbol: char,
    },
    /// It is a table, and no one column can be taken for the board's.
    #[error("{}; the columns are {}", describe(wanted.as_deref(), candidates), listed(columns))]
    #[non_exhaustive]
    BoardColumn {
        /// The column that was asked for, if any.
        wanted: Option<String>,
        /// The columns that hold boards: none, or several.
        candidates: Vec<String>,
        /// All columns.
        columns: Vec<String>,
    },
}

impl ReadError {
    /// Whether the file is of another kind altogether, so that it may be passed over among others in a folder.
    pub fn means_no_levels(&self) -> bool {
        match self {
            Self::BoardColumn { candidates, .. } => candidates.is_empty(),
            _ => matches!(self, Self::Content(_) | Self::NotText | Self::UnknownSymbol { .. }),
        }
    }

    pub(super) fn at(line: u64, cause: impl ToString) -> Self {
        Self::Syntax { line, cause: cause.to_string() }
    }
}

fn describe(wanted: Option<&str>, candidates: &[String]) -> String {
    match (wanted, candidates) {
        (Some(wanted), _) => format!("there is no column `{wanted}`"),
        (None, []) => "no column holds boards".into(),
        (None, _) => format!("several columns hold boards ({})", listed(candidates)),
    }
}

/// The first names, each cut short.
pub(super) fn listed(names: &[String]) -> String {
    const MOST: usize = 30;
    let shown: Vec<_> = names.iter().take(MOST).map(|name| format!("`{name:.40}`")).collect();
    shown.join(", ") + if names.len() > MOST { " and more" } else { "" }
}
