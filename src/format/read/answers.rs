//! Solutions that come in a file of their own.

use std::io::Read;
use std::sync::Arc;

use super::content::Content;
use super::error::{ReadError, listed};
use super::fields::{Column, Field, Rows};
use super::options::ReadOptions;
use super::reader::Reader;
use super::text::Text;
use super::{board_cell, header, json, parquet, sniff, table};
use crate::format::{OwnCell, line_kind};
use crate::format::numbers::count;
use crate::level::Level;

/// The columns that may hold the moves; a row's first counts. A row may be a copy of the level's, with our own
/// `solution` in it, so those before that count even when they are empty.
pub(crate) const MOVE_COLUMNS: [&str; 7] =
    ["answer", "lurd", "response", "completion", "prediction", "solution", "actions"];
const SOLUTION: usize = 5;

/// Someone's moves for a level.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Answer {
    /// The line that it is on, from 1.
    pub line: u64,
    /// The id of the level, if the file gives one.
    pub id: Option<String>,
    /// The index of the level, if the file gives one.
    pub index: Option<u64>,
    /// The title of the level, if the file gives one.
    pub title: Option<String>,
    /// The level itself, if the file gives it, and not both its id and its index.
    pub level: Option<Level>,
    /// LURD or action numbers, as written.
    pub moves: String,
    /// The column that `moves` comes from, if it comes from one.
    pub column: Option<Arc<str>>,
    /// The `actions` cell, where it stands beside a `solution` and may be what is meant.
    pub actions: Option<String>,
    /// The row's cells, but for the board and for sokomill's own id, index and title.
    pub own: Vec<OwnCell>,
}

/// Reads answers from a table or JSON, from boards with their solutions, or from plain text with one on each line.
///
/// A row's moves are in its first column of `answer`, `lurd`, `response`, `completion`, `prediction`, `solution` and
/// `actions`.
pub struct Answers<'a> {
    source: Source<'a>,
    /// The keys of the columns that may hold the moves.
    columns: Vec<String>,
}

enum Source<'a> {
    Rows(Box<dyn Rows + 'a>),
    Boards(Reader<'a>),
    Lines(Text<'a>),
}

impl<'a> Answers<'a> {
    /// Starts on `input`.
    pub fn new(input: impl Read + Send + 'a) -> Result<Self, ReadError> {
        Self::open(Content::of_stream(Box::new(input), None)?, &MOVE_COLUMNS)
    }

    /// Starts on `input`, a table or JSON whose moves are in `column`.
    pub fn in_column(input: impl Read + Send + 'a, column: &str) -> Result<Self, ReadError> {
        match Self::open(Content::of_stream(Box::new(input), None)?, &[column])? {
            answers @ Self { source: Source::Rows(_), .. } => Ok(answers),
            _ => Err(ReadError::Content(format!("there is no column `{column}`"))),
        }
    }

    fn open(content: Content<'a>, names: &[&str]) -> Result<Self, ReadError> {
        let columns: Vec<_> = names.iter().map(|name| Column::new(name).key).collect();
        let mut text = match content {
            Content::Text(text) => text,
            Content::Parquet(file) => {
                return Ok(Self { source: Source::Rows(Box::new(parquet::rows(file)?)), columns });
            }
        };
        let head = text.head(|_| false)?;
        let source = if sniff::holds_objects(head.trim_start()) {
            Source::Rows(Box::new(json::Objects::new(text, names, None)))
        } else if let Some(header) = header::by_name(&head, names).or_else(|| header::by_name(&head, &["id", "index"]))
        {
            Source::Rows(Box::new(table::Table::new(text, header, names)?))
        } else if head.lines().any(line_kind::is_row) {
            Source::Boards(Reader::from_text(text, "", &ReadOptions::default())?)
        } else {
            Source::Lines(text.into_plain())
        };
        Ok(Self { source, columns })
    }

    fn read(&mut self) -> Result<Option<Answer>, ReadError> {
        let mut answer = Answer::default();
        match &mut self.source {
            Source::Rows(rows) => return read_row(rows.as_mut(), &self.columns),
            Source::Boards(reader) => {
                let Some(record) = reader.next().transpose()? else { return Ok(None) };
                answer.line = record.line;
                answer.moves = record.solution.unwrap_or_default();
                answer.level = record.level.ok();
                answer.id = answer.level.as_ref().map(|level| level.id().to_string());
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

fn read_row(rows: &mut dyn Rows, columns: &[String]) -> Result<Option<Answer>, ReadError> {
    let mut answer = Answer::default();
    let mut cells: [Option<(Arc<str>, String)>; MOVE_COLUMNS.len()] = Default::default();
    let mut board = String::new();
    let mut take = |field: Field| {
        let (text, name) = (field.text.trim(), &field.column.name);
        let given = || Some(text.to_owned()).filter(|text| !text.is_empty());
        let is_kept = match field.column.key.as_str() {
            "board" => return field.text.clone_into(&mut board),
            "title" => return answer.title = given(),
            "id" => {
                answer.id = given();
                text.parse::<crate::level::Id>().is_err()
            }
            "index" => {
                answer.index = count(text);
                answer.index.is_none()
            }
            _ => true,
        };
        if let Some(at) = columns.iter().position(|key| *key == field.column.key) {
            cells[at] = Some((Arc::clone(name), text.to_owned()));
        }
        if is_kept && !name.is_empty() {
            answer.own.push(field.keep_in(&field.column.own));
        }
    };
    let Some(end) = rows.next_row(&mut take)? else { return Ok(None) };
    if let Some(cause) = end.fault {
        return Err(ReadError::at(end.line, cause));
    }
    let actions = cells[SOLUTION + 1].take();
    let (column, moves) = match (cells.into_iter().enumerate().find_map(|(at, cell)| Some((at, cell?))), actions) {
        (Some((SOLUTION, (_, moves))), Some(actions)) if moves.is_empty() => actions,
        (Some((at, cell)), actions) => {
            answer.actions = actions.filter(|_| at == SOLUTION).map(|actions| actions.1);
            cell
        }
        (None, Some(actions)) => actions,
        (None, None) => {
            return Err(ReadError::at(end.line, format!("the row has none of the columns {}", listed(columns))));
        }
    };
    if !board.is_empty() && (answer.id.is_none() || answer.index.is_none()) {
        answer.level = board_cell::read(&board, None).check().ok();
    }
    Ok(Some(Answer { line: end.line, moves, column: Some(column), ..answer }))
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
