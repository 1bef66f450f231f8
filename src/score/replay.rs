//! Plays an answer's moves, by the game's rules or by the trainers'.

use super::claim::Claim;
use crate::format::Action;
use crate::geometry::Direction;
use crate::level::{Blocked, Level, Position, Solution, Step};
use crate::verify::{MoveError, letters};

/// How far moves got.
pub(super) struct Replay {
    pub result: Result<Solution, MoveError>,
    /// The moves that moved the player.
    pub valid_moves: u64,
    pub position: Position,
}

/// Plays the moves of `claim`, if it has any. It is an error if they cannot be read.
///
/// If `lenient`, a blocked step changes nothing and play ends when the level is solved.
pub(super) fn replay(level: &Level, claim: &Claim, lenient: bool) -> Option<Result<Replay, MoveError>> {
    let step = |letter| Action::Step(Direction::from_valid_letter(letter));
    match claim {
        Claim::Moves(moves) => Some(letters(moves).map(|letters| play(level, letters.into_iter().map(step), lenient))),
        Claim::Plan(plan) => Some(letters(&plan.lurd).map(|letters| {
            let replay = play(level, letters.into_iter().map(step), false);
            let fault = plan.fault(level, replay.result.as_ref().map_or("", Solution::as_str));
            Replay { result: fault.map_or(replay.result, |fault| Err(MoveError::Plan(fault))), ..replay }
        })),
        Claim::Actions(client, numbers) => {
            Some(client.actions(numbers, lenient).map(|actions| play(level, actions.into_iter(), lenient)))
        }
        _ => None,
    }
}

fn play(level: &Level, actions: impl ExactSizeIterator<Item = Action>, lenient: bool) -> Replay {
    let mut position = level.start();
    let (mut lurd, mut pushes) = (Vec::with_capacity(actions.len()), 0);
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
            Ok(step) => {
                let is_push = step == Step::Push;
                lurd.push(direction.letter() as u8 - u8::from(is_push) * (b'a' - b'A'));
                pushes += u64::from(is_push);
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
    let solution = Solution { lurd: String::from_utf8(lurd).expect("moves are ASCII"), pushes };
    Replay { valid_moves: solution.moves(), result: fault.map_or(Ok(solution), Err), position }
}
