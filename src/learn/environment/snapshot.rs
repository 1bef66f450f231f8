//! Saving an environment in the middle of its episodes, and going on from there.

use serde::{Deserialize, Serialize};

use super::levels::Progress;
use super::{Environment, EnvironmentError};
use crate::level::Level;

/// All of an [`Environment`] that playing changes. It is serialisable.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    progress: Progress,
    episodes: Vec<Saved>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Saved {
    board: String,
    steps_left: u64,
    has_ended: bool,
}

impl Environment {
    /// The present state.
    pub fn snapshot(&self) -> Snapshot {
        let episodes = self.episodes.iter().zip(&self.transitions).map(|(episode, transition)| Saved {
            board: episode.position.to_level().board(),
            steps_left: episode.steps_left,
            has_ended: transition.terminated || transition.truncated,
        });
        Snapshot { progress: self.supply.progress(), episodes: episodes.collect() }
    }

    /// Goes on as the environment of `snapshot` would. That must have had the same levels and options.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), EnvironmentError> {
        if snapshot.episodes.len() > self.options.boards {
            return Err(EnvironmentError::Snapshot);
        }
        self.episodes.clear();
        for (board, saved) in snapshot.episodes.iter().enumerate() {
            let level: Level = saved.board.parse().map_err(|_| EnvironmentError::Snapshot)?;
            self.check_size(&level)?;
            self.start(board, Some(&level))?;
            self.episodes[board].steps_left = saved.steps_left;
            self.transitions[board].truncated = saved.has_ended;
        }
        self.started.clear();
        self.supply.go_to(snapshot.progress);
        Ok(())
    }
}
