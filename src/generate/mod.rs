//! Random levels that are solvable by construction.
//!
//! A draw makes a room with goals (a site), pulls the boxes back from the solved position to list starts by
//! their pushes (a ladder), and picks one. To reach a band it edits the site and keeps what is no worse.
//!
//! Draw `i` depends on the options, the seed and `i` alone. Every choice here, down to the order in which
//! random numbers are taken, is part of a style's version, and `tests/library/released_values.rs` pins it.

mod aim;
mod climb;
mod ladder;
mod options;
mod random;
mod site;
mod style;

pub use options::{GenerateError, GenerateOptions, Preset};
pub use style::Style;

use crate::level::Level;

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
}

impl Draw {
    /// A draw's budget: some seconds of work.
    pub const MAX_STEPS: u64 = 100_000_000;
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
    tools: Box<climb::Tools>,
}

impl Generator {
    /// Checks that the options can be met at all.
    pub fn new(options: GenerateOptions, seed: u64) -> Result<Self, GenerateError> {
        options.check()?;
        Ok(Self { tools: Box::new(climb::Tools::new(&options)), options, seed })
    }

    /// Makes draw number `index`.
    pub fn draw(&mut self, index: u64) -> Draw {
        climb::draw(&self.options, random::Random::new(self.seed, index), &mut self.tools)
    }
}

impl Clone for Generator {
    fn clone(&self) -> Self {
        Self { options: self.options.clone(), seed: self.seed, tools: Box::new(climb::Tools::new(&self.options)) }
    }
}

impl std::fmt::Debug for Generator {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Generator").field("options", &self.options).field("seed", &self.seed).finish_non_exhaustive()
    }
}
