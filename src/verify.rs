//! Replays moves on a plain grid. It shares no move logic with the solvers, so one bug cannot fool both.

use crate::level::tile::{BOX, GOAL, PLAYER, WALL};
use crate::level::{Draft, Level, Solution, run_length};

/// The most moves that run lengths may expand to.
const MAX_MOVES: usize = 1 << 24;

/// Why moves do not solve a level. Moves count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is not LURD.
    #[error("{0}")]
    Syntax(String),
    /// This move walks into a wall.
    #[error("move {0} walks into a wall")]
    Wall(usize),
    /// This move pushes a box into a wall.
    #[error("move {0} pushes a box into a wall")]
    BoxIntoWall(usize),
    /// This move pushes a box into another.
    #[error("move {0} pushes a box into another box")]
    BoxIntoBox(usize),
    /// Every move is legal, but the level is not solved.
    #[error("the level is not solved after move {moves}: boxes off their goals: {boxes}")]
    #[non_exhaustive]
    Unfinished {
        /// The number of moves.
        moves: usize,
        /// The boxes that are left off the goals.
        boxes: usize,
    },
}

/// Replays `moves`, and returns them as a [`Solution`] if they solve the level.
///
/// The moves are LURD, perhaps with run lengths and white space. Letter case is not trusted: the board
/// decides which moves push.
///
/// ```
/// let level = "######|#@$_.#|######".parse()?;
/// assert_eq!(sokomill::verify(&level, "2r")?.as_str(), "RR");
/// assert_eq!(sokomill::verify(&level, "ru").unwrap_err().to_string(), "move 2 walks into a wall");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn verify(level: &Level, moves: &str) -> Result<Solution, MoveError> {
    verify_letters(level, letters(moves)?)
}

/// The position that `moves` lead to, solved or not. They are read as by [`verify`].
pub fn play(level: &Level, moves: &str) -> Result<Level, MoveError> {
    let (cells, _) = replay(level, &mut letters(moves)?)?;
    let draft = Draft { width: level.width(), height: level.height(), cells };
    Ok(draft.check().expect("legal moves keep a level valid"))
}

/// [`verify`] for moves that are already one of `lurd` each.
pub(crate) fn verify_letters(level: &Level, mut letters: Vec<u8>) -> Result<Solution, MoveError> {
    let (cells, pushes) = replay(level, &mut letters)?;
    if cells.iter().fold(false, |found, &cell| found | (cell & (BOX | GOAL) == BOX)) {
        let boxes = cells.iter().filter(|&&cell| cell == BOX).count();
        return Err(MoveError::Unfinished { moves: letters.len(), boxes });
    }
    Ok(Solution { lurd: String::from_utf8(letters).expect("moves are ASCII"), pushes })
}

fn letters(moves: &str) -> Result<Vec<u8>, MoveError> {
    let mut letters = Vec::with_capacity(moves.len());
    for (at, symbol) in moves.chars().enumerate().filter(|(_, symbol)| !symbol.is_whitespace()) {
        match u8::try_from(symbol.to_ascii_lowercase()) {
            Ok(byte) if b"lurd".contains(&byte) || run_length::is_syntax(byte) => letters.push(byte),
            _ => return Err(MoveError::Syntax(format!("character {}, {symbol:?}, is not one of LURD", at + 1))),
        }
    }
    if letters.iter().any(|&byte| run_length::is_syntax(byte)) {
        return run_length::expand(&letters, MAX_MOVES).map_err(|error| MoveError::Syntax(error.to_string()));
    }
    Ok(letters)
}

/// Makes the moves and capitalises the pushes among them. Returns the final grid and the number of pushes.
fn replay(level: &Level, letters: &mut [u8]) -> Result<(Vec<u8>, u64), MoveError> {
    let (mut grid, width) = (level.cells().to_vec(), level.width() as isize);
    // The letters l, u, r and d differ in these three bits.
    let code = |letter: u8| usize::from(letter >> 2 & 7);
    let mut steps = [0; 8];
    for (letter, step) in [(b'l', -1), (b'u', -width), (b'r', 1), (b'd', width)] {
        steps[code(letter)] = step;
    }
    let (mut player, mut pushes) = (level.player().index(level.width()), 0);
    grid[player] ^= PLAYER;
    for (number, letter) in (1..).zip(letters) {
        let step = steps[code(*letter)];
        player = player.wrapping_add_signed(step);
        if grid[player] == WALL {
            return Err(MoveError::Wall(number));
        }
        // With no box here, `carried` is 0 and the rest changes nothing.
        let (beyond, carried) = (player.wrapping_add_signed(step), grid[player] & BOX);
        if grid[beyond] & (carried / BOX * (WALL | BOX)) != 0 {
            return Err(if grid[beyond] == WALL { MoveError::BoxIntoWall } else { MoveError::BoxIntoBox }(number));
        }
        grid[player] ^= carried;
        grid[beyond] ^= carried;
        *letter -= carried / BOX * (b'a' - b'A');
        pushes += u64::from(carried / BOX);
    }
    grid[player] ^= PLAYER;
    Ok((grid, pushes))
}
