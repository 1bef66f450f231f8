//! The facts of one problem, and the board that they describe.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::format::pddl::{Place, beside, direction, place};
use crate::geometry::{Cell, Direction};
use crate::level::tile::{BOX, GOAL, PLAYER, WALL};
use crate::level::{Draft, LevelError};

const OTHER_GAME: &str =
    "each box must reach a goal of its own here, which with several boxes is another game than Sokoban";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Objects,
    Init,
    Goal,
    Other,
}

impl Section {
    pub fn named(word: &str) -> Self {
        match word {
            ":objects" => Self::Objects,
            ":init" => Self::Init,
            ":goal" => Self::Goal,
            _ => Self::Other,
        }
    }
}

#[derive(Default)]
pub(super) struct Problem {
    pub name: String,
    /// The last column and the last row that a name has.
    corner: Place,
    clear: FxHashSet<Place>,
    goals: FxHashSet<Place>,
    /// The player and the boxes, by name.
    things: FxHashMap<String, Place>,
    steps: FxHashSet<(Place, Direction)>,
    /// The boxes that are to reach any goal, and those that are to reach their own.
    to_any_goal: FxHashSet<String>,
    to_own_goal: FxHashSet<String>,
}

impl Problem {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn add_object(&mut self, name: String) {
        let _ = self.cell(&name);
    }

    fn cell(&mut self, name: &str) -> Result<Place, String> {
        let unknown =
            || format!("`{name}` is no cell's name such as pos-3-2 or loc_2_3, so this is no Sokoban problem");
        let (column, row) = place(name).ok_or_else(unknown)?;
        self.corner = (self.corner.0.max(column), self.corner.1.max(row));
        Ok((column, row))
    }

    /// Takes the words of a list, up to its end or to a list inside it.
    pub fn add(&mut self, section: Section, words: &[&str]) -> Result<(), String> {
        match (section, words) {
            (Section::Init, ["clear", cell]) => {
                let cell = self.cell(cell)?;
                self.clear.insert(cell);
            }
            (Section::Init, ["is-goal", cell]) => {
                let cell = self.cell(cell)?;
                self.goals.insert(cell);
            }
            (Section::Init, ["at-robot", cell]) => self.put("player", cell)?,
            (Section::Init, ["at", thing, cell]) => self.put(thing, cell)?,
            (Section::Init, ["move-dir" | "adjacent", from, to, way]) => {
                let (start, end) = (self.cell(from)?, self.cell(to)?);
                let way = direction(way).filter(|&way| beside(start, way) == end);
                self.steps.insert((start, way.ok_or_else(|| format!("no step that way leads from {from} to {to}"))?));
            }
            (Section::Goal, ["at-goal", stone]) => _ = self.to_any_goal.insert((*stone).into()),
            (Section::Goal, ["at", stone, cell]) => {
                let cell = self.cell(cell)?;
                self.goals.insert(cell);
                self.to_own_goal.insert((*stone).into());
            }
            (Section::Goal, [word, ..]) if *word != "and" => {
                return Err(format!("a goal with `{word}` is not Sokoban's"));
            }
            _ => {}
        }
        Ok(())
    }

    fn put(&mut self, thing: &str, cell: &str) -> Result<(), String> {
        let cell = self.cell(cell)?;
        let earlier = self.things.insert(thing.into(), cell).filter(|&earlier| earlier != cell);
        earlier.map_or(Ok(()), |_| Err(format!("`{thing}` is in two places")))
    }

    /// A cell is wall unless it is clear or holds a thing.
    pub fn draft(&self) -> Result<Draft, LevelError> {
        let mut cells: FxHashMap<Place, u8> = self.clear.iter().map(|&cell| (cell, 0)).collect();
        for (name, &cell) in &self.things {
            let flag = if name.starts_with("player") { PLAYER } else { BOX };
            if cells.insert(cell, flag).is_some_and(|earlier| earlier != 0 || flag == BOX) {
                return Err(LevelError::Syntax("a thing stands on another, or a box on a cell that is clear".into()));
            }
        }
        cells.iter_mut().filter(|(cell, _)| self.goals.contains(cell)).for_each(|(_, flags)| *flags |= GOAL);
        self.check_goal()?;
        let floor = self.floor(&cells)?;

        // What has no name is wall too, so the floor may reach the edge of the names.
        let (corner, all) = (self.corner, || cells.keys());
        let margin = |axis: fn(&Place) -> i32| {
            let for_floor = floor.iter().map(axis).min().map_or(0, |least| 2 - least);
            let before = for_floor.max(all().map(|cell| 1 - axis(cell)).max().unwrap_or(0)).max(0);
            (before, before + axis(&corner) + i32::from(floor.iter().any(|cell| axis(cell) == axis(&corner))))
        };
        let ((left, width), (top, height)) = (margin(|cell| cell.0), margin(|cell| cell.1));
        let mut draft = Draft::filled(width as usize, height as usize, WALL)?;
        for (&(column, row), &flags) in &cells {
            draft[Cell::new((column + left - 1) as usize, (row + top - 1) as usize)] = flags;
        }
        Ok(draft)
    }

    fn check_goal(&self) -> Result<(), LevelError> {
        let boxes: FxHashSet<_> = self.things.keys().filter(|name| !name.starts_with("player")).cloned().collect();
        let fault = if boxes == self.to_any_goal && self.to_own_goal.is_empty() {
            return Ok(());
        } else if boxes != self.to_own_goal || !self.to_any_goal.is_empty() {
            "the problem's goal is not that every box is on a goal"
        } else if boxes.len() > 1 {
            OTHER_GAME
        } else {
            return Ok(());
        };
        Err(LevelError::Syntax(fault.into()))
    }

    /// The cells that are joined to the player's. Each pair of them that touch must have its step.
    fn floor(&self, cells: &FxHashMap<Place, u8>) -> Result<FxHashSet<Place>, LevelError> {
        let players = cells.iter().filter(|(_, flags)| *flags & PLAYER != 0).map(|(&cell, _)| cell);
        let mut stack: Vec<_> = players.collect();
        let mut floor: FxHashSet<_> = stack.iter().copied().collect();
        while let Some(cell) = stack.pop() {
            for way in Direction::ALL.into_iter().filter(|&way| cells.contains_key(&beside(cell, way))) {
                if !self.steps.contains(&(cell, way)) {
                    let (column, row) = cell;
                    let cause = format!("a step from row {row}, column {column} is missing, which no board can show");
                    return Err(LevelError::Syntax(cause));
                }
                stack.extend(Some(beside(cell, way)).filter(|&next| floor.insert(next)));
            }
        }
        Ok(floor)
    }
}
