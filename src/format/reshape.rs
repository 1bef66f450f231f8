//! Changes to a record's level that keep the rest of the record true.

use super::Record;
use crate::geometry::{Direction, Directions, Symmetry};
use crate::level::Level;
use crate::verify::verify;

impl Record {
    /// [Tidies](Level::tidied) the level, but for the nooks that the stored solution enters.
    ///
    /// Measures describe the floor, so they are dropped if that changes. Returns whether there were any to drop.
    pub fn tidy(&mut self) -> bool {
        let Ok(level) = &self.level else { return false };
        let solution = self.solution.as_ref().and_then(|moves| verify(level, moves).ok());
        let tidy = level.tidied_sparing(&level.traffic(solution.iter().flat_map(|solution| solution.directions())));
        let is_smaller = tidy.floor() < level.floor();
        self.replace_level(tidy, "tidied");
        self.metrics.take_if(|_| is_smaller).is_some()
    }

    /// The record with its level turned, and with it the solution and any `best_moves`.
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let mut record = self.clone();
        let Ok(level) = &self.level else { return record };
        record.replace_level(level.transformed(symmetry), "turned");
        record.solution = self.solution.as_deref().map(|moves| symmetry.letters(moves).collect());
        for cell in record.extra.iter_mut().filter(|cell| &*cell.name == "best_moves" && !cell.json) {
            let moves: Vec<_> = symmetry.letters(&cell.text).filter_map(Direction::from_letter).collect();
            if moves.len() == cell.text.len() {
                cell.text = moves.into_iter().collect::<Directions>().as_str().into();
            }
        }
        record
    }

    /// A detail that names a cell says that it speaks of the level as it was, if the cells have moved.
    fn replace_level(&mut self, level: Level, change: &str) {
        let pieces = |level: &Level| (level.player(), level.box_cells().to_vec(), level.goal_cells().to_vec());
        if self.detail.contains(", column ") && self.level.as_ref().is_ok_and(|old| pieces(old) != pieces(&level)) {
            self.detail = format!("before it was {change}: {}", self.detail);
        }
        self.level = Ok(level);
    }
}
