//! The notes of the collections that a file's levels come from.

use std::collections::HashSet;
use std::io::{self, Write};
use std::sync::Arc;

use super::text::escaped;
use crate::format::notes::{self, CREDITS, Owner, SLC_KEYS, SLC_UNTITLED};

/// A file of XSB or SLC has one heading, which is that of its first level's collection.
#[derive(Debug, Default)]
pub(super) struct Collections {
    /// `None` until the heading is written.
    first: Option<Arc<str>>,
    others: HashSet<Arc<str>>,
}

impl Collections {
    /// Writes a `level` of XSB that comes from a collection with these notes.
    ///
    /// The notes of another collection than the first go under the first level from it, and its credits under each.
    pub fn write_xsb(&mut self, level: &[u8], notes: Option<Arc<str>>, out: &mut impl Write) -> io::Result<()> {
        let mut lines = Vec::new();
        match (&self.first, notes) {
            (None, notes) => {
                notes::write(self.first.insert(notes.unwrap_or_default()), Owner::Collection, &mut lines);
                lines.extend((!lines.is_empty()).then_some(b'\n'));
                out.write_all(&lines)?;
                out.write_all(level)
            }
            (Some(first), Some(notes)) if *first != notes => {
                let shown = if self.others.insert(Arc::clone(&notes)) { notes.to_string() } else { credits(&notes) };
                notes::write(&shown, Owner::Level, &mut lines);
                // A level ends with a blank line.
                let (body, end) = level.split_at(level.len().saturating_sub(1));
                out.write_all(&[body, &lines, end].concat())
            }
            _ => out.write_all(level),
        }
    }

    /// Writes a `level` of SLC that comes from a collection with these notes.
    ///
    /// A level from another collection than the first gets that collection's author, unless it has its own.
    pub fn write_slc(&mut self, level: &[u8], notes: Option<Arc<str>>, out: &mut impl Write) -> io::Result<()> {
        let notes = notes.unwrap_or_default();
        let Some(first) = &self.first else {
            out.write_all(slc_heading(self.first.insert(notes)).as_bytes())?;
            return out.write_all(level);
        };
        let (tag, rest) = level.split_at(memchr::memchr(b'>', level).unwrap_or(0));
        match (*first != notes).then(|| author(&notes)).flatten() {
            Some(author) if memchr::memmem::find(tag, b" Copyright=\"").is_none() => {
                out.write_all(&[tag, format!(r#" Copyright="{}""#, escaped(author)).as_bytes(), rest].concat())
            }
            _ => out.write_all(level),
        }
    }

    pub fn finish_slc(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.write_slc(b"  </LevelCollection>\n</SokobanLevels>\n", None, out)
    }
}

fn credits(notes: &str) -> String {
    notes.lines().filter(|line| notes::value_of(line, &CREDITS).is_some()).collect::<Vec<_>>().join("\n")
}

fn author(notes: &str) -> Option<&str> {
    CREDITS.iter().find_map(|key| notes::value(notes, key))
}

/// Notes for which SLC has no element or attribute make up the description.
fn slc_heading(notes: &str) -> String {
    let mut lines: Vec<_> = notes.lines().collect();
    let mut take = |key: &str| {
        let at = lines.iter().position(|line| notes::value_of(line, &[key]).is_some())?;
        notes::value_of(lines.remove(at), &[key]).map(escaped)
    };
    let [title, email, url] = SLC_KEYS.map(&mut take);
    let author = take("Author").or_else(|| author(notes).map(escaped)).unwrap_or_default();
    let element = |name: &str, text: Option<String>| text.map(|text| format!("  <{name}>{text}</{name}>\n"));
    let elements = [
        element("Title", title.or(Some(SLC_UNTITLED.into()))),
        element("Description", Some(lines.into_iter().map(escaped).collect::<Vec<_>>().join("\n"))),
        element("Email", email),
        element("Url", url),
    ];
    let elements: String = elements.into_iter().flatten().collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<SokobanLevels>\n{elements}  <LevelCollection Copyright=\"{author}\">\n"
    )
}
