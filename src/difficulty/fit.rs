//! Fits a [`Model`] to results: a ridge regression on their ranks, so that no outlier can sway it.

use strum::VariantArray;

use super::model::{LARGEST_NUMBER, Model, Parameters, VERSION};
use super::terms::{TERMS, Term, Terms};

/// The weight of the squared weights, in levels. The terms are standardised first.
const PENALTY: f64 = 8.0;

const FOLDS: usize = 10;
const FEWEST_LEVELS: usize = 20;
const FEWEST_GROUPS: usize = 3;

/// The levels whose mean result makes one point of the scale, and the most points.
const LEVELS_A_POINT: usize = 60;
const MOST_POINTS: usize = 10;

/// Why results give no [`Model`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FitError {
    /// The table lacks this column.
    #[error("there is no column `{0}`")]
    NoColumn(String),
    /// The column of results has this cell.
    #[error("a result must be a number, true or false, not {0:?}")]
    NoNumber(String),
    /// Only this many levels have both a result and their measures.
    #[error("a fit needs {FEWEST_LEVELS} solvable levels that have a result and can be measured, and there are {0}")]
    FewLevels(usize),
    /// Nothing would be left to test on.
    #[error("a fit is tested on rooms or groups that it has not seen, so it needs at least {FEWEST_GROUPS} of them")]
    FewGroups,
    /// There is nothing to predict.
    #[error("every level has the same result")]
    SameResults,
}

/// One level, with the mean of its results.
pub(crate) struct Sample {
    pub terms: Terms,
    pub result: f64,
    /// Levels of one group are left out together. Groups are numbered from 0.
    pub group: usize,
}

struct Line {
    constant: f64,
    weights: [f64; TERMS],
}

pub(crate) fn check_result(result: f64) -> Option<f64> {
    (result.abs() <= LARGEST_NUMBER).then_some(result)
}

pub(crate) fn fit(column: &str, samples: &[Sample]) -> Result<Model, FitError> {
    let results: Vec<_> = samples.iter().map(|sample| sample.result).collect();
    let range = [f64::min, f64::max].map(|end| results.iter().copied().reduce(end).unwrap_or(0.0));
    if samples.len() < FEWEST_LEVELS {
        return Err(FitError::FewLevels(samples.len()));
    } else if samples.iter().all(|sample| sample.group + 1 < FEWEST_GROUPS) {
        return Err(FitError::FewGroups);
    } else if range[0] == range[1] {
        return Err(FitError::SameResults);
    }
    let without = |fold| Line::fit(&samples.iter().filter(|sample| sample.group % FOLDS != fold).collect::<Vec<_>>());
    let lines: Vec<_> = (0..FOLDS).map(without).collect();
    let unseen: Vec<_> = samples.iter().map(|sample| lines[sample.group % FOLDS].at(&sample.terms)).collect();
    let line = Line::fit(&samples.iter().collect::<Vec<_>>());
    let pushes: Vec<_> = samples.iter().map(|sample| sample.terms.get(Term::Pushes)).collect();
    Ok(Model(Parameters {
        sokomill_model: VERSION,
        column: column.chars().take(200).collect(),
        levels: samples.len() as u64,
        cross_validated: spearman(&unseen, &results),
        rises: spearman(&pushes, &results) >= 0.0,
        constant: line.constant,
        weights: Term::VARIANTS.iter().copied().zip(line.weights).collect(),
        scale: scale(unseen.into_iter().zip(results).map(Into::into).collect()),
        range,
    }))
}

impl Line {
    fn fit(samples: &[&Sample]) -> Self {
        let targets = ranks(&samples.iter().map(|sample| sample.result).collect::<Vec<_>>());
        let values = |term: usize| samples.iter().map(move |sample| sample.terms.0[term]);
        let means: [_; TERMS] = std::array::from_fn(|term| mean(values(term)));
        let spread = |term: usize| mean(values(term).map(|value| (value - means[term]).powi(2))).sqrt();
        // A term that never varies gets no weight.
        let factors: [_; TERMS] =
            std::array::from_fn(|term| if spread(term) > 1e-9 { 1.0 / spread(term) } else { 0.0 });

        let mut equations = [[0.0; TERMS + 1]; TERMS];
        for (sample, &target) in samples.iter().zip(&targets) {
            let standard = |term: usize| (sample.terms.0[term] - means[term]) * factors[term];
            let row: [_; TERMS + 1] = std::array::from_fn(|at| if at < TERMS { standard(at) } else { target });
            for (equation, factor) in equations.iter_mut().zip(row) {
                equation.iter_mut().zip(row).for_each(|(sum, value)| *sum += factor * value);
            }
        }
        (0..TERMS).for_each(|term| equations[term][term] += PENALTY);
        let standard_weights = solved(equations);
        let weights = std::array::from_fn(|term| standard_weights[term] * factors[term]);
        Self { constant: -Self { constant: 0.0, weights }.at(&Terms(means)), weights }
    }

    fn at(&self, terms: &Terms) -> f64 {
        self.weights.iter().zip(terms.0).fold(self.constant, |sum, (weight, value)| sum + weight * value)
    }
}

/// The penalty makes the equations positive definite, so elimination needs no pivots.
fn solved(mut equations: [[f64; TERMS + 1]; TERMS]) -> [f64; TERMS] {
    for term in 0..TERMS {
        let unit = equations[term].map(|value| value / equations[term][term]);
        equations = equations.map(|row| std::array::from_fn(|at| row[at] - row[term] * unit[at]));
        equations[term] = unit;
    }
    equations.map(|row| row[TERMS])
}

/// From pairs of a sum and a result: the means of equal shares of them, pooled until both rise.
fn scale(mut pairs: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    pairs.sort_by(|one, other| one[0].total_cmp(&other[0]));
    let shares = (pairs.len() / LEVELS_A_POINT).clamp(2, MOST_POINTS);
    let mut points: Vec<(usize, [f64; 2])> = Vec::new();
    for share in 0..shares {
        let (mut start, end) = (share * pairs.len() / shares, (share + 1) * pairs.len() / shares);
        let point = |start: usize| [0, 1].map(|axis| mean(pairs[start..end].iter().map(|pair| pair[axis])));
        while let Some(pooled) = points.pop_if(|(_, last)| last[0] >= point(start)[0] || last[1] >= point(start)[1]) {
            start = pooled.0;
        }
        points.push((start, point(start)));
    }
    points.into_iter().map(|point| point.1).collect()
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

/// From -1 to 1, with the mean 0. Equal values share their mean rank.
fn ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let twice = |value: &f64| sorted.partition_point(|it| it < value) + sorted.partition_point(|it| it <= value);
    values.iter().map(|value| twice(value) as f64 / values.len() as f64 - 1.0).collect()
}

/// 0 if either side never varies.
fn spearman(one: &[f64], other: &[f64]) -> f64 {
    let (one, other) = (ranks(one), ranks(other));
    let product = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(a, b)| a * b).sum::<f64>();
    product(&one, &other) / (product(&one, &one) * product(&other, &other)).sqrt().max(f64::MIN_POSITIVE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_share_a_rank() {
        let found = spearman(&[1.0, 2.0, 2.0, 9.0, 5.0], &[3.0, 1.0, 4.0, 8.0, 7.0]);
        assert!((found - 8.0 / 95f64.sqrt()).abs() < 1e-12, "{found}");
    }

    #[test]
    fn a_scale_rises_even_where_the_results_do_not() {
        let pairs = (0..180).map(|at| [f64::from(at), [1.0, 0.0, 2.0][at as usize / 60]]).collect();
        assert_eq!(scale(pairs), [[59.5, 0.5], [149.5, 2.0]]);
    }
}
