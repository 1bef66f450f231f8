//! Plays an answer's moves, by the game's rules or by the trainers'.

use crate::format::Action;
use crate::level::{Blocked, Level, Solution, Step};
use crate::verify::MoveError;

/// How far moves got.
pub(super) struct Replay {
    pub result: Result<Solution, MoveError>,
    /// The moves that moved the player.
    pub valid_moves: u64,
    pub boxes_on_goals: u64,
}

/// If `lenient`, a blocked step changes nothing and play ends when the level is solved.
pub(super) fn replay(level: &Level, actions: impl IntoIterator<Item = Action>, lenient: bool) -> Replay {
    let mut position = level.start();
    let mut solution = Solution { lurd: String::new(), pushes: 0 };
    let (mut tried, mut fault) = (0, None);
    for action in actions {
        if lenient && position.is_solved() {
            break;
        }
        tried += 1;
        let (direction, step) = match action {
            Action::Wait => continue,
            Action::Step(direction) => (direction, position.step(direction)),
            Action::Walk(direction) => (direction, position.walk(direction).then_some(Step::Walk).ok_or(Blocked::Wall)),
        };
        match step {
            Ok(Step::Walk) => solution.lurd.push(direction.letter()),
            Ok(Step::Push) => {
                solution.lurd.push(direction.letter().to_ascii_uppercase());
                solution.pushes += 1;
            }
            Err(_) if lenient => {}
            Err(cause) => {
                fault = Some(MoveError::blocked(tried, cause));
                break;
            }
        }
    }
    let unfinished = || MoveError::Unfinished { moves: tried, boxes: level.boxes() - position.boxes_on_goals() };
    let fault = fault.or_else(|| (!position.is_solved()).then(unfinished));
    Replay {
        valid_moves: solution.moves(),
        boxes_on_goals: position.boxes_on_goals() as u64,
        result: fault.map_or(Ok(solution), Err),
    }
}
