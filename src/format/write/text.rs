//! Formats that draw boards in symbols. Each returns what it cannot express as its error.

use std::io::Write;

use crate::format::{Record, one_line};
use crate::level::tile::{self, WALL};
use crate::level::{Level, Tile};

pub(super) const SLC_START: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<SokobanLevels>
  <Title>Levels</Title>
  <Description></Description>
  <LevelCollection Copyright="">
"#;
pub(super) const SLC_END: &str = "  </LevelCollection>\n</SokobanLevels>\n";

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

pub(super) fn xsb(record: &Record, level: &Level, out: &mut Vec<u8>) {
    if has_walled_ends(level) {
        out.extend(rows(level).map(xsb_row).collect::<Vec<_>>().join(&b'\n'));
    } else {
        level.write_board(out);
    }
    xsb_notes(record, out);
}

/// What follows the last row of a board.
pub(super) fn xsb_notes(record: &Record, out: &mut Vec<u8>) {
    out.push(b'\n');
    if !record.title.is_empty() {
        out.extend(format!("Title: {}\n", one_line(&record.title)).bytes());
    }
    if let Some(solution) = &record.solution {
        out.extend(format!("Solution\n{solution}\n").bytes());
    }
    out.push(b'\n');
}

pub(super) fn slc(record: &Record, level: &Level, out: &mut Vec<u8>) {
    let (title, width, height) = (one_line(&record.title), level.width(), level.height());
    // SLC programs expect an Id on every level.
    let id = if title.is_empty() {
        record.index.saturating_add(1).to_string().into()
    } else {
        quick_xml::escape::escape(&title)
    };
    writeln!(out, r#"    <Level Id="{id}" Width="{width}" Height="{height}">"#).expect("writes to memory");
    for row in rows(level) {
        out.extend([b"      <L>", xsb_row(row).as_slice(), b"</L>\n"].concat());
    }
    out.extend(b"    </Level>\n");
}

/// `symbols` has one for each of [`Tile::ALL`].
fn draw(level: &Level, symbols: [&str; 7], gap: &str, out: &mut Vec<u8>) -> Result<(), String> {
    if !has_walled_ends(level) {
        return Err("a board whose first or last row has no wall".into());
    }
    let symbol =
        |&flags: &u8| Tile::ALL.into_iter().zip(symbols).find(|pair| pair.0.flags() == flags).map_or("", |pair| pair.1);
    for row in rows(level) {
        out.extend(row.iter().map(symbol).collect::<Vec<_>>().join(gap).bytes().chain(*b"\n"));
    }
    out.push(b'\n');
    Ok(())
}

pub(super) fn ragen(level: &Level, out: &mut Vec<u8>) -> Result<(), String> {
    draw(level, ["_", "#", "O", "X", "√", "P", "S"], "", out)
}

pub(super) fn reasoning_gym(level: &Level, out: &mut Vec<u8>) -> Result<(), String> {
    draw(level, ["-", "+", "X", "@", "$", "*", "%"], " ", out)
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
