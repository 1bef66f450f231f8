//! Formats that draw boards in symbols. Each returns what it cannot express as its error.

use std::io::Write;

use crate::format::line_kind::{LineKind, line_kind_in};
use crate::format::notes::{self, Owner};
use crate::format::symbols::SymbolSet;
use crate::format::{Invalid, Record, Symbols, one_line};
use crate::level::tile::{self, WALL};
use crate::level::{Level, Tile};
use crate::verify::is_lurd;

fn rows(level: &Level) -> std::slice::ChunksExact<'_, u8> {
    level.cells().chunks_exact(level.width())
}

/// Readers take a row with no wall for part of a board only between two that have one.
fn has_walled_ends(level: &Level) -> bool {
    [rows(level).next(), rows(level).next_back()].into_iter().flatten().all(|row| row.contains(&WALL))
}

fn xsb_row(row: &[u8]) -> Vec<u8> {
    const DASHED: tile::Symbols = tile::symbols(b"-#.$*@+");
    let mut line = Vec::new();
    tile::write_rows(row, row.len(), if row.contains(&WALL) { tile::XSB } else { DASHED }, 0, &mut line);
    line.truncate(line.trim_ascii_end().len());
    line
}

/// The board in `symbols`, and then its title, its notes and its solution. An invalid level is written as its text.
pub(super) fn xsb(record: &Record, symbols: Option<Symbols>, out: &mut Vec<u8>) -> Result<(), String> {
    match (&record.level, symbols.filter(|&symbols| symbols != Symbols::XSB)) {
        (Ok(level), None) if has_walled_ends(level) => {
            out.extend(rows(level).map(xsb_row).collect::<Vec<_>>().join(&b'\n'));
        }
        (Ok(level), None) => level.write_board(out),
        (Ok(level), Some(symbols)) => {
            let board = symbols.spell(level, '|').ok_or("a player on a goal in these symbols")?;
            let is_spaced = symbols == Symbols::known(SymbolSet::ReasoningGym);
            let lines = as_lines(&board, Some(symbols)).map(|lines| if is_spaced { spaced(&lines) } else { lines });
            out.extend(lines.unwrap_or(board).bytes());
        }
        (Err(invalid), symbols) => out.extend(invalid_text(invalid, symbols)?.bytes()),
    }
    out.push(b'\n');
    if !record.title.is_empty() {
        out.extend(format!("Title: {}\n", one_line(&record.title)).bytes());
    }
    notes::write(&record.notes, Owner::Level, out);
    match record.solution.as_deref().map(one_line) {
        Some(moves) if moves.trim().is_empty() || is_lurd(&moves) => out.extend(format!("Solution\n{moves}\n").bytes()),
        // Under the heading, other text could be read back as a board or a title.
        Some(text) => notes::write(&text, Owner::Level, out),
        None => {}
    }
    out.push(b'\n');
    Ok(())
}

/// `board` with a line for each row, if a reader would take all of those for one board.
fn as_lines(board: &str, symbols: Option<Symbols>) -> Option<String> {
    let kind = |(at, row): (usize, &str)| line_kind_in(row.as_bytes(), symbols, at > 0);
    let kinds: Vec<_> = board.split('|').enumerate().map(kind).collect();
    let are_rows = kinds.iter().all(|&kind| kind.is_row() || kind == LineKind::MaybeRow);
    (are_rows && kinds.first()?.is_row() && kinds.last()?.is_row()).then(|| board.replace('|', "\n"))
}

/// Rows with a space between each two cells, as reasoning-gym prints them.
fn spaced(lines: &str) -> String {
    let row = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(" ");
    lines.lines().map(row).collect::<Vec<_>>().join("\n")
}

/// The text of an invalid level, if it would be read as one level again.
fn invalid_text(invalid: &Invalid, symbols: Option<Symbols>) -> Result<String, String> {
    let board = invalid.board.replace(|symbol: char| symbol.is_control() && symbol != '\t', "\u{FFFD}");
    let is_one_row = || line_kind_in(board.as_bytes(), symbols, false).is_row();
    // A count at the end of a line would run on into the next.
    let lines = as_lines(&board, symbols).filter(|_| symbols.is_some() || !board.contains(['(', ')']));
    lines.or_else(|| is_one_row().then(|| board.clone())).ok_or_else(|| "an invalid level that is no drawing".into())
}

pub(super) fn slc(record: &Record, level: &Level, out: &mut Vec<u8>) {
    let (title, width, height) = (one_line(&record.title), level.width(), level.height());
    // SLC programs expect an Id on every level.
    let id = if title.is_empty() { record.index.saturating_add(1).to_string() } else { escaped(&title) };
    let credits: Vec<_> = notes::CREDITS.iter().filter_map(|key| notes::value(&record.notes, key)).collect();
    let credit =
        if credits.is_empty() { String::new() } else { format!(r#" Copyright="{}""#, escaped(&credits.join(", "))) };
    writeln!(out, r#"    <Level Id="{id}" Width="{width}" Height="{height}"{credit}>"#).expect("writes to memory");
    for row in rows(level) {
        out.extend([b"      <L>", xsb_row(row).as_slice(), b"</L>\n"].concat());
    }
    out.extend(b"    </Level>\n");
}

/// A line as text in XML.
pub(super) fn escaped(line: &str) -> String {
    quick_xml::escape::escape(one_line(line)).into_owned()
}

/// The board alone, in the symbols of RAGEN or of reasoning-gym.
pub(super) fn bare(level: &Level, set: SymbolSet, out: &mut Vec<u8>) -> Result<(), String> {
    let lines = Symbols::known(set).spell(level, '\n').filter(|_| has_walled_ends(level));
    let lines = lines.ok_or("a board whose first or last row has no wall")?;
    out.extend(if set == SymbolSet::ReasoningGym { spaced(&lines) } else { lines }.bytes().chain(*b"\n\n"));
    Ok(())
}

pub(super) fn boxoban(level: &Level, out: &mut Vec<u8>) -> Result<(), String> {
    if (level.width(), level.height()) != (10, 10) {
        return Err(format!("a {}x{} level: its levels are 10x10", level.width(), level.height()));
    }
    refuse_pieces_on_goals(level)?;
    // The loaders take a line for a row only if it starts and ends with a wall, so the space outside is filled.
    let cell = |(at, &flags): (usize, &u8)| if flags == 0 && !level.is_floor(at % 10, at / 10) { WALL } else { flags };
    let cells: Vec<_> = level.cells().iter().enumerate().map(cell).collect();
    if cells.chunks(10).any(|row| [row[0], row[9]] != [WALL; 2]) {
        return Err("a box or a goal outside the wall".into());
    }
    tile::write_rows(&cells, 10, tile::XSB, b'\n', out);
    out.extend(b"\n\n");
    Ok(())
}

pub(super) fn refuse_pieces_on_goals(level: &Level) -> Result<(), String> {
    let on_goal = |flags: &u8| [Tile::BoxOnGoal.flags(), Tile::PlayerOnGoal.flags()].contains(flags);
    if level.cells().iter().any(on_goal) { Err("a box or the player on a goal".into()) } else { Ok(()) }
}
