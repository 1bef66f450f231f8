//! Inputs that are read whole before a run: the levels to exclude, and the rooms to fill.

use std::path::PathBuf;

use super::error::{Fault, FileError};
use super::gather::list;
use super::inputs::Inputs;
use super::target::Target;
use crate::Exclusion;
use crate::format::{Invalid, ReadOptions, Same};
use crate::generate::Outline;
use crate::level::{Level, LevelError};

impl Inputs {
    /// [`Self::with_files`], where no file of a folder is passed over: one that cannot be read is an error.
    pub fn with_every_file(self, paths: &[PathBuf], output: &Target) -> Result<Self, FileError> {
        let files: Vec<_> = list(paths)?.into_iter().map(|(file, _)| file).collect();
        self.with_files(&files, &ReadOptions::default(), output)
    }

    /// Keeps out all of these levels, compared as [`Exclusion::new`] says.
    ///
    /// A board that is no level is an error. It may be a level in other symbols, which would then leak.
    pub fn exclusion(self, same: Option<Same>) -> Result<Exclusion, FileError> {
        let mut exclusion = Exclusion::new(same);
        for item in self {
            let (record, origin) = item?.check();
            let fault = match &record.level {
                Ok(_) if exclusion.add(&record) => continue,
                Ok(_) => Fault::NoKey(exclusion.same().to_string()),
                Err(invalid) => Fault::NotExcluded(invalid.error.clone()),
            };
            return Err(origin.blame(&record, fault).into());
        }
        Ok(exclusion)
    }

    /// The levels of [`Self::exclusion`] themselves.
    pub fn levels_to_exclude(self) -> Result<Vec<Level>, FileError> {
        self.map(|item| {
            let (record, origin) = item?.check();
            let refusal = |invalid: Invalid| origin.blame(&record, Fault::NotExcluded(invalid.error)).into();
            record.level.clone().map_err(refusal)
        })
        .collect()
    }

    /// The walls and goals of every board. A board need not be a level.
    pub fn outlines(self) -> Result<Vec<Outline>, FileError> {
        self.map(|item| {
            let (record, origin) = item?.check();
            let outline = match record.level.as_ref().map_err(|invalid| &invalid.error) {
                Ok(_) | Err(LevelError::NoPlayer | LevelError::Unbalanced { .. }) => {
                    record.board().parse().map_err(Fault::Outline)
                }
                Err(error) => Err(Fault::Invalid(error.clone())),
            };
            Ok(outline.map_err(|fault| origin.blame(&record, fault))?)
        })
        .collect()
    }
}
