//! JSON rows: objects one a line, spread over lines, in an array, or in arrays inside a wrapper.

use std::borrow::Cow;
use std::fmt;
use std::io::BufRead;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::error::ReadError;
use super::fields::{Column, Field, MAX_ROW, RowEnd, Rows};
use super::text::{HEAD, Text};
use super::wrapper::{self, IsRow, Strings};

const MAX_COLUMNS: usize = 1000;

/// How far to look for the end of a line, since a whole file may be on one.
const SHORT_LINE: usize = 4096;

/// Where the reader stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// There is no wrapper, and brackets between objects mean nothing.
    Open,
    /// In a wrapper, and outside its lists of rows.
    Wrapper,
    List,
}

pub(super) struct Objects<'a> {
    text: Text<'a>,
    place: Place,
    is_row: IsRow<'a>,
    /// The column of a row that is a bare value, and no object.
    bare: Column,
    value: Vec<u8>,
    /// The last object's columns, which the next most likely has too.
    columns: Vec<Column>,
}

impl<'a> Objects<'a> {
    /// `head` is the start of `text`. Rows that are no objects have one column, called `bare`.
    pub fn new(mut text: Text<'a>, head: &str, is_row: IsRow<'a>, bare: &str) -> Self {
        text.limit_stretch(MAX_ROW);
        let start = head.trim_start();
        let is_bare_list = start.strip_prefix('[').is_some_and(|list| list.trim_start().starts_with(['[', '"']));
        let place =
            if is_bare_list || wrapper::is_wrapper(start.as_bytes(), &is_row) { Place::Wrapper } else { Place::Open };
        Self { text, place, is_row, bare: Column::new(bare), value: Vec::new(), columns: Vec::new() }
    }

    /// Passes over all that stands before the next row.
    fn skip_to_row(&mut self) -> Result<(), ReadError> {
        let mut strings = Strings::default();
        while let Some(&byte) = self.text.peek(1)?.first() {
            match (self.place, byte) {
                (Place::Wrapper, _) => {
                    if strings.pass(byte) && byte == b'[' {
                        let ahead = self.text.peek(HEAD)?;
                        if wrapper::starts_with_row(&ahead[1..ahead.len().min(HEAD)], &self.is_row) {
                            self.place = Place::List;
                        }
                    }
                }
                (Place::List, b']') => self.place = Place::Wrapper,
                (Place::Open, b'[' | b']') | (_, b',') => {}
                _ if byte.is_ascii_whitespace() => {}
                _ => break,
            }
            self.text.next_byte()?;
        }
        Ok(())
    }

    /// The common case, which needs no cutting: the rest of the line is one sound object. `None` if it is not.
    fn whole_line(&mut self, take: &mut dyn FnMut(Field)) -> Result<Option<serde_json::Result<()>>, ReadError> {
        let ahead = self.text.fill_buf()?;
        let end = memchr::memchr(b'\n', &ahead[..ahead.len().min(SHORT_LINE)]);
        let line = end.map(|end| &ahead[..end]).filter(|line| line.ends_with(b"}"));
        let Some(line) = line.and_then(|line| str::from_utf8(line).ok()) else { return Ok(None) };
        let (members, Ok(())) = split_object(line, self.columns.len()) else { return Ok(None) };
        let (length, read) = (line.len(), give_all(members, &mut self.columns, take));
        self.text.consume(length);
        Ok(Some(read))
    }

    fn end_row(&mut self, line: u64, read: serde_json::Result<()>) -> RowEnd {
        if read.is_ok() {
            self.text.progressed();
        }
        RowEnd { line, fault: read.err().map(|error| format!("the JSON is broken: {error} of the object")) }
    }

    /// Cuts out the next value. A broken one ends where it must have: the next is still read.
    ///
    /// Says whether it may hold words that are not JSON.
    fn cut(&mut self) -> Result<bool, ReadError> {
        let mut scan = Scan { in_list: self.place == Place::List, ..Scan::default() };
        self.value.clear();
        loop {
            let bytes = self.text.fill_buf()?;
            let end = scan.find_end(bytes);
            let length = end.unwrap_or(bytes.len());
            self.value.extend_from_slice(&bytes[..length]);
            self.text.consume(length);
            if end.is_some() || length == 0 {
                return Ok(scan.has_capital);
            }
        }
    }
}

/// How far a value has been followed.
#[derive(Default)]
struct Scan {
    /// Whether the value is an item of a list, where it may also be a list or a string.
    in_list: bool,
    depth: i64,
    in_string: bool,
    escaped: bool,
    at_line_start: bool,
    has_capital: bool,
}

impl Scan {
    /// The length of what is left of the value, if it ends in `bytes`.
    fn find_end(&mut self, bytes: &[u8]) -> Option<usize> {
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            at += 1;
            if self.in_string {
                match byte {
                    b'\n' => return Some(at - 1),
                    _ if std::mem::take(&mut self.escaped) => {}
                    b'\\' => self.escaped = true,
                    b'"' if self.in_list && self.depth == 0 => return Some(at),
                    b'"' => self.in_string = false,
                    _ => at += plain_length(&bytes[at..]),
                }
                continue;
            }
            match byte {
                b'"' => self.in_string = true,
                b'\n' if self.depth == 0 => return Some(at - 1),
                b'{' if self.at_line_start && !self.in_list => return Some(at - 1),
                b'{' => self.depth += 1,
                b'[' if self.in_list => self.depth += 1,
                b'}' | b']' if byte == b'}' || self.in_list => {
                    self.depth -= 1;
                    if self.depth == 0 {
                        return Some(at);
                    }
                }
                b'N' | b'I' => self.has_capital = true,
                _ => {}
            }
            self.at_line_start = byte == b'\n';
        }
        None
    }
}

/// The bytes at the start of `text` that mean nothing special in a string.
fn plain_length(text: &[u8]) -> usize {
    let is_special = |byte: &u8| matches!(byte, b'"' | b'\\' | b'\n');
    // Most strings are names, too short to be worth a vector search.
    let near = text.iter().take(12).position(is_special);
    near.or_else(|| memchr::memchr3(b'"', b'\\', b'\n', text)).unwrap_or(text.len())
}

impl Rows for Objects<'_> {
    fn next_row(&mut self, take: &mut dyn FnMut(Field)) -> Result<Option<RowEnd>, ReadError> {
        self.skip_to_row()?;
        let line = self.text.line();
        if let Some(read) = self.whole_line(take)? {
            return Ok(Some(self.end_row(line, read)));
        }
        if self.cut()? {
            self.value = wrapper::without_nan(&self.value);
        }
        if self.value.is_empty() {
            let is_cut_off = self.place == Place::List;
            return if is_cut_off { Err(ReadError::at(line, "the JSON ends inside its list")) } else { Ok(None) };
        }
        let value = str::from_utf8(&self.value).map_err(|error| ReadError::at(line, error))?;
        let read = if self.place == Place::List && !value.starts_with('{') {
            give(&self.bare, value, take)
        } else {
            let (members, read) = split_object(value, self.columns.len());
            give_all(members, &mut self.columns, take).and(read)
        };
        Ok(Some(self.end_row(line, read)))
    }
}

/// Gives `take` the cell that the JSON `value` makes.
fn give(column: &Column, value: &str, take: &mut dyn FnMut(Field)) -> Result<(), serde_json::Error> {
    match value {
        "null" => take(Field::new(column, "", true)),
        _ if value.starts_with('"') => take(Field::new(column, &unquoted(value)?, false)),
        _ => take(Field::new(column, value, true)),
    }
    Ok(())
}

fn unquoted(string: &str) -> Result<Cow<'_, str>, serde_json::Error> {
    let is_plain = |inner: &&str| !inner.bytes().fold(false, |found, byte| found | (byte == b'\\'));
    match string[1..].strip_suffix('"').filter(is_plain) {
        Some(inner) => Ok(inner.into()),
        None => String::deserialize(&mut serde_json::Deserializer::from_str(string)).map(Cow::from),
    }
}

/// An object's names and values, as they are written.
type Members<'a> = Vec<(&'a RawValue, &'a RawValue)>;

/// Reads `text`, which must be one object. If it is broken, the members before the fault are still there.
fn split_object(text: &str, expected: usize) -> (Members<'_>, Result<(), serde_json::Error>) {
    let (mut members, mut json) = (Vec::with_capacity(expected), serde_json::Deserializer::from_str(text));
    let read = json.deserialize_map(Collect(&mut members)).and_then(|()| json.end());
    (members, read)
}

/// Gives `take` each member as a cell. `columns` are the last object's, and become this one's.
fn give_all(members: Members, columns: &mut Vec<Column>, take: &mut dyn FnMut(Field)) -> Result<(), serde_json::Error> {
    for (at, (name, value)) in members.into_iter().enumerate() {
        let name = unquoted(name.get())?;
        if columns.get(at).is_none_or(|column| *column.name != *name) {
            columns.truncate(at);
            columns.push(Column::new(&name));
        }
        give(&columns[at], value.get(), take)?;
    }
    Ok(())
}

struct Collect<'a, 'de>(&'a mut Members<'de>);

impl<'de> Visitor<'de> for Collect<'_, 'de> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<(), M::Error> {
        for _ in 0..MAX_COLUMNS {
            let Some(member) = map.next_entry()? else { return Ok(()) };
            self.0.push(member);
        }
        Err(serde::de::Error::custom(format_args!("there are more than {MAX_COLUMNS} names")))
    }
}
