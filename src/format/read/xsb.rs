//! Boards amid text: XSB, SOK, Boxoban, Markdown, and the other symbol sets.

use super::line_kind::{LineKind, has_pieces, line_kind};
use super::text::Text;
use super::{Board, Parser, ReadError};
use crate::format::Record;
use crate::format::board::{MAX_TEXT, SymbolSet};
use crate::level::LevelError;
use crate::verify::is_lurd;

/// How far to look for the end of a comment.
const COMMENT_WINDOW: usize = 1 << 16;

/// Lines that start with one of these and a colon describe a level or a collection, and are never a title.
const NOTES: [&str; 12] = [
    "author",
    "collection",
    "copyright",
    "date",
    "description",
    "difficulty",
    "email",
    "homepage",
    "set",
    "url",
    "comment-end",
    "comment_end",
];

/// A level is finished only when the next one starts, since its title and its solution follow it.
pub(super) struct Xsb<'a> {
    text: Text<'a>,
    symbols: Option<SymbolSet>,
    /// The board being read.
    rows: Rows,
    /// The board before it.
    done: Option<Entry>,
    /// The last line of text since then.
    last_text: String,
    moves: Moves,
}

struct Entry {
    rows: Rows,
    title: String,
    titled: bool,
    solution: Option<String>,
}

/// What a line of LURD would be part of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Moves {
    Nothing,
    Solution,
    /// A saved game, or a solution after the first.
    Other,
}

/// Rows joined by `|`.
#[derive(Default)]
struct Rows {
    text: Vec<u8>,
    line: u64,
    /// The length of `text` at the last line that surely is a row.
    sure: usize,
    open_groups: isize,
    too_large: bool,
}

impl Rows {
    fn add(&mut self, line: &[u8], sure: bool) {
        if self.text.len() + line.len() > MAX_TEXT {
            self.too_large = true;
            self.sure = self.sure.max(1);
            return;
        }
        // Run-length text may wrap after a row, after a count, or inside a group.
        let wraps = |&last: &u8| last == b'|' || last.is_ascii_digit() || self.open_groups > 0;
        match self.text.last() {
            None => self.text.reserve(16 * line.len().min(256)),
            Some(last) if !wraps(last) => self.text.push(b'|'),
            Some(_) => {}
        }
        self.text.extend_from_slice(line.trim_ascii_end());
        for &byte in line.iter().filter(|&&byte| matches!(byte, b'(' | b')')) {
            self.open_groups += if byte == b'(' { 1 } else { -1 };
        }
        if sure {
            self.sure = self.text.len();
        }
    }

    /// A line or two of bare wall is a divider, not a level.
    fn is_board(&self) -> bool {
        self.too_large || has_pieces(&self.text) || self.text.iter().filter(|&&byte| byte == b'|').count() >= 2
    }
}

impl<'a> Xsb<'a> {
    pub fn new(text: Text<'a>, symbols: Option<SymbolSet>) -> Self {
        Self { text, symbols, rows: Rows::default(), done: None, last_text: String::new(), moves: Moves::Nothing }
    }

    /// Ends the board being read. Returns the level before it, which is now complete.
    fn end_board(&mut self) -> Option<Entry> {
        let mut rows = std::mem::take(&mut self.rows);
        let doubtful = rows.text.split_off(rows.sure.min(rows.text.len()));
        let previous = rows.is_board().then(|| {
            self.text.progressed();
            let title = std::mem::take(&mut self.last_text);
            self.done.replace(Entry { rows, title, titled: false, solution: None })
        });
        // What seemed to be a row and was not, such as a number, may be the next title.
        if let Some(line) =
            doubtful.rsplit(|&byte| byte == b'|').next().filter(|line| line.iter().any(u8::is_ascii_alphanumeric))
        {
            self.last_text = as_title(&String::from_utf8_lossy(line)).to_owned();
        }
        previous.flatten()
    }

    fn read_note(&mut self, line: &str) -> Result<(), ReadError> {
        let solution = self.done.as_mut().and_then(|entry| entry.solution.as_mut());
        if self.moves != Moves::Nothing && is_lurd(line) {
            if let (Moves::Solution, Some(solution)) = (self.moves, solution) {
                solution.push_str(line);
            }
            return Ok(());
        }
        self.moves = Moves::Nothing;
        let bare = line.trim_start_matches([';', ' ']);
        let (key, value) = bare.split_once(':').map_or(("", ""), |(key, value)| (key.trim_end(), value.trim()));
        let word = bare.split(|symbol: char| !symbol.is_ascii_alphabetic()).next().unwrap_or_default();
        if key.eq_ignore_ascii_case("title") {
            if let Some(entry) = self.done.as_mut().filter(|entry| !entry.titled) {
                (entry.title, entry.titled) = (value.to_owned(), true);
            } else if self.done.is_some() {
                value.clone_into(&mut self.last_text);
            }
        } else if key.eq_ignore_ascii_case("comment") {
            self.skip_comment()?;
        } else if ["solution", "savegame", "snapshot"].iter().any(|kind| word.eq_ignore_ascii_case(kind))
            && self.done.is_some()
        {
            self.moves = Moves::Other;
            if let Some(entry) =
                self.done.as_mut().filter(|entry| entry.solution.is_none() && word.eq_ignore_ascii_case("solution"))
            {
                let inline = bare.rsplit_once(':').map_or(&bare[word.len()..], |(_, rest)| rest).trim();
                entry.solution = Some(if is_lurd(inline) { inline.to_owned() } else { String::new() });
                self.moves = Moves::Solution;
            }
        } else if !NOTES.iter().any(|note| key.eq_ignore_ascii_case(note))
            && !line.starts_with("```")
            && !line.starts_with("~~~")
            && !as_title(line).is_empty()
        {
            as_title(line).clone_into(&mut self.last_text);
        }
        Ok(())
    }

    /// Passes over the lines up to `Comment-End:`. With no such line before the next comment, there are none.
    fn skip_comment(&mut self) -> Result<(), ReadError> {
        let starts = |line: &[u8], word: &[u8]| {
            line.trim_ascii_start().get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        };
        let ends = |line: &[u8]| starts(line, b"comment-end") || starts(line, b"comment_end");
        let ahead = self.text.peek(COMMENT_WINDOW)?;
        let next = ahead.split(|&byte| byte == b'\n').find(|line| ends(line) || starts(line, b"comment:"));
        if next.is_some_and(ends) {
            while self.text.next_line()?.is_some_and(|line| !ends(line)) {}
        }
        Ok(())
    }

    fn next_entry(&mut self) -> Result<Option<Entry>, ReadError> {
        let mut note = String::new();
        loop {
            let (number, in_board) = (self.text.line(), self.rows.sure > 0);
            let Some(line) = self.text.next_line()? else {
                return Ok(if in_board { self.end_board() } else { None }.or_else(|| self.done.take()));
            };
            let kind = line_kind(line, in_board);
            match kind {
                LineKind::Row | LineKind::MaybeRow if in_board || kind == LineKind::Row => {
                    if !in_board {
                        (self.rows.line, self.moves) = (number, Moves::Nothing);
                    }
                    self.rows.add(line, kind == LineKind::Row);
                    continue;
                }
                LineKind::Text => note.push_str(String::from_utf8_lossy(line).trim()),
                // Moves may start a line or two below their heading, but end at a blank line.
                _ if self.done.as_ref().and_then(|entry| entry.solution.as_deref()) == Some("") => {}
                _ => self.moves = Moves::Nothing,
            }
            let finished = if in_board { self.end_board() } else { None };
            if kind == LineKind::Text {
                self.read_note(&note)?;
                note.clear();
            }
            if finished.is_some() {
                return Ok(finished);
            }
        }
    }
}

impl Parser for Xsb<'_> {
    fn next(&mut self, record: &mut Record) -> Result<Option<Board>, ReadError> {
        let Some(Entry { rows, title, solution, .. }) = self.next_entry()? else { return Ok(None) };
        (record.line, record.title, record.solution) = (rows.line, title, solution);
        Ok(Some(match String::from_utf8(rows.text) {
            Ok(text) if !rows.too_large => Board::Text(text, self.symbols),
            _ => Board::Broken(LevelError::TooLarge),
        }))
    }
}

/// A line without the `;` of a comment or the `#` of a Markdown heading.
fn as_title(line: &str) -> &str {
    let heading = line.trim_start_matches('#').strip_prefix(' ').filter(|_| line.starts_with('#'));
    heading.map_or_else(|| line.trim_start_matches(';'), |heading| heading.trim_end_matches('#')).trim()
}
