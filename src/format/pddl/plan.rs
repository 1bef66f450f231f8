//! A planner's plan: one action a line, and comments after `;`.

use super::{Place, beside, direction, direction_name, place};
use crate::geometry::Direction;
use crate::level::Level;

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

/// A plan says more than LURD does: where the player starts, and which steps push.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// With capitals on the steps that it calls pushes.
    pub(crate) lurd: String,
    start: Option<Place>,
}

impl Plan {
    /// Why the plan is none for this level, if its steps were `played` so.
    pub(crate) fn fault(&self, level: &Level, played: &str) -> Option<String> {
        let player = (level.player().x() as i32 + 1, level.player().y() as i32 + 1);
        // A problem may leave the outer wall unnamed, and then counts from the first floor.
        let fits = |named: i32, actual: i32| named == actual || named == actual - 1;
        if self.start.is_some_and(|start| !fits(start.0, player.0) || !fits(start.1, player.1)) {
            return Some("the first action does not start where the player stands".into());
        }
        let (number, (_, step)) =
            (1..).zip(self.lurd.chars().zip(played.chars())).find(|(_, (said, was))| said != was)?;
        Some(format!("action {number} {}", if step.is_uppercase() { "walks into a box" } else { "pushes no box" }))
    }
}

/// The plan, or why the lines are none.
pub(crate) fn read<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Plan, String> {
    let (mut lurd, mut start, mut player) = (String::new(), None, None);
    for (number, line) in (1..).zip(lines) {
        let Action { is_push, cells, direction } = action(line).ok_or_else(|| format!("`{line:.40}` is no action"))?;
        if cells.array_windows().any(|&[cell, next]| beside(cell, direction) != next) {
            return Err(format!("the cells of action {number} do not lie in its direction"));
        }
        if player.replace(cells[1]).is_some_and(|player| player != cells[0]) {
            return Err(format!("action {number} does not start where the one before it ends"));
        }
        start.get_or_insert(cells[0]);
        let letter = &direction_name(direction)[..1];
        lurd += &if is_push { letter.to_uppercase() } else { letter.to_owned() };
    }
    Ok(Plan { lurd, start })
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
