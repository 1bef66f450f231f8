//! Where an environment's episodes get their levels.

use super::error::EnvironmentError;
use crate::exclusion::Exclusion;
use crate::format::Record;
use crate::generate::{Draw, GenerateOptions, Generator, Random};
use crate::level::Level;
use crate::limits::Cancel;

/// A fresh level is given up after this many draws, or this much work.
const MOST_DRAWS: u64 = 50_000;
const MOST_STEPS: u64 = 3 * Draw::MAX_STEPS;

/// The levels that an [`Environment`](super::Environment) plays.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "an environment is given one, and takes it apart")]
pub enum Levels {
    /// Each episode takes one of these at random, but none that starts solved.
    Corpus(Vec<Level>),
    /// Each episode gets a new draw with these options, but none that is excluded.
    Fresh(GenerateOptions, Exclusion),
}

pub(super) enum Supply {
    Corpus(Vec<Level>, Box<Random>),
    Fresh(Box<Fresh>),
}

pub(super) struct Fresh {
    excluded: Exclusion,
    generator: Generator,
    draws: u64,
    latest: Option<Level>,
}

impl Levels {
    /// The width and the height that hold them all.
    pub fn size(&self) -> (usize, usize) {
        match self {
            Self::Corpus(levels) => levels
                .iter()
                .fold((0, 0), |(width, height), level| (width.max(level.width()), height.max(level.height()))),
            Self::Fresh(options, _) => options.largest_size(),
        }
    }
}

impl Supply {
    pub fn new(levels: Levels, seed: u64, cancel: &Cancel) -> Result<Self, EnvironmentError> {
        match levels {
            Levels::Corpus(mut levels) => {
                levels.retain(|level| !level.is_solved());
                if levels.is_empty() {
                    return Err(EnvironmentError::NoLevels);
                }
                Ok(Self::Corpus(levels, Box::new(Random::new(seed, 0))))
            }
            Levels::Fresh(options, excluded) => {
                let generator = Generator::new(options.clone(), seed)?.obeying(cancel);
                if options.is_plainly_out_of_reach() {
                    return Err(EnvironmentError::OutOfReach);
                }
                Ok(Self::Fresh(Box::new(Fresh { excluded, generator, draws: 0, latest: None })))
            }
        }
    }

    pub fn seed(&mut self, seed: u64) {
        match self {
            Self::Corpus(_, random) => **random = Random::new(seed, 0),
            Self::Fresh(fresh) => {
                fresh.generator.reseed(seed);
                fresh.draws = 0;
            }
        }
    }

    pub fn next(&mut self, cancel: &Cancel) -> Result<&Level, EnvironmentError> {
        match self {
            Self::Corpus(levels, random) => Ok(&levels[random.below(levels.len())]),
            Self::Fresh(fresh) => fresh.next(cancel),
        }
    }
}

impl Fresh {
    fn next(&mut self, cancel: &Cancel) -> Result<&Level, EnvironmentError> {
        let (first, mut steps) = (self.draws, 0);
        while self.draws - first < MOST_DRAWS && steps < MOST_STEPS {
            let draw = self.generator.draw(self.draws);
            if cancel.is_cancelled() {
                return Err(EnvironmentError::Cancelled);
            }
            self.draws += 1;
            steps += draw.steps;
            if let Some(level) = draw.level.filter(|level| {
                self.excluded.is_empty() || !self.excluded.contains(&Record::new(0, "".into(), level.clone()))
            }) {
                return Ok(self.latest.insert(level));
            }
        }
        Err(EnvironmentError::OutOfReach)
    }
}
