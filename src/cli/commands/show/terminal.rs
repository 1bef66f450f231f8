//! Boards as text.

use console::{Alignment, Style, pad_str};
use sokomill::Tile;
use sokomill::picture::Panel;

const GAP: &str = "   ";

/// XSB with a comment above it, which reads back as the same level.
pub fn plain(panel: &Panel) -> String {
    let facts = if panel.facts.is_empty() { String::new() } else { format!(" ({})", panel.facts) };
    format!("; {}{facts}\n{}\n\n", panel.title, panel.level)
}

/// The columns that a panel takes in [`coloured`], with the gap after it.
pub fn width(panel: &Panel) -> usize {
    (2 * panel.level.width()).max(panel.facts.len()) + GAP.len()
}

/// Panels side by side, two columns to a cell.
pub fn coloured(panels: &[Panel]) -> String {
    let draw = |panel: &Panel| {
        let level = &panel.level;
        let row = |y| (0..level.width()).filter_map(|x| Some(cell(level.tile(x, y)?, level.is_floor(x, y)))).collect();
        (0..level.height()).map(row).chain([panel.title.clone(), panel.facts.clone()]).collect::<Vec<String>>()
    };
    let drawn: Vec<_> = panels.iter().map(draw).collect();
    let line = |y: usize| {
        let part = |(lines, panel): (&Vec<String>, _)| {
            pad_str(lines.get(y).map_or("", String::as_str), width(panel) - GAP.len(), Alignment::Left, Some("…"))
                .into_owned()
        };
        drawn.iter().zip(panels).map(part).collect::<Vec<_>>().join(GAP).trim_end().to_owned() + "\n"
    };
    (0..=drawn.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect()
}

fn cell(tile: Tile, is_floor: bool) -> String {
    // The text, its colour and the background's.
    let (text, ink, ground) = match tile {
        Tile::Empty if !is_floor => return "  ".into(),
        Tile::Empty => ("  ", 0, 254),
        Tile::Wall => ("##", 239, 240),
        Tile::Goal => ("<>", 160, 254),
        Tile::Box => ("[]", 52, 214),
        Tile::BoxOnGoal => ("{}", 231, 29),
        Tile::Player => ("()", 231, 26),
        Tile::PlayerOnGoal => ("(>", 231, 26),
    };
    Style::new().force_styling(true).bold().color256(ink).on_color256(ground).apply_to(text).to_string()
}
