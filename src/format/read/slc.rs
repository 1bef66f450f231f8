//! SLC: `<Level Id="title"><L>row</L>…</Level>`. Entities that a DOCTYPE defines are never expanded.

use quick_xml::XmlVersion;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};

use super::error::ReadError;
use super::parser::{Board, Moves, Parser};
use super::text::Text;
use crate::format::{Record, Symbols};
use crate::level::LevelError;

pub(super) struct Slc<'a> {
    xml: quick_xml::Reader<Text<'a>>,
    buffer: Vec<u8>,
    depth: usize,
    symbols: Option<Symbols>,
}

impl<'a> Slc<'a> {
    pub fn new(text: Text<'a>, symbols: Option<Symbols>) -> Self {
        Self { xml: quick_xml::Reader::from_reader(text), buffer: Vec::new(), depth: 0, symbols }
    }
}

fn is(tag: impl AsRef<[u8]>, name: &str) -> bool {
    tag.as_ref().eq_ignore_ascii_case(name.as_bytes())
}

fn title(tag: &BytesStart) -> String {
    let id =
        tag.attributes().with_checks(false).map_while(Result::ok).find(|attribute| is(attribute.key.as_ref(), "id"));
    id.map_or_else(String::new, |id| {
        id.normalized_value(XmlVersion::Explicit1_0).unwrap_or_else(|_| id.value.clone()).into_owned()
    })
}

fn resolve(entity: &BytesRef) -> Option<char> {
    let symbol = entity.resolve_char_ref().ok()?.or_else(|| resolve_predefined_entity(entity)?.chars().next())?;
    Some(if symbol == '\u{A0}' { ' ' } else { symbol })
}

impl Parser for Slc<'_> {
    fn next(&mut self, record: &mut Record, _: &mut Vec<Moves>) -> Result<Option<Board>, ReadError> {
        let (mut rows, mut in_row, mut fault) = (String::new(), false, None);
        loop {
            self.buffer.clear();
            let event = self.xml.read_event_into(&mut self.buffer);
            let line = self.xml.get_ref().line();
            match event.map_err(|error| ReadError::at(line, format!("the XML is broken: {error}")))? {
                Event::Start(tag) => {
                    self.depth += 1;
                    in_row = is(tag.local_name().as_ref(), "l");
                    if is(tag.local_name().as_ref(), "level") {
                        (record.line, record.title) = (line, title(&tag));
                        rows.clear();
                    }
                }
                Event::Empty(tag) if is(tag.local_name().as_ref(), "l") => rows.push('|'),
                Event::Empty(tag) if is(tag.local_name().as_ref(), "level") => {
                    (record.line, record.title) = (line, title(&tag));
                    break;
                }
                Event::End(tag) => {
                    self.depth = self.depth.saturating_sub(1);
                    if is(tag.local_name().as_ref(), "level") {
                        break;
                    }
                    if std::mem::take(&mut in_row) {
                        rows.push('|');
                    }
                }
                Event::Text(text) if in_row => rows.push_str(&text),
                Event::CData(text) if in_row => rows.push_str(&text),
                Event::GeneralRef(entity) if in_row => match resolve(&entity) {
                    Some(symbol) => rows.push(symbol),
                    None => {
                        fault = Some(format!(
                            "a row uses the entity &{:.40};, which is not expanded; write it out",
                            &*entity
                        ))
                    }
                },
                Event::Eof if self.depth > 0 => {
                    return Err(ReadError::at(line, "the XML ends before its tags are closed"));
                }
                Event::Eof => return Ok(None),
                _ => {}
            }
        }
        self.xml.get_mut().progressed();
        rows.pop();
        Ok(Some(fault.map_or(Board::Text(rows, self.symbols), |cause| Board::Broken(LevelError::Syntax(cause)))))
    }
}
