//! Solutions that come in a file of their own.

use std::io::Read;

use super::fields::{self, Rows};
use super::line_kind::{LineKind, line_kind};
use super::text::Text;
use super::{ReadError, Reader, header, json, sniff, table};

/// The columns that may hold the moves. A row may also be a copy of the level's, with our own
/// `solution` in it, so an `answer` counts even when it is empty.
const MOVE_COLUMNS: [&str; 4] = ["answer", "lurd", "solution", "actions"];

/// Someone's moves for a level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The line that it is on, from 1.
    pub line: u64,
    /// The id of the level, if the file gives one.
    pub id: Option<String>,
    /// The index of the level, if the file gives one.
    pub index: Option<u64>,
    /// LURD or action numbers, as written.
    pub moves: String,
    /// The `actions` cell, where it stands beside a `solution` and may be what is meant.
    pub actions: Option<String>,
}

/// Reads answers from a table or JSON with an `answer`, `lurd`, `solution` or `actions` column, from boards
/// with their solutions, or from plain text with one on each line.
pub struct Answers<'a>(Source<'a>);

enum Source<'a> {
    Rows(Box<dyn Rows + 'a>),
    Boards(Reader<'a>),
    Lines(Text<'a>),
}

impl<'a> Answers<'a> {
    /// Starts on `input`.
    pub fn new(input: impl Read + Send + 'a) -> Result<Self, ReadError> {
        let mut text = Text::new(Box::new(input))?;
        let head = text.head()?;
        Ok(Self(if sniff::holds_objects(head.trim_start()) {
            Source::Rows(Box::new(json::Objects::new(text)))
        } else if header::find_header(&head, &MOVE_COLUMNS).is_some() {
            Source::Rows(Box::new(table::Table::new(text, &MOVE_COLUMNS)?))
        } else if head.lines().any(|line| line_kind(line.as_bytes(), false) == LineKind::Row) {
            Source::Boards(Reader::from_text(text, "", None)?)
        } else {
            Source::Lines(text)
        }))
    }

    fn read(&mut self) -> Result<Option<Answer>, ReadError> {
        let mut answer = Answer::default();
        match &mut self.0 {
            Source::Rows(rows) => {
                let mut cells: [Option<String>; 4] = Default::default();
                let end = rows.next_row(&mut |field| match (field.column.key.as_str(), field.text.trim()) {
                    ("id", id) if !id.is_empty() => answer.id = Some(id.to_owned()),
                    ("index", index) => answer.index = fields::count(index),
                    (key, moves) => {
                        if let Some(at) = MOVE_COLUMNS.iter().position(|&column| column == key) {
                            cells[at] = Some(moves.to_owned());
                        }
                    }
                })?;
                let Some(end) = end else { return Ok(None) };
                let missing = || format!("the row has none of the columns {}", MOVE_COLUMNS.join(", "));
                if let Some(cause) = end.fault.or_else(|| cells.iter().all(Option::is_none).then(missing)) {
                    return Err(ReadError::at(end.line, cause));
                }
                (answer.moves, answer.actions) = match cells {
                    [Some(moves), ..] | [_, Some(moves), ..] => (moves, None),
                    [.., Some(solution), actions] if !solution.is_empty() => (solution, actions),
                    [.., actions] => (actions.unwrap_or_default(), None),
                };
                answer.line = end.line;
            }
            Source::Boards(reader) => {
                let Some(record) = reader.next().transpose()? else { return Ok(None) };
                answer.id = record.level.ok().map(|level| level.id().to_string());
                (answer.line, answer.moves) = (record.line, record.solution.unwrap_or_default());
            }
            Source::Lines(text) => {
                answer.line = text.line();
                let Some(line) = text.next_line()? else { return Ok(None) };
                answer.moves = String::from_utf8_lossy(line).trim().to_owned();
                if !answer.moves.is_empty() {
                    text.progressed();
                }
            }
        }
        Ok(Some(answer))
    }
}

impl Iterator for Answers<'_> {
    type Item = Result<Answer, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

impl std::fmt::Debug for Answers<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Answers").finish_non_exhaustive()
    }
}
