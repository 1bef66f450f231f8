//! Random levels that are solvable by construction.
//!
//! A draw makes a layout (a room with goals), pulls the boxes back from the solved position to list starts by
//! their depth, and picks one. To reach a band it edits the layout and keeps what is no worse. The styles [`puzzle`],
//! [`depot`] and [`carved`] each have a way of their own.
//!
//! Draw `i` depends on the options, the seed and `i` alone. Every choice here, down to the order in which
//! random numbers are taken, is part of a style's version, and `tests/library/released_values.rs` pins it.

mod band;
mod beam;
mod carved;
mod climb;
mod deep_start;
mod depot;
mod drawing;
mod error;
mod goals;
mod layout;
mod mirror;
mod mix;
mod negative;
mod options;
mod outline;
mod puzzle;
mod random;
mod rating;
mod starts;
mod style;
mod target;

use drawing::{Drawing, Tools};
pub use error::GenerateError;
pub use mix::Mix;
pub use options::{GenerateOptions, Preset};
pub use outline::{Outline, OutlineError};
pub(crate) use random::Random;
pub use style::Style;
use target::Targets;

use crate::level::{Level, Solution};
use crate::limits::Cancel;

/// The steps that the first pick of a mix may take. They double with every other pick that finds nothing.
const FIRST_PICK_STEPS: u64 = Draw::MAX_STEPS / 64;

/// A crafted level may take this many times as much.
const CRAFTED_EFFORT: u64 = 16;

/// The result of one draw.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Draw {
    /// The level, or `None` if the draw's budget ran out before it found one that fits the options.
    pub level: Option<Level>,
    /// The level's fewest pushes, where the reverse search has proved them.
    pub pushes: Option<u64>,
    /// The work done, in a unit that is the same on every machine. A draw gives up at [`Draw::MAX_STEPS`].
    pub steps: u64,
    /// The style of the level, which a [`Mix`] picks.
    pub style: Style,
    /// For a depot: the solution that it was built from, and the pushes that every solution needs.
    pub built: Option<(Solution, u64)>,
    /// If the level is unsolvable: the solvable one that differs from it in the place of one box.
    pub twin: Option<Level>,
    /// Whether most of its starts had too many states for their difficulty to be measured.
    pub(crate) too_large: bool,
}

impl Draw {
    /// A draw's budget: some seconds of work.
    pub const MAX_STEPS: u64 = 100_000_000;

    fn nothing(style: Style, steps: u64) -> Self {
        Self { level: None, pushes: None, steps, style, built: None, twin: None, too_large: false }
    }
}

/// Makes draw number `index` of a seed. Use a [`Generator`] for many draws.
///
/// Different draws may give the same level; compare [`Level::id`] to drop repeats.
pub fn generate(options: &GenerateOptions, seed: u64, index: u64) -> Result<Option<Level>, GenerateError> {
    Ok(Generator::new(options.clone(), seed)?.draw(index).level)
}

/// Makes any draw of one seed, in any order, and reuses its tables.
pub struct Generator {
    options: GenerateOptions,
    seed: u64,
    tools: Box<Tools>,
}

impl Generator {
    /// Checks that the options can be met at all.
    pub fn new(options: GenerateOptions, seed: u64) -> Result<Self, GenerateError> {
        options.check()?;
        Ok(Self { tools: Box::new(Tools::new(&options, &Cancel::new())), options, seed })
    }

    /// A clone whose draws end when `cancel` says so. Such a draw is not the seed's, and must be thrown away.
    pub(crate) fn obeying(&self, cancel: &Cancel) -> Self {
        Self { options: self.options.clone(), seed: self.seed, tools: Box::new(Tools::new(&self.options, cancel)) }
    }

    pub(crate) fn reseed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// Makes draw number `index`.
    pub fn draw(&mut self, index: u64) -> Draw {
        let mut random = Random::new(self.seed, index);
        let is_lost = negative::is_due(self.options.unsolvable, self.seed, index);
        let (mut steps, mut picks, mut attempts) = (0, 0, 0);
        loop {
            let picked = self.options.mix.as_ref().map(|mix| mix.pick(&self.options, &mut random));
            let (options, allowed) = match &picked {
                None => (&self.options, Draw::MAX_STEPS),
                Some(None) => return Draw::nothing(self.options.style, Draw::MAX_STEPS),
                Some(Some(picked)) => {
                    let effort = if picked.style.is_crafted() { CRAFTED_EFFORT } else { 1 };
                    (picked, (effort * FIRST_PICK_STEPS) << (picks / 2).min(6))
                }
            };
            let deadline = allowed.min(Draw::MAX_STEPS - steps);
            let draw = attempt(Drawing::new(options, &mut random, deadline, &mut self.tools), is_lost, attempts);
            steps += draw.steps;
            if draw.level.is_some() || steps >= Draw::MAX_STEPS || self.tools.is_cancelled() {
                return Draw { steps, ..draw };
            }
            attempts += 1;
            picks += u64::from(draw.steps >= deadline);
        }
    }
}

/// Makes one level with plain options, and makes it unsolvable if it `is_lost`. The draw has made `attempts` before.
fn attempt(mut drawing: Drawing, is_lost: bool, attempts: usize) -> Draw {
    let style = drawing.options.style;
    let targets = Targets::new(drawing.options, drawing.random);
    match style {
        Style::Puzzle => puzzle::draw(&mut drawing, &targets.unwrap_or_default()),
        Style::Depot => depot::draw(&mut drawing, &targets.unwrap_or_default()),
        Style::Carved => carved::draw(&mut drawing, &targets.unwrap_or_default()),
        _ => {
            if targets.is_none() {
                deep_start::take(&mut drawing);
            }
            if drawing.kept.is_none() {
                let targets = targets.unwrap_or_else(Targets::anything);
                let targets = targets.or_as_deep_as(deep_start::deep_enough(drawing.options));
                climb::climb(&mut drawing, &targets);
            }
        }
    }
    let mut draw = Draw { too_large: drawing.was_too_large_to_measure(), ..Draw::nothing(style, 0) };
    if let Some(kept) = drawing.kept.take() {
        // Only some rooms can hide a loss. The solvable levels keep to those too, or the room would give the label away.
        match (drawing.options.unsolvable > 0.0).then(|| negative::spoil(&mut drawing, &kept.level, attempts)) {
            Some(None) => {}
            Some(spoiled) if is_lost => (draw.level, draw.twin) = (spoiled, Some(kept.level)),
            _ => (draw.level, draw.pushes, draw.built) = (Some(kept.level), kept.pushes, kept.built),
        }
    }
    Draw { steps: drawing.steps, ..draw }
}

impl Clone for Generator {
    fn clone(&self) -> Self {
        self.obeying(&Cancel::new())
    }
}

impl std::fmt::Debug for Generator {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Generator").field("options", &self.options).field("seed", &self.seed).finish_non_exhaustive()
    }
}
