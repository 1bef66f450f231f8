//! `Level`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use numpy::{PyArray1, PyArray2, PyArray3, PyArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use sokomill::format::Symbols;
use sokomill::learn::{GymRoom, coordinates};
use sokomill::picture::Painter;
use sokomill::{Cell, Direction, Symmetry, Tile};

use crate::errors::bad_value;
use crate::signals;

/// The width that a picture in a notebook should stay within.
const NOTEBOOK_PIXELS: usize = 600;

/// A valid Sokoban position. It is immutable, hashable and picklable, and shows as a picture in a notebook.
///
/// `board` has its rows parted by `|` or by line breaks, in XSB or another set of symbols that sokomill knows. A bad
/// one raises `ValueError`. Levels are equal if they are drawn alike; compare `id` to find turned copies too.
#[pyclass(module = "sokomill", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Level(pub sokomill::Level);

/// The level that a `Level` or a string stands for.
pub fn level_of<'a>(value: &'a Bound<PyAny>) -> PyResult<Cow<'a, sokomill::Level>> {
    if let Ok(level) = value.cast::<Level>() {
        return Ok(Cow::Borrowed(&level.get().0));
    }
    let text = value.cast::<PyString>().map_err(|_| PyTypeError::new_err("a board must be a string or a Level"))?;
    text.to_string_lossy().parse().map(Cow::Owned).map_err(bad_value)
}

/// Parses many boards, and names the first bad one.
pub fn parse_all(py: Python, boards: Vec<String>) -> PyResult<Vec<sokomill::Level>> {
    let cancel = signals::on_signal();
    let parse = |(at, board): (usize, String)| board.parse().map_err(|error| bad_value(format!("board {at}: {error}")));
    signals::here(py, || boards.into_iter().enumerate().take_while(|_| !cancel.is_cancelled()).map(parse).collect())?
}

/// Making a painter takes far longer than using one, so the latest is kept.
fn painter(cell: usize) -> PyResult<Arc<Painter>> {
    static LATEST: Mutex<Option<Arc<Painter>>> = Mutex::new(None);
    if !(1..=256).contains(&cell) {
        return Err(bad_value("`cell` must be from 1 to 256 pixels"));
    }
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    latest.take_if(|painter| painter.cell() != cell);
    Ok(Arc::clone(latest.get_or_insert_with(|| Arc::new(Painter::new(cell)))))
}

/// A row and a column.
type Place = (usize, usize);

type Grid<'py> = Bound<'py, PyArray2<i64>>;

fn place(cell: Cell) -> Place {
    (cell.y(), cell.x())
}

impl Level {
    fn cells_of(&self, kinds: &[Tile]) -> Vec<Place> {
        let cells = self.0.tiles().enumerate().filter(|(_, tile)| kinds.contains(tile));
        cells.map(|(at, _)| (at / self.0.width(), at % self.0.width())).collect()
    }
}

#[pymethods]
impl Level {
    #[new]
    fn new(board: &Bound<PyAny>) -> PyResult<Self> {
        Ok(Self(level_of(board)?.into_owned()))
    }

    /// The level on one line: XSB rows joined by `|`, with `_` for floor.
    #[getter]
    fn board(&self) -> String {
        self.0.board()
    }

    /// The id, which turning, mirroring, padding or a walk of the player does not change.
    #[getter]
    fn id(&self) -> String {
        self.0.id().to_string()
    }

    /// An id for the walls and goals alone, up to turning and mirroring.
    #[getter]
    fn room_id(&self) -> String {
        self.0.room_id().to_string()
    }

    /// Whether every box is on a goal.
    #[getter]
    fn solved(&self) -> bool {
        self.0.is_solved()
    }

    /// Cells in a row, with the outer wall.
    #[getter]
    fn width(&self) -> usize {
        self.0.width()
    }

    /// Rows, with the outer wall.
    #[getter]
    fn height(&self) -> usize {
        self.0.height()
    }

    /// The number of boxes.
    #[getter]
    fn boxes(&self) -> usize {
        self.0.boxes()
    }

    /// The player's cell, as (row, column) from 0.
    #[getter]
    fn player(&self) -> Place {
        place(self.0.player())
    }

    /// The cells of the boxes, in reading order.
    #[getter]
    fn box_cells(&self) -> Vec<Place> {
        self.cells_of(&[Tile::Box, Tile::BoxOnGoal])
    }

    /// The cells of the goals, in reading order.
    #[getter]
    fn goal_cells(&self) -> Vec<Place> {
        self.cells_of(&[Tile::Goal, Tile::BoxOnGoal, Tile::PlayerOnGoal])
    }

    /// The cells of the walls, in reading order.
    #[getter]
    fn wall_cells(&self) -> Vec<Place> {
        self.cells_of(&[Tile::Wall])
    }

    /// The board for a prompt: a "grid" of `symbols`, by default XSB's, or "coordinates" such as (1, 4).
    #[pyo3(signature = (form = "grid", *, symbols = None))]
    fn describe(&self, form: &str, symbols: Option<&str>) -> PyResult<String> {
        let symbols: Symbols = symbols.unwrap_or("xsb").parse().map_err(bad_value)?;
        let unspelt = || bad_value("these symbols have none for the player on a goal");
        match form {
            "grid" => symbols.spell(&self.0, '\n').ok_or_else(unspelt),
            "coordinates" => Ok(coordinates(&self.0)),
            _ => Err(bad_value("a level is described as \"grid\" or \"coordinates\"")),
        }
    }

    /// What gym-sokoban's `generate_room` gives: `room_fixed`, `room_state` and `box_mapping`.
    fn to_room<'py>(&self, py: Python<'py>) -> PyResult<(Grid<'py>, Grid<'py>, BTreeMap<Place, Place>)> {
        let room = GymRoom::from(&self.0);
        let grid = |cells: &[u8]| {
            PyArray1::from_iter(py, cells.iter().map(|&code| i64::from(code)))
                .reshape([self.0.height(), self.0.width()])
        };
        let mapping = room.box_mapping.iter().map(|&(goal, cell)| (place(goal), place(cell))).collect();
        Ok((grid(&room.fixed)?, grid(&room.state)?, mapping))
    }

    /// The position after `moves`, which are letters of `udlr` in either case.
    ///
    /// A blocked move changes nothing; with `strict` it raises `ValueError`.
    #[pyo3(signature = (moves, *, strict = false))]
    fn step(&self, moves: &str, strict: bool) -> PyResult<Self> {
        let mut position = self.0.start();
        for (number, letter) in (1..).zip(moves.chars().filter(|letter| !letter.is_whitespace())) {
            let direction = Direction::from_letter(letter);
            match position
                .step(direction.ok_or_else(|| bad_value(format!("move {number}, {letter:?}, is not one of udlr")))?)
            {
                Err(blocked) if strict => return Err(bad_value(format!("move {number}: {blocked}"))),
                _ => {}
            }
        }
        Ok(Self(position.to_level()))
    }

    /// The level with its nooks walled up, and without the walls that touch no floor. No optimum changes.
    fn tidied(&self) -> Self {
        Self(self.0.tidied())
    }

    /// The level in its eight orientations, of which the first is itself.
    fn orientations(&self) -> Vec<Self> {
        Symmetry::ALL.iter().map(|&symmetry| Self(self.0.transformed(symmetry))).collect()
    }

    /// The environment's observation: uint8 of shape (height, width, 2).
    ///
    /// Channel 0 has 1 for a wall and 2 for a goal. Channel 1 has 3 for the player and 4 for a box.
    fn to_array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        PyArray1::from_iter(py, self.0.channels().flatten()).reshape([self.0.height(), self.0.width(), 2])
    }

    /// A picture with no margin or caption: uint8 RGB of shape (height * cell, width * cell, 3).
    #[pyo3(signature = (cell = 16))]
    fn render<'py>(&self, py: Python<'py>, cell: usize) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let pixels = painter(cell)?.pixels(&self.0).map_err(bad_value)?;
        PyArray1::from_vec(py, pixels.into_flattened()).reshape([self.0.height() * cell, self.0.width() * cell, 3])
    }

    /// The same picture as the bytes of a PNG file.
    #[pyo3(signature = (cell = 16))]
    fn to_png(&self, py: Python, cell: usize) -> PyResult<Vec<u8>> {
        let painter = painter(cell)?;
        py.detach(|| painter.png(&self.0)).map_err(bad_value)
    }

    fn _repr_png_(&self, py: Python) -> PyResult<Vec<u8>> {
        self.to_png(py, (NOTEBOOK_PIXELS / self.0.width().max(self.0.height())).clamp(1, 32))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Level('{}')", self.0.board())
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.0.board(),)
    }
}
