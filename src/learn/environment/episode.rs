//! One board of an environment.

use crate::geometry::Direction;
use crate::level::tile::{BOX_CODE, PLAYER_CODE, WALL_CODE};
use crate::level::{Level, Position};

/// The rewards of gym-sokoban and Jumanji. A box that leaves a goal costs what one that arrives earns.
const STEP_REWARD: f64 = -0.1;
const BOX_REWARD: f64 = 1.0;
const SOLVED_REWARD: f64 = 10.0;

/// What one step did to one board.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Transition {
    /// -0.1 for the step, +1 or -1 for a box pushed onto or off a goal, and +10 for solving the level.
    pub reward: f64,
    /// Whether the level is solved.
    pub solved: bool,
    /// Whether the level is solved, or is known to be lost and that ends an episode.
    pub terminated: bool,
    /// Whether the episode has run out of steps. As in Gymnasium, its last step may terminate it too.
    pub truncated: bool,
}

pub(super) struct Episode {
    pub position: Position,
    /// Where the player is in the observation, whose rows may be longer than the level's.
    player: usize,
    pub steps_left: u64,
}

impl Episode {
    /// Draws `level` in the top left corner of `observation`, and fills the rest with wall.
    pub fn start(level: &Level, max_steps: u64, observation: &mut [[u8; 2]], width: usize) -> Self {
        let cells = level.width() * level.height();
        observation.iter_mut().zip(level.channels()).for_each(|(cell, channels)| *cell = channels);
        observation[cells..].fill([WALL_CODE, 0]);
        if level.width() < width {
            for y in (0..level.height()).rev() {
                observation.copy_within(y * level.width()..(y + 1) * level.width(), y * width);
                observation[y * width + level.width()..(y + 1) * width].fill([WALL_CODE, 0]);
            }
        }
        Self { position: level.start(), player: level.player().index(width), steps_left: max_steps }
    }

    /// `offset` is the distance of the step in `observation`. A blocked step changes nothing, and still counts.
    #[inline(always)]
    pub fn step(&mut self, direction: Direction, offset: isize, observation: &mut [[u8; 2]]) -> Transition {
        let before = self.position.boxes_on_goals();
        let (has_moved, has_pushed) = self.position.step_or_stay(direction);
        observation[self.player][1] = 0;
        self.player = self.player.wrapping_add_signed(offset * isize::from(has_moved));
        observation[self.player][1] = PLAYER_CODE;
        observation[self.player.wrapping_add_signed(offset)][1] |= BOX_CODE * u8::from(has_pushed);
        self.steps_left = self.steps_left.saturating_sub(1);
        let solved = self.position.is_solved();
        let gained = self.position.boxes_on_goals() as i32 - before as i32;
        Transition {
            reward: STEP_REWARD + BOX_REWARD * f64::from(gained) + SOLVED_REWARD * f64::from(u8::from(solved)),
            solved,
            terminated: solved,
            truncated: self.steps_left == 0,
        }
    }
}
