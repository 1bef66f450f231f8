//! A level as a problem of our PDDL domain.

use crate::format::pddl::{TITLE, direction_name};
use crate::format::{Record, one_line};
use crate::geometry::{Cell, Direction, Rect};
use crate::level::Level;
use crate::level::tile::{BOX, GOAL, PLAYER};

pub(super) fn problem(record: &Record, level: &Level, out: &mut Vec<u8>) -> Result<(), String> {
    let name = |cell: Cell| format!("pos-{:02}-{:02}", cell.x() + 1, cell.y() + 1);
    let grid = Rect { left: 0, top: 0, width: level.width(), height: level.height() };
    // A piece that the player cannot get at still makes the level unsolvable, unless it is a box on its goal.
    let is_open = |cell: Cell| level.floor_plane().contains(cell) || matches!(level.flags(cell), BOX | GOAL);
    let stones = grid.cells().filter(|&cell| is_open(cell) && level.flags(cell) & BOX != 0);
    let stones: Vec<_> = stones.zip(1..).map(|(cell, number)| (cell, format!("stone-{number:02}"))).collect();
    if stones.is_empty() {
        return Err("a level with no box on its floor".into());
    }

    let mut lines = vec![format!("(define (problem {})", level.id())];
    lines.extend((!record.title.is_empty()).then(|| format!("  {TITLE}{}", one_line(&record.title))));
    lines.extend(level.to_string().lines().map(|row| format!("  ; {row}")));
    lines.extend(["  (:domain sokoban-sequential)", "  (:objects"].map(String::from));
    lines.push("    dir-up dir-right dir-down dir-left - direction".into());
    lines.push("    player-01 - player".into());
    lines.extend(stones.iter().map(|(_, stone)| format!("    {stone} - stone")));
    let cells: Vec<_> = grid.cells().map(name).collect();
    lines.extend(cells.chunks(grid.width).map(|row| format!("    {} - location", row.join(" "))));
    lines.extend(["  )", "  (:init", "    (= (total-cost) 0)"].map(String::from));
    lines.push(format!("    (at player-01 {})", name(level.player())));
    for (cell, stone) in &stones {
        lines.push(format!("    (at {stone} {})", name(*cell)));
        lines.extend((level.flags(*cell) & GOAL != 0).then(|| format!("    (at-goal {stone})")));
    }
    for cell in grid.cells().filter(|&cell| is_open(cell)) {
        let (here, flags) = (name(cell), level.flags(cell));
        lines.push(format!("    ({} {here})", if flags & GOAL != 0 { "IS-GOAL" } else { "IS-NONGOAL" }));
        lines.extend((flags & (BOX | PLAYER) == 0).then(|| format!("    (clear {here})")));
        for way in Direction::ALL.into_iter().filter(|_| level.floor_plane().contains(cell)) {
            let next = Some(cell.step(way)).filter(|&next| level.floor_plane().contains(next));
            lines.extend(next.map(|next| format!("    (MOVE-DIR {here} {} dir-{})", name(next), direction_name(way))));
        }
    }
    let goals: Vec<_> = stones.iter().map(|(_, stone)| format!("(at-goal {stone})")).collect();
    lines.extend(["  )".into(), format!("  (:goal (and {}))", goals.join(" "))]);
    lines.push("  (:metric minimize (total-cost)))\n".into());
    out.extend(lines.join("\n").bytes());
    Ok(())
}
