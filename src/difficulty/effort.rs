//! The measure `effort`: how hard a level is for a solver.

use crate::geometry::Symmetry;
use crate::level::tile::PLAYER;
use crate::level::{Draft, Level, Limit, Outcome};
use crate::solve::Solver;

/// The greatest effort. A search is not followed beyond a million states.
pub(crate) const MOST_EFFORT: f64 = 6.0;

/// The orientations, from the easiest, that decide the median of the eight.
const DECISIVE: usize = 5;

/// A level's effort, or the limit of the solver that hid it, with the states that finding it took.
pub(crate) struct Effort {
    pub value: Result<f64, Limit>,
    pub expanded: u64,
}

/// The states that stand for an effort.
pub(crate) fn states_of(effort: f64) -> u64 {
    libm::pow(10.0, effort.min(MOST_EFFORT)).round() as u64
}

/// The effort that a number of states stands for.
pub(crate) fn effort_of(states: u64) -> f64 {
    libm::log10(states.max(1) as f64)
}

/// The median over the eight orientations, none of which counts for more than `ceiling`. `solver` must take any solution.
pub(crate) fn measure(solver: &mut Solver, level: &Level, ceiling: f64) -> Effort {
    let most = states_of(ceiling);
    // Each search's states, in rising order, and the limit that ended it early.
    let mut counts: Vec<(u64, Option<Limit>)> = Vec::new();
    let mut expanded = 0;
    for symmetry in Symmetry::ALL {
        // A search that is longer than the decisive ones cannot change the median.
        let quota = counts.get(DECISIVE - 1).filter(|it| it.1.is_none()).map_or(most, |it| it.0);
        let search = solver.probe(&with_player_first(&level.transformed(symmetry)), quota);
        expanded += search.expanded;
        counts.push(match search.outcome {
            Outcome::Limit(Limit::Cancelled) => return Effort { value: Err(Limit::Cancelled), expanded },
            Outcome::Limit(limit) if search.expanded < quota => (search.expanded, Some(limit)),
            _ => (search.expanded, None),
        });
        counts.sort_by_key(|count| (count.0, count.1.is_some()));
        if counts.iter().filter(|count| count.0 == most).count() == DECISIVE {
            return Effort { value: Ok(ceiling), expanded };
        }
        if counts.iter().filter(|count| count.1.is_some()).count() > Symmetry::ALL.len() - DECISIVE {
            break;
        }
    }
    let value = match counts.iter().take(DECISIVE).find_map(|count| count.1) {
        Some(limit) => Err(limit),
        // It is rounded as it is written, so that bands agree with files.
        None => Ok((50.0 * (effort_of(counts[DECISIVE - 2].0) + effort_of(counts[DECISIVE - 1].0))).round() / 100.0),
    };
    Effort { value, expanded }
}

/// The level with the player on the first cell that can be walked to, so that levels with one id are searched alike.
fn with_player_first(level: &Level) -> Level {
    let mut draft = Draft::from(level);
    draft[level.player()] &= !PLAYER;
    draft[level.player_region().nth(0).expect("the player is in it")] |= PLAYER;
    draft.check().unwrap_or_else(|_| level.clone())
}
