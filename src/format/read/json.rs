//! JSON objects: one a line, spread over lines, or in an array.

use std::borrow::Cow;
use std::fmt;
use std::io::BufRead;

use serde::Deserializer;
use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;

use super::ReadError;
use super::fields::{Column, Field, MAX_ROW, RowEnd, Rows};
use super::text::Text;

const MAX_COLUMNS: usize = 1000;

pub(super) struct Objects<'a> {
    text: Text<'a>,
    object: Vec<u8>,
    /// The last object's columns, which the next most likely has too.
    columns: Vec<Column>,
}

impl<'a> Objects<'a> {
    pub fn new(mut text: Text<'a>) -> Self {
        text.limit_stretch(MAX_ROW);
        Self { text, object: Vec::new(), columns: Vec::new() }
    }

    /// Cuts out the next object. A broken one ends where it must have: the next is still read.
    fn cut(&mut self) -> Result<(), ReadError> {
        let (mut depth, mut in_string, mut escaped, mut line_start) = (0i64, false, false, false);
        self.object.clear();
        loop {
            let bytes = self.text.fill_buf()?;
            let end = bytes.iter().enumerate().find_map(|(at, &byte)| {
                match byte {
                    b'\n' if in_string || depth == 0 => return Some(at),
                    _ if std::mem::take(&mut escaped) => {}
                    b'\\' => escaped = in_string,
                    b'"' => in_string = !in_string,
                    _ if in_string => {}
                    b'{' if line_start => return Some(at),
                    b'{' => depth += 1,
                    b'}' if depth == 1 => return Some(at + 1),
                    b'}' => depth -= 1,
                    _ => {}
                }
                line_start = byte == b'\n';
                None
            });
            let length = end.unwrap_or(bytes.len());
            self.object.extend_from_slice(&bytes[..length]);
            self.text.consume(length);
            if end.is_some() || length == 0 {
                return Ok(());
            }
        }
    }
}

impl Rows for Objects<'_> {
    fn next_row(&mut self, take: &mut dyn FnMut(Field)) -> Result<Option<RowEnd>, ReadError> {
        while self.text.peek(1)?.first().is_some_and(|byte| byte.is_ascii_whitespace() || b"[],".contains(byte)) {
            self.text.next_byte()?;
        }
        let line = self.text.line();
        self.cut()?;
        if self.object.is_empty() {
            return Ok(None);
        }
        let cells = Cells { columns: &mut self.columns, take };
        let fault = serde_json::Deserializer::from_slice(&self.object).deserialize_map(cells).err();
        if fault.is_none() {
            self.text.progressed();
        }
        Ok(Some(RowEnd { line, fault: fault.map(|error| format!("the JSON is broken: {error} of the object")) }))
    }
}

struct Cells<'a> {
    columns: &'a mut Vec<Column>,
    take: &'a mut dyn FnMut(Field),
}

impl<'de> Visitor<'de> for Cells<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<(), M::Error> {
        for at in 0..MAX_COLUMNS {
            let Some((name, value)) = map.next_entry::<String, &RawValue>()? else { return Ok(()) };
            if self.columns.get(at).is_none_or(|column| *column.name != name) {
                self.columns.truncate(at);
                self.columns.push(Column::new(&name));
            }
            let (text, json) = match value.get() {
                "null" => (Cow::from(""), false),
                quoted if quoted.starts_with('"') => {
                    (serde_json::from_str::<String>(quoted).map_err(serde::de::Error::custom)?.into(), false)
                }
                other => (other.into(), true),
            };
            (self.take)(Field { column: &self.columns[at], text: &text, json });
        }
        Err(serde::de::Error::custom(format_args!("there are more than {MAX_COLUMNS} names")))
    }
}
