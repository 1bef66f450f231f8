//! Changes to a record's level that keep the rest of the record true.

use super::own::ACTIONS;
use super::read::MOVE_COLUMNS;
use super::{OwnCell, Record, is_missing};
use crate::geometry::{Direction, Directions, Symmetry};
use crate::level::Level;
use crate::verify::verify;

/// A cell of the user's own that describes the board as it lies, and that cannot be turned with it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("its `{column}` describes the board, and cannot be turned with it")]
#[non_exhaustive]
pub struct CannotTurn {
    /// The cell's column.
    pub column: String,
}

const WORDS: [(Direction, [&str; 2]); 4] = [
    (Direction::Up, ["up", "↑"]),
    (Direction::Down, ["down", "↓"]),
    (Direction::Left, ["left", "←"]),
    (Direction::Right, ["right", "→"]),
];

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

    /// The record with its level turned, and with it the solution and all moves among the user's own cells.
    ///
    /// A stored `actions` is left as it is, so the caller must write that column anew or refuse.
    pub fn transformed(&self, symmetry: Symmetry) -> Result<Self, CannotTurn> {
        let mut record = self.clone();
        let Ok(level) = &self.level else { return Ok(record) };
        record.replace_level(level.transformed(symmetry), "turned");
        record.solution = self.solution.as_deref().map(|moves| symmetry.letters(moves).collect());
        for cell in record.own.iter_mut().filter(|cell| !cell.name().eq_ignore_ascii_case(ACTIONS)) {
            let refusal = || CannotTurn { column: cell.name().to_owned() };
            if draws(&cell.text, level) {
                return Err(refusal());
            }
            if holds_moves(cell, level) {
                let turned = turned_moves(&cell.text, symmetry).filter(|_| !cell.json || cell.array.is_none());
                let turned = turned.ok_or_else(refusal)?;
                let is_set =
                    cell.name() == "best_moves" && turned.chars().all(|it| Direction::from_letter(it).is_some());
                let in_order = || turned.chars().filter_map(Direction::from_letter).collect::<Directions>();
                (cell.text, cell.array) = (if is_set { in_order().as_str().into() } else { turned }, None);
            }
        }
        Ok(record)
    }

    /// A detail that names a cell says that it speaks of the level as it was, if the cells have moved.
    fn replace_level(&mut self, level: Level, change: &str) {
        let pieces = |level: &Level| (level.player(), level.box_cells().to_vec(), level.goal_cells().to_vec());
        if !self.detail.is_empty()
            && (self.detail.contains(", column ") || self.detail.contains("solution"))
            && self.level.as_ref().is_ok_and(|old| pieces(old) != pieces(&level))
        {
            self.detail = format!("before it was {change}: {}", self.detail);
        }
        self.level = Ok(level);
    }
}

/// Whether `text` has the level's walls in it, as a prompt or a second column of boards does.
fn draws(text: &str, level: &Level) -> bool {
    let is_symbol = |symbol: &char| "#$*@+".contains(*symbol);
    let walls = |text: &str| text.chars().filter(|&symbol| symbol == '#').count();
    let board = || level.board().chars().filter(is_symbol).collect::<String>();
    walls(text) >= 8
        && (text.chars().filter(is_symbol).collect::<String>().contains(&board()) || walls(text) == walls(&board()))
}

/// Whether the cell holds moves, by its column's name or because they solve the level. A count or a claim is none.
fn holds_moves(cell: &OwnCell, level: &Level) -> bool {
    let (name, text) = (cell.name().to_ascii_lowercase(), cell.text.trim());
    let name = name.trim_start_matches("original_");
    let is_claim = is_missing(text) || text.eq_ignore_ascii_case("unsolvable") || text.parse::<f64>().is_ok();
    let is_named = MOVE_COLUMNS.contains(&name) || ["moves", "move", "best_moves"].contains(&name);
    !is_claim && (is_named || verify(level, text).is_ok())
}

/// Moves as letters, words or arrows, turned. `None` if there is other text among them, or if they are numbers.
fn turned_moves(text: &str, symmetry: Symmetry) -> Option<String> {
    let is_letter = |symbol: char| symbol.is_alphabetic();
    let (mut turned, mut rest, mut has_moves) = (String::new(), text, false);
    while let Some(first) = rest.chars().next() {
        let length =
            if is_letter(first) { rest.find(|it| !is_letter(it)).unwrap_or(rest.len()) } else { first.len_utf8() };
        let word = &rest[..length];
        let spelled = |(way, words): &(Direction, [&str; 2])| {
            let form = words.iter().position(|known| known.eq_ignore_ascii_case(word))?;
            WORDS.iter().find(|other| other.0 == symmetry.direction(*way)).map(|other| other.1[form])
        };
        match WORDS.iter().find_map(spelled) {
            Some(new) => turned += &in_case_of(word, new),
            None if word.chars().all(|letter| Direction::from_letter(letter).is_some()) => {
                turned.extend(symmetry.letters(word));
            }
            None if is_letter(first) || !first.is_ascii() => return None,
            None => turned += word,
        }
        has_moves |= is_letter(first) || !first.is_ascii();
        rest = &rest[length..];
    }
    (has_moves || !text.contains(|symbol: char| symbol.is_ascii_digit())).then_some(turned)
}

/// `word`, which is in small letters, as `UP`, `Up` or `up`, whichever `model` is.
fn in_case_of(model: &str, word: &str) -> String {
    let capitals = model.bytes().take_while(u8::is_ascii_uppercase).count();
    let (head, tail) = word.split_at(if capitals > 1 { word.len() } else { capitals });
    head.to_ascii_uppercase() + tail
}
