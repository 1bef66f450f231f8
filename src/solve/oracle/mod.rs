//! The exact distance and the best moves from any position of a room.

mod dense;
mod room;
mod shelf;
mod table;

pub use room::Advice;
pub(crate) use room::{Room, Scope, Searcher};

use super::{SolveError, SolveOptions};
use crate::level::tile::{GOAL, WALL};
use crate::level::{Level, Outcome, Placement};
use crate::limits::Cancel;

/// Says how far any position of one room is from being solved, and which moves are best there.
///
/// One search backward from the goals serves all positions. In a large room it goes only as deep as the questions need.
/// Where it would grow too large, positions are searched on demand and remembered. Answers are exact either way.
///
/// ```
/// use sokomill::{Level, Objective, Oracle, Outcome, SolveOptions};
///
/// let level: Level = "
/// #######
/// ##    #
/// ##@$ .#
/// ##    #
/// #######".parse()?;
/// let mut options = SolveOptions::default();
/// options.objective = Objective::Moves;
/// let mut oracle = Oracle::new(&level, &options);
/// let above: Level = "######|#@___#|#_$_.#|#____#|######".parse()?;
/// assert_eq!(oracle.distance(&above)?, Outcome::Solved(3));
/// assert_eq!(oracle.advice(&above)?.best_moves.map(|moves| moves.as_str()), Outcome::Solved("d"));
/// let lost: Level = "######|#____#|#_@_.#|#_$__#|######".parse()?;
/// assert_eq!(oracle.distance(&lost)?, Outcome::Unsolvable);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Oracle {
    room: Room,
    searcher: Searcher,
}

/// Why an [`Oracle`] has nothing to say.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OracleError {
    /// The position is not one of the oracle's room.
    #[error("the position has other walls or goals than the oracle's level")]
    OtherRoom,
    /// A search failed.
    #[error(transparent)]
    Solve(#[from] SolveError),
}

impl Oracle {
    /// An oracle for the walls and goals of `level`. It searches nothing until it is asked.
    ///
    /// The distance is the count that the objective puts first. The limits on states and time hold for each search,
    /// and the one on memory for all that the oracle keeps.
    pub fn new(level: &Level, options: &SolveOptions) -> Self {
        let searcher = Searcher::new(options, 1);
        Self { room: Room::new(level.clone(), Scope::Any, &searcher), searcher }
    }

    /// Gives up a search when `cancel` says so, with [`Limit::Cancelled`](crate::Limit::Cancelled).
    pub fn cancelled_by(mut self, cancel: &Cancel) -> Self {
        self.searcher.solver().obey(cancel);
        self
    }

    /// The fewest moves or pushes that solve `position`.
    pub fn distance(&mut self, position: &Level) -> Result<Outcome<u64>, OracleError> {
        self.enter(position)?;
        Ok(self.room.distance(&Placement::start(position), &mut self.searcher)?)
    }

    /// [`Self::distance`] if it takes no search to say, and so some tens of nanoseconds.
    pub fn known_distance(&mut self, position: &Level) -> Option<Outcome<u64>> {
        self.room.holds(position).then(|| self.room.known(&Placement::start(position)))?
    }

    /// The distance of `position`, and its best moves.
    pub fn advice(&mut self, position: &Level) -> Result<Advice, OracleError> {
        self.enter(position)?;
        Ok(self.room.advice(&Placement::start(position), &mut self.searcher)?)
    }

    /// With the same walls and goals, the player may still stand in a part that is walled off from the last.
    fn enter(&mut self, position: &Level) -> Result<(), OracleError> {
        if self.room.holds(position) {
            return Ok(());
        }
        let own = self.room.level();
        let is_alike = |(own, other): (&u8, &u8)| (own ^ other) & (WALL | GOAL) == 0;
        let has_same_size = (own.width(), own.height()) == (position.width(), position.height());
        if !has_same_size || !own.cells().iter().zip(position.cells()).all(is_alike) {
            return Err(OracleError::OtherRoom);
        }
        self.room.enter(position, &self.searcher);
        Ok(())
    }
}

impl std::fmt::Debug for Oracle {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Oracle").field("level", &self.room.level().board()).finish_non_exhaustive()
    }
}
