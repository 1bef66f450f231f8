//! A level with everything that is known of it: one row of a results file.

use std::sync::Arc;
use std::time::Duration;

use crate::level::{Level, LevelError, Limit, Metrics, Objective};
use crate::names::named_enum;
use crate::verify::verify;

named_enum! {
    /// The `status` column.
    pub enum Status("status") {
        /// A solution is known.
        Solved = "solved",
        /// There is proof that no solution exists.
        Unsolvable = "unsolvable",
        /// The search gave up.
        Limit = "limit",
        /// The text is not a level.
        Invalid = "invalid",
    }
}

/// A level with what is known or claimed of it. Reading checks the level, and takes the rest on trust.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The position in the input, or the number of the draw.
    pub index: u64,
    /// The input file, or the style and the seed.
    pub source: Arc<str>,
    /// The title, perhaps empty.
    pub title: String,
    /// The line on which the level starts in its file, from 1; or 0.
    pub line: u64,
    /// How many levels come before it in its file; or 0.
    pub number: u64,
    /// The level, or why there is none.
    pub level: Result<Level, Invalid>,
    /// How the search ended, if there was one.
    pub status: Option<Status>,
    /// What the solution minimises, if anything.
    pub objective: Option<Objective>,
    /// The solution's pushes.
    pub pushes: Option<u64>,
    /// The solution's moves.
    pub moves: Option<u64>,
    /// Under [`Objective::Any`], the pushes that every solution needs.
    pub lower_bound: Option<u64>,
    /// The solution as LURD.
    pub solution: Option<String>,
    /// The states that the search expanded.
    pub expanded: Option<u64>,
    /// The time that the search took.
    pub elapsed: Option<Duration>,
    /// Why the level is unsolvable, or why a result or a measure is missing.
    pub detail: String,
    /// The limit that kept this run from a result or from the measures. Files hold it only as words in `detail`.
    pub limit: Option<Limit>,
    /// The measures of difficulty, if there are columns for them.
    pub metrics: Option<Box<Metrics>>,
    /// The cells of a table that have no place above.
    pub extra: Vec<Extra>,
}

/// Text that was meant to be a level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{error}")]
#[non_exhaustive]
pub struct Invalid {
    /// What is wrong.
    pub error: LevelError,
    /// The rows joined by `|`; empty if they are too large to keep.
    pub board: String,
}

/// A cell of the user's own.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Extra {
    /// The column. One that has one of our names but not our kind of value gets `original_` in front.
    pub name: Arc<str>,
    /// The cell.
    pub text: String,
    /// Whether `text` is JSON other than a string. A null has no text.
    pub json: bool,
}

impl Record {
    /// A record that knows nothing but its level.
    pub fn new(index: u64, source: Arc<str>, level: Level) -> Self {
        Self { level: Ok(level), ..Self::blank(index, source) }
    }

    pub(super) fn blank(index: u64, source: Arc<str>) -> Self {
        Self {
            index,
            source,
            title: String::new(),
            line: 0,
            number: 0,
            level: Err(Invalid { error: LevelError::NoPlayer, board: String::new() }),
            status: None,
            objective: None,
            pushes: None,
            moves: None,
            lower_bound: None,
            solution: None,
            expanded: None,
            elapsed: None,
            detail: String::new(),
            limit: None,
            metrics: None,
            extra: Vec::new(),
        }
    }

    /// Replays the stored solution, and takes the counts from it. Returns what was wrong with it, if anything.
    ///
    /// One that fails moves to `detail`, and its claims are dropped.
    pub fn replay_solution(&mut self) -> Option<String> {
        let (Ok(level), Some(moves)) = (&self.level, &self.solution) else { return None };
        let fault = match verify(level, moves) {
            Ok(solution) => {
                let (counts, claims) = ([solution.pushes(), solution.moves()], [self.pushes, self.moves]);
                let honest = claims.iter().zip(counts).all(|(claim, count)| claim.is_none_or(|claim| claim == count));
                [self.pushes, self.moves] = counts.map(Some);
                (self.status, self.solution) = (Some(Status::Solved), Some(solution.into()));
                if honest {
                    return None;
                }
                self.detail = "the stored counts were not those of the stored solution, and are corrected".into();
                self.detail.clone()
            }
            Err(_) if moves.is_empty() => return self.solution.take().and(None),
            Err(error) => {
                self.detail = format!("the stored solution fails, as {error}: {moves}");
                (self.status, self.pushes, self.moves, self.solution) = (None, None, None, None);
                format!("the stored solution is left out, as {error}")
            }
        };
        (self.objective, self.lower_bound) = (None, None);
        Some(fault)
    }

    /// What the solution is known to minimise. One found under [`Objective::Any`] has the fewest pushes if it has
    /// no more than the lower bound.
    pub fn optimal_under(&self) -> Option<Objective> {
        match self.objective? {
            Objective::Any => (self.pushes.is_some() && self.pushes == self.lower_bound).then_some(Objective::Pushes),
            objective => Some(objective),
        }
    }

    /// Drops all that a search or a measurement said, but for the status and the detail.
    pub(crate) fn forget_results(&mut self) {
        (self.objective, self.lower_bound) = (None, None);
        (self.pushes, self.moves, self.solution) = (None, None, None);
        (self.expanded, self.elapsed) = (None, None);
        (self.limit, self.metrics) = (None, None);
    }

    /// Roughly, the memory that the record holds beyond its own size.
    pub fn heap_bytes(&self) -> usize {
        let board = self.level.as_ref().map_or_else(|invalid| invalid.board.len(), |level| 2 * level.cells().len());
        let own: usize = self.extra.iter().map(|extra| size_of::<Extra>() + extra.text.len()).sum();
        board + own + self.title.len() + self.detail.len() + self.solution.as_ref().map_or(0, String::len)
    }

    /// The text of the extra cell called `name`, in any letter case.
    pub fn extra(&self, name: &str) -> Option<&str> {
        self.extra.iter().find(|extra| extra.name.eq_ignore_ascii_case(name)).map(|extra| extra.text.as_str())
    }
}
