//! How one solver's time compares with another's, level by level.

use std::time::Duration;

/// Student's t for a 95% interval, by degrees of freedom from one.
const FEW_LEVELS: [f64; 8] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306];

/// The geometric mean of a solver's time over another's on the same levels. Each level counts the same, however long.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ratio {
    levels: u64,
    /// Of the logarithms: their mean, and the sum of their squared distances from it.
    mean: f64,
    squares: f64,
}

impl Ratio {
    /// A time too short for the clock says nothing.
    pub(super) fn add(&mut self, time: Duration, other: Duration) {
        if time.is_zero() || other.is_zero() {
            return;
        }
        let logarithm = time.div_duration_f64(other).ln();
        let distance = logarithm - self.mean;
        self.levels += 1;
        self.mean += distance / self.levels as f64;
        self.squares += distance * (logarithm - self.mean);
    }

    /// `None` without a level.
    pub fn value(&self) -> Option<f64> {
        (self.levels > 0).then(|| self.mean.exp())
    }

    /// The 95% confidence interval. It takes two levels.
    pub fn interval(&self) -> Option<[f64; 2]> {
        let (levels, freedom) = (self.levels as f64, self.levels.checked_sub(1).filter(|&it| it > 0)? as f64);
        let many_levels = 1.96 + 2.372 / freedom + 3.1 / (freedom * freedom);
        let t = FEW_LEVELS.get(freedom as usize - 1).copied().unwrap_or(many_levels);
        let margin = t * (self.squares / freedom / levels).sqrt();
        Some([self.mean - margin, self.mean + margin].map(f64::exp))
    }

    /// Whether the two solvers may be equally fast.
    pub fn is_noise(&self) -> bool {
        self.interval().is_none_or(|[least, most]| (least..=most).contains(&1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ratio_of(millis: &[u64]) -> Ratio {
        let mut ratio = Ratio::default();
        millis.iter().for_each(|&time| ratio.add(Duration::from_millis(time), Duration::from_millis(100)));
        ratio
    }

    #[test]
    fn the_interval_is_students_on_the_logarithms() {
        let few = ratio_of(&[100, 200, 400]);
        let [least, most] = few.interval().unwrap();
        assert!(
            (few.value().unwrap() - 2.0).abs() < 1e-9 && (least - 0.3574).abs() < 1e-3 && (most - 11.19).abs() < 0.01
        );
        assert!(few.is_noise() && ratio_of(&[400]).is_noise() && !ratio_of(&[100, 200, 400].repeat(4)).is_noise());
    }
}
