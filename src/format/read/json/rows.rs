//! JSON rows: objects one a line or spread over lines, in a list, keyed by their names, or inside a wrapper.
//!
//! `serde_json` parses every value. Only the brackets around the rows are passed over here, so that a file of any size
//! streams, and a broken row costs no more than itself.

use std::io::BufRead;

use serde::de::IgnoredAny;

use super::foreign;
use super::shape::{MAX_DEPTH, Shape, Sought};
use crate::format::Symbols;
use crate::format::read::error::ReadError;
use crate::format::read::fields::{Column, Field, MAX_ROW, RowEnd, Rows};
use crate::format::read::json_value::{Object, as_text, unquoted};
use crate::format::read::text::Text;

/// How far to look for the end of a line, since a whole file may be on one.
const SHORT_LINE: usize = 4096;

/// The most text that may be parsed in vain, past the ends of broken rows. Lines that each open a list would otherwise
/// each be parsed to the end of the file.
const MAX_WASTE: usize = 8 * MAX_ROW;

pub struct Objects<'a> {
    text: Text<'a>,
    sought: Sought,
    /// The lists and objects that the reader is inside.
    around: Vec<Container>,
    is_at_start: bool,
    /// The bytes on this line that stand before the value, not counting earlier values.
    indent: usize,
    waste: usize,
    /// The column of a row that is a bare value, and no object.
    bare: Column,
    columns: Columns,
}

#[derive(Clone, Copy)]
struct Container {
    closer: u8,
    holds_rows: bool,
}

/// How far the next value goes.
enum Extent {
    Whole(usize),
    /// With the place of the fault.
    Broken(usize, serde_json::Error),
    TooLarge,
}

impl<'a> Objects<'a> {
    /// A row is an object that has one of `names` or a board. Rows that are bare boards get the first name.
    pub fn new(mut text: Text<'a>, names: &[&str], symbols: Option<Symbols>) -> Self {
        text.limit_stretch(MAX_ROW);
        let outermost = |name: &str| Column::new(name.split('.').next().unwrap_or(name)).key;
        let keys = names.iter().flat_map(|name| [Column::new(name).key, outermost(name)]).collect();
        Self {
            text,
            sought: Sought { keys, symbols },
            around: Vec::new(),
            is_at_start: true,
            indent: 0,
            waste: 0,
            bare: Column::new(names[0]),
            columns: Columns::default(),
        }
    }

    /// Passes over white space, separators and closing brackets. Returns the first byte of the next value.
    fn skip_to_value(&mut self) -> Result<Option<u8>, ReadError> {
        while let Some(byte) = self.text.peek()? {
            match byte {
                b']' | b'}' => drop(self.around.pop_if(|container| container.closer == byte)),
                // The bytes of a non-breaking space, and of the byte order mark of a file that was joined on.
                b' ' | b'\t' | b'\n' | b'\r' | b',' | b':' | 0xC2 | 0xA0 | 0xEF | 0xBB | 0xBF => {}
                _ => return Ok(Some(byte)),
            }
            self.indent = if matches!(byte, b'\n' | b'\r') { 0 } else { self.indent + 1 };
            self.text.skip(1, u64::from(byte == b'\n'));
        }
        match self.around.is_empty() {
            true => Ok(None),
            false => Err(ReadError::at(self.text.line(), "the JSON ends before its brackets are closed")),
        }
    }

    /// Reads on until the next value is whole or is seen to be broken, and leaves it ahead.
    fn measure(&mut self) -> Result<Extent, ReadError> {
        let mut is_at_end = false;
        loop {
            let ahead = self.text.ahead();
            let window = &ahead[..ahead.len().min(MAX_ROW)];
            let mut values = serde_json::Deserializer::from_slice(window).into_iter::<IgnoredAny>();
            if let Some(Err(error)) = values.next() {
                let at = offset_of(&error, window);
                if foreign::starts(&window[at..]) {
                    self.text.replace_ahead(foreign::replaced(ahead));
                    continue;
                }
                let may_be_cut = error.is_eof() || window.len() - at < foreign::LONGEST && !window.ends_with(b"\n");
                if is_at_end || !may_be_cut {
                    return Ok(Extent::Broken(at, error));
                }
            } else if is_at_end || !window[values.byte_offset() - 1..].iter().all(u8::is_ascii_digit) {
                return Ok(Extent::Whole(values.byte_offset()));
            }
            if window.len() == MAX_ROW {
                return Ok(Extent::TooLarge);
            }
            // Doubling keeps the parsing linear. A sender who waits for an answer has stopped at a line's end.
            let (length, wanted) = (window.len(), MAX_ROW.min(2 * window.len()));
            while self.text.look_further()? && self.text.ahead().len() < wanted && !self.text.ahead().ends_with(b"\n") {
            }
            is_at_end = self.text.ahead().len() == length;
        }
    }

    /// Whether only white space follows the first `length` bytes.
    fn is_last(&mut self, length: usize) -> Result<bool, ReadError> {
        while self.text.ahead()[length..].trim_ascii_start().is_empty() {
            if self.text.ahead().len() > length + MAX_ROW || !self.text.look_further()? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The shape of the value ahead. Outside all brackets, an object holds rows only if it is the whole file.
    fn shape(&mut self, extent: &Extent) -> Result<Shape, ReadError> {
        let length = match *extent {
            Extent::Whole(length) | Extent::Broken(length, _) => length,
            Extent::TooLarge => MAX_ROW,
        };
        let value = String::from_utf8_lossy(&self.text.ahead()[..length]);
        let shape = self.sought.shape(&value, self.around.len());
        if !self.around.is_empty() {
            return Ok(shape);
        }
        let (is_list, is_empty_list) =
            (value.starts_with('['), value.split_whitespace().eq(["[", "]"]) || value == "[]");
        Ok(match shape {
            _ if is_empty_list => Shape::Rows,
            Shape::Rows | Shape::Wrapper
                if is_list || !matches!(extent, Extent::Whole(_)) || self.is_last(length)? =>
            {
                shape
            }
            _ => Shape::Row,
        })
    }

    /// Steps inside the list or the object that starts with `opener`.
    fn enter(&mut self, opener: u8, holds_rows: bool) {
        self.around.push(Container { closer: if opener == b'[' { b']' } else { b'}' }, holds_rows });
        self.indent += 1;
        self.text.skip(1, 0);
    }

    /// Whether the list ahead starts with an object.
    fn is_list_of_objects(&mut self) -> Result<bool, ReadError> {
        Ok(!self.is_last(1)? && self.text.ahead()[1..].trim_ascii_start().starts_with(b"{"))
    }

    /// The length of the value ahead, which is no row, so that a fault in it ends the file.
    fn sound_length(&self, extent: Extent) -> Result<usize, ReadError> {
        match extent {
            Extent::Whole(length) => Ok(length),
            Extent::Broken(_, error) => Err(ReadError::at(self.text.line(), broken(&error))),
            Extent::TooLarge => Err(self.text.too_large().into()),
        }
    }

    /// Passes over all that stands before the next row. Returns the row's name, if it has one; `None` at the end.
    fn skip_to_row(&mut self) -> Result<Option<Option<String>>, ReadError> {
        while let Some(mut first) = self.skip_to_value()? {
            let (container, is_at_start) = (self.around.last().copied(), std::mem::take(&mut self.is_at_start));
            let mut name = None;
            if container.is_some_and(|container| container.closer == b'}') {
                let extent = self.measure()?;
                let length = self.sound_length(extent)?;
                name = Some(as_text(&self.text.garbled.text(&self.text.ahead()[..length], self.text.line())).into());
                self.text.consume(length);
                first = self.skip_to_value()?.unwrap_or_default();
            }
            match container {
                // Among levels keyed by name, a value that is no list, object or drawing describes the collection.
                Some(Container { holds_rows: true, .. }) if name.is_some() && !matches!(first, b'[' | b'{') => {
                    let extent = self.measure()?;
                    let length = self.sound_length(extent)?;
                    if as_text(&String::from_utf8_lossy(&self.text.ahead()[..length])).contains(['|', '\n']) {
                        return Ok(Some(name));
                    }
                    self.text.consume(length);
                    continue;
                }
                Some(Container { holds_rows: true, .. }) => return Ok(Some(name)),
                None if first == b'[' && self.is_list_of_objects()? => {
                    self.enter(first, true);
                    continue;
                }
                None if first != b'[' && !is_at_start => return Ok(Some(None)),
                _ => {}
            }
            let extent = self.measure()?;
            match self.shape(&extent)? {
                shape @ (Shape::Rows | Shape::Wrapper) if self.around.len() < MAX_DEPTH => {
                    self.enter(first, shape == Shape::Rows);
                }
                Shape::Row => return Ok(Some(name)),
                _ => self.text.consume(self.sound_length(extent)?),
            }
        }
        Ok(None)
    }

    /// The common case, which is parsed only once: the rest of the line is one sound object. `None` if it is not.
    fn whole_line(&mut self, take: &mut dyn FnMut(Field)) -> Option<serde_json::Result<()>> {
        let ahead = self.text.ahead();
        let line = ahead[..memchr::memchr(b'\n', &ahead[..ahead.len().min(SHORT_LINE)])?].trim_ascii_end();
        let text = line.ends_with(b"}").then(|| self.text.garbled.text(line, self.text.line()))?;
        let object = Object::parse(&text, self.columns.list.len());
        let given = object.fault.is_none().then(|| self.columns.give(&object, take))?;
        self.text.skip(line.len(), 0);
        Some(given)
    }

    /// Gives `take` the cells of the first `length` bytes. A broken object still has those before the fault.
    fn give_value(&mut self, length: usize, take: &mut dyn FnMut(Field)) -> serde_json::Result<()> {
        let value = self.text.garbled.text(&self.text.ahead()[..length], self.text.line());
        if value.starts_with('[') || !value.starts_with('{') && !self.around.is_empty() {
            return give(&self.bare, &value, take);
        }
        let object = Object::parse(&value, self.columns.list.len());
        self.columns.give(&object, take)?;
        object.fault.map_or(Ok(()), Err)
    }

    /// The length of the broken row ahead: its first line, and the lines that by their indentation go on with it.
    fn broken_length(&mut self) -> Result<usize, ReadError> {
        let mut length = self.text.end_of_line(0, MAX_ROW)?;
        let first_line = self.text.ahead()[..length].trim_ascii_end();
        let mut goes_on = matches!(first_line.last(), Some(b'{' | b'[' | b','));
        while goes_on {
            let end = self.text.end_of_line(length, MAX_ROW)?;
            let line = &self.text.ahead()[length..end];
            let bare = line.trim_ascii_start();
            let is_inner = line.len() - bare.len() > self.indent || bare.is_empty() || bare.starts_with(b"\"");
            goes_on = end > length && is_inner;
            if goes_on {
                length = end;
            } else if line.len() - bare.len() == self.indent && matches!(bare.first(), Some(b'}' | b']')) {
                length += self.indent + 1;
            }
        }
        Ok(length)
    }

    /// Gives `take` the cells of the row ahead, and passes over it. Returns what is wrong with it, if anything.
    fn give_row(&mut self, take: &mut dyn FnMut(Field)) -> Result<Option<serde_json::Error>, ReadError> {
        if let Some(given) = self.whole_line(take) {
            return Ok(given.err());
        }
        let (at, error) = match self.measure()? {
            Extent::Whole(length) => {
                let given = self.give_value(length, take);
                self.text.consume(length);
                return Ok(given.err());
            }
            Extent::Broken(at, error) => (at, error),
            Extent::TooLarge => return Err(self.text.too_large().into()),
        };
        let length = self.broken_length()?;
        self.waste += at.saturating_sub(length);
        // Inside brackets, a line that runs to the end of the file has taken the other rows with it.
        if self.waste > MAX_WASTE || !self.around.is_empty() && self.is_last(length)? {
            return Err(ReadError::at(self.text.line(), broken(&error)));
        }
        let error = self.give_value(length, take).err().unwrap_or(error);
        self.text.consume(length);
        self.indent = 0;
        Ok(Some(error))
    }
}

impl Rows for Objects<'_> {
    fn next_row(&mut self, take: &mut dyn FnMut(Field)) -> Result<Option<RowEnd>, ReadError> {
        let Some(name) = self.skip_to_row()? else { return Ok(None) };
        let line = self.text.line();
        let fault = self.give_row(take)?;
        if let Some(name) = name {
            let has_title = self.columns.list.iter().any(|column| column.key == "title");
            take(Field::new(&Column::new(if has_title { "key" } else { "title" }), &name, false));
        }
        if fault.is_none() {
            self.text.progressed();
        }
        Ok(Some(RowEnd { line, fault: fault.as_ref().map(broken) }))
    }
}

fn broken(error: &serde_json::Error) -> String {
    format!("the JSON is broken: {error} of the value that starts here")
}

/// The place in `text` of the byte that `error` speaks of.
fn offset_of(error: &serde_json::Error, text: &[u8]) -> usize {
    let line_start = error.line().checked_sub(2).and_then(|above| memchr::memchr_iter(b'\n', text).nth(above));
    (line_start.map_or(0, |at| at + 1) + error.column()).saturating_sub(1).min(text.len())
}

/// Gives `take` the cell that the JSON `value` makes.
fn give(column: &Column, value: &str, take: &mut dyn FnMut(Field)) -> serde_json::Result<()> {
    match value {
        "null" => take(Field::new(column, "", true)),
        _ if value.starts_with('"') => take(Field::new(column, &unquoted(value)?, false)),
        _ => take(Field::new(column, value, true)),
    }
    Ok(())
}

/// The last object's columns, which the next most likely has too.
#[derive(Default)]
struct Columns {
    /// The names as JSON.
    names: Vec<String>,
    list: Vec<Column>,
}

impl Columns {
    /// Gives `take` each member of `object` as a cell.
    fn give(&mut self, object: &Object, take: &mut dyn FnMut(Field)) -> serde_json::Result<()> {
        let names = || object.members.iter().map(|member| member.0);
        if !names().eq(&self.names) {
            let unquoted: Vec<_> = names().map(unquoted).collect::<Result<_, _>>()?;
            self.list = Column::all(unquoted.iter().map(|name| &**name), |_, _| {});
            self.names = names().map(str::to_owned).collect();
        }
        self.list.iter().zip(&object.members).try_for_each(|(column, member)| give(column, member.1, take))
    }
}
