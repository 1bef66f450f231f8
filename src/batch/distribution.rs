//! How often each value occurs.

use std::collections::BTreeMap;

/// Whole numbers, each with how often it was seen. Its memory grows with the distinct values only.
///
/// ```
/// let lengths: sokomill::batch::Distribution = [3, 8, 8, 20].into_iter().collect();
/// assert_eq!([0.0, 0.5, 1.0].map(|share| lengths.quantile(share)), [Some(3), Some(8), Some(20)]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Distribution(BTreeMap<u64, u64>);

impl Distribution {
    /// Counts `value`, `times` times.
    pub fn add(&mut self, value: u64, times: u64) {
        if times > 0 {
            *self.0.entry(value).or_default() += times;
        }
    }

    /// Each value that was seen and how often, in rising order.
    pub fn counts(&self) -> impl Iterator<Item = (u64, u64)> {
        self.0.iter().map(|(&value, &count)| (value, count))
    }

    /// The least value that at least `share` of all values do not exceed, or `None` if there are none.
    pub fn quantile(&self, share: f64) -> Option<u64> {
        let wanted = share * self.0.values().sum::<u64>() as f64;
        let mut seen = 0;
        let reached = self.counts().find(|&(_, count)| {
            seen += count;
            seen as f64 >= wanted
        });
        reached.map(|(value, _)| value)
    }
}

impl Extend<u64> for Distribution {
    fn extend<I: IntoIterator<Item = u64>>(&mut self, values: I) {
        values.into_iter().for_each(|value| self.add(value, 1));
    }
}

impl FromIterator<u64> for Distribution {
    fn from_iter<I: IntoIterator<Item = u64>>(values: I) -> Self {
        let mut all = Self::default();
        all.extend(values);
        all
    }
}
