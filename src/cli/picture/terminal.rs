//! Boards as text.

use console::{Alignment, Style, pad_str};

use super::{Panel, sprites};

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
    // In the order of the sprites: the text, its colour and the background's.
    let cells = [
        ("  ", 0, 254),
        ("##", 239, 240),
        ("<>", 160, 254),
        ("[]", 52, 214),
        ("{}", 231, 29),
        ("()", 231, 26),
        ("(>", 231, 26),
    ]
    .map(|(text, ink, ground)| {
        Style::new().force_styling(true).bold().color256(ink).on_color256(ground).apply_to(text).to_string()
    });
    let draw = |panel: &Panel| {
        let mut rows = vec![vec!["  "; panel.level.width()]; panel.level.height()];
        sprites::cells(&panel.level).for_each(|(x, y, sprite)| rows[y][x] = &cells[sprite]);
        rows.into_iter().map(|row| row.concat()).chain([panel.title.clone(), panel.facts.clone()]).collect::<Vec<_>>()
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
