//! The answers of one file, ready to be found by level.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::matching::{MatchedBy, NamedKey, Names, board_key};
use super::spool::{Entry, Key, Span, Spool, Writer};
use crate::format::{Answer, OwnColumn, ReadError, Record, add_own};

/// The most columns of the answers' own that are kept.
const MAX_COLUMNS: usize = 1000;

/// Answers in any order, of which any number may be for one level.
///
/// An answer is for the level that agrees with all that it gives of id, index, title and board; one that gives none
/// goes by its position. The answers are kept in a temporary file, and each takes 17 bytes of memory.
#[derive(Debug)]
pub struct AnswerBook {
    spool: Spool,
    /// By hash, and then in the order of the file.
    index: Vec<Filed>,
    is_taken: Vec<AtomicBool>,
    named: Option<NamedKey>,
    matched_by: Vec<MatchedBy>,
    move_columns: Vec<String>,
    own_columns: Vec<Arc<OwnColumn>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Filed {
    hash: u32,
    start: u64,
    length: u32,
}

impl Filed {
    fn span(self) -> Span {
        Span { start: self.start, length: self.length }
    }
}

fn note<T: PartialEq<U>, U: ?Sized>(known: &mut Vec<T>, item: &U, own: impl FnOnce() -> T) {
    if !known.iter().any(|known| known == item) {
        known.push(own());
    }
}

impl AnswerBook {
    /// Reads all of `answers`. `key` names a column of theirs that holds the level's id, own id, index or title;
    /// they are then matched by that alone.
    pub fn new(answers: impl Iterator<Item = Result<Answer, ReadError>>, key: Option<&str>) -> Result<Self, ReadError> {
        let mut writer = Writer::new()?;
        let mut index = Vec::new();
        let (mut matched_by, mut move_columns, mut own_columns) = (Vec::new(), Vec::new(), Vec::new());
        let mut counts_from_zero = key.is_some_and(|column| column.to_ascii_lowercase().contains("index"));
        // Blank lines at the end of a file are no answers.
        let mut real_answers = 0;
        for (position, answer) in (0..).zip(answers) {
            let answer = answer?;
            let key = key_of(&answer, key, position)?;
            counts_from_zero |= key.named.as_deref() == Some("0");
            key.parts().for_each(|part| note(&mut matched_by, &part, || part));
            answer.column.iter().for_each(|column| note(&mut move_columns, &**column, || column.to_string()));
            for (at, cell) in answer.own.iter().enumerate() {
                // The spool keeps a cell's text alone, so the column's type must follow from that.
                if own_columns.get(at).is_none_or(|known: &Arc<OwnColumn>| known.name() != cell.name()) {
                    add_own(&mut own_columns, &OwnColumn::new(cell.name()), at);
                }
            }
            if own_columns.len() > MAX_COLUMNS {
                return Err(ReadError::Content(format!("the rows have more than {MAX_COLUMNS} columns among them")));
            }
            if !answer.moves.is_empty() || key.position.is_none() {
                real_answers = index.len() + 1;
            }
            let hash = key.hashed();
            let Answer { line, moves, actions, own, .. } = answer;
            let Span { start, length } = writer.write(&Entry { line, key, moves, actions, own })?;
            index.push(Filed { hash, start, length });
        }
        index.truncate(real_answers);
        if index.is_empty() {
            return Err(ReadError::Content("the file holds no solutions".into()));
        }
        index.sort_unstable();
        matched_by.sort_unstable_by_key(|&part| part as usize);
        Ok(Self {
            spool: writer.finish()?,
            is_taken: index.iter().map(|_| AtomicBool::new(false)).collect(),
            index,
            named: key.map(|column| NamedKey { column: column.to_owned(), counts_from_zero }),
            matched_by,
            move_columns,
            own_columns,
        })
    }

    /// What any of the answers are matched by.
    pub fn matched_by(&self) -> &[MatchedBy] {
        &self.matched_by
    }

    /// The columns that the moves were taken from: one, unless the rows differ, and none for plain text.
    pub fn move_columns(&self) -> &[String] {
        &self.move_columns
    }

    /// The columns of [`Answer::own`].
    pub fn own_columns(&self) -> &[Arc<OwnColumn>] {
        &self.own_columns
    }

    /// How many answers the latest batch found no level for, and the line of the first; `None` if there were none.
    pub fn unmatched(&self) -> io::Result<Option<(u64, u64)>> {
        let left = || self.index.iter().zip(&self.is_taken).filter(|(_, taken)| !taken.load(Ordering::Relaxed));
        let Some((first, _)) = left().min_by_key(|(filed, _)| filed.start) else { return Ok(None) };
        Ok(Some((left().count() as u64, self.spool.read(first.span())?.line)))
    }

    pub(crate) fn forget_matches(&self) {
        self.is_taken.iter().for_each(|taken| taken.store(false, Ordering::Relaxed));
    }

    /// The answers for a level, in the order of the file. `position` counts the levels before it.
    pub(crate) fn take(&self, record: &Record, position: u64) -> Result<Vec<Entry>, ReadError> {
        let names = Names::of(record, position, self.named.as_ref(), self.matched_by.contains(&MatchedBy::Board));
        let mut found = Vec::new();
        for hash in names.hashes() {
            let first = self.index.partition_point(|filed| filed.hash < hash);
            for (at, filed) in self.index.iter().enumerate().skip(first).take_while(|(_, filed)| filed.hash == hash) {
                let entry = self.spool.read(filed.span())?;
                if !names.agree_with(&entry.key) {
                    continue;
                }
                if self.is_taken[at].swap(true, Ordering::Relaxed) && !entry.key.names_a_level() {
                    let cause = "several levels fit this answer; give the answers an id column".into();
                    return Err(ReadError::Syntax { line: entry.line, cause });
                }
                found.push((filed.start, entry));
            }
        }
        found.sort_unstable_by_key(|found| found.0);
        Ok(found.into_iter().map(|found| found.1).collect())
    }
}

fn key_of(answer: &Answer, column: Option<&str>, position: u64) -> Result<Key, ReadError> {
    if let Some(column) = column {
        let named = match column.to_ascii_lowercase().as_str() {
            "id" => answer.id.clone(),
            "index" => answer.index.map(|index| index.to_string()),
            "title" => answer.title.clone(),
            _ => answer
                .own
                .iter()
                .find(|cell| cell.name().eq_ignore_ascii_case(column))
                .map(|cell| cell.text.trim().to_owned()),
        };
        let missing =
            || ReadError::Syntax { line: answer.line, cause: format!("the row has no `{column}` to be matched by") };
        return Ok(Key { named: Some(named.filter(|named| !named.is_empty()).ok_or_else(missing)?), ..Key::default() });
    }
    let (id, title, board) = (answer.id.clone(), answer.title.clone(), answer.level.as_ref().map(board_key));
    let key = Key { id, index: answer.index, title, board, ..Key::default() };
    let is_nameless = key.parts().next().is_none();
    Ok(Key { position: is_nameless.then_some(position), ..key })
}
