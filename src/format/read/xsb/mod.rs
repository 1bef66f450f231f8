//! Boards amid text: XSB, SOK, Boxoban, Markdown, and the other symbol sets.

mod between;
mod moves;
mod rows;
mod titles;

use std::sync::Arc;

use between::{About, Between, Earlier};
use rows::Rows;

use super::encoding::Garbled;
use super::error::ReadError;
use super::parser::{Board, Moves, Parser};
use super::text::Text;
use crate::format::line_kind::{LineKind, is_all_boxes_on_goals, is_number, line_kind, spelt_line_kind};
use crate::format::{Record, Symbols, board, notes};
use crate::level::{Draft, LevelError, MAX_SIDE};
use crate::verify::{is_lurd, verify};

/// How far to look for the end of a comment.
const LONGEST_COMMENT: usize = 1 << 20;

/// A level is finished only when the next one starts, since its title and its moves may follow it.
pub(super) struct Xsb<'a> {
    text: Text<'a>,
    garbled: Garbled,
    symbols: Option<Symbols>,
    /// The board being read, and the lines of boxes on goals just above it.
    rows: Rows,
    stars: Vec<Vec<u8>>,
    /// The board before it, and the text since then.
    earlier: Option<Entry>,
    between: Between,
    collection_notes: Option<Arc<str>>,
}

struct Entry {
    rows: Rows,
    about: About,
}

impl<'a> Xsb<'a> {
    pub fn new(text: Text<'a>, symbols: Option<Symbols>) -> Self {
        Self {
            garbled: text.garbled.clone(),
            text,
            symbols,
            rows: Rows::default(),
            stars: Vec::new(),
            earlier: None,
            between: Between::default(),
            collection_notes: None,
        }
    }

    /// Ends the text between two boards, and makes the `next` one the earlier. Returns the level that is now complete.
    fn turn_to(&mut self, next: Option<Rows>) -> Option<Entry> {
        let mut finished = self.earlier.take();
        let about = match &mut finished {
            Some(Entry { rows, about }) => {
                let is_solved_by = &|lurd: &str| {
                    let level = board::parse(&String::from_utf8_lossy(&rows.text), self.symbols).and_then(Draft::check);
                    level.is_ok_and(|level| verify(&level, lurd).is_ok())
                };
                self.between.divide(Some(Earlier { about, is_solved_by }), next.is_some())
            }
            None => self.between.divide(None, next.is_some()),
        };
        self.earlier = next.map(|rows| Entry { rows, about });
        finished
    }

    /// Ends the board being read. Returns the level before it, which is now complete.
    fn end_board(&mut self) -> Option<Entry> {
        let mut rows = std::mem::take(&mut self.rows);
        let doubtful = rows.close(&self.stars);
        self.stars.clear();
        let mut finished = None;
        if rows.is_board() {
            self.text.progressed();
            finished = self.turn_to(Some(rows));
        } else {
            self.between.add_blank();
        }
        // What seemed to be a row and was not, such as a number, may be a title.
        if doubtful.iter().any(u8::is_ascii_alphanumeric) {
            self.between.add(self.garbled.text(&doubtful, self.text.line()).trim().to_owned(), false);
        }
        finished
    }

    /// Takes the lines up to `Comment-End:`. With no such line before the next comment, there are none.
    fn rest_of_comment(&mut self) -> Result<String, ReadError> {
        let mut length = 0;
        loop {
            let end = self.text.end_of_line(length, LONGEST_COMMENT)?;
            let line = String::from_utf8_lossy(&self.text.ahead()[length..end]);
            if end == length || notes::comment_start(&line).is_some() {
                return Ok(String::new());
            }
            if notes::comment_end(&line).is_some() {
                let comment = self.garbled.text(&self.text.ahead()[..end], self.text.line()).into_owned();
                self.text.skip(end, comment.matches('\n').count() as u64);
                return Ok(comment);
            }
            length = end;
        }
    }

    /// Keeps a line of text. Returns false if there are too many.
    fn add_text(&mut self, text: String) -> Result<bool, ReadError> {
        Ok(match notes::comment_start(&text) {
            Some("") => {
                let comment = self.rest_of_comment()?;
                self.between.add(comment, true)
            }
            Some(first) => {
                let comment = format!("{first}\n{}", self.rest_of_comment()?);
                self.between.add(comment, true)
            }
            None => {
                let is_comment = notes::comment_end(&text).is_some();
                self.between.add(text, is_comment)
            }
        })
    }

    fn next_entry(&mut self) -> Result<Option<Entry>, ReadError> {
        let spelt = self.symbols.filter(|symbols| symbols.has_own_wall());
        loop {
            let (in_board, number) = (self.rows.has_begun(), self.text.line());
            let Some(line) = self.text.next_line()? else {
                let finished = if in_board { self.end_board() } else { None };
                return Ok(finished.or_else(|| self.turn_to(None)));
            };
            let kind = match spelt {
                // The symbols may be the letters of moves.
                Some(_) if self.between.awaits_moves() && str::from_utf8(line).is_ok_and(is_lurd) => LineKind::Text,
                Some(symbols) => spelt_line_kind(line, symbols, in_board),
                None => match line_kind(line, in_board) {
                    // A number under a whole row is a title, and no count for the row after it.
                    LineKind::MaybeRow if is_number(line) && !self.rows.wraps(true) => LineKind::Text,
                    kind => kind,
                },
            };
            let text = match kind {
                _ if kind.is_row() || in_board && kind == LineKind::MaybeRow => {
                    if !in_board {
                        self.rows.line = number;
                    }
                    self.rows.add(line, kind, spelt.is_none());
                    continue;
                }
                LineKind::MaybeRow if spelt.is_none() && is_all_boxes_on_goals(line) && self.stars.len() < MAX_SIDE => {
                    self.stars.push(line.trim_ascii_end().to_vec());
                    self.between.add_blank();
                    continue;
                }
                LineKind::Text => Some(self.garbled.text(line, number).trim().to_owned()),
                _ => None,
            };
            let finished = if in_board { self.end_board() } else { None };
            self.stars.clear();
            match text {
                None => self.between.add_blank(),
                Some(text) => {
                    if !self.add_text(text)? {
                        let cause = "the input is too large: a million lines went by without a level";
                        return Err(ReadError::at(number, cause));
                    }
                }
            }
            if finished.is_some() {
                return Ok(finished);
            }
        }
    }
}

impl Parser for Xsb<'_> {
    fn next(&mut self, record: &mut Record, moves: &mut Vec<Moves>) -> Result<Option<Board>, ReadError> {
        let Some(Entry { rows, about }) = self.next_entry()? else { return Ok(None) };
        if !self.between.collection.is_empty() {
            self.collection_notes = Some(std::mem::take(&mut self.between.collection).into());
        }
        record.collection_notes.clone_from(&self.collection_notes);
        (record.line, record.title, record.notes, *moves) = (rows.line, about.title.text, about.notes, about.moves);
        if rows.too_large {
            return Ok(Some(Board::Broken(LevelError::TooLarge)));
        }
        let text = String::from_utf8(rows.text);
        let text = text.unwrap_or_else(|error| self.garbled.text(error.as_bytes(), rows.line).into_owned());
        Ok(Some(Board::Text(text, self.symbols)))
    }
}
