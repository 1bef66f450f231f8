//! CSV and JSONL: the same columns in two spellings.

use std::io::Write;

use super::WriteOptions;
use crate::format::{Record, guard_formula};
use crate::level::{Level, Metrics};

/// A way to spell cells.
trait Cells {
    /// Starts a cell, and returns where to write it.
    fn cell(&mut self, name: &str) -> &mut Vec<u8>;
    fn missing(&mut self, name: &str);
    /// Text from outside.
    fn text(&mut self, name: &str, text: &str);
    /// Text of our own, which needs no escaping.
    fn word(&mut self, name: &str, write: impl FnOnce(&mut Vec<u8>));
    fn json(&mut self, name: &str, json: &str);

    #[inline(always)]
    fn optional<T>(&mut self, name: &str, value: Option<T>, write: impl FnOnce(&mut Self, T)) {
        match value {
            Some(value) => write(self, value),
            None => self.missing(name),
        }
    }

    #[inline(always)]
    fn count(&mut self, name: &str, count: Option<u64>) {
        self.optional(name, count, |cells, count| {
            let out = cells.cell(name);
            match count {
                0..10 => out.push(b'0' + count as u8),
                10..100 => out.extend([b'0' + count as u8 / 10, b'0' + count as u8 % 10]),
                _ => out.extend_from_slice(itoa::Buffer::new().format(count).as_bytes()),
            }
        });
    }

    #[inline(always)]
    fn name(&mut self, name: &str, value: Option<&'static str>) {
        self.optional(name, value, |cells, value| cells.word(name, |out| out.extend_from_slice(value.as_bytes())));
    }
}

/// The one list of columns. New ones go on the end.
#[inline(always)]
fn columns(record: &Record, options: &WriteOptions, cells: &mut impl Cells) {
    let level = record.level.as_ref().ok();
    let measure = |measure: fn(&Level) -> usize| level.map(|level| measure(level) as u64);
    cells.count("index", Some(record.index));
    cells.optional("id", level, |cells, level| cells.word("id", |out| out.extend(level.id().text())));
    cells.text("source", &record.source);
    cells.text("title", &record.title);
    cells.count("width", measure(Level::width));
    cells.count("height", measure(Level::height));
    cells.count("boxes", measure(Level::boxes));
    cells.count("floor", measure(Level::floor));
    cells.name("status", record.status.map(|status| status.name()));
    cells.name("objective", record.objective.map(|objective| objective.name()));
    cells.count("pushes", record.pushes);
    cells.count("moves", record.moves);
    cells.optional("solution", record.solution.as_ref(), |cells, solution| cells.text("solution", solution));
    cells.count("expanded", record.expanded);
    if options.timings {
        cells.optional("solve_us", record.elapsed.map(|elapsed| elapsed.as_nanos() as u64), |cells, nanos| {
            let (out, digit) = (cells.cell("solve_us"), |unit: u64| b'0' + (nanos / unit % 10) as u8);
            out.extend_from_slice(itoa::Buffer::new().format(nanos / 1000).as_bytes());
            out.extend([b'.', digit(100), digit(10), digit(1)]);
        });
    }
    match &record.level {
        Ok(level) => cells.word("board", |out| level.write_board(out)),
        Err(invalid) => cells.text("board", &invalid.board),
    }
    cells.text("detail", &record.detail);
    if options.metrics {
        let unknown = Metrics::default();
        for (&(name, decimals), value) in
            Metrics::COLUMNS.iter().zip(record.metrics.as_deref().unwrap_or(&unknown).values())
        {
            cells.optional(name, value, |cells, value| {
                write!(cells.cell(name), "{value:.decimals$}").expect("writes to memory")
            });
        }
    }
    if let Some(client) = options.actions {
        cells.optional("actions", record.solution.as_ref(), |cells, solution| {
            let numbers: String =
                client.numbers(solution).flat_map(|number| [',', char::from(b'0' + number)]).skip(1).collect();
            cells.json("actions", &format!("[{numbers}]"));
        });
    }
    for name in &options.extra {
        cells.optional(name, record.extra.iter().find(|extra| *extra.name == **name), |cells, extra| {
            if extra.json { cells.json(name, &extra.text) } else { cells.text(name, &extra.text) }
        });
    }
}

struct Csv<'a> {
    out: &'a mut Vec<u8>,
    started: bool,
}

impl Csv<'_> {
    /// Semicolons and tabs are quoted too, for spreadsheets that split on them.
    #[inline(always)]
    fn quoted(&mut self, text: &str) {
        let out = self.cell("");
        if !text.bytes().fold(false, |found, byte| found | matches!(byte, b',' | b'"' | b';' | ..b' ')) {
            return out.extend_from_slice(text.as_bytes());
        }
        let start = out.len() + 1;
        out.resize(start + 2 * text.len() + 1, b'"');
        let (_, _, length) = csv_core::quote(text.as_bytes(), &mut out[start..], b'"', b'"', true);
        out.truncate(start + length);
        out.push(b'"');
    }
}

impl Cells for Csv<'_> {
    #[inline(always)]
    fn cell(&mut self, _: &str) -> &mut Vec<u8> {
        if std::mem::replace(&mut self.started, true) {
            self.out.push(b',');
        }
        self.out
    }

    #[inline(always)]
    fn missing(&mut self, name: &str) {
        self.cell(name);
    }

    #[inline(always)]
    fn text(&mut self, _: &str, text: &str) {
        self.quoted(&guard_formula(text));
    }

    #[inline(always)]
    fn word(&mut self, name: &str, write: impl FnOnce(&mut Vec<u8>)) {
        write(self.cell(name));
    }

    fn json(&mut self, _: &str, json: &str) {
        self.quoted(json);
    }
}

struct Json<'a> {
    out: &'a mut Vec<u8>,
    started: bool,
}

fn json_string(out: &mut Vec<u8>, text: &str) {
    serde_json::to_writer(out, text).expect("writes to memory");
}

impl Cells for Json<'_> {
    fn cell(&mut self, name: &str) -> &mut Vec<u8> {
        self.out.push(if std::mem::replace(&mut self.started, true) { b',' } else { b'{' });
        json_string(self.out, name);
        self.out.push(b':');
        self.out
    }

    fn missing(&mut self, name: &str) {
        self.json(name, "null");
    }

    fn text(&mut self, name: &str, text: &str) {
        json_string(self.cell(name), text);
    }

    fn word(&mut self, name: &str, write: impl FnOnce(&mut Vec<u8>)) {
        self.cell(name).push(b'"');
        write(self.out);
        self.out.push(b'"');
    }

    fn json(&mut self, name: &str, json: &str) {
        self.cell(name).extend(json.bytes().filter(|&byte| byte != b'\n'));
    }
}

/// Spells each cell as its column's name.
struct Header<'a>(Csv<'a>, Vec<u8>);

impl Cells for Header<'_> {
    fn cell(&mut self, name: &str) -> &mut Vec<u8> {
        self.0.text(name, name);
        &mut self.1
    }

    fn missing(&mut self, name: &str) {
        self.cell(name);
    }

    fn text(&mut self, name: &str, _: &str) {
        self.cell(name);
    }

    fn word(&mut self, name: &str, _: impl FnOnce(&mut Vec<u8>)) {
        self.cell(name);
    }

    fn json(&mut self, name: &str, _: &str) {
        self.cell(name);
    }
}

pub(super) fn csv_header(options: &WriteOptions) -> Vec<u8> {
    let mut out = Vec::new();
    columns(&Record::blank(0, "".into(), 0), options, &mut Header(Csv { out: &mut out, started: false }, Vec::new()));
    out.push(b'\n');
    out
}

pub(super) fn csv_row(record: &Record, options: &WriteOptions, out: &mut Vec<u8>) {
    columns(record, options, &mut Csv { out, started: false });
    out.push(b'\n');
}

pub(super) fn json_row(record: &Record, options: &WriteOptions, out: &mut Vec<u8>) {
    columns(record, options, &mut Json { out, started: false });
    out.extend(b"}\n");
}
