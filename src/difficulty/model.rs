//! A model of difficulty: a weighted sum of a level's terms, put on the scale of the results that it was fitted to.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::terms::{Term, Terms};

/// No model's file is nearly this long.
const MOST_BYTES: u64 = 1 << 16;

/// The version of the file, and of the terms' meaning.
pub(super) const VERSION: u32 = 1;

/// No sum of weighted terms can overflow while every number stays below this.
pub(super) const LARGEST_NUMBER: f64 = 1e15;

/// Predicts a result, such as an agent's pass rate, from a level's measures. [`Batch::fit`](crate::batch::Batch::fit)
/// makes one, and the column `predicted` holds what it says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Parameters", into = "Parameters")]
pub struct Model(pub(super) Parameters);

/// A model as its file has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a model")]
pub(super) struct Parameters {
    pub sokomill_model: u32,
    pub column: String,
    pub levels: u64,
    pub cross_validated: f64,
    /// Whether the results tend to grow with the pushes.
    pub rises: bool,
    pub constant: f64,
    pub weights: Vec<(Term, f64)>,
    /// Sums with the results that they stand for, both rising. Straight lines join them, and go on past the ends.
    pub scale: Vec<[f64; 2]>,
    /// The least and the most that is predicted.
    pub range: [f64; 2],
}

/// Why a file gives no [`Model`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// The file cannot be opened or read.
    #[error("cannot read the model {}: {}", .0.display(), .1)]
    Read(PathBuf, io::Error),
    /// It holds something else, for this reason.
    #[error("{} is damaged, or is no model that `fit` has saved: {}", .0.display(), .1)]
    Damaged(PathBuf, String),
}

/// `docs/difficulty.md` says how it was fitted. Other weights would give other levels for a seed with a band on it.
pub(super) static CHALLENGE: LazyLock<Model> = LazyLock::new(|| {
    Model(Parameters {
        sokomill_model: VERSION,
        column: "challenge".into(),
        levels: 394,
        cross_validated: 0.74,
        rises: true,
        constant: -1.369,
        weights: vec![
            (Term::QuickSurprise, 0.668),
            (Term::BoxChanges, 0.704),
            (Term::BoxLines, -0.349),
            (Term::Traps, 0.292),
            (Term::Lures, -0.262),
            (Term::Moves, 1.062),
            (Term::OptimalSolutions, -0.387),
            (Term::Lost, 0.350),
        ],
        scale: vec![[0.0, 0.0], [1.0, 1.0]],
        range: [0.0, LARGEST_NUMBER],
    })
});

impl Model {
    /// Reads a file that holds [`Self::to_json`].
    pub fn load(path: &Path) -> Result<Self, ModelError> {
        let file = File::open(path).map_err(|error| ModelError::Read(path.into(), error))?;
        serde_json::from_reader(BufReader::new(file.take(MOST_BYTES))).map_err(|error| match error.is_io() {
            true => ModelError::Read(path.into(), error.into()),
            false => ModelError::Damaged(path.into(), error.to_string()),
        })
    }

    /// The text of its file.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a model is plain data") + "\n"
    }

    /// The name of the results that it predicts.
    pub fn column(&self) -> &str {
        &self.0.column
    }

    /// How many distinct levels it was fitted to.
    pub fn levels(&self) -> u64 {
        self.0.levels
    }

    /// Spearman's correlation of the results with the predictions for levels that were left out of the fit.
    pub fn cross_validated(&self) -> f64 {
        self.0.cross_validated
    }

    /// The least and the most that it predicts.
    pub fn range(&self) -> [f64; 2] {
        self.0.range
    }

    /// How far `predicted` lies from the end of the range at which the short levels are.
    pub(crate) fn hardness(&self, predicted: f64) -> f64 {
        let [least, most] = self.0.range;
        if self.0.rises { predicted - least } else { most - predicted }
    }

    /// It is rounded as it is written, so that bands agree with files.
    pub(super) fn predict(&self, terms: &Terms, decimals: u32) -> f64 {
        let Parameters { constant, weights, scale, range, .. } = &self.0;
        let sum = weights.iter().fold(*constant, |sum, &(term, weight)| sum + weight * terms.get(term));
        let lines = scale.array_windows::<2>();
        let value = match lines.clone().find(|[_, end]| sum <= end[0]).or(lines.last()) {
            Some(&[start, end]) => start[1] + (sum - start[0]) * (end[1] - start[1]) / (end[0] - start[0]),
            None => scale[0][1],
        };
        let unit = f64::from(10u32.pow(decimals));
        (value.clamp(range[0], range[1]) * unit).round() / unit
    }
}

impl TryFrom<Parameters> for Model {
    type Error = &'static str;

    fn try_from(parameters: Parameters) -> Result<Self, Self::Error> {
        let Parameters { sokomill_model, constant, weights, scale, range, .. } = &parameters;
        let numbers = || weights.iter().map(|it| &it.1).chain(scale.as_flattened()).chain(range).chain([constant]);
        if *sokomill_model != VERSION {
            Err("it is of another release")
        } else if !numbers().all(|number| number.abs() <= LARGEST_NUMBER) {
            Err("a number is too large")
        } else if scale.is_empty() || !scale.is_sorted_by(|one, next| one[0] < next[0] && one[1] <= next[1]) {
            Err("its scale does not rise")
        } else if range[0] > range[1] {
            Err("its range is empty")
        } else {
            Ok(Self(parameters))
        }
    }
}

impl From<Model> for Parameters {
    fn from(model: Model) -> Self {
        model.0
    }
}
