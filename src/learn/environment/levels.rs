//! Where an environment's episodes get their levels.

use serde::{Deserialize, Serialize};

use crate::exclusion::Exclusion;
use crate::generate::{GenerateOptions, Random};
use crate::learn::error::EnvironmentError;
use crate::learn::sampler::Sampler;
use crate::level::Level;
use crate::limits::Cancel;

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

impl Levels {
    /// The width and the height that hold them all.
    pub fn size(&self) -> (usize, usize) {
        match self {
            Self::Corpus(levels) => largest(levels.iter()),
            Self::Fresh(options, _) => options.largest_size(),
        }
    }
}

pub(in crate::learn) fn largest<'a>(levels: impl Iterator<Item = &'a Level>) -> (usize, usize) {
    levels.fold((0, 0), |(width, height), level| (width.max(level.width()), height.max(level.height())))
}

/// How far the choice of levels has come.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Progress {
    pub seed: u64,
    pub draws: u64,
}

pub(super) struct Supply {
    source: Source,
    progress: Progress,
}

enum Source {
    Corpus(Vec<Level>, Box<Random>),
    Fresh(Box<Sampler>, Option<Box<Level>>),
}

impl Supply {
    pub fn new(levels: Levels, seed: u64, cancel: &Cancel) -> Result<Self, EnvironmentError> {
        let source = match levels {
            Levels::Corpus(mut levels) => {
                levels.retain(|level| !level.is_solved());
                if levels.is_empty() {
                    return Err(EnvironmentError::NoLevels);
                }
                Source::Corpus(levels, Box::new(Random::new(seed, 0)))
            }
            Levels::Fresh(options, excluded) => {
                Source::Fresh(Box::new(Sampler::new(options, excluded)?.cancelled_by(cancel)), None)
            }
        };
        Ok(Self { source, progress: Progress { seed, draws: 0 } })
    }

    pub fn is_corpus(&self) -> bool {
        matches!(self.source, Source::Corpus(..))
    }

    pub fn progress(&self) -> Progress {
        self.progress
    }

    pub fn go_to(&mut self, progress: Progress) {
        self.progress = progress;
        if let Source::Corpus(_, random) = &mut self.source {
            **random = Random::new(progress.seed, 0).after(progress.draws);
        }
    }

    /// The next level, with its place if it is one of a corpus.
    pub fn next(&mut self) -> Result<(&Level, Option<usize>), EnvironmentError> {
        match &mut self.source {
            Source::Corpus(levels, random) => {
                self.progress.draws += 1;
                let place = random.below(levels.len());
                Ok((&levels[place], Some(place)))
            }
            Source::Fresh(sampler, latest) => {
                let level = sampler.next(self.progress.seed, &mut self.progress.draws)?;
                Ok((latest.insert(Box::new(level)), None))
            }
        }
    }
}
