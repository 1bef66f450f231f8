//! SLC: `<Level Id="title"><L>row</L>…</Level>`. Entities that a DOCTYPE defines are never expanded.

use std::sync::Arc;

use quick_xml::XmlVersion;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};

use super::error::ReadError;
use super::parser::{Board, Moves, Parser};
use super::text::Text;
use crate::format::{Record, Symbols, notes};
use crate::level::LevelError;

pub(super) struct Slc<'a> {
    xml: quick_xml::Reader<Text<'a>>,
    buffer: Vec<u8>,
    depth: usize,
    symbols: Option<Symbols>,
    /// The collection's notes so far, and as its levels share them.
    notes: String,
    shared_notes: Option<Arc<str>>,
}

impl<'a> Slc<'a> {
    pub fn new(text: Text<'a>, symbols: Option<Symbols>) -> Self {
        let xml = quick_xml::Reader::from_reader(text);
        Self { xml, buffer: Vec::new(), depth: 0, symbols, notes: String::new(), shared_notes: None }
    }
}

fn is(tag: impl AsRef<[u8]>, name: &str) -> bool {
    tag.as_ref().eq_ignore_ascii_case(name.as_bytes())
}

fn attribute(tag: &BytesStart, name: &str) -> String {
    let found = tag.attributes().with_checks(false).map_while(Result::ok).find(|it| is(it.key.as_ref(), name));
    found.map_or_else(String::new, |found| {
        found.normalized_value(XmlVersion::Explicit1_0).unwrap_or_else(|_| found.value.clone()).into_owned()
    })
}

/// SLC names an author in the attribute `Copyright`.
fn add_author(tag: &BytesStart, to: &mut String) {
    let author = attribute(tag, "copyright");
    if notes::value(to, "Copyright") != Some(author.trim()) {
        notes::add_keyed(to, "Author", &author);
    }
}

/// Adds the `text` of the element `name` to the notes, if it is one that describes the collection.
fn add_element(name: &str, text: &str, to: &mut String) {
    match notes::SLC_KEYS.into_iter().find(|key| is(name, key)) {
        Some("Title") if text == notes::SLC_UNTITLED => {}
        Some(key) => notes::add_keyed(to, key, text),
        None if is(name, "description") => {
            notes::add(to, &text.lines().map(str::trim).collect::<Vec<_>>().join("\n"));
        }
        None => {}
    }
}

fn resolve(entity: &BytesRef) -> Option<char> {
    let symbol = entity.resolve_char_ref().ok()?.or_else(|| resolve_predefined_entity(entity)?.chars().next())?;
    Some(if symbol == '\u{A0}' { ' ' } else { symbol })
}

impl Parser for Slc<'_> {
    fn next(&mut self, record: &mut Record, _: &mut Vec<Moves>) -> Result<Option<Board>, ReadError> {
        // `text` is that of the innermost element.
        let (mut rows, mut text, mut is_in_row, mut fault) = (String::new(), String::new(), false, None);
        let mut is_in_level = false;
        loop {
            self.buffer.clear();
            let event = self.xml.read_event_into(&mut self.buffer);
            let (line, garbled) = (self.xml.get_ref().line(), &self.xml.get_ref().garbled);
            let event = event.map_err(|error| ReadError::at(line, format!("the XML is broken: {error}")))?;
            garbled.text(event.as_bytes(), line);
            let is_empty = matches!(event, Event::Empty(_));
            match event {
                Event::Start(tag) | Event::Empty(tag) => {
                    let name = tag.local_name();
                    self.depth += usize::from(!is_empty);
                    is_in_row = is(name.as_ref(), "l");
                    text.clear();
                    if is_in_row && is_empty {
                        is_in_row = false;
                        rows.push('|');
                    } else if is(name.as_ref(), "level") {
                        (record.line, record.title, is_in_level) = (line, attribute(&tag, "id"), true);
                        add_author(&tag, &mut record.notes);
                        rows.clear();
                        if is_empty {
                            break;
                        }
                    } else if is(name.as_ref(), "levelcollection") {
                        add_author(&tag, &mut self.notes);
                    }
                }
                Event::End(tag) => {
                    let name = tag.local_name();
                    self.depth = self.depth.saturating_sub(1);
                    if is(name.as_ref(), "level") {
                        break;
                    }
                    if std::mem::take(&mut is_in_row) {
                        rows.extend([&text, "|"]);
                    } else {
                        add_element(
                            name.as_ref(),
                            &text,
                            if is_in_level { &mut record.notes } else { &mut self.notes },
                        );
                    }
                    text.clear();
                }
                Event::Text(part) => text.push_str(&part),
                Event::CData(part) => text.push_str(&part),
                Event::GeneralRef(entity) => match resolve(&entity) {
                    Some(symbol) => text.push(symbol),
                    None if is_in_row => {
                        let name = &*entity;
                        fault =
                            Some(format!("a row uses the entity &{name:.40};, which is not expanded; write it out"));
                    }
                    None => text.extend(["&", &entity, ";"]),
                },
                Event::Eof if self.depth > 0 => {
                    return Err(ReadError::at(line, "the XML ends before its tags are closed"));
                }
                Event::Eof => return Ok(None),
                _ => {}
            }
        }
        self.xml.get_mut().progressed();
        // Notes that come after a level start another collection.
        if !self.notes.is_empty() {
            self.shared_notes = Some(std::mem::take(&mut self.notes).into());
        }
        record.collection_notes.clone_from(&self.shared_notes);
        rows.pop();
        Ok(Some(fault.map_or(Board::Text(rows, self.symbols), |cause| Board::Broken(LevelError::Syntax(cause)))))
    }
}
