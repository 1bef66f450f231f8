//! The measure `effort`: how hard a level is for a solver.

use crate::geometry::Symmetry;
use crate::level::tile::PLAYER;
use crate::level::{Draft, Level, Limit, Outcome};
use crate::solve::Solver;

/// The greatest effort. A search is not followed beyond a million states.
pub(crate) const MOST_EFFORT: f64 = 6.0;

/// The orientations, from the easiest, that decide the median of the eight.
const DECISIVE: usize = 5;

/// How far outside a band an orientation may lie and still count as near it.
const SLACK: f64 = 0.1;

/// A search's states, and the limit that ended it early.
type Count = (u64, Option<Limit>);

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
    measure_unless(solver, level, ceiling, |_| false)
}

/// The true effort, if it is from `least` to `most`. To be quick it gives up on a level whose first orientations
/// make that unlikely.
pub(crate) fn measure_between(solver: &mut Solver, level: &Level, least: f64, most: f64) -> Effort {
    let ceiling = (most + SLACK).min(MOST_EFFORT);
    let is_unlikely = |counts: &[Count]| {
        let mean = counts.iter().map(|count| effort_of(count.0)).sum::<f64>() / counts.len() as f64;
        let cut_short = counts.iter().filter(|count| count.0 == states_of(ceiling)).count();
        let is_beyond = cut_short > Symmetry::ALL.len() - DECISIVE || cut_short > 1 && cut_short == counts.len();
        mean < least - SLACK || is_beyond && ceiling < MOST_EFFORT
    };
    let Effort { value, expanded } = measure_unless(solver, level, ceiling, is_unlikely);
    let within = |value| if (least..=most).contains(&value) { Ok(value) } else { Err(Limit::States) };
    Effort { value: value.and_then(within), expanded }
}

/// [`measure`], which ends as at a limit on states once the counts so far are `unwanted`.
fn measure_unless(solver: &mut Solver, level: &Level, ceiling: f64, unwanted: impl Fn(&[Count]) -> bool) -> Effort {
    let most = states_of(ceiling);
    // In rising order.
    let mut counts: Vec<Count> = Vec::new();
    let mut expanded = 0;
    let orientations = distinct_orientations(level);
    for turned in &orientations {
        // A search that is longer than the decisive ones cannot change the median.
        let quota = counts.get(DECISIVE - 1).filter(|it| it.1.is_none()).map_or(most, |it| it.0);
        let search = solver.probe(turned, quota);
        expanded += search.expanded;
        let count = match search.outcome {
            Outcome::Limit(Limit::Cancelled) => return Effort { value: Err(Limit::Cancelled), expanded },
            Outcome::Limit(limit) if search.expanded < quota => (search.expanded, Some(limit)),
            _ => (search.expanded, None),
        };
        counts.extend(std::iter::repeat_n(count, Symmetry::ALL.len() / orientations.len()));
        counts.sort_by_key(|count| (count.0, count.1.is_some()));
        if unwanted(&counts) {
            return Effort { value: Err(Limit::States), expanded };
        }
        if counts.iter().filter(|count| count.0 == most).count() >= DECISIVE {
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

/// A symmetric level has fewer than eight, which each stand for equally many.
fn distinct_orientations(level: &Level) -> Vec<Level> {
    let mut distinct = Vec::new();
    for turned in Symmetry::ALL.map(|symmetry| with_player_first(&level.transformed(symmetry))) {
        if !distinct.contains(&turned) {
            distinct.push(turned);
        }
    }
    distinct
}

/// The level with the player on the first cell that can be walked to, so that levels with one id are searched alike.
fn with_player_first(level: &Level) -> Level {
    let mut draft = Draft::from(level);
    draft[level.player()] &= !PLAYER;
    draft[level.player_region().nth(0).expect("the player is in it")] |= PLAYER;
    draft.check().unwrap_or_else(|_| level.clone())
}
