//! Replays moves written as LURD.

use wide::u8x16;

use crate::geometry::Direction;
use crate::level::{Blocked, Level, Position, Solution, Step, run_length};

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
    /// A planner's actions say something of the board that is not so.
    #[error("{0}")]
    Plan(String),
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

impl MoveError {
    pub(crate) fn blocked(number: usize, cause: Blocked) -> Self {
        match cause {
            Blocked::Wall => Self::Wall(number),
            Blocked::BoxIntoWall => Self::BoxIntoWall(number),
            Blocked::BoxIntoBox => Self::BoxIntoBox(number),
        }
    }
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

/// [`verify`] for moves that are already one of `lurd` each.
pub(crate) fn verify_letters(level: &Level, mut letters: Vec<u8>) -> Result<Solution, MoveError> {
    let (position, pushes) = replay(level, &mut letters)?;
    if !position.is_solved() {
        return Err(MoveError::Unfinished { moves: letters.len(), boxes: level.boxes() - position.boxes_on_goals() });
    }
    Ok(Solution { lurd: String::from_utf8(letters).expect("moves are ASCII"), pushes })
}

/// Whether a line holds moves and nothing else: LURD, perhaps with run lengths and spaces.
pub(crate) fn is_lurd(line: &str) -> bool {
    // A wrapped line may hold only the end of a group.
    line.bytes().next().is_some_and(is_plain_move) && are_plain_moves(line.as_bytes())
        || line.bytes().all(|byte| is_plain_move(byte) || run_length::is_syntax(byte) || byte == b' ')
            && (line.bytes().any(is_plain_move) || line.starts_with(')'))
}

#[inline]
fn is_plain_move(byte: u8) -> bool {
    let small = byte | 0x20;
    (small == b'l') | (small == b'u') | (small == b'r') | (small == b'd')
}

/// Whether every byte is one of LURD, in either case.
fn are_plain_moves(text: &[u8]) -> bool {
    let are_moves = |block: &[u8; 16]| {
        let small = u8x16::from_array(*block) | 0x20;
        let is = |letter: u8| small.simd_eq(u8x16::splat(letter));
        (is(b'l') | is(b'u') | is(b'r') | is(b'd')).all()
    };
    match text.last_chunk() {
        // The last block may overlap the one before it.
        Some(last) => are_moves(last) && text.as_chunks().0.iter().all(are_moves),
        None => text.iter().all(|&byte| is_plain_move(byte)),
    }
}

/// The moves as one of `lurd` each.
pub(crate) fn letters(moves: &str) -> Result<Vec<u8>, MoveError> {
    let mut letters = moves.as_bytes().to_ascii_lowercase();
    if are_plain_moves(&letters) {
        return Ok(letters);
    }
    letters.clear();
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

/// Makes the moves and capitalises the pushes among them. Returns the final position and the number of pushes.
fn replay(level: &Level, letters: &mut [u8]) -> Result<(Position, u64), MoveError> {
    let (mut position, mut pushes) = (level.start(), 0);
    for (number, letter) in (1..).zip(letters) {
        let step = position.step(Direction::from_valid_letter(*letter));
        let is_push = step.map_err(|cause| MoveError::blocked(number, cause))? == Step::Push;
        *letter -= u8::from(is_push) * (b'a' - b'A');
        pushes += u64::from(is_push);
    }
    Ok((position, pushes))
}
