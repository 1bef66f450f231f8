//! A planner's plan: one action a line, and comments after `;`.

use super::{Place, beside, direction, direction_name, place};
use crate::geometry::Direction;

struct Action {
    is_push: bool,
    /// The player's cell, and those ahead of it.
    cells: Vec<Place>,
    direction: Direction,
}

/// The lines that say something, without their comments.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(|line| line.split(';').next().unwrap_or(line).trim()).filter(|line| !line.is_empty())
}

pub(crate) fn is_action(line: &str) -> bool {
    action(line).is_some()
}

/// Whether `text` starts as a plan does.
pub(crate) fn starts(text: &str) -> bool {
    lines(text).next().is_some_and(is_action)
}

/// The plan as LURD, or why it is none.
pub(crate) fn moves<'a>(lines: impl Iterator<Item = &'a str>) -> Result<String, String> {
    let (mut lurd, mut player) = (String::new(), None);
    for (number, line) in (1..).zip(lines) {
        let Action { is_push, cells, direction } = action(line).ok_or_else(|| format!("`{line:.40}` is no action"))?;
        if cells.array_windows().any(|&[cell, next]| beside(cell, direction) != next) {
            return Err(format!("the cells of action {number} do not lie in its direction"));
        }
        if player.replace(cells[1]).is_some_and(|player| player != cells[0]) {
            return Err(format!("action {number} does not start where the one before it ends"));
        }
        let letter = &direction_name(direction)[..1];
        lurd += &if is_push { letter.to_uppercase() } else { letter.to_owned() };
    }
    Ok(lurd)
}

/// Some planners write a number before the brackets, or a duration after them.
fn action(line: &str) -> Option<Action> {
    let (before, rest) = line.split_once('(')?;
    let (inside, after) = rest.split_once(')')?;
    let inside = inside.to_ascii_lowercase();
    let words: Vec<_> = inside.split_whitespace().collect();
    let is_push = match *words.first()? {
        "move" => false,
        "push" | "push-to-goal" | "push-to-nongoal" => true,
        _ => return None,
    };
    let cells: Vec<_> = words.iter().copied().filter_map(place).collect();
    let is_alone = ![before, after].iter().any(|text| text.contains(char::is_alphabetic));
    let direction = words.iter().copied().find_map(direction)?;
    (is_alone && cells.len() == 2 + usize::from(is_push)).then_some(Action { is_push, cells, direction })
}
