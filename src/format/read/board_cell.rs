//! A board in one cell of a table: as lines, as a JSON or Python list of rows, or as a grid of cells.

use serde_json::Value;

use super::parser::Board;
use crate::format::{Symbols, board};
use crate::level::LevelError;

/// The board in a cell, or why there is none.
pub(super) fn read(text: &str, symbols: Option<Symbols>) -> Board {
    let broken = |cause: &str| Board::Broken(LevelError::Syntax(cause.to_owned()));
    let bare = text.trim_start();
    if bare.is_empty() {
        return broken("the row's board is empty");
    }
    if !bare.starts_with(['[', '{']) {
        return Board::Text(board::join_lines(text), symbols);
    }
    match rows_of_list(bare) {
        // Digits that stand for cells are no run lengths.
        Some((rows, true)) if symbols.is_none() && rows.contains(|symbol: char| symbol.is_ascii_digit()) => {
            Board::Broken(LevelError::Numbers)
        }
        Some((rows, _)) => Board::Text(rows, symbols),
        None => broken("the board is not text, a list of rows, or a grid of single symbols"),
    }
}

/// The rows joined by `|`, and whether they were given cell by cell.
fn rows_of_list(text: &str) -> Option<(String, bool)> {
    // No symbol is a quotation mark, so Python's lists differ from JSON's in nothing else.
    let list: Vec<Value> = serde_json::from_str(&text.replace('\'', "\"")).ok()?;
    let cell = |cell: &Value| match cell {
        Value::String(symbol) if symbol.chars().count() <= 1 => Some(symbol.chars().next().unwrap_or(' ')),
        Value::Number(number) => {
            number.as_f64().filter(|n| n.fract() == 0.0 && *n >= 0.0).and_then(|n| char::from_digit(n as u32, 10))
        }
        _ => None,
    };
    let row = |row: &Value| match row {
        Value::String(row) => Some(row.trim_end_matches('\n').to_owned()),
        Value::Array(cells) => cells.iter().map(cell).collect(),
        _ => None,
    };
    let rows = list.iter().map(row).collect::<Option<Vec<String>>>()?;
    Some((rows.join("|"), list.first()?.is_array()))
}

/// Whether a cell holds a board and nothing else, be it valid or not, and in known symbols or not.
pub(super) fn holds_board(text: &str, symbols: Option<Symbols>) -> bool {
    match read(text, symbols) {
        Board::Text(rows, _) => {
            let drawn: Vec<_> = rows.split('|').map(str::trim).filter(|row| !row.is_empty()).collect();
            let has_word = rows.as_bytes().windows(3).any(|three| three.iter().all(u8::is_ascii_lowercase));
            let is_walled = |row: &&str| row.contains('#') || row.starts_with("+ +");
            let is_drawn =
                drawn.len() >= 3 && !has_word && drawn.first().into_iter().chain(drawn.last()).all(is_walled);
            is_drawn || drawn.len() >= 3 && Board::Text(rows, symbols).check().is_ok()
        }
        Board::Broken(LevelError::Numbers) => {
            rows_of_list(text.trim_start()).is_some_and(|(rows, _)| is_walled_grid(&rows))
        }
        _ => false,
    }
}

/// Whether the first and the last of at least three rows are all one digit.
fn is_walled_grid(rows: &str) -> bool {
    let rows: Vec<_> = rows.split('|').collect();
    let wall = rows[0].chars().next();
    rows.len() >= 3 && [rows[0], rows[rows.len() - 1]].iter().all(|row| row.chars().all(|cell| Some(cell) == wall))
}

/// The text of the value at `path`, which has dots between keys, in the JSON object `text`.
pub(super) fn nested(text: &str, path: &str) -> Option<String> {
    let whole: Value = serde_json::from_str(text).ok()?;
    path.split('.').try_fold(&whole, |value, key| value.get(key)).map(as_text)
}

/// Adds the paths of all boards in the JSON object `text`, which stands in the column `name`.
pub(super) fn find_nested(name: &str, text: &str, symbols: Option<Symbols>, found: &mut Vec<String>) {
    fn search(path: &str, value: &Value, symbols: Option<Symbols>, found: &mut Vec<String>) {
        for (key, inner) in value.as_object().into_iter().flatten() {
            let path = format!("{path}.{key}");
            if inner.is_object() {
                search(&path, inner, symbols, found);
            } else if holds_board(&as_text(inner), symbols) {
                found.push(path);
            }
        }
    }
    if let Some(value) = text.trim_start().starts_with('{').then(|| serde_json::from_str(text).ok()).flatten() {
        search(name, &value, symbols, found);
    }
}

/// Whether a JSON value is a board, or an object that has one or has the key `key`.
pub(super) fn is_row(value: &Value, key: &str, symbols: Option<Symbols>) -> bool {
    match value {
        Value::Object(row) => row.iter().any(|(name, inner)| {
            let is_named = name.eq_ignore_ascii_case(key)
                && !inner.as_array().is_some_and(|list| list.iter().any(Value::is_object));
            is_named
                || inner
                    .as_object()
                    .map_or_else(|| holds_board(&as_text(inner), symbols), |_| is_row(inner, key, symbols))
        }),
        _ => holds_board(&as_text(value), symbols),
    }
}

fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}
